"""What training minimises: the labels' cross-entropy, or the distance from a teacher."""

import torch

from batches import PADDING, Batch
from network import DEVICE, HAS_FAST_BFLOAT16, Network, on_device

TEMPERATURE = 2.0

# A fine-tuned teacher's top layers hold little but its verdict.
DEEPEST_IMITATED = 0.85


class Supervision(torch.nn.Module):
    """Cross-entropy on the targets that are known. `progress` runs from 0 to 1 over a training."""

    def forward(self, network: Network, batch: Batch, progress: float) -> torch.Tensor:
        return _cross_entropy(network.run(batch)[0], on_device(batch.targets), batch)


class Distillation(Supervision):
    """Learns a teacher's verdicts and, most of all early on, its view of every token.

    The teacher must have the student's vocabulary.
    """

    def __init__(self, teacher: Network, student: Network) -> None:
        super().__init__()
        self.teacher = teacher
        teacher.model.eval().to(torch.bfloat16 if HAS_FAST_BFLOAT16 else torch.float32)
        own, other = student.model.config, teacher.model.config
        self.pairs = [
            (layer, round(other.num_hidden_layers * DEEPEST_IMITATED * share))
            for share in (0.5, 1)
            for layer in [round(own.num_hidden_layers * share)]
        ]
        self.projections = torch.nn.ModuleList(
            torch.nn.Linear(own.hidden_size, other.hidden_size) for _ in self.pairs
        ).to(DEVICE)

    def forward(self, network: Network, batch: Batch, progress: float) -> torch.Tensor:
        with torch.no_grad():
            verdicts, views = self.teacher.run(batch)
        logits, layers = network.run(batch)
        softened = (verdicts / TEMPERATURE).softmax(-1)
        loss = TEMPERATURE**2 * _cross_entropy(logits / TEMPERATURE, softened, batch)
        loss += 0.25 * _cross_entropy(logits, on_device(batch.targets), batch)
        real = on_device(batch.ids) != PADDING
        for (own, other), projection in zip(self.pairs, self.projections, strict=True):
            view = views[other].float()
            # A few of a large model's dimensions dwarf the rest.
            spread, centre = torch.std_mean(view, (0, 1))
            with torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_FAST_BFLOAT16):
                guess = projection(layers[own])
            errors = (guess - (view - centre) / (spread + 1e-3)).square().mean(-1)
            loss += (3.3 - 3 * progress) * (errors * real).sum() / real.sum()
        return loss


def _cross_entropy(logits: torch.Tensor, targets: torch.Tensor, batch: Batch) -> torch.Tensor:
    weighted = targets * on_device(batch.weights)[:, None]
    return -(weighted * logits.log_softmax(-1)).sum() / weighted.sum().clamp(min=1)
