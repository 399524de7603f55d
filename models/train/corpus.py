"""What the shipped model learns from. No non-commercial set and no test set is read here."""

import gzip
import json
import random
import re
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from examples import LABELS, MARKER, Example, Row, certain, merge, overall, prepare, split_by_time

HERE = Path(__file__).parent
REVIEWS_HELD_OUT_FROM = "2024-01-01"
SLOT = re.compile(r"\{([1-3])([-=+])\}")
SLOT_BRANDS = {"1": "РСХБ", "2": "МТС", "3": "ГПБ"}
SLOT_LABELS = {"-": "negative", "=": "neutral", "+": "positive"}
JOINTS = (". ", ". ", ", а ", ". а ", ", ", " ", ". зато ", ", но ", ". а вот ")


class Corpus:
    """The public corpora under `labelled`, and the posts in `written/`."""

    def __init__(self, labelled: Path, seed: int = 1) -> None:
        self.labelled = labelled
        self.seed = seed

    def _rows(self, name: str, brands: Path | None = None) -> list[Row]:
        return prepare(self.labelled / f"{name}.jsonl.gz", brands)

    def _sample(self, examples: list[Example], count: int) -> list[Example]:
        return random.Random(self.seed).sample(examples, min(count, len(examples)))

    @cached_property
    def _tweets(self) -> tuple[list[Example], list[Example]]:
        early, late = [], []
        for sector, part in product(("banks", "telecom"), ("train", "test")):
            first, last = split_by_time(self._rows(f"sentirueval2015-{sector}/{part}"))
            early += first
            late += last
        seen = {row.text for row in early}
        return merge(early), merge(row for row in late if row.text not in seen)

    @property
    def tweets(self) -> list[Example]:
        """SentiRuEval-2015, both parts: together they are the 2016 task's training set."""
        return self._tweets[0]

    @property
    def validation(self) -> list[Example]:
        """The latest tenth of each of those four files, less the texts seen before."""
        return self._tweets[1]

    @cached_property
    def written(self) -> list[Example]:
        return _written(HERE / "written")

    @cached_property
    def hard_cases(self) -> list[Example]:
        """More written posts, for the student's last stage."""
        return _written(HERE / "written/hard")

    @cached_property
    def entities(self) -> list[Example]:
        """News sentences labelled toward one entity, which is marked as a brand."""
        with gzip.open(self.labelled / "rusentne2023/train.jsonl.gz") as lines:
            rows = [json.loads(line) for line in lines]
        examples = _prepared({**row, "brand": row["entity"]} for row in rows)
        return [replace(e, targets=(None, *e.targets[1:])) for e in examples if e.targets[1:]]

    @cached_property
    def reviews(self) -> list[Example]:
        """Russian reviews, labelled by their stars, less those with three: they may be mixed."""
        rows = [
            r for r in self._rows("myfin-bank-reviews/all") if r.created_at < REVIEWS_HELD_OUT_FROM
        ]
        rows += self._rows("otzovik-sberbank/all") + self._rows("wildberries-service-reviews/all")
        return merge(row for row in rows if row.label != "neutral")

    @cached_property
    def app_reviews(self) -> list[Example]:
        return merge(r for r in self._rows("sberbank-app-reviews/all") if r.label != "neutral")

    @cached_property
    def english(self) -> list[Example]:
        rows = self._rows("semeval2017-tweets-en/train") + self._rows("semeval2016-en-reviews/all")
        rows += self._rows("us-airline-tweets/all", HERE / "airlines.yaml")
        return merge(
            rows + [r for r in self._rows("googleplay-reviews-en/all") if r.label != "neutral"]
        )

    def balanced_english(self) -> list[Example]:
        by_label = ([e for e in self.english if e.targets[0] == certain(name)] for name in LABELS)
        return [example for examples in by_label for example in self._sample(examples, 18_000)]

    @cached_property
    def joined(self) -> list[Example]:
        """Pairs of short one-brand posts run together, so that brands in one text differ."""
        chooser = random.Random(self.seed)
        pools = [
            [
                example
                for example in self.tweets + self.written * 3
                if example.targets[1:] == (certain(label),) and len(example.text) < 70
            ]
            for label in ("negative", "neutral", "positive")
        ]
        examples = []
        for _ in range(12_000):
            first, second = (chooser.choice(chooser.choice(pools)) for _ in range(2))
            markers = (first.targets[1], second.targets[1])
            text = first.text.rstrip(".") + chooser.choice(JOINTS) + second.text
            examples.append(Example(text, (overall(markers), *markers)))
        return examples

    def for_teacher(self) -> list[Example]:
        opinionated = [e for e in self.entities if certain("neutral") not in e.targets]
        return [
            *self.tweets,
            *self.written,
            *self.joined[:600],
            *self._sample(opinionated, 600),
            *self._sample([e for e in self.app_reviews if 30 < len(e.text) < 140], 600),
        ]

    def all_texts(self) -> list[str]:
        parts = [self.tweets, self.validation, self.written, self.entities, self.reviews]
        parts += [self.app_reviews, self.english, self.unlabelled, self.joined]
        return [example.text for part in parts for example in part]

    @cached_property
    def unlabelled(self) -> list[Example]:
        """Tweet-sized Russian texts for the teacher to label, most of them given a marker."""
        chooser = random.Random(self.seed)
        sentences = sorted(
            {
                sentence
                for review in self.reviews
                for sentence in re.split(r"(?<=[.!?]) ", review.text)
                if 25 < len(sentence) < 150
            }
        )
        news = merge(self._rows("opensentimentcorpus/all") + self._rows("romip2012-news/train"))
        texts = [
            *(sentence for sentence in sentences if MARKER in sentence),
            *chooser.sample([s for s in sentences if MARKER not in s], 16_000),
            *(e.text for e in self._sample(self.app_reviews, 8_000)),
            *(e.text for e in merge(self._rows("rutweetcorp-sample/all"))),
            *(e.text for e in news + self.entities),
        ]
        marked = [_with_marker(text, chooser) for text in texts if len(text) < 170]
        marked += [_spliced(self.tweets + self.written, chooser) for _ in range(16_000)]
        return [Example(text, (None,) * (1 + text.count(MARKER))) for text in marked]


