"""Reruns the LeBERT experiment of Mutinda et al., and prints accuracy as a Markdown table.

The data folder holds labelled/uci-{yelp,imdb,amazon}/all.jsonl.gz. Each cell is the mean and the
standard deviation over random 80/20 splits. No setting is chosen on the results.
"""

import argparse
import random
import statistics
import tempfile
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from batches import windows
from examples import Example, Focus, certain, prepare
from fitting import Schedule, fit
from judging import judged
from network import Network

CORPORA = ("yelp", "imdb", "amazon")
BATCH_TEXTS = 32
TINY = "google/bert_uncased_L-2_H-128_A-2"
SMALL = "sentence-transformers/all-MiniLM-L6-v2"
MAIN = [Focus(), Focus(3, "first"), Focus(3)]
EVERY = [Focus(), *(Focus(n, which) for which in ("first", "all") for n in (1, 2, 3, 4))]


def static(file: Path, folder: Path) -> str:
    """An encoder with no layers, whose embeddings are the vectors in a GloVe-style text file."""
    lines = [line.rstrip().split(" ") for line in file.read_text(encoding="utf-8").splitlines()]
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *(line[0] for line in lines)]
    vectors = torch.tensor([list(map(float, line[1:])) for line in lines])
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    table = torch.cat([torch.zeros(4, vectors.shape[1]), vectors])
    Network.untrained(tokenizer, table, num_hidden_layers=0).save(folder)
    return str(folder)


def accuracy(encoder: str, examples: list[Example], schedule: Schedule) -> float:
    shuffled = random.Random(schedule.seed).sample(examples, len(examples))
    cut = len(examples) * 4 // 5
    torch.manual_seed(schedule.seed)
    network = Network(encoder)
    network.use_convolutions()
    fit(network, lambda _: shuffled[:cut], schedule)
    logits, targets = judged(network, shuffled[cut:])
    return 100 * float((logits[:, ::2].argmax(-1) == targets[:, ::2].argmax(-1)).float().mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--splits", type=int, default=5)
    parser.add_argument("--vectors", type=Path, help="word vectors as text, for the baseline")
    args = parser.parse_args()
    texts = {
        (corpus, focus): [
            Example(row.text, (certain(row.label), *[None] * len(row.markers)))
            for row in prepare(args.data / f"labelled/uci-{corpus}/all.jsonl.gz", *focus.options())
        ]
        for corpus in CORPORA
        for focus in EVERY
    }
    print("| Encoder | Words | Yelp | IMDb | Amazon | Tokens saved |\n|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        # Name, inputs, epochs, learning rate and frozen layers.
        runs = [(TINY, EVERY, 6, 3e-4, 0), (SMALL, MAIN, 4, 1e-4, 1)]
        if args.vectors:
            runs.append((static(args.vectors, Path(folder, "static vectors")), MAIN, 8, 1e-3, 1))
        for encoder, focuses, epochs, rate, frozen in runs:
            tokenizer = Network(encoder).tokenizer
            tokens = {
                key: sum(len(w.ids) for own in windows(tokenizer, examples) for w in own)
                for key, examples in texts.items()
            }
            for focus in focuses:
                cells = [
                    Path(encoder).name,
                    f"N = {focus.ngram}, {focus.windows}" if focus.ngram else "whole text",
                ]
                for corpus in CORPORA:
                    examples = texts[corpus, focus]
                    batch = BATCH_TEXTS * tokens[corpus, focus] // len(examples)
                    scores = [
                        accuracy(
                            encoder, examples, Schedule(epochs, rate, batch, frozen, seed=seed)
                        )
                        for seed in range(args.splits)
                    ]
                    cells.append(f"{statistics.mean(scores):.1f} ± {statistics.stdev(scores):.1f}")
                read, whole = (sum(tokens[c, f] for c in CORPORA) for f in (focus, Focus()))
                print(f"| {' | '.join(cells)} | {1 - read / whole:.0%} |", flush=True)


if __name__ == "__main__":
    main()
