"""What the shipped models learn from. No non-commercial set and no test set is read here."""

import gzip
import json
import re
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from examples import Example, Row, merge, prepare, prepare_posts, split_by_time

HERE = Path(__file__).parent
REVIEWS_HELD_OUT_FROM = "2024-01-01"
ENGLISH_VALIDATION = 2000
SLOT = re.compile(r"\{([1-3])([-=+])\}")
SLOT_BRANDS = {"1": "РСХБ", "2": "МТС", "3": "ГПБ"}
SLOT_LABELS = {"-": "negative", "=": "neutral", "+": "positive"}


@dataclass(frozen=True)
class Corpus:
    """Prepared texts. All are Russian but the two parts that say otherwise."""

    tweets: list[Example]
    validation: list[Example]
    written: list[Example]
    entities: list[Example]
    sentences: list[Example]
    reviews: list[Example]
    app_reviews: list[Example]
    english: list[Example]
    english_validation: list[Example]
    unlabelled: list[str]

    def texts(self) -> list[str]:
        parts = [self.tweets, self.validation, self.written, self.reviews, self.english]
        return [example.text for part in parts for example in part] + self.unlabelled


def read(data: Path) -> Corpus:
    """`data` holds the corpora that models/default/README.md lists, in `labelled/`."""

    def rows(name: str, *options: str) -> list[Row]:
        return prepare(data / f"labelled/{name}.jsonl.gz", *options)

    def rated(found: list[Row]) -> list[Row]:
        """Reviews are labelled by their stars, and those with three may be mixed."""
        return [row for row in found if row.label != "neutral"]

    # Both parts of SentiRuEval-2015 together are the 2016 task's training set.
    early, late = [], []
    for sector, part in product(("banks", "telecom"), ("train", "test")):
        first, last = split_by_time(rows(f"sentirueval2015-{sector}/{part}"))
        early += first
        late += last
    seen = {row.text for row in early}

    banks = [r for r in rows("myfin-bank-reviews/all") if r.created_at < REVIEWS_HELD_OUT_FROM]
    reviews = banks + rows("otzovik-sberbank/all") + rows("wildberries-service-reviews/all")
    app_reviews = rows("sberbank-app-reviews/all")
    sentences = rows("opensentimentcorpus/all")
    entities = _entities(data / "labelled/rusentne2023/train.jsonl.gz")

    english = merge(rows("semeval2017-tweets-en/train"))
    other_english = rows("semeval2016-en-reviews/all") + rated(rows("googleplay-reviews-en/all"))
    other_english += rows("us-airline-tweets/all", f"--brands={HERE / 'airlines.yaml'}")

    loose = reviews + app_reviews + sentences + rows("romip2012-news/train")
    loose += rows("rutweetcorp-sample/all")
    texts = [row.text for row in loose] + [example.text for example in entities]
    pieces = {piece for text in texts for piece in re.split(r"(?<=[.!?]) (?=.{25})", text)}
    return Corpus(
        tweets=merge(early),
        validation=merge(row for row in late if row.text not in seen),
        written=_written(),
        entities=entities,
        sentences=merge(sentences),
        reviews=merge(rated(reviews)),
        app_reviews=merge(rated(app_reviews)),
        english=english[:-ENGLISH_VALIDATION] + merge(other_english),
        english_validation=english[-ENGLISH_VALIDATION:],
        unlabelled=sorted(piece for piece in pieces if 5 < len(piece) < 260),
    )


def _entities(file: Path) -> list[Example]:
    """News sentences labelled toward one entity, which is marked as a brand."""
    with gzip.open(file) as lines:
        rows = [json.loads(line) for line in lines]
    posts = ({"text": row["text"], "label": row["label"], "brand": row["entity"]} for row in rows)
    return [
        replace(example, targets=(None, *example.targets[1:]))
        for example in merge(prepare_posts(posts))
        if example.targets[1:]
    ]


def _written() -> list[Example]:
    """Model-labelled posts in which `{1+}`, `{2-}` or `{3=}` is a brand and its label.

    A post with no brand is neutral.
    """
    return merge(
        prepare_posts(
            {
                "text": SLOT.sub(lambda slot: SLOT_BRANDS[slot[1]], line),
                "brand": SLOT_BRANDS.get(number),
                "label": SLOT_LABELS[sign],
            }
            for file in sorted((HERE / "written").glob("*.txt"))
            for line in file.read_text(encoding="utf-8").splitlines()
            for number, sign in SLOT.findall(line) or [("", "=")]
        )
    )