def _with_marker(text: str, chooser: random.Random) -> str:
    """Puts a brand where a text speaks of a company, or else addresses the text to one."""
    if MARKER in text or chooser.random() < 0.15:
        return text
    company = r"(\bэт\w+ |\bваш\w* )?\b(банк|магазин|компани|оператор)(а|у|ом|е|я|и|ю|ей)?\b"
    named = re.sub(company, MARKER, text, count=1)
    if named != text:
        return named
    return chooser.choice([f"{MARKER} {text}", f"{MARKER}, {text}", f"{text} {MARKER}"])


def _spliced(examples: list[Example], chooser: random.Random) -> str:
    """The start of one post and the end of another, with a tenth of the words dropped."""
    head, tail = (chooser.choice(examples).text.split() for _ in range(2))
    words = (
        head[: chooser.randint(len(head) // 2, len(head))]
        + tail[chooser.randint(len(tail) // 2, len(tail)) :]
    )
    return " ".join(word for word in words if MARKER in word or chooser.random() > 0.1)


def _written(folder: Path) -> list[Example]:
    """Model-labelled posts in which `{1+}`, `{2-}` or `{3=}` is a brand and its label."""
    return _prepared(
        {
            "text": SLOT.sub(lambda slot: SLOT_BRANDS[slot[1]], line),
            "brand": SLOT_BRANDS[number],
            "label": SLOT_LABELS[sign],
        }
        for file in sorted(folder.glob("*.txt"))
        for line in file.read_text(encoding="utf-8").splitlines()
        for number, sign in SLOT.findall(line)
    )


def _prepared(posts: Iterable[dict[str, Any]]) -> list[Example]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "posts.jsonl")
        file.write_text("".join(json.dumps(post) + "\n" for post in posts), encoding="utf-8")
        return merge(prepare(file))
