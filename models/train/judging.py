"""A network's opinions: as they are, measured, and calibrated."""

from collections.abc import Sequence

import torch
from tqdm import tqdm

from batches import by_length, collate, windows
from examples import Example
from network import DEVICE, Network

BATCH_TOKENS = 16_384 if DEVICE.type == "cuda" else 2048


@torch.inference_mode()
def predict(network: Network, examples: Sequence[Example]) -> list[torch.Tensor]:
    """Each example's logits, a row for each target. The post's row is the mean of its windows."""
    network.model.eval()
    cut = windows(network.tokenizer, examples)
    found: dict[int, torch.Tensor] = {}
    work = by_length((window for each in cut for window in each), BATCH_TOKENS)
    for batch in tqdm(work, unit="batch", mininterval=5, delay=20):
        parts = torch.split(network.run(collate(batch))[0].cpu(), [len(w.positions) for w in batch])
        found.update(zip(map(id, batch), parts, strict=True))
    return [_joined([found[id(window)] for window in each]) for each in cut]


def _joined(parts: list[torch.Tensor]) -> torch.Tensor:
    if len(parts) == 1:
        return parts[0]
    post = torch.stack([part[0] for part in parts]).mean(0, keepdim=True)
    return torch.cat([post, *(part[1:] for part in parts)])


def judged(network: Network, examples: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor]:
    """Logits and targets at the labelled markers, or for the post where there are none."""
    pairs = []
    for example, logits in zip(examples, predict(network, examples), strict=True):
        post, *markers = zip(logits, example.targets, strict=True)
        pairs += [pair for pair in markers if pair[1]] or [post] * bool(post[1])
    return torch.stack([row for row, _ in pairs]), torch.tensor([target for _, target in pairs])


def f1(logits: torch.Tensor, targets: torch.Tensor, classes: Sequence[int]) -> float:
    """The mean F1 of `classes`, in percent."""
    said, gold = logits.argmax(-1), targets.argmax(-1)
    right = [int(((said == c) & (gold == c)).sum()) for c in classes]
    either = [int((said == c).sum() + (gold == c).sum()) for c in classes]
    return sum(200 * r / max(1, e) for r, e in zip(right, either, strict=True)) / len(classes)


def fpn(network: Network, examples: Sequence[Example]) -> float:
    """The mean of F1(negative) and F1(positive)."""
    logits, targets = judged(network, examples)
    return f1(logits, targets, (0, 2))


def calibrate(network: Network, validation: Sequence[Example]) -> float:
    """Finds the temperature that fits `validation` best and folds it into the output layer."""
    logits, targets = judged(network, validation)
    temperature = min(
        (step / 50 for step in range(25, 200)),
        key=lambda t: float(torch.nn.functional.cross_entropy(logits / t, targets)),
    )
    for parameter in network.output_layer().parameters():
        parameter.data /= temperature
    return temperature
