"""A progress bar on stderr, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from ts_ss_qa.cli.interrupts import unwinding_first
from ts_ss_qa.cli.terminal import console, safe

Update = Callable[[int, int], None]  # done, total

BAR_WIDTH = 20  # columns; a bar that fills its line is left behind when the terminal adds ^C
PATIENCE = 0.5  # seconds; quicker work shows no bar, and so does not pay for importing one


@contextmanager
def progress(description: str) -> Iterator[Update]:
    """Yield `update(done, total)`. The bar appears only on a terminal, and is erased at the end."""
    due = time.monotonic() + PATIENCE
    on_terminal = sys.stderr.isatty()
    draw: Update | None = None

    def update(done: int, total: int) -> None:
        nonlocal draw
        if draw is None and on_terminal and done < total and time.monotonic() >= due:
            draw = stack.enter_context(_bar(description))
        if draw is not None:
            draw(done, total)

    with ExitStack() as stack:
        yield update


@contextmanager
def _bar(description: str) -> Iterator[Update]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    title = TextColumn("{task.description}", markup=False)
    columns = title, BarColumn(BAR_WIDTH), TaskProgressColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False)
    with unwinding_first(), bar:
        task = bar.add_task(safe(description), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
