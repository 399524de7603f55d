"""Puts a million made-up posts through `molva run`, and times each of the dashboard's calls.

The posts name 20 brands. Half are spread over 60 days, and half over the last two. Also prints what
indexing cost and the service's peak resident memory (Linux only). Options after `--` go to Molva.
"""

import argparse
import contextlib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

from launcher import MOLVA, Service

BRANDS = [
    "Сбер",
    "ВТБ",
    "Газпромбанк",
    "Альфа-Банк",
    "Банк Москвы",
    "Райффайзен",
    "Уралсиб",
    "Россельхозбанк",
    "Т-Банк",
    "Совкомбанк",
    "Промсвязьбанк",
    "Росбанк",
    "Билайн",
    "МТС",
    "МегаФон",
    "Теле2",
    "Ростелеком",
    "Yota",
    "Комстар",
    "Скай Линк",
]
SUBJECTS = [
    "приложение",
    "карта",
    "перевод",
    "комиссия",
    "кредит",
    "поддержка",
    "мошенники",
    "сбой",
    "покрытие",
    "тариф",
]
OPINIONS = ("это ужасно и бесит", "узнаю подробности завтра", "всё отлично, спасибо")
SOURCES = ("tweet", "tweet", "review", "telegram", "vk")
DAY_MS = 86_400_000
ROUNDS = 10


def write_posts(file: Path, count: int, now_ms: int) -> None:
    draw = random.Random(1)
    ages = sorted(
        (draw.randrange((60 if n % 2 else 2) * DAY_MS) for n in range(count)), reverse=True
    )
    weights = [1 / rank for rank in range(1, len(BRANDS) + 1)]
    with file.open("w", encoding="utf-8") as out:
        for age in ages:
            brands = " и ".join(draw.choices(BRANDS, weights, k=1 + (draw.random() < 0.15)))
            about = " и ".join(draw.sample(SUBJECTS, 2))
            post = {
                "id": draw.getrandbits(62),
                "source": draw.choice(SOURCES),
                "created_at": now_ms - age,
                "author": f"@reader{draw.randrange(100_000)}",
                "reach": draw.randrange(5000),
                "retweet": draw.random() < 0.2,
                "text": f"{brands}: сегодня у меня {about}, {draw.choice(OPINIONS)}",
            }
            print(json.dumps(post, ensure_ascii=False), file=out)


def call(service: Service, path: str, body: Any = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(f"{service.url}/api/{path}", data, headers)
    with urllib.request.urlopen(request) as answer:
        return bytes(answer.read())


def thread_seconds(service: Service, name: str) -> float:
    """The processor time of the service's threads whose names start with `name`."""
    ticks = 0
    for stat in Path(f"/proc/{service.process.pid}/task").glob("*/stat"):
        with contextlib.suppress(OSError):  # The thread has ended.
            head, _, rest = stat.read_text().rpartition(")")
            if f"({name}" in head:
                ticks += sum(map(int, rest.split()[11:13]))
    return ticks / os.sysconf("SC_CLK_TCK")


def indexing_seconds(service: Service) -> float:
    return thread_seconds(service, "molva-dashboard")


def await_index(service: Service) -> None:
    """Looks at the dashboard until it has had nothing to read for a few seconds."""
    settled = 0
    while settled < 4:
        time.sleep(1)
        settled = settled + 1 if json.loads(call(service, "status"))["behind"] == 0 else 0


def calls(now_ms: int) -> list[str]:
    lengths = {"1h": DAY_MS // 24, "24h": DAY_MS, "7d": 7 * DAY_MS, "30d": 30 * DAY_MS}
    point = f"from={now_ms - 40 * DAY_MS}&to={now_ms - 39 * DAY_MS}"
    return [
        "status",
        "brands",
        "alerts",
        *(f"overview?last={length}" for length in lengths.values()),
        "overview?brand=sberbank&count=reach",
        "overview?sector=telecom&count=originals",
        f"overview?from=0&to={now_ms}",
        "posts",
        "posts?limit=200",
        f"posts?{point}&brand=sberbank&label=negative",
        "posts?brand=skylink&label=negative&topic=fraud&source=vk&count=originals",
        "posts?sector=telecom&topic=nothing-has-this",
        "posts?brand=sberbank&source=nothing-has-this",
        "figures.csv",
        "score",
    ]


def time_calls(service: Service, now_ms: int) -> None:
    print(f"{'first':>6} {'median':>6} {'worst':>6} {'CPU':>6}  milliseconds, of {ROUNDS} calls")
    for path in calls(now_ms):
        times = []
        before = thread_seconds(service, "molva-http")
        for _ in range(ROUNDS):
            start = time.perf_counter()
            call(service, path, {"text": "Сбер опять лежит"} if path == "score" else None)
            times.append(1000 * (time.perf_counter() - start))
        cpu = 1000 * (thread_seconds(service, "molva-http") - before) / ROUNDS
        figures = (times[0], statistics.median(times), max(times), cpu)
        print(*(f"{figure:6.0f}" for figure in figures), "", path)
    start = time.perf_counter()
    rows = call(service, "posts.csv").count(b"\n") - 1
    print(f"posts.csv: {rows} rows in {time.perf_counter() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=1_000_000)
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser.parse_args(sys.argv[1:split])
    now_ms = int(time.time() * 1000)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "posts.jsonl")
        write_posts(file, args.posts, now_ms)
        with Service(f"{folder}/data", *sys.argv[split + 1 :] or ["--model=socal"]) as service:
            start = time.perf_counter()
            subprocess.run([MOLVA, "ingest", str(file), *service.options], check=True)
            service.await_scored(args.posts)
            scored = time.perf_counter()
            print(f"scored in {scored - start:.0f} s, with nobody looking;", end=" ")
            print(f"indexing took {indexing_seconds(service):.1f} s of processor time meanwhile")
            await_index(service)
            size = sum(each.stat().st_size for each in Path(folder, "data/dashboard").iterdir())
            print(f"caught up {time.perf_counter() - scored:.0f} s later;", end=" ")
            print(f"indexing took {indexing_seconds(service):.1f} s in all, and {size >> 20} MiB")
            time_calls(service, now_ms)
            print(f"peak resident memory: {service.resident_mib(peak=True)} MiB")


if __name__ == "__main__":
    main()
