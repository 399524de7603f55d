"""Examples as windows of token ids, and windows as padded batches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from examples import MARKER, Example, Target

WINDOW_TOKENS = 128
PADDING = -1


@dataclass(frozen=True)
class Window:
    """At most WINDOW_TOKENS ids, the positions that are read, and a target for each of those."""

    ids: list[int]
    positions: list[int]
    targets: list[Target]


@dataclass(frozen=True)
class Batch:
    """`ids` has a row for each window. The rest have an entry for each position that is read.

    An unknown target is all zeros. A window's markers share one weight, so that a list of brands
    does not dominate.
    """

    ids: NDArray[np.int64]
    rows: NDArray[np.int64]
    positions: NDArray[np.int64]
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]


def windows(tokenizer: Tokenizer, examples: Sequence[Example]) -> list[list[Window]]:
    """Cuts each example into equal windows, as serving does."""
    marker = tokenizer.token_to_id(MARKER)
    encodings = tokenizer.encode_batch_fast([example.text for example in examples])
    result = []
    for example, encoding in zip(examples, encodings, strict=True):
        first, *body, last = encoding.ids
        count = max(1, -(-len(body) // (WINDOW_TOKENS - 2)))
        at_markers = iter(example.targets[1:])
        own = []
        for n in range(count):
            ids = [first, *body[len(body) * n // count : len(body) * (n + 1) // count], last]
            markers = [index for index, token in enumerate(ids) if token == marker]
            targets = [example.targets[0], *(next(at_markers) for _ in markers)]
            own.append(Window(ids, [0, *markers], targets))
        result.append(own)
    return result


def by_length(unsorted: Iterable[Window], tokens: int) -> list[list[Window]]:
    """Groups windows of like length, so that each group holds about `tokens` with its padding."""
    groups: list[list[Window]] = [[]]
    for window in sorted(unsorted, key=lambda window: len(window.ids)):
        if groups[-1] and (len(groups[-1]) + 1) * len(window.ids) > tokens:
            groups.append([])
        groups[-1].append(window)
    return groups


def collate(group: Sequence[Window]) -> Batch:
    longest = max(len(window.ids) for window in group)
    return Batch(
        np.array([w.ids + [PADDING] * (longest - len(w.ids)) for w in group]),
        np.array([row for row, window in enumerate(group) for _ in window.positions]),
        np.array([position for window in group for position in window.positions]),
        np.array([target or (0, 0, 0) for w in group for target in w.targets], np.float32),
        np.array(
            [1 / (len(w.positions) - 1) if p else 1 for w in group for p in w.positions], np.float32
        ),
    )
