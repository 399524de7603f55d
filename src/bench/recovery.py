"""Fills the ledger of `molva run`, kills it with -9, and times the restart.

The ledger is filled with `--model socal`, which is quick. Restarts use the default model, and
include the start of the JVM and of the embedded broker, which was killed too. A restart has
resumed once new posts on every input partition are scored, and once all their brands have windows.
Also prints the disk bytes per post, and resident memory (Linux only). Needs confluent-kafka.
"""

import argparse
import json
import random
import tempfile
import time
import uuid
from collections import Counter
from pathlib import Path

from confluent_kafka import OFFSET_END, Consumer, Producer, TopicPartition

from launcher import Service

PARTITIONS = 3
BRANDS = 20
DAYS = 30
TEXTS = (
    "Опять не работает приложение, не могу сделать перевод уже {} минут, ужасный сервис",
    "Спасибо поддержке, отлично и быстро помогли с картой, обращение {}",
    "Сегодня заходил в отделение на улице Ленина, дом {}, узнавал про тарифы",
)


class Fed(Service):
    """With clients that send to it and watch it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        super().__init__(folder, f"--partitions={PARTITIONS}")
        self.client: dict[str, str | int | float | bool] = {
            "bootstrap.servers": self.servers,
            "reconnect.backoff.max.ms": 100,
            "log_level": 0,
        }
        self.producer = Producer(self.client | {"linger.ms": 20})
        self.random = random.Random(1)

    def send(self, count: int, start: float, end: float) -> None:
        """Posts with ids like Twitter's, created evenly from `start` to `end`."""
        for i in range(count):
            post = {
                "id": self.random.getrandbits(62),
                "created_at": int(start + (end - start) * i / count),
                "brand": f"brand-{self.random.randrange(BRANDS)}",
                "text": self.random.choice(TEXTS).format(i % 1000),
            }
            while len(self.producer) > 50_000:
                self.producer.poll(0.05)
            value = json.dumps(post, ensure_ascii=False).encode()
            self.producer.produce("molva.tweets", value, partition=i % PARTITIONS)
        self.producer.flush()

    def watch(self) -> Consumer:
        """A reader of whatever is committed from now on."""
        consumer = Consumer(self.client | {"group.id": "recovery", "enable.auto.commit": False})
        ends = [TopicPartition("molva.scored", p, OFFSET_END) for p in range(PARTITIONS)]
        ends.append(TopicPartition("molva.brand-sentiment", 0, OFFSET_END))
        for end in ends:
            end.offset = consumer.get_watermark_offsets(end, timeout=300)[1]
        consumer.assign(ends)
        return consumer

    def probe(self, consumer: Consumer) -> tuple[float, float]:
        """Seconds until posts behind all others are scored, and until they have windows."""
        start = time.perf_counter()
        names = [f"probe-{uuid.uuid4()}" for _ in range(8 * PARTITIONS)]
        for i, name in enumerate(names):
            post = json.dumps({"id": name, "brand": name, "text": "проба"}).encode()
            self.producer.produce("molva.tweets", post, partition=i % PARTITIONS)
        scored = {f"tweet:{name}".encode() for name in names}
        windows = {f"{name}|last-1h".encode() for name in names}
        scored_at = start
        while scored or windows:
            self.check_alive()
            keys = {record.key() for record in consumer.consume(10_000, 0.05)}
            if scored:
                scored_at = time.perf_counter()
            scored -= keys
            windows -= keys
        seconds = scored_at - start, time.perf_counter() - start
        consumer.close()
        return seconds


def fill(service: Fed, posts: int) -> None:
    start, tenth = time.time() - DAYS * 86_400, DAYS * 8_640
    for part in range(10):
        service.send(posts // 10, start + part * tenth, start + (part + 1) * tenth)
        service.probe(service.watch())
        print(f"{(part + 1) * (posts // 10)} posts: {service.resident_mib()} MiB resident")


def print_disk(folder: Path, posts: int) -> None:
    sizes: Counter[str] = Counter()
    for file in folder.glob("state/*/*/rocksdb/*/*.sst"):
        sizes[f"store {file.parent.name}"] += file.stat().st_size
    for file in folder.glob("kafka/molva*/*.log"):
        sizes[f"topic {file.parent.name.rsplit('-', 1)[0]}"] += file.stat().st_size
    for name, size in sorted(sizes.items()):
        print(f"{size / posts:8.1f} bytes a post: {name}")
    print(f"{sizes.total() / posts:8.1f} bytes a post in all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=1_000_000, help="0 to use --data-dir as it is")
    parser.add_argument("--kills", type=int, default=3)
    parser.add_argument("--data-dir", type=Path, help="a folder to use and keep")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        service = Fed(args.data_dir or Path(temporary))
        service.launch("--model=socal")
        try:
            service.await_ready()
            if args.posts:
                fill(service, args.posts)
            for _ in range(args.kills):
                service.probe(service.watch())
                consumer = service.watch()
                # So that the kill finds a transaction open.
                service.send(300, time.time(), time.time())
                time.sleep(0.05)
                service.process.kill()
                service.process.wait()
                service.launch()
                scored, windows = service.probe(consumer)
                print(f"after kill -9: scored events in {scored:.1f} s, windows in {windows:.1f} s")
        finally:
            service.process.terminate()
            service.process.wait()
        if args.posts:
            print_disk(service.folder, args.posts)


if __name__ == "__main__":
    main()
