"""The training loop."""

import os
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

from batches import Batch, by_length, collate, windows
from examples import Example
from judging import fpn
from losses import Supervision
from network import DEVICE, Network

CHECKPOINT_STEPS = 2000 if DEVICE.type == "cuda" else 500
REPORTS = 8

Draw = Callable[[random.Random], Sequence[Example]]
"""Gives an epoch's examples, and may sample or alter them with the generator."""


@dataclass(frozen=True)
class Schedule:
    """`frozen_layers` above 0 also freezes the word embeddings, which a teacher can afford."""

    epochs: int
    learning_rate: float
    batch_tokens: int = 768
    frozen_layers: int = 0
    dropout: float = 0.1
    seed: int = 1


@dataclass(frozen=True)
class _Epochs(Dataset[list[Batch]]):
    network: Network
    draw: Draw
    schedule: Schedule

    def __getitem__(self, epoch: int) -> list[Batch]:
        """A long text gives one window an epoch, so that it counts as one text."""
        chooser = random.Random(f"{self.schedule.seed} {epoch}")
        chosen = [chooser.choice(w) for w in windows(self.network.tokenizer, self.draw(chooser))]
        chooser.shuffle(chosen)
        groups = by_length(chosen, self.schedule.batch_tokens)
        chooser.shuffle(groups)
        return [collate(group) for group in groups]


def fit(
    network: Network,
    draw: Draw,
    schedule: Schedule,
    validation: Sequence[Example] = (),
    checkpoint: Path | None = None,
    loss: Supervision | None = None,
) -> None:
    """Trains in place, resuming from `checkpoint` if an interrupted run left one there."""
    model, loss = network.model, loss or Supervision()
    if schedule.frozen_layers:
        model.base_model.embeddings.requires_grad_(False)
        model.base_model.encoder.layer[: schedule.frozen_layers].requires_grad_(False)
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout) and module.p:
            module.p = schedule.dropout
    trained = [p for p in [*model.parameters(), *loss.parameters()] if p.requires_grad]
    optimizer = torch.optim.AdamW(trained, weight_decay=0.01, fused=True)
    done = (0, -1)
    if checkpoint and checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        for parameter, saved in zip(trained, weights, strict=True):
            parameter.data.copy_(saved)
        optimizer.load_state_dict(state)

    # One core cannot prepare texts as fast as a GPU takes a long training's.
    workers = min(6, os.cpu_count() or 1) if DEVICE.type == "cuda" and checkpoint else 0
    epochs = range(done[0], schedule.epochs)
    source = _Epochs(network, draw, schedule)
    loader = DataLoader(source, None, sampler=epochs, num_workers=workers, collate_fn=list)
    steps = 0
    shape = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1.0, bar_format=shape, mininterval=5, delay=5) as bar:
        for epoch, batches in zip(epochs, loader, strict=True):
            model.train()
            for index, batch in enumerate(batches):
                if (epoch, index) <= done:
                    continue
                progress = (epoch + (index + 0.5) / len(batches)) / schedule.epochs
                ramp = min(progress / 0.06, (1 - progress) / 0.94)
                optimizer.param_groups[0]["lr"] = schedule.learning_rate * ramp
                torch.autograd.backward(loss(network, batch, progress))
                torch.nn.utils.clip_grad_norm_(trained, 1.0, foreach=True)
                optimizer.step()
                optimizer.zero_grad()
                bar.update(progress - bar.n)
                steps += 1
                if checkpoint and steps % CHECKPOINT_STEPS == 0:
                    part = checkpoint.with_suffix(".part")
                    torch.save(((epoch, index), trained, optimizer.state_dict()), part)
                    part.replace(checkpoint)
            if validation and (epoch + 1) % -(-schedule.epochs // REPORTS) == 0:
                bar.write(f"epoch {epoch + 1}: validation FPN {fpn(network, validation):.1f}")
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
