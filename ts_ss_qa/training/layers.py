"""Layers that the networks share. Padding never changes what they give for the real tokens."""

import torch
from torch import Tensor, nn

MASKED = -1e4


class BiLSTM(nn.Module):
    """Two one-way LSTMs, since packed sequences leave torch's fast CPU kernels."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(width, hidden, batch_first=True)
        self.backwards = nn.LSTM(width, hidden, batch_first=True)

    def forward(self, tokens: Tensor, real: Tensor) -> Tensor:
        """(rows, length, width) and its (rows, length) mask, padded on the right, to (rows, length, 2 * hidden)."""
        places = torch.arange(real.shape[1])
        mirrored = torch.where(real, real.long().sum(1, keepdim=True) - 1 - places, places)
        mirrored = mirrored + torch.arange(real.shape[0])[:, None] * real.shape[1]

        def mirror(values: Tensor) -> Tensor:
            return nn.functional.embedding(mirrored, values.flatten(0, 1))

        return torch.cat((self.forwards(tokens)[0], mirror(self.backwards(mirror(tokens))[0])), 2)


def masked_softmax(scores: Tensor, real: Tensor) -> Tensor:
    return torch.softmax(scores + (~real).to(scores.dtype) * MASKED, -1)
