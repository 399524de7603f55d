"""Makes models/lebert-cnn, which learns from N-grams what models/default makes of whole texts."""

import random
from pathlib import Path

import torch

import vocabulary
from examples import HOME, MARKER, Example, Focus, prepare_posts
from fitting import Schedule, fit
from judging import calibrate, teach
from mixtures import Mixtures
from network import Network
from stages import Stages, main

TEACHER = HOME / "models/default"
FOCUS = Focus(ngram=3)
SHAPE = {"num_hidden_layers": 3, "num_attention_heads": 6, "intermediate_size": 768}
HIDDEN = 192
VOCABULARY = 16_000
DRAWS = 12


def selected(examples: list[Example]) -> list[tuple[Example, str]]:
    """Each example with its N-grams, less the few whose markers Molva does not find again."""
    posts = ({"text": example.text.replace(MARKER, " РСХБ ")} for example in examples)
    rows = prepare_posts(posts, *FOCUS.options())
    return [
        (example, row.text)
        for example, row in zip(examples, rows, strict=True)
        if len(row.markers) == len(example.targets) - 1
    ]


def texts(stages: Stages) -> tuple[list[tuple[Example, str]], list[Example]]:
    """The texts to learn from, and the validation set as N-grams."""

    def make() -> tuple[list[tuple[Example, str]], list[Example]]:
        corpus, chooser = stages.corpus(), random.Random(1)
        mixtures = Mixtures(corpus)
        drawn = [example for _ in range(DRAWS) for example in mixtures.for_student(chooser)]
        held_out = selected(corpus.validation)
        return selected(drawn), [Example(text, whole.targets) for whole, text in held_out]

    return stages.value("n-grams", make)


def untrained(source: Network) -> Network:
    """Random layers over the main components of `source`'s word embeddings."""
    table = source.embeddings() - source.embeddings().mean(0)
    table = table @ torch.linalg.svd(table, full_matrices=False).Vh[:HIDDEN].T
    table *= 0.05 / table.std()
    molva = source.model.config.molva
    return Network.untrained(source.tokenizer, table, hidden_act="relu", molva=molva, **SHAPE)


def student(stages: Stages) -> Path:
    def make(checkpoint: Path) -> Network:
        pairs, validation = texts(stages)
        source = Network(TEACHER)
        taught = teach(source, [whole for whole, _ in pairs])
        examples = [Example(text, e.targets) for e, (_, text) in zip(taught, pairs, strict=True)]
        vocabulary.prune(source, [example.text for example in examples[::3]], VOCABULARY)
        network = untrained(source)
        network.use_convolutions()
        network.focus = FOCUS
        schedule = Schedule(24, 8e-4, batch_tokens=2048, dropout=0)
        fit(
            network,
            lambda by: by.sample(examples, len(examples) // 8),
            schedule,
            validation,
            checkpoint,
        )
        calibrate(network, validation)
        return network

    return stages.network("lebert-cnn", make)


if __name__ == "__main__":
    main(__doc__, "lebert-cnn", student)
