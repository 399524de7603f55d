"""Checks CUDA against the CPU's fp32 results, then runs the benchmarks. It needs no network.

The checks need only Python. With PyTorch, transformers and confluent-kafka installed, --rival also
times a 12 x 768 BERT with random weights beside the same model in Python.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from launcher import HOME, MOLVA, Event, events

LEAST_AGREEMENT = 99.5
SMALL_CARD = ("--set=molva.cuda.memory.mb=600", "--set=molva.batch.tokens=262144")


def verdicts(file: Path, model: str, *options: str) -> list[Event]:
    scored = events("score", file, f"--model={model}", *options)
    return [each for event in scored for each in [event, *event["brands"]]]


def agrees(model: str, file: Path) -> bool:
    """The last run has too little memory for its batches, and so must split them."""
    runs = {
        "cpu": ("--device=cpu", "--precision=fp32"),
        "fp32": ("--device=cuda", "--precision=fp32"),
        "fp16": ("--device=cuda",),
        "fp16 in 600 MB": ("--device=cuda", *SMALL_CARD),
    }
    with ThreadPoolExecutor() as pool:
        others = pool.map(lambda options: verdicts(file, model, *options), runs.values())
    exact, good = next(others), True
    for name, found in zip(list(runs)[1:], others, strict=True):
        pairs = list(zip(exact, found, strict=True))
        same = 100 * sum(a["label"] == b["label"] for a, b in pairs) / len(pairs)
        gap = max(
            abs(p - b["probabilities"][k]) for a, b in pairs for k, p in a["probabilities"].items()
        )
        print(f"{model}, {name}: {same:.2f}% of {len(pairs)} labels agree; largest gap {gap:.6f}")
        good &= same >= LEAST_AGREEMENT
    return good


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default=str(HOME / "models/brands-differ.jsonl"))
    parser.add_argument("--model", action="append", help="default: both shipped models")
    parser.add_argument("--posts", type=int, default=400_000, help="to time; 0 skips the timing")
    parser.add_argument("--rival", action="store_true")
    args = parser.parse_args()
    models = args.model or ["default", "lebert-cnn"]
    texts = [event["text"] for event in events("score", args.file, "--model=socal")]
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.jsonl")
        chosen = texts[:: 1 + len(texts) // 4000]
        sample.write_text("".join(json.dumps({"text": text}) + "\n" for text in chosen))
        results = [agrees(model, sample) for model in models]
        for model in models if args.posts else []:
            options = [f"--model={model}", "--device=cuda", f"--posts={args.posts}", "--seconds=3"]
            subprocess.run([MOLVA, "bench", args.file, "--only=model,kafka", *options], check=True)
        if args.rival:
            import shapes

            base = shapes.write("base", texts, Path(folder, "base"))
            passes = f"--passes={-(-args.posts // len(texts))}"
            script = Path(__file__).with_name("rivals.py")
            subprocess.run(
                [sys.executable, script, base, args.file, "--rivals=GPU", passes], check=True
            )
    sys.exit(0 if all(results) else f"Fewer than {LEAST_AGREEMENT}% of labels agree.")


if __name__ == "__main__":
    main()
