"""Fine-tunes an encoder on labelled posts, and writes a folder that `molva --model` loads.

It uses a GPU if PyTorch finds one. Run the same command again to resume after an interruption.
"""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import torch

from examples import Focus, merge, prepare, split_by_time
from fitting import Schedule, fit
from judging import calibrate
from network import Network

FEWEST_POSTS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="posts with a text and a label")
    parser.add_argument("--out", required=True, type=Path, help="the folder to write")
    parser.add_argument(
        "--encoder",
        default=str(Path(__file__).parents[1] / "default"),
        help="a hub name or folder of a BERT, RoBERTa or XLM-R (default: the shipped model)",
    )
    parser.add_argument("--brands", type=Path, help="the catalogue that Molva will run with")
    parser.add_argument("--lexicon", type=Path, help="the terms that Molva will run with")
    parser.add_argument("--cnn", action="store_true", help="use LeBERT-CNN's head")
    parser.add_argument("--ngram", type=int, help="words kept around each term; 0 keeps them all")
    parser.add_argument("--windows", choices=("all", "first"), help="which terms' words are kept")
    parser.add_argument(
        "--replace-terms",
        action=argparse.BooleanOptionalAction,
        help="write good or bad for each term",
    )
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--learning-rate", type=float, default=3e-5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.manual_seed(args.seed)
    network = Network(args.encoder)
    if args.cnn:
        network.use_convolutions()
    given = {key: value for key, value in vars(args).items() if value is not None}
    network.focus = replace(network.focus, **{k: given[k] for k in asdict(Focus()) if k in given})
    options = network.focus.options()
    options += [f"--{key}={given[key]}" for key in ("brands", "lexicon") if key in given]
    rows = [row for file in args.files for row in prepare(file, *options) if row.label]
    examples, validation = map(merge, split_by_time(rows))
    if len(examples) < FEWEST_POSTS or not validation:
        raise SystemExit(f"Too few labelled posts: give over {FEWEST_POSTS} different ones.")
    args.out.mkdir(parents=True, exist_ok=True)
    schedule = Schedule(args.epochs, args.learning_rate, seed=args.seed)
    fit(network, lambda _: examples, schedule, validation, args.out / "checkpoint.pt")
    calibrate(network, validation)
    network.save(args.out)
    print(f"Trained on {len(examples)} texts, calibrated on {len(validation)}: --model {args.out}")


if __name__ == "__main__":
    main()
