"""Array work on every core. numpy and onnxruntime let other threads run while they compute."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

FEWEST_ITEMS = 4  # fewer do not repay importing and starting a pool
MOST_THREADS = 8  # more would wait for the interpreter


def on_every_core(work: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
    if len(items) < FEWEST_ITEMS:
        return [work(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as pool:
        return list(pool.map(work, items))
