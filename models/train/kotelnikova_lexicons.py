"""The lexicon half of the experiment of Kotelnikova et al., which kotelnikova.py runs.

The data folder holds labelled/sentirueval2015-CORPUS/{train,test}.jsonl.gz for banks, telecom,
restaurants and cars, and the source lexicons as lexicons/ru/*.tsv.
"""

import gzip
import json
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from examples import MOLVA

CORPORA = ("banks", "telecom", "restaurants", "cars")
SERIES = (2, 3)
# The paper asks for four of its nine sources. Of seven, two do better on the training parts.
MINIMUM = 2


class Text(NamedTuple):
    id: str
    text: str
    label: str


class Row(NamedTuple):
    """A method's macro-F1 in percent on each corpus's test part, with two classes or three."""

    classes: int
    method: str
    f1: dict[str, float]


def split(data: Path, corpus: str, part: str, classes: int = 3) -> list[Text]:
    """The paper's "train" or "test" part: one label a text, with mixed ones as the third class."""
    examples: dict[str, Text] = {}
    path = data / "labelled" / f"sentirueval2015-{corpus}" / f"{part}.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for post in map(json.loads, lines):
            label = "neutral" if post["label"] == "mixed" else post["label"]
            if post.get("single_label", True) and (classes == 3 or label != "neutral"):
                key = post.get("post_id", post["id"])
                examples.setdefault(key, Text(key, post["text"], label))
    return list(examples.values())


def voting_lexicon(data: Path, weights: str, target: Path, minimum: int = MINIMUM) -> list[str]:
    """Writes CLex ("equal") or WCLex ("scaled"), and returns the options that use it alone."""
    sources = sorted(map(str, (data / "lexicons" / "ru").glob("*.tsv")))
    merged = molva("lexicon", "merge", *sources, f"--minimum={minimum}", f"--weights={weights}")
    target.write_text(merged, encoding="utf-8")
    return [f"--lexicon={target}", "--set=molva.lexicon.bundled=false"]


def rows(data: Path, minimum: int = MINIMUM) -> list[Row]:
    """Both methods with each lexicon, on thresholds fitted to each corpus's training part."""
    found = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        train, test = (write(data, part, folder) for part in ("train", "test"))
        lexicons = {
            "CLex": voting_lexicon(data, "equal", folder / "clex.tsv", minimum),
            "WCLex": voting_lexicon(data, "scaled", folder / "wclex.tsv", minimum),
            "our lexicon": [],
        }
        for classes in SERIES:
            command = ["evaluate", test, f"--fit={train}", "--model=socal", "--by-source", "--json"]
            command += ["--two-class"] if classes == 2 else []
            for name, options in lexicons.items():
                lemmas = molva(*command, *options)
                raw = molva(*command, *options, "--set=molva.sentistrength.lemmas=false")
                found += [
                    Row(classes, f"SO-CAL, {name}", f1(lemmas, "socal")),
                    Row(classes, f"SentiStrength, lemmas, {name}", f1(lemmas, "sentistrength")),
                    Row(classes, f"SentiStrength, raw, {name}", f1(raw, "sentistrength")),
                ]
    return sorted(found, key=lambda row: (row.classes, row.method))


def table(results: Iterable[Row]) -> str:
    lines = [["Classes", "Method", *map(str.capitalize, CORPORA), "Mean"]]
    lines.append(["---"] * len(lines[0]))
    for row in results:
        scores = [row.f1[corpus] for corpus in CORPORA]
        scores.append(sum(scores) / len(scores))
        lines.append([str(row.classes), row.method, *(f"{score:.1f}" for score in scores)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def write(data: Path, part: str, folder: Path) -> str:
    """One file for all corpora, each as a source of its own, so that one run serves them all."""
    path = folder / f"{part}.jsonl"
    with path.open("w", encoding="utf-8") as out:
        for corpus in CORPORA:
            for example in split(data, corpus, part):
                print(json.dumps({**example._asdict(), "source": corpus}), file=out)
    return str(path)


def f1(output: str, method: str) -> dict[str, float]:
    reports = map(json.loads, output.splitlines())
    return {report["source"]: report[method]["macro_f1"] for report in reports}


def molva(*arguments: str) -> str:
    return subprocess.check_output([MOLVA, *arguments], encoding="utf-8")
