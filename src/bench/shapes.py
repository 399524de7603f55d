"""Writes a BERT with random weights, which is as good as any for timing.

Its WordPiece vocabulary is learnt from the given posts, so that it cuts them into about as many
pieces as a Russian model's would.
"""

import argparse
from pathlib import Path

import torch
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertForSequenceClassification

from launcher import events

# Layers, hidden size and feed-forward size: those of rubert-tiny2 and of RuBERT.
SHAPES = {"small": (3, 312, 600), "base": (12, 768, 3072)}


def write(shape: str, texts: list[str], folder: Path) -> Path:
    layers, hidden, intermediate = SHAPES[shape]
    tokenizer = BertWordPieceTokenizer(lowercase=False, strip_accents=False)
    tokenizer.train_from_iterator(texts, vocab_size=30_000, show_progress=False)
    config = BertConfig(
        vocab_size=tokenizer.get_vocab_size(),
        num_hidden_layers=layers,
        hidden_size=hidden,
        intermediate_size=intermediate,
        num_attention_heads=12,
        id2label=dict(enumerate(("negative", "neutral", "positive"))),
    )
    torch.manual_seed(1)
    BertForSequenceClassification(config).save_pretrained(folder)
    tokenizer.save_model(str(folder))
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}\n')
    return folder


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("out", type=Path)
    parser.add_argument("files", nargs="+")
    args = parser.parse_args()
    scored = events("score", *args.files, "--model=socal")
    write(args.shape, [event["text"] for event in scored], args.out)
