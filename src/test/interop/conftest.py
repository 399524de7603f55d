"""Starts Molva, on its embedded broker, with its own registry or with Apicurio."""

import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
START_SECONDS = 240


@dataclass(frozen=True)
class Molva:
    brokers: str
    registry: str


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def answers(url: str) -> bool:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=5):
            return True
    except OSError:
        return False


@contextmanager
def server(command: list[str], ready_url: str, log: Path) -> Iterator[None]:
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=log.parent, stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while not answers(ready_url):
                if process.poll() is not None or time.monotonic() > deadline:
                    pytest.fail(f"{log.stem} did not start:\n{log.read_text()[-4000:]}")
                time.sleep(0.2)
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=["embedded", "apicurio"])
def molva(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Molva]:
    folder = tmp_path_factory.mktemp(request.param)
    kafka_port, http_port = free_port(), free_port()
    registry = own = f"http://127.0.0.1:{http_port}"
    run = [str(ROOT / "molva"), "run", f"--kafka-port={kafka_port}", f"--http-port={http_port}"]
    run += ["--set=molva.field.text=message.words", "--set=molva.field.id=message.key"]
    with ExitStack() as servers:
        if request.param == "apicurio":
            port = free_port()
            registry = f"http://127.0.0.1:{port}/apis/ccompat/v6"
            java = ["java", "-Xmx300m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
            java += ["-Dquarkus.http.host=127.0.0.1", f"-Dquarkus.http.port={port}"]
            java += ["-jar", str(ROOT / "src/test/apicurio/target/apicurio-runner.jar")]
            servers.enter_context(server(java, f"{registry}/subjects", folder / "apicurio.log"))
            run.append(f"--set=schema.registry.url={registry}")
        servers.enter_context(server(run, f"{own}/health/ready", folder / "molva.log"))
        yield Molva(f"127.0.0.1:{kafka_port}", registry)
