"""Makes models/default from the public corpora, in about two hours on two CPU cores.

Each stage is saved under --work, and skipped if it is already there.
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import torch

from corpus import Corpus
from fitting import Schedule, calibrate, fit, teach
from network import Network

MENTOR = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEACHER = "FacebookAI/xlm-roberta-base"
STUDENT_LAYERS = (1, 4, 7, 10)
VOCABULARY = 32_000


class Recipe:
    def __init__(self, corpus: Corpus, work: Path) -> None:
        self.corpus = corpus
        self.work = work

    def stage(self, name: str, make: Callable[[Path], Network]) -> str:
        """The folder of a stage's network. `make` is given a path for its checkpoints."""
        folder = self.work / name
        if not (folder / "tokenizer_config.json").exists():
            torch.manual_seed(1)
            make(self.work / f"{name}.pt").save(folder)
        return str(folder)

    def teacher(self, name: str, encoder: str, learning_rate: float, frozen_layers: int) -> str:
        def make(checkpoint: Path) -> Network:
            network = Network(encoder)
            schedule = Schedule(3, learning_rate, batch_tokens=640, frozen_layers=frozen_layers)
            fit(network, self.corpus.for_teacher(), self.corpus.validation, schedule, checkpoint)
            calibrate(network, self.corpus.validation)
            return network

        return self.stage(name, make)

    def pruned(self, source: str) -> str:
        def make(_: Path) -> Network:
            network = Network(source)
            network.prune_vocabulary(self.corpus.all_texts(), VOCABULARY)
            return network

        return self.stage("pruned", make)

    def imitator(self, mentor: str) -> str:
        """A few of the mentor's layers, taught to give the outputs of all of them."""

        def make(checkpoint: Path) -> Network:
            corpus, chooser = self.corpus, random.Random(1)
            examples = corpus.tweets * 2 + corpus.written * 2 + corpus.unlabelled
            examples += chooser.sample(corpus.joined, 6000) + chooser.sample(corpus.english, 20_000)
            network = Network(mentor, STUDENT_LAYERS)
            schedule = Schedule(1, 4e-4, dropout=0)
            fit(network, examples, corpus.validation, schedule, checkpoint, Network(mentor))
            return network

        return self.stage("imitator", make)

    def student(self, start: str, teachers: list[str]) -> Network:
        corpus = self.corpus
        taught = teach([Network(name) for name in teachers], corpus.tweets + corpus.unlabelled)
        examples = taught[: len(corpus.tweets)] + taught + corpus.joined
        examples += (corpus.written + corpus.hard_cases) * 3
        examples += (
            corpus.entities + corpus.reviews + corpus.app_reviews + corpus.balanced_english()
        )
        network = Network(start)
        schedule = Schedule(2, 1.5e-4, batch_tokens=1024, dropout=0)
        fit(network, examples, corpus.validation, schedule, self.work / "student.pt")
        calibrate(network, corpus.validation)
        return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path, help="the corpora; models/default/README.md")
    parser.add_argument("--work", required=True, type=Path)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "default")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)

    recipe = Recipe(Corpus(args.labelled), args.work)
    mentor = recipe.teacher("mentor", MENTOR, learning_rate=8e-5, frozen_layers=1)
    teacher = recipe.teacher("teacher", TEACHER, learning_rate=3e-5, frozen_layers=3)
    imitator = recipe.imitator(recipe.pruned(mentor))
    recipe.student(imitator, [teacher, mentor]).save(args.out)


if __name__ == "__main__":
    main()
