"""Makes models/lebert-cnn, by distilling models/default on lexicon-selected N-grams."""

import random
from pathlib import Path

import torch

import vocabulary
from examples import HOME, MARKER, Example, Focus, prepare_posts
from fitting import Schedule, fit
from judging import calibrate
from losses import Distillation
from mixtures import Mixtures
from network import Network
from stages import Stages, main

TEACHER = HOME / "models/default"
FOCUS = Focus(ngram=3)
SHAPE = {"num_hidden_layers": 3, "num_attention_heads": 6, "intermediate_size": 768}
HIDDEN = 192
VOCABULARY = 16_000
DRAWS = 12
SCHEDULE = Schedule(18, 1e-3, batch_tokens=2048, dropout=0)


def selected(examples: list[Example]) -> list[Example]:
    """The examples as N-grams, less the few whose markers Molva does not find again."""
    posts = ({"text": example.text.replace(MARKER, " РСХБ ")} for example in examples)
    rows = prepare_posts(posts, *FOCUS.options())
    return [
        Example(row.text, example.targets)
        for example, row in zip(examples, rows, strict=True)
        if len(row.markers) == len(example.targets) - 1
    ]


def texts(stages: Stages) -> tuple[list[Example], list[Example]]:
    """The N-grams to learn from, and those to validate on."""

    def make() -> tuple[list[Example], list[Example]]:
        corpus, chooser = stages.corpus(), random.Random(1)
        mixtures = Mixtures(corpus)
        drawn = [example for _ in range(DRAWS) for example in mixtures.for_student(chooser)]
        return selected(drawn), selected(corpus.validation)

    return stages.value("n-grams", make)


def untrained(source: Network) -> Network:
    """Random layers over the main components of `source`'s word embeddings."""
    table = source.embeddings() - source.embeddings().mean(0)
    table = table @ torch.linalg.svd(table, full_matrices=False).Vh[:HIDDEN].T
    table *= 0.05 / table.std()
    molva = dict(source.model.config.molva)
    return Network.untrained(source.tokenizer, table, hidden_act="relu", molva=molva, **SHAPE)


def student(stages: Stages) -> Path:
    def make(checkpoint: Path) -> Network:
        examples, validation = texts(stages)
        teacher = Network(TEACHER)
        vocabulary.prune(teacher, [example.text for example in examples[::3]], VOCABULARY)
        network = untrained(teacher)
        network.use_convolutions()
        network.focus = FOCUS
        loss = Distillation(teacher, network)
        fit(network, lambda by: by.sample(examples, 30_000), SCHEDULE, validation, checkpoint, loss)
        calibrate(network, validation)
        return network

    return stages.network("lebert-cnn", make)


if __name__ == "__main__":
    main(__doc__, "lebert-cnn", student)
