"""Fine-tuning, labelling by a teacher, and calibration."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tqdm import tqdm

from examples import Example, Target, mean
from network import Network, Window, batches

CHECKPOINT_STEPS = 500


@dataclass(frozen=True)
class Schedule:
    """`frozen_layers` above 0 also freezes the word embeddings, which a teacher can afford."""

    epochs: int
    learning_rate: float
    batch_tokens: int = 768
    frozen_layers: int = 0
    dropout: float = 0.1
    seed: int = 1


def fit(
    network: Network,
    examples: Sequence[Example],
    validation: Sequence[Example],
    schedule: Schedule,
    checkpoint: Path,
    mentor: Network | None = None,
) -> None:
    """Trains in place, resuming from `checkpoint` if an interrupted run left one there.

    With a `mentor`, a deeper network of the same width and vocabulary, the targets are ignored:
    each layer learns to give the output of its share of the mentor's layers.
    """
    model = network.model
    if schedule.frozen_layers:
        model.base_model.embeddings.requires_grad_(False)
        model.base_model.encoder.layer[: schedule.frozen_layers].requires_grad_(False)
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout) and module.p:
            module.p = schedule.dropout
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), weight_decay=0.01, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        model.load_state_dict(weights, strict=False)
        optimizer.load_state_dict(state)

    epochs = _plan(network.windows(examples), schedule)
    total = sum(len(epoch) for epoch in epochs)
    step = 0
    with tqdm(total=total, initial=done, unit="batch", mininterval=5) as progress:
        for number, epoch in enumerate(epochs, 1):
            model.train()
            for batch in epoch:
                step += 1
                if step <= done:
                    continue
                ramp = min(step / (0.06 * total), (total - step + 1) / (0.94 * total))
                optimizer.param_groups[0]["lr"] = schedule.learning_rate * ramp
                loss = _imitation(network, mentor, batch) if mentor else _loss(network, batch)
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
                optimizer.step()
                optimizer.zero_grad()
                progress.update()
                if step % CHECKPOINT_STEPS == 0:
                    torch.save((step, trained, optimizer.state_dict()), f"{checkpoint}.part")
                    Path(f"{checkpoint}.part").replace(checkpoint)
            if validation and step > done:
                progress.write(f"epoch {number}: validation FPN {fpn(network, validation):.1f}")
    checkpoint.unlink(missing_ok=True)


def _plan(examples: list[list[Window]], schedule: Schedule) -> list[list[list[Window]]]:
    """Each epoch's batches. A long text gives one window an epoch, so it counts as one text."""
    shuffler = random.Random(schedule.seed)
    epochs = []
    for _ in range(schedule.epochs):
        windows = [shuffler.choice(windows) for windows in examples]
        shuffler.shuffle(windows)
        epochs.append(batches(windows, schedule.batch_tokens))
        shuffler.shuffle(epochs[-1])
    return epochs


def _loss(network: Network, batch: list[Window]) -> torch.Tensor:
    """Cross-entropy. A window's markers share one weight, so a list of brands does not dominate."""
    targets = [
        [share / (len(window.targets) - 1 if index else 1) for share in target or (0, 0, 0)]
        for window in batch
        for index, target in enumerate(window.targets)
    ]
    logits, _ = network.run(batch)
    weighted = torch.tensor(targets, device=logits.device)
    return -(weighted * logits.log_softmax(-1)).sum() / weighted.sum().clamp(min=1)


def _imitation(network: Network, mentor: Network, batch: list[Window]) -> torch.Tensor:
    logits, layers = network.run(batch)
    with torch.no_grad():
        mentor_logits, mentor_layers = mentor.run(batch)
    stride = len(mentor_layers) // len(layers)
    loss = torch.nn.functional.cross_entropy(logits, mentor_logits.softmax(-1))
    for own, wanted in zip(layers, mentor_layers[stride - 1 :: stride], strict=True):
        loss += torch.nn.functional.mse_loss(own, wanted) / wanted.var()
    return loss


@torch.inference_mode()
def predict(network: Network, examples: Sequence[Example]) -> list[torch.Tensor]:
    """Each example's logits, a row for each target. The post's row is the mean of its windows."""
    network.model.eval()
    windows = network.windows(examples)
    found: dict[int, torch.Tensor] = {}
    work = batches((window for each in windows for window in each), 2048)
    for batch in tqdm(work, unit="batch", mininterval=5, delay=20):
        parts = torch.split(network.run(batch)[0].cpu(), [len(w.positions) for w in batch])
        found.update(zip(map(id, batch), parts, strict=True))
    return [
        torch.cat(
            [torch.stack([found[id(w)][0] for w in each]).mean(0, keepdim=True)]
            + [found[id(w)][1:] for w in each]
        )
        for each in windows
    ]


def teach(teachers: Sequence[Network], examples: Sequence[Example]) -> list[Example]:
    """Gives each target the teachers' mean opinion, averaged with the label if there is one."""
    opinions = [predict(teacher, examples) for teacher in teachers]
    taught = []
    for example, *logits in zip(examples, *opinions, strict=True):
        shares: list[Target] = list(map(tuple, torch.stack(logits).softmax(-1).mean(0).tolist()))
        targets = tuple(map(mean, zip(example.targets, shares, strict=True)))
        taught.append(Example(example.text, targets))
    return taught


def _judged(network: Network, examples: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor]:
    """Logits and targets at the labelled markers, or for the post where there are none."""
    pairs = []
    for example, logits in zip(examples, predict(network, examples), strict=True):
        post, *markers = zip(logits, example.targets, strict=True)
        pairs += [pair for pair in markers if pair[1]] or [post] * bool(post[1])
    return torch.stack([row for row, _ in pairs]), torch.tensor([target for _, target in pairs])


def fpn(network: Network, examples: Sequence[Example]) -> float:
    """The mean of F1(negative) and F1(positive), in percent."""
    said, gold = (values.argmax(-1) for values in _judged(network, examples))
    return sum(
        100
        * int(((said == c) & (gold == c)).sum())
        / max(1, int((said == c).sum() + (gold == c).sum()))
        for c in (0, 2)
    )


def calibrate(network: Network, validation: Sequence[Example]) -> float:
    """Finds the temperature that fits `validation` best and folds it into the output layer."""
    logits, targets = _judged(network, validation)
    temperature = min(
        (step / 50 for step in range(25, 200)),
        key=lambda t: float(torch.nn.functional.cross_entropy(logits / t, targets)),
    )
    for parameter in network.output_layer().parameters():
        parameter.data /= temperature
    return temperature
