"""LeBERT-CNN's head. dev.molva.model.ConvolutionHead computes the same when serving."""

import torch

from examples import LABELS

FILTERS = 64
UNITS = 100


class ConvolutionHead(torch.nn.Module):
    """Filters two and three tokens wide, their maxima over the text, and the row that is read."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.pairs = torch.nn.Linear(2 * hidden, FILTERS)
        self.triples = torch.nn.Linear(3 * hidden, FILTERS)
        self.dense = torch.nn.Linear(2 * FILTERS + hidden, UNITS)
        self.classifier = torch.nn.Linear(UNITS, len(LABELS))

    def forward(
        self, states: torch.Tensor, mask: torch.Tensor, rows: torch.Tensor, read: torch.Tensor
    ) -> torch.Tensor:
        texts, longest, hidden = states.shape
        # Past a text's end its last token repeats, so padding changes no maximum.
        places = torch.arange(longest)[:, None] + torch.arange(3)
        places = places.to(states.device).minimum(mask.sum(1)[:, None, None] - 1)
        three = states.gather(1, places.view(texts, -1, 1).expand(-1, -1, hidden))
        three = three.view(texts, longest, -1)
        found = torch.cat([self.pairs(three[..., : 2 * hidden]), self.triples(three)], -1)
        features = torch.cat([found.amax(1).relu()[rows], read], -1)
        logits: torch.Tensor = self.classifier(self.dense(features).relu())
        return logits
