"""Writes a small data folder with a release of Molva, for DataFolderIT to open with later ones.

    python make_data_folder.py PATH/TO/molva src/test/resources/dev/molva/cli/data-VERSION.tar.gz

The service is stopped while posts are flowing, so that some are left unfinished. If the archive's
name has "killed" in it, the service is killed with -9.
"""

import json
import signal
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from confluent_kafka import Producer

TEXTS = ("Ужасное приложение ВТБ, всё висит", "Спасибо МТС, отличная связь", "RT @anna: ВТБ и МТС")


def post(number: int) -> bytes:
    """From 50 sources, so that a bucket cannot list them all. Some replace or delete others."""
    version = {
        "source": f"s{number % 50}",
        "id": number % 400,
        "updated_at": 1_700_000_000 + number,
        "deleted": number % 23 == 0,
        "text": TEXTS[number % 3],
        "reach": number,
    }
    if number % 7 < 2:
        version["created_at"] = 1_700_000_000 - 2000 * (number % 90)
    return json.dumps(version, ensure_ascii=False).encode()


def main() -> None:
    molva, archive = sys.argv[1:]
    stop = signal.SIGKILL if "killed" in Path(archive).name else signal.SIGTERM
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        command = [str(Path(molva).resolve()), "run", f"--kafka-port={port}", "--http-port=0"]
        command.append("--partitions=3")
        service = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
        assert service.stderr is not None
        next(line for line in service.stderr if "Molva is running" in line)
        producer = Producer({"bootstrap.servers": f"127.0.0.1:{port}", "log_level": 0})
        for number in range(600):
            producer.produce("molva.tweets", post(number), partition=number % 3)
            time.sleep(0.01)
            if number == 580:
                service.send_signal(stop)
        service.communicate()
        producer.purge()
        if stop == signal.SIGTERM and service.returncode != 128 + stop:
            raise SystemExit("The service did not stop cleanly.")
        with tarfile.open(archive, "w:gz") as tar:
            tar.add(Path(folder, "molva-data"), "molva-data", filter=without_traces)


def without_traces(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """Leaves out the owner, and RocksDB's own log, which describes the machine."""
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    # A killed broker leaves each index at its full 10 MB, and builds it again in any case.
    unfinished_index = entry.name.endswith("index") and entry.size > 1 << 20
    return None if unfinished_index or Path(entry.name).name.startswith("LOG") else entry


if __name__ == "__main__":
    main()
