"""Runs files of posts through `molva run`, and checks every window against `molva score`.

Also prints the throughput of both, and the service's peak resident memory (Linux only). The posts
need `id`, `source` and `created_at`, and no id may repeat. Options after `--` go to Molva.
"""

import argparse
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

from launcher import MOLVA, Event, Service, events

WINDOW_SECONDS = {"5m": 300, "1h": 3600, "day": 86400}
LABELS = ("negative", "neutral", "positive")

Windows = dict[tuple[str, str, int], Counter[tuple[str, ...]]]


def seconds(text: str) -> int:
    return int(datetime.fromisoformat(text).timestamp())


def recount(scored: list[Event]) -> Windows:
    """Each window's sums, under the paths that they have in its record."""
    windows: Windows = defaultdict(Counter)
    for event in scored:
        for brand in event["brands"]:
            if brand["own_account"]:
                continue
            label = brand["label"]
            for name, length in WINDOW_SECONDS.items():
                start = seconds(event["created_at"]) // length * length
                sums = windows[brand["brand"], name, start]
                sums["posts", label] += 1
                sums["score", "millionths"] += round(brand["score"] * 1e6)
                sums["originals", label] += not event["retweet"]
                sums["reach", label] += event.get("reach", 1)
                sums["by_source", event["source"], label] += 1
                sums.update(("by_topic", topic, label) for topic in event["topics"])
    return dict(windows)


def latest(records: list[Event]) -> Windows:
    windows: Windows = {}
    for record in records:
        if record["window"] in WINDOW_SECONDS:
            sums: Counter[tuple[str, ...]] = Counter()
            for label in LABELS:
                sums["posts", label] = record[label]
                for field in ("originals", "reach"):
                    sums[field, label] = record[field][label]
                for field in ("by_source", "by_topic"):
                    for name, counts in record[field].items():
                        sums[field, name, label] = counts[label]
            posts = sum(record[label] for label in LABELS)
            sums["score", "millionths"] = round(record["mean_score"] * posts * 1e6)
            windows[record["brand"], record["window"], seconds(record["start"])] = sums
    return windows


def stream(service: Service, file: str, posts: int, args: argparse.Namespace) -> None:
    """Feeds the file through the service, and times it unless it is to be killed."""
    start = time.perf_counter()
    subprocess.run([MOLVA, "ingest", *[file] * args.times, *service.options], check=True)
    for _ in range(args.kills):
        service.await_scored(posts // (args.kills + 2))
        service.process.kill()
        service.process.wait()
        service.launch()
        service.await_ready()
    if not args.kills:
        service.await_scored(posts * args.times)
        print(f"run:   {posts * args.times / (time.perf_counter() - start):.0f} posts/s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--shuffle", action="store_true")
    parser.add_argument("--times", type=int, default=1, help="ingest everything this many times")
    parser.add_argument("--kills", type=int, default=0, help="kill -9 this many times on the way")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args, options = parser.parse_args(sys.argv[1:split]), sys.argv[split + 1 :]
    contents = [(gzip.open if f.suffix == ".gz" else open)(f, "rb").read() for f in args.files]
    lines = [line for content in contents for line in content.splitlines()]
    if args.shuffle:
        random.Random(1).shuffle(lines)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "posts.jsonl")
        file.write_bytes(b"\n".join(lines))
        events("score", "--text", "builds the jar and the graph", *options)
        start = time.perf_counter()
        output = subprocess.check_output([MOLVA, "score", str(file), *options])
        print(f"score: {len(lines) / (time.perf_counter() - start):.0f} posts/s")
        offline = [json.loads(line) for line in output.splitlines()]
        expected = recount(offline)

        with Service(f"{folder}/data", *options) as service:
            stream(service, str(file), len(lines), args)
            deadline = time.monotonic() + 60 + (time.perf_counter() - start) * args.times
            while (
                time.monotonic() < deadline
                and len(service.tail("scored")) < len(lines) * args.times
            ):
                time.sleep(2)
            time.sleep(3)
            scored, windows = service.tail("scored"), latest(service.tail("brands"))
            print(f"peak resident memory: {service.resident_mib(peak=True)} MiB")

    wrong = [key for key in expected | windows if expected.get(key) != windows.get(key)]
    print(f"{len(scored)} scored events, {len(windows)} windows, {len(wrong)} unlike the recount")
    sys.exit(bool(wrong) or len(scored) != len(lines) * args.times)


if __name__ == "__main__":
    main()
