"""Reruns the experiment of Kotelnikova et al., and prints macro-F1 as a Markdown table.

The data folder holds labelled/sentirueval2015-CORPUS/{train,test}.jsonl.gz for banks, telecom,
restaurants and cars, and the source lexicons as lexicons/ru/*.tsv.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path

import torch

import kotelnikova_lexicons as lexicons
from examples import Example, certain, prepare_posts
from fitting import Schedule, fit
from judging import f1, judged
from network import Network

# The reviews are few and long, and an epoch shows one window of each.
EPOCHS = {"banks": 4, "telecom": 4, "restaurants": 15, "cars": 15}


def _fitted(encoder: str, examples: list[Example], epochs: int) -> Network:
    torch.manual_seed(1)
    network = Network(encoder)
    fit(network, lambda _: examples, Schedule(epochs, 3e-5, batch_tokens=1024))
    return network


def fine_tune(data: Path, encoder: str, corpus: str, options: list[str]) -> dict[int, float]:
    """Macro-F1 with two classes and with three, each after training on the training part alone."""
    parts = []
    for part in ("train", "test"):
        texts = lexicons.split(data, corpus, part)
        rows = prepare_posts(({"text": each.text} for each in texts), *options)
        parts.append(
            [
                Example(row.text, (certain(each.label), *[None] * len(row.markers)))
                for each, row in zip(texts, rows, strict=True)
            ]
        )
    scores = {}
    for classes in lexicons.SERIES:
        left_out = certain("neutral") if classes == 2 else None
        train, test = ([e for e in part if e.targets[0] != left_out] for part in parts)
        said, gold = judged(_fitted(encoder, train, EPOCHS[corpus]), test)
        scores[classes] = f1(said, gold, (0, 2) if classes == 2 else (0, 1, 2))
    return scores


def bert_rows(data: Path, encoder: str, jobs: int) -> list[lexicons.Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(jobs, get_context("spawn")) as pool,
    ):
        wclex = lexicons.voting_lexicon(data, "scaled", Path(folder, "wclex.tsv"))
        variants = {"": [], ", good/bad by WCLex": ["--replace-terms", *wclex]}
        runs = {
            (name, corpus): pool.submit(fine_tune, data, encoder, corpus, variants[name])
            for corpus, name in product(lexicons.CORPORA, variants)
        }
        return [
            lexicons.Row(
                classes,
                Path(encoder).name + name,
                {corpus: runs[name, corpus].result()[classes] for corpus in lexicons.CORPORA},
            )
            for classes, name in product(lexicons.SERIES, variants)
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--encoder", default="FacebookAI/xlm-roberta-base", help="hub name or folder"
    )
    parser.add_argument("--only", choices=("lexicons", "bert"))
    parser.add_argument("--jobs", type=int, default=1, help="fine-tunings at once, for a GPU")
    args = parser.parse_args()
    rows = lexicons.rows(args.data) if args.only != "bert" else []
    rows += bert_rows(args.data, args.encoder, args.jobs) if args.only != "lexicons" else []
    print(lexicons.table(sorted(rows, key=lambda row: row.classes)))


if __name__ == "__main__":
    main()
