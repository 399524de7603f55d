"""Times Molva and its rivals from Kafka to Kafka, on one broker, one file and the same cores.

A is the transformers pipeline; B an optimised int8 ONNX export; C is B with its batches sorted by
length; GPU is transformers in fp16 with sorted batches. On a CPU each has a process on every core.
Each contender warms up on a tenth of the posts, and is then timed on the others, from the first
sent to the last result committed. A rival that would take too long is given an even sample.
"""

import argparse
import json
import multiprocessing
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from confluent_kafka import Consumer, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, NewTopic  # type: ignore[attr-defined]

import int8_export
import rival
from launcher import Event, Service, events

CORES = len(os.sched_getaffinity(0))
GPU_WORKERS = 4
PARTITIONS = 2 if CORES <= 2 else 8


class Track:
    """One contender's topics."""

    def __init__(self, servers: str, prefix: str) -> None:
        self.prefix = prefix
        admin = AdminClient({"bootstrap.servers": servers})
        topics = [NewTopic(f"{prefix}.{name}", PARTITIONS) for name in ("tweets", "scored")]
        for created in admin.create_topics(topics).values():
            created.result()
        self.producer = Producer({"bootstrap.servers": servers, "queue.buffering.max.messages": 0})
        self.consumer = Consumer({"bootstrap.servers": servers, "group.id": f"{prefix}-judge"})
        self.consumer.assign([TopicPartition(f"{prefix}.scored", n, 0) for n in range(PARTITIONS)])
        self.sent = 0

    def rate(self, posts: list[Event], suffix: str = "") -> float:
        """Posts a second. With a `suffix` their texts are new to any cache."""
        values = [
            json.dumps(post | {"id": str(n), "text": post["text"] + suffix}, ensure_ascii=False)
            for n, post in enumerate(posts, self.sent)
        ]
        self.sent += len(posts)
        start = time.monotonic()
        for n, value in enumerate(values):
            self.producer.produce(f"{self.prefix}.tweets", value, partition=n % PARTITIONS)
        self.producer.flush()
        left = len(posts)
        while left:
            left -= len(self.consumer.consume(min(left, 5000), 0.05))
            if time.monotonic() > start + 600:
                raise SystemExit(f"{self.prefix} has not finished in ten minutes.")
        return len(posts) / (time.monotonic() - start)

    def warm_up(self, posts: list[Event], seconds: float) -> float:
        """Returns the rate at the end."""
        end, count, rate = time.monotonic() + seconds, 4 * PARTITIONS, 0.0
        while time.monotonic() < end:
            rate = self.rate(spread(posts, count), f" {self.sent}")
            count *= 4
        return rate


def spread(posts: list[Event], count: int) -> list[Event]:
    return posts[:: max(1, len(posts) // max(1, count))]


@contextmanager
def rival_running(name: str, model: Path, work: Path, servers: str, prefix: str) -> Iterator[None]:
    context = multiprocessing.get_context("spawn")
    count = GPU_WORKERS if name == "GPU" else min(CORES, PARTITIONS)
    ready = [context.Event() for _ in range(count)]
    workers = [
        context.Process(
            target=rival.work,
            args=(name, model, work, servers, prefix, list(range(n, PARTITIONS, count)), ready[n]),
        )
        for n in range(count)
    ]
    for worker in workers:
        worker.start()
    try:
        if not all(each.wait(120) for each in ready):
            raise SystemExit(f"Rival {name} did not start.")
        yield
    finally:
        for worker in workers:
            worker.terminate()


def read(file: str, passes: int) -> list[Event]:
    """Each pass after the first adds its number to the texts, so that no cache gains from it."""
    once = events("score", file, "--model=socal", "--set=molva.mask=false")
    return [
        {"text": event["text"] + (f" п{n}" if n else ""), "created_at": event["created_at"]}
        for n in range(passes)
        for event in once
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a checkpoint's folder, such as shapes.py writes")
    parser.add_argument("files", nargs="+", help="each is timed by itself")
    parser.add_argument("--rivals", default="A,B,C")
    parser.add_argument("--molva", action="append", help="a model for Molva (default: the same)")
    parser.add_argument("--passes", type=int, default=1, help="for a GPU, which needs more posts")
    parser.add_argument("--most", type=int, help="time an even sample of about this many posts")
    parser.add_argument("--seconds", type=float, default=20, help="about how long a rival gets")
    parser.add_argument("--warm-up", type=float, default=15, help="in seconds")
    args = parser.parse_args()
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    names = [name for name in args.rivals.split(",") if name]
    device = "cuda" if "GPU" in names else "cpu"
    idle = (
        "--model=socal",
        "--set=molva.dashboard=false",
        "--set=commit.interval.ms=5000",
        "--set=poll.ms=5000",
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(folder, *idle) as broker,
    ):
        work, servers = Path(folder), broker.servers
        if {"B", "C"} & set(names):
            int8_export.export(args.model, work)
        for number, file in enumerate(args.files):
            posts = read(file, args.passes)
            practice = posts[::10]
            del posts[::10]
            posts = spread(posts, args.most or len(posts))
            for index, name in enumerate(names + (args.molva or [str(args.model)])):
                track = Track(servers, f"run{number}-{index}")
                contender = (
                    rival_running(name, args.model, work, servers, track.prefix)
                    if name in names
                    else Service(
                        work / track.prefix,
                        f"--bootstrap-servers={servers}",
                        f"--model={name}",
                        f"--device={device}",
                        f"--set=molva.topic.prefix={track.prefix}",
                    )
                )
                with contender:
                    rate = track.warm_up(practice, args.warm_up)
                    given = spread(posts, int(rate * args.seconds)) if name in names else posts
                    rate = track.rate(given)
                track.consumer.close()
                label = name if name in names else f"Molva with {Path(name).name}"
                print(
                    f"{Path(file).name}: {label}: {rate:,.1f} posts/s on {len(given):,}", flush=True
                )


if __name__ == "__main__":
    main()
