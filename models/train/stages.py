"""A folder of finished stages, so that a long recipe can be stopped, or moved to a GPU host."""

import argparse
import gc
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch

import corpus
from network import Network

T = TypeVar("T")


class Stages:
    def __init__(self, data: Path, work: Path) -> None:
        self.data = data
        self.work = work
        work.mkdir(parents=True, exist_ok=True)

    def value(self, name: str, make: Callable[[], T]) -> T:
        file = self.work / f"{name}.pickle"
        if not file.exists():
            file.with_suffix(".part").write_bytes(pickle.dumps(make()))
            file.with_suffix(".part").replace(file)
        value: T = pickle.loads(file.read_bytes())
        # Otherwise the collector walks these millions of objects again and again.
        gc.freeze()
        return value

    def corpus(self) -> corpus.Corpus:
        return self.value("corpus", lambda: corpus.read(self.data))

    def network(self, name: str, make: Callable[[Path], Network]) -> Path:
        """The folder of a stage's network. `make` is given a path for its checkpoints."""
        folder = self.work / name
        if not (folder / "tokenizer_config.json").exists():
            torch.manual_seed(1)
            make(self.work / f"{name}.pt").save(folder)
        return folder


def main(description: str | None, name: str, recipe: Callable[[Stages], Path]) -> None:
    """The command line of a recipe for the shipped model `name`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the corpora; see models/default/README.md")
    parser.add_argument("--work", required=True, type=Path, help="finished stages stay here")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / name)
    args = parser.parse_args()
    Network(recipe(Stages(args.data, args.work))).save(args.out)
