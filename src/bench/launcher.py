"""Runs Molva for the benchmarks, from a checkout or from the archive."""

import json
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HOME = Path(__file__).resolve().parents[2]
MOLVA = HOME / "molva" if (HOME / "molva").exists() else HOME / "bin/molva"

Event = dict[str, Any]


def events(*arguments: object) -> list[Event]:
    """What a command prints, as JSON Lines."""
    output = subprocess.check_output([MOLVA, *map(str, arguments)])
    return [json.loads(line) for line in output.splitlines()]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


@contextmanager
def running(*options: object) -> Iterator[None]:
    """`molva run`, from when it is ready."""
    port = free_port()
    process = subprocess.Popen([MOLVA, "run", f"--http-port={port}", *map(str, options)])
    try:
        while not is_ready(port):
            if process.poll() is not None:
                raise SystemExit("molva run has stopped; see its messages above.")
            time.sleep(0.2)
        yield
    finally:
        process.terminate()
        process.wait()


def is_ready(port: int) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}/health/ready"):
            return True
    except (urllib.error.URLError, ConnectionError):
        return False
