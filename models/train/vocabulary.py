"""Cuts a multilingual vocabulary, which is most of a small model's size, down to what is used."""

import json
from collections import Counter

import torch
from tokenizers import Tokenizer

from network import Network


def prune(network: Network, texts: list[str], size: int) -> None:
    """Keeps the pieces that `texts` use most, and single letters and emoji to fall back on."""
    spec = json.loads(network.tokenizer.to_str())
    if spec["model"]["type"] != "Unigram":
        raise SystemExit("Only a SentencePiece (Unigram) vocabulary can be pruned.")
    pieces = spec["model"]["vocab"]
    uses = Counter(i for each in network.tokenizer.encode_batch_fast(texts) for i in each.ids)
    added = {token["id"]: token for token in spec["added_tokens"]}
    pieces += [[added[i]["content"], 0.0] for i in sorted(added) if i >= len(pieces)]
    keep = set(added) | {i for i, (piece, _) in enumerate(pieces) if _is_basic(piece)}
    keep.update([i for i, _ in uses.most_common() if i not in keep][: size - len(keep)])
    # The special tokens come first, so their ids in the post-processor stay as they are.
    order = sorted(keep)
    spec["model"]["vocab"] = [pieces[i] for i in order]
    for old, token in added.items():
        token["id"] = order.index(old)
    network.tokenizer = Tokenizer.from_str(json.dumps(spec))
    network.set_embeddings(network.embeddings()[order])


def adopt(network: Network, tokenizer: Tokenizer, spare: torch.Tensor | None = None) -> None:
    """Takes another pruning of the same vocabulary, with `spare`'s rows for the pieces it lacks."""
    old, new = network.tokenizer.get_vocab(), tokenizer.get_vocab()
    table = network.embeddings()
    rows = [
        spare[new[piece]] if spare is not None and piece not in old else table[old[piece]]
        for piece in sorted(new, key=new.__getitem__)
    ]
    network.tokenizer = tokenizer
    network.set_embeddings(torch.stack(rows))


def _is_basic(piece: str) -> bool:
    letters = piece.removeprefix("▁")
    if len(letters) != 1:
        return not letters
    code = ord(letters)
    return code < 0x100 or 0x430 <= code < 0x460 or 0x2000 <= code < 0x2800 or code >= 0x1F300
