"""Each epoch's share of the corpus, and new texts made from it for a teacher to label."""

import random
import re

from corpus import Corpus
from examples import LABELS, MARKER, Example, certain, overall

JOINTS = (". ", ". ", ", а ", ". а ", ", ", " ", ". зато ", ", но ", ". а вот ")
COMPANY = re.compile(
    r"(\bэт\w+ |\bваш\w* )?\b(банк|магазин|компани|оператор)(а|у|ом|е|я|и|ю|ей)?\b"
)

# The English corpora were gathered to be opinionated, and mostly positive; feeds are neither.
ENGLISH_SHARES = (0.3, 0.42, 0.28)


class Mixtures:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.posts = corpus.tweets + corpus.written
        self.short = [
            [e for e in self.posts if e.targets[1:] == (certain(label),) and len(e.text) < 80]
            for label in LABELS
        ]
        self.english = [
            [e for e in corpus.english if e.targets[0] == certain(label)] for label in LABELS
        ]

    def for_teacher(self, chooser: random.Random) -> list[Example]:
        """Every real tweet, and a fresh sample of the rest."""
        corpus = self.corpus
        return [
            *corpus.tweets,
            *chooser.choices(corpus.written, k=8000),
            *(self._joined(chooser) for _ in range(2000)),
            *chooser.choices(corpus.entities, k=2500),
            *chooser.choices(corpus.sentences, k=1200),
            *chooser.choices(corpus.reviews, k=2000),
            *chooser.choices(corpus.app_reviews, k=2000),
            *self._english(chooser, 14_000),
        ]

    def for_student(self, chooser: random.Random) -> list[Example]:
        """30,000 texts, most of them never seen before and so without labels."""
        corpus = self.corpus
        posts = [e.text for e in chooser.choices(self.posts, k=8000)]
        loose = [_with_marker(text, chooser) for text in chooser.choices(corpus.unlabelled, k=8000)]
        english = self._english(chooser, 6400)
        abroad = [example.text for example in english]
        texts = [_altered(text, chooser.choice([posts, loose]), chooser) for text in posts]
        texts += loose[:5000] + [_altered(text, posts, chooser) for text in loose[5000:]]
        texts += [_altered(text, abroad, chooser) for text in abroad[2900:]]
        return [
            *chooser.choices(self.posts, k=5000),
            *(self._joined(chooser) for _ in range(1800)),
            *chooser.choices(corpus.reviews, k=800),
            *english[:2900],
            *map(Example.unlabelled, texts),
        ]

    def _english(self, chooser: random.Random, count: int) -> list[Example]:
        pools = chooser.choices(self.english, ENGLISH_SHARES, k=count)
        return [chooser.choice(pool) for pool in pools]

    def _joined(self, chooser: random.Random) -> Example:
        """Two short one-brand posts run together, so that brands in one text differ."""
        first, second = (chooser.choice(chooser.choice(self.short)) for _ in range(2))
        markers = (first.targets[1], second.targets[1])
        text = first.text.rstrip(".") + chooser.choice(JOINTS) + second.text
        return Example(text, (overall(markers), *markers))


def _with_marker(text: str, chooser: random.Random) -> str:
    """Puts a brand where a text speaks of a company, or else addresses the text to one."""
    if MARKER in text or chooser.random() < 0.25:
        return text
    named = COMPANY.sub(MARKER, text, count=1)
    if named != text:
        return named
    words = text.split()
    at = chooser.choice([0, 0, len(words), chooser.randint(0, len(words))])
    return " ".join([*words[:at], MARKER, *words[at:]])


def _altered(text: str, others: list[str], chooser: random.Random) -> str:
    """Swaps a stretch of words for one from another text, then drops or swaps a few more."""
    words, other = text.split(), chooser.choice(others).split()
    if not words or not other:
        return text
    if chooser.random() < 0.7:
        at, source = chooser.randint(0, len(words)), chooser.randrange(len(other))
        end = at + chooser.randint(0, len(words) // 2)
        named = [word for word in words[at:end] if MARKER in word]
        words[at:end] = named + other[source : source + chooser.randint(1, 8)]
    result = []
    for word in words:
        luck = 1 if MARKER in word else chooser.random()
        if luck > 0.07:
            result.append(word if luck > 0.14 else chooser.choice(other))
    return " ".join(result) or text
