"""Fine-tunes an encoder on labelled posts, and writes a folder that `molva --model` loads.

It uses a GPU if PyTorch finds one. Run the same command again to resume after an interruption.
"""

import argparse
from pathlib import Path

import torch

from examples import merge, prepare, split_by_time
from fitting import Schedule, calibrate, fit
from network import Network

FEWEST_POSTS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="JSON Lines with text and label")
    parser.add_argument("--out", required=True, type=Path, help="the folder to write")
    parser.add_argument(
        "--encoder",
        default=str(Path(__file__).parents[1] / "default"),
        help="a hub name or folder of a BERT, RoBERTa or XLM-R (default: the shipped model)",
    )
    parser.add_argument("--brands", type=Path, help="the catalogue that Molva will run with")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--learning-rate", type=float, default=3e-5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    rows = [row for file in args.files for row in prepare(file, args.brands) if row.label]
    examples, validation = map(merge, split_by_time(rows))
    if len(examples) < FEWEST_POSTS or not validation:
        raise SystemExit(f"Too few labelled posts: give over {FEWEST_POSTS} different ones.")
    torch.manual_seed(args.seed)
    network = Network(args.encoder)
    args.out.mkdir(parents=True, exist_ok=True)
    schedule = Schedule(args.epochs, args.learning_rate, seed=args.seed)
    fit(network, examples, validation, schedule, args.out / "checkpoint.pt")
    calibrate(network, validation)
    network.save(args.out)
    print(f"Trained on {len(examples)} texts, calibrated on {len(validation)}: --model {args.out}")


if __name__ == "__main__":
    main()
