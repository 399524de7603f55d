"""Compares a model's fp32 graph with transformers, and its int8 graph with its fp32 one.

Run it in the environment of models/train. Posts over one window long are left out of the first
comparison, and for an ordinary checkpoint so are those with a link or an HTML entity.
"""

import argparse
import re
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from launcher import Event, events


def labels(scored: list[Event]) -> list[str]:
    return [each["label"] for event in scored for each in [event, *event["brands"]]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a folder or hub id")
    parser.add_argument("file")
    args = parser.parse_args()
    exact, fast = (
        events("score", args.file, "--model", args.model, "--precision", precision)
        for precision in ("fp32", "int8")
    )
    same = [a == b for a, b in zip(labels(exact), labels(fast), strict=True)]
    print(f"int8 agrees with fp32 on {100 * sum(same) / len(same):.2f}% of {len(same)} labels")

    model: Any = AutoModelForSequenceClassification.from_pretrained(args.model, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(args.model)
    molva = getattr(model.config, "molva", {})
    inputs = events("prepare", args.file) if molva else exact
    gaps = []
    for event, given in list(zip(exact, inputs, strict=True))[:1000]:
        ids = tokenizer(given["text"], return_tensors="pt")["input_ids"]
        cleaned = not molva and re.search(r"(?i)https?:/|www\.|\.com?/|&#?\w+;", given["text"])
        if not cleaned and ids.shape[1] <= molva.get("window_tokens", 512):
            with torch.inference_mode():
                shares = model(input_ids=ids).logits.softmax(-1)[0].tolist()
            names = [model.config.id2label[index].lower() for index in range(len(shares))]
            found = [event["probabilities"][name] for name in names]
            gaps.append(max(abs(a - b) for a, b in zip(found, shares, strict=True)))
    print(f"fp32 is within {max(gaps):.6f} of transformers on {len(gaps)} posts")


if __name__ == "__main__":
    main()
