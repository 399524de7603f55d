"""The network: an ordinary BERT classifier whose head is also read at each brand's marker."""

import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from tokenizers import AddedToken, Tokenizer
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    BertConfig,
    BertForSequenceClassification,
)

from batches import PADDING, WINDOW_TOKENS, Batch
from cnn import ConvolutionHead
from examples import LABELS, MARKER, Focus

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HAS_FAST_BFLOAT16 = (
    torch.cuda.is_available() and torch.cuda.get_device_capability() >= (8, 0)
) or (DEVICE.type == "cpu" and torch.cpu._is_avx512_bf16_supported())

# It plans each new shape anew, and nearly every batch has one.
torch.backends.cuda.enable_cudnn_sdp(False)


class Network:
    """A BERT or RoBERTa encoder with three labels, and its tokenizer with the marker added."""

    def __init__(self, name: str | Path, **config: object) -> None:
        """Loads a hub name or a folder, with `config` in place of its own settings."""
        self.model: Any = AutoModelForSequenceClassification.from_pretrained(
            name,
            id2label=dict(enumerate(LABELS)),
            label2id={label: index for index, label in enumerate(LABELS)},
            ignore_mismatched_sizes=True,
            dtype=torch.float32,
            attention_probs_dropout_prob=0.0,
            # On short texts and a CPU, the fused kernel's backward pass is the slower one.
            attn_implementation="sdpa" if DEVICE.type == "cuda" else "eager",
            **config,
        ).to(DEVICE)
        if self.model.config.model_type not in ("bert", "roberta", "xlm-roberta"):
            raise SystemExit(f"{name} is not a BERT, RoBERTa or XLM-R encoder.")
        self.tokenizer: Tokenizer = (
            Tokenizer.from_file(str(Path(name, "tokenizer.json")))
            if Path(name, "tokenizer.json").exists()
            else AutoTokenizer.from_pretrained(name).backend_tokenizer
        )
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        if not hasattr(self.model.config, "molva"):
            self._add_marker()
        if self.model.config.molva.get("head") == "cnn":
            self.use_convolutions()
            self.model.load_state_dict(load_file(Path(name, "model.safetensors")), strict=False)

    @classmethod
    def untrained(cls, tokenizer: Tokenizer, embeddings: torch.Tensor, **config: Any) -> "Network":
        """A BERT with random layers over the given word embeddings."""
        words, hidden = embeddings.shape
        model = BertForSequenceClassification(
            BertConfig(
                vocab_size=words,
                hidden_size=hidden,
                max_position_embeddings=WINDOW_TOKENS,
                num_labels=len(LABELS),
                **config,
            )
        )
        model.get_input_embeddings().weight.data.copy_(embeddings)
        with tempfile.TemporaryDirectory() as folder:
            model.save_pretrained(folder)
            tokenizer.save(f"{folder}/tokenizer.json")
            return cls(folder)

    def _add_marker(self) -> None:
        """The marker starts as the mean of words for a company, so that it reads as one."""
        words = self.tokenizer.encode("компания банк company", add_special_tokens=False).ids
        self.tokenizer.add_special_tokens([AddedToken(MARKER, lstrip=True, normalized=False)])
        (marker,) = self.tokenizer.encode(MARKER, add_special_tokens=False).ids
        table = self.embeddings()
        rows = torch.cat([table, table[:1]])[: max(len(table), marker + 1)]
        rows[marker] = table[words].mean(0) * len(words) ** 0.5
        self.set_embeddings(rows)
        self.model.config.molva = {"brand_marker": MARKER, "window_tokens": WINDOW_TOKENS}

    def embeddings(self) -> torch.Tensor:
        table: torch.Tensor = self.model.get_input_embeddings().weight.data
        return table

    def set_embeddings(self, rows: torch.Tensor) -> None:
        self.model.set_input_embeddings(torch.nn.Embedding(len(rows), rows.shape[1], _weight=rows))
        self.model.config.vocab_size = len(rows)

    def use_convolutions(self) -> None:
        """Puts LeBERT-CNN's head in place of the usual one, unless it is there."""
        if not hasattr(self.model, "cnn"):
            self.model.cnn = ConvolutionHead(self.model.config.hidden_size).to(DEVICE)
            self.model.classifier = self.model.base_model.pooler = None
            self.model.config.molva["head"] = "cnn"

    @property
    def focus(self) -> Focus:
        """How texts must be prepared for it. Serving reads the same keys."""
        recorded = self.model.config.molva
        return Focus(**{key: recorded[key] for key in asdict(Focus()) if key in recorded})

    @focus.setter
    def focus(self, focus: Focus) -> None:
        self.model.config.molva.update(asdict(focus))

    def run(self, batch: Batch) -> tuple[torch.Tensor, Sequence[torch.Tensor]]:
        """Logits for the positions that are read; the embeddings and each layer's output."""
        ids, rows = on_device(batch.ids), on_device(batch.rows)
        mask = ids != PADDING
        base, dtype = self.model.base_model, self.embeddings().dtype
        mixed = HAS_FAST_BFLOAT16 and dtype == torch.float32
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=mixed):
            output = base(
                ids.where(mask, self.model.config.pad_token_id),
                # Given in this form, it is not inspected, so the CPU never waits for the GPU.
                attention_mask=(~mask)[:, None, None].to(dtype) * -1e4,
                output_hidden_states=True,
            )
        states = output.last_hidden_state.to(dtype)
        read = states[rows, on_device(batch.positions)]
        if hasattr(self.model, "cnn"):
            logits = self.model.cnn(states, mask, rows, read)
        else:
            # Both of the usual heads read the first position of what they are given.
            first = read[:, None]
            logits = self.model.classifier(base.pooler(first) if base.pooler else first)
        return logits.float(), output.hidden_states

    def output_layer(self) -> torch.nn.Linear:
        head = getattr(self.model, "cnn", self.model).classifier
        layer: torch.nn.Linear = getattr(head, "out_proj", head)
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


def on_device(array: NDArray[Any]) -> torch.Tensor:
    return torch.from_numpy(array).to(DEVICE, non_blocking=True)
