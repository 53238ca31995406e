"""The training loop of every model."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from ts_ss_qa.arrays import Arrays

Batch = TypeVar("Batch")
OnProgress = Callable[[int, int], None]

WARM_UP_SHARE = 0.04
LARGEST_GRADIENT = 2.0


def tensors(arrays: Arrays) -> dict[str, Tensor]:
    return {name: torch.from_numpy(np.ascontiguousarray(array)) for name, array in arrays.items()}


def rounded(values: Tensor, axis: int, multiple: int) -> Tensor:
    """Pad an axis with zeros. In bfloat16 torch compiles a kernel for each new shape, so shapes should be few."""
    return nn.functional.pad(values, (0, 0) * (values.ndim - 1 - axis) + (0, -values.shape[axis] % multiple))


def fit(
    network: nn.Module,
    epochs: Sequence[Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    *,
    learning_rate: float,
    weight_decay: float = 0.05,
    on_progress: OnProgress | None = None,
) -> None:
    """Take one step for each batch of each epoch. Seed torch before building the network, for a repeatable run."""
    batches = [batch for epoch in epochs for batch in epoch]
    groups = [
        {"params": [weights for weights in network.parameters() if weights.ndim > 1], "weight_decay": weight_decay},
        {"params": [weights for weights in network.parameters() if weights.ndim <= 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, learning_rate, betas=(0.9, 0.98), fused=True)
    # Several times faster where the processor has bfloat16, and far slower where it must be emulated.
    half_precision = torch.cpu.get_capabilities().get("avx512_bf16", False)
    network.train()
    for step, batch in enumerate(batches):
        share = (step + 0.5) / len(batches)
        for group in optimiser.param_groups:
            group["lr"] = learning_rate * min(share / WARM_UP_SHARE, (1 - share) / (1 - WARM_UP_SHARE))
        with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
            value = loss(batch)
        optimiser.zero_grad()
        value.backward()
        nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT, foreach=True)
        optimiser.step()
        if on_progress:
            on_progress(step + 1, len(batches))
    network.eval()
