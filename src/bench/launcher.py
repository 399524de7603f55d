"""Runs Molva for the benchmarks, from a checkout or from the archive."""

import json
import re
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path
from typing import Any

HOME = Path(__file__).resolve().parents[2]
MOLVA = HOME / "molva" if (HOME / "molva").exists() else HOME / "bin/molva"

Event = dict[str, Any]

# Every address here is on loopback.
urllib.request.install_opener(urllib.request.build_opener(urllib.request.ProxyHandler({})))


def events(*arguments: object) -> list[Event]:
    """What a command prints, as JSON Lines."""
    output = subprocess.check_output([MOLVA, *map(str, arguments)])
    return [json.loads(line) for line in output.splitlines()]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


class Service:
    """`molva run` on free ports, with its data in `folder`. As a context, from when it is ready."""

    def __init__(self, folder: object, *options: str) -> None:
        kafka, http = free_port(), free_port()
        self.servers, self.url = f"127.0.0.1:{kafka}", f"http://127.0.0.1:{http}"
        self.options = [f"--kafka-port={kafka}", f"--http-port={http}", f"--data-dir={folder}"]
        self.options += options

    def launch(self, *options: str) -> None:
        self.process = subprocess.Popen([MOLVA, "run", *self.options, *options])

    def await_ready(self) -> None:
        while True:
            self.check_alive()
            with suppress(OSError):
                urllib.request.urlopen(f"{self.url}/health/ready").close()
                return
            time.sleep(0.2)

    def check_alive(self) -> None:
        if self.process.poll() is not None:
            raise SystemExit("molva run has stopped; see its messages above.")

    def await_scored(self, count: int) -> None:
        """Waits until this process has scored so many records, committed or not."""
        while True:
            with urllib.request.urlopen(f"{self.url}/metrics") as page:
                scored = re.findall(r"(?m)^molva_records_scored_total (.*)", page.read().decode())
            if float(scored[0]) >= count:
                return
            time.sleep(0.5)

    def tail(self, topic: str) -> list[Event]:
        return events("tail", topic, "--from-beginning", "--exit", *self.options)

    def resident_mib(self, peak: bool = False) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"Vm{'HWM' if peak else 'RSS'}:\s*(\d+)", status)[0]) // 1024

    def __enter__(self) -> "Service":
        self.launch()
        self.await_ready()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()
