"""The network: an ordinary BERT classifier whose head is also read at each brand's marker."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from tokenizers import AddedToken, Tokenizer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from examples import LABELS, MARKER, Example, Target

WINDOW_TOKENS = 128


@dataclass(frozen=True)
class Window:
    """At most WINDOW_TOKENS ids, the positions that are read, and a target for each of those."""

    ids: list[int]
    positions: list[int]
    targets: list[Target]


class Network:
    """A BERT or RoBERTa encoder with three labels, and its tokenizer with the marker added."""

    def __init__(self, name: str, layers: Sequence[int] = ()) -> None:
        """Loads a hub name or a folder, keeping only `layers` (counted from 0) if given."""
        self.model: Any = AutoModelForSequenceClassification.from_pretrained(
            name,
            id2label=dict(enumerate(LABELS)),
            label2id={label: index for index, label in enumerate(LABELS)},
            ignore_mismatched_sizes=True,
            dtype=torch.float32,
            attention_probs_dropout_prob=0.0,
            # On short texts and a CPU, the fused kernel's backward pass is the slower one.
            attn_implementation="sdpa" if torch.cuda.is_available() else "eager",
        ).to("cuda" if torch.cuda.is_available() else "cpu")
        if self.model.config.model_type not in ("bert", "roberta", "xlm-roberta"):
            raise SystemExit(f"{name} is not a BERT, RoBERTa or XLM-R encoder.")
        if layers:
            encoder = self.model.base_model.encoder
            encoder.layer = torch.nn.ModuleList(encoder.layer[index] for index in layers)
            self.model.config.num_hidden_layers = len(layers)
        self.tokenizer: Tokenizer = (
            Tokenizer.from_file(str(Path(name, "tokenizer.json")))
            if Path(name, "tokenizer.json").exists()
            else AutoTokenizer.from_pretrained(name).backend_tokenizer
        )
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        if not hasattr(self.model.config, "molva"):
            self._add_marker()

    def _add_marker(self) -> None:
        """The marker starts as the mean of words for a company, so that it reads as one."""
        words = self.tokenizer.encode("компания банк company", add_special_tokens=False).ids
        self.tokenizer.add_special_tokens([AddedToken(MARKER, lstrip=True, normalized=False)])
        (marker,) = self.tokenizer.encode(MARKER, add_special_tokens=False).ids
        table = self.model.get_input_embeddings().weight.data
        rows = torch.cat([table, table[:1]])[: max(len(table), marker + 1)]
        rows[marker] = table[words].mean(0) * len(words) ** 0.5
        self._set_embeddings(rows)
        self.model.config.molva = {"brand_marker": MARKER, "window_tokens": WINDOW_TOKENS}

    def _set_embeddings(self, rows: torch.Tensor) -> None:
        self.model.set_input_embeddings(torch.nn.Embedding(len(rows), rows.shape[1], _weight=rows))
        self.model.config.vocab_size = len(rows)

    def prune_vocabulary(self, texts: list[str], size: int) -> None:
        """Keeps the pieces that `texts` use most, and single letters and emoji to fall back on."""
        spec = json.loads(self.tokenizer.to_str())
        if spec["model"]["type"] != "Unigram":
            raise SystemExit("Only a SentencePiece (Unigram) vocabulary can be pruned.")
        pieces = spec["model"]["vocab"]
        uses = Counter(i for encoded in self.tokenizer.encode_batch(texts) for i in encoded.ids)
        added = {token["id"]: token for token in spec["added_tokens"]}
        pieces += [[added[i]["content"], 0.0] for i in sorted(added) if i >= len(pieces)]
        keep = set(added) | {i for i, (piece, _) in enumerate(pieces) if _is_basic(piece)}
        keep.update([i for i, _ in uses.most_common() if i not in keep][: size - len(keep)])
        # The special tokens come first, so their ids in the post-processor stay as they are.
        order = sorted(keep)
        spec["model"]["vocab"] = [pieces[i] for i in order]
        for old, token in added.items():
            token["id"] = order.index(old)
        self.tokenizer = Tokenizer.from_str(json.dumps(spec))
        self._set_embeddings(self.model.get_input_embeddings().weight.data[order])

    def windows(self, examples: Sequence[Example]) -> list[list[Window]]:
        """Cuts each example into equal windows, as serving does."""
        marker = self.tokenizer.token_to_id(MARKER)
        encodings = self.tokenizer.encode_batch([example.text for example in examples])
        result = []
        for example, encoding in zip(examples, encodings, strict=True):
            first, *body, last = encoding.ids
            count = max(1, -(-len(body) // (WINDOW_TOKENS - 2)))
            at_markers = iter(example.targets[1:])
            windows = []
            for n in range(count):
                ids = [first, *body[len(body) * n // count : len(body) * (n + 1) // count], last]
                markers = [index for index, token in enumerate(ids) if token == marker]
                targets = [example.targets[0], *(next(at_markers) for _ in markers)]
                windows.append(Window(ids, [0, *markers], targets))
            result.append(windows)
        return result

    def run(self, batch: Sequence[Window]) -> tuple[torch.Tensor, list[torch.Tensor]]:
        """Logits for each window's positions in order, and each layer's rows for all tokens."""
        device = self.model.device
        longest = max(len(window.ids) for window in batch)
        pad = self.model.config.pad_token_id
        ids = torch.tensor([w.ids + [pad] * (longest - len(w.ids)) for w in batch], device=device)
        mask = (torch.arange(longest) < torch.tensor([[len(w.ids)] for w in batch])).to(device)
        base = self.model.base_model
        with torch.autocast(device.type, torch.bfloat16, enabled=_has_fast_bfloat16(device)):
            _, *layers = base(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        rows = [row for row, window in enumerate(batch) for _ in window.positions]
        # Both kinds of head read the first position of what they are given.
        read = layers[-1][rows, [p for w in batch for p in w.positions]].float()[:, None]
        logits = self.model.classifier(base.pooler(read) if base.pooler else read)
        return logits, [layer[mask].float() for layer in layers]

    def output_layer(self) -> torch.nn.Linear:
        layer: torch.nn.Linear = getattr(self.model.classifier, "out_proj", self.model.classifier)
        return layer

    def save(self, folder: Path) -> None:
        """Writes a Hugging Face folder in half precision."""
        folder.mkdir(parents=True, exist_ok=True)
        weights = {k: v.half().cpu().contiguous() for k, v in self.model.state_dict().items()}
        save_file(weights, folder / "model.safetensors", {"format": "pt"})
        self.model.config.architectures = [type(self.model).__name__]
        self.model.config.save_pretrained(folder)
        self.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        # Without this, transformers would put BERT's own normaliser in place of the saved one.
        (folder / "tokenizer_config.json").write_text(
            '{"tokenizer_class": "PreTrainedTokenizerFast"}\n'
        )


def batches(windows: Iterable[Window], tokens: int) -> list[list[Window]]:
    """Groups windows of like length, so that each batch holds about `tokens` with its padding."""
    result: list[list[Window]] = [[]]
    for window in sorted(windows, key=lambda window: len(window.ids)):
        if result[-1] and (len(result[-1]) + 1) * len(window.ids) > tokens:
            result.append([])
        result[-1].append(window)
    return result


def _is_basic(piece: str) -> bool:
    letters = piece.removeprefix("▁")
    if len(letters) != 1:
        return not letters
    code = ord(letters)
    return code < 0x100 or 0x430 <= code < 0x460 or 0x2000 <= code < 0x2800 or code >= 0x1F300


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return bool(torch.cpu._is_avx512_bf16_supported())
