"""Training examples, made from the texts that `molva prepare` prints."""

import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LABELS = ("negative", "neutral", "positive")
MARKER = "Ⓑ"
HOME = Path(__file__).resolve().parents[2]
MOLVA = HOME / "molva" if (HOME / "molva").exists() else HOME / "bin/molva"

Target = tuple[float, ...] | None
"""A probability for each of LABELS, or None where nothing is known."""


@dataclass(frozen=True)
class Row:
    """One line of `molva prepare`. `markers` names the brand behind each marker in `text`."""

    id: str
    created_at: str
    text: str
    markers: list[str]
    brand: str | None
    label: str | None


@dataclass(frozen=True)
class Example:
    """A text with a target for the whole post, then one for each of its markers."""

    text: str
    targets: tuple[Target, ...]

    @classmethod
    def unlabelled(cls, text: str) -> "Example":
        return cls(text, (None,) * (1 + text.count(MARKER)))


@dataclass(frozen=True)
class Focus:
    """How the lexicon shapes a text: see "What a model reads" in docs/models.md."""

    ngram: int = 0
    windows: str = "all"
    replace_terms: bool = False

    def options(self) -> list[str]:
        flags = {"--first-window": self.windows == "first", "--replace-terms": self.replace_terms}
        return [f"--ngram={self.ngram}", *(flag for flag, wanted in flags.items() if wanted)]


def prepare(file: Path, *options: str) -> list[Row]:
    """Has Molva read a file of posts, so that training sees exactly what serving will."""
    command = [str(MOLVA), "prepare", str(file), *options]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode:
        raise SystemExit(f"Molva could not read all of {file}; see its messages above.")
    return [Row(**json.loads(line)) for line in result.stdout.splitlines()]


def prepare_posts(posts: Iterable[dict[str, Any]], *options: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "posts.jsonl")
        file.write_text("".join(json.dumps(post) + "\n" for post in posts), encoding="utf-8")
        return prepare(file, *options)


def split_by_time(rows: Iterable[Row]) -> tuple[list[Row], list[Row]]:
    """The earliest nine tenths, and the rest less any text that occurs among those."""
    ordered = sorted(rows, key=lambda row: row.created_at)
    early = ordered[: round(len(ordered) * 0.9)]
    seen = {row.text for row in early}
    return early, [row for row in ordered if row.text not in seen]


def certain(label: str | None) -> Target:
    return tuple(float(label == name) for name in LABELS) if label in LABELS else None


def mean(targets: Iterable[Target]) -> Target:
    known = [target for target in targets if target]
    return tuple(sum(column) / len(known) for column in zip(*known, strict=True)) or None


def overall(targets: Iterable[Target]) -> Target:
    """A post's target from its brands': the one opinion that it holds, or else neutral."""
    known = [target for target in targets if target]
    opinions = [target for target in known if target != certain("neutral")]
    signs = {target[2] > target[0] for target in opinions}
    return certain("neutral") if len(signs) == 2 else mean(opinions or known)


def merge(rows: Iterable[Row]) -> list[Example]:
    """Makes one example of each distinct text, averaging the labels of its copies.

    A row's label is about its `brand`. With no brand it is about the post, and also about the
    brand that the post names if there is only one.
    """
    by_text: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.text:
            by_text[row.text].append(row)
    examples = []
    for text, copies in by_text.items():
        at_markers = [
            mean(certain(row.label) for row in copies if _is_about(row, row.markers[index]))
            for index in range(len(copies[0].markers))
        ]
        post = mean(certain(row.label) for row in copies if row.brand not in row.markers)
        examples.append(Example(text, (post or overall(at_markers), *at_markers)))
    return examples


def _is_about(row: Row, brand: str) -> bool:
    return row.brand == brand if row.brand else len(set(row.markers)) == 1
