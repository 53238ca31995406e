"""Work on every core, once there is enough of it to repay starting a pool."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ts_ss_qa.errors import TsqaError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

FEWEST_FOR_THREADS = 4
MOST_THREADS = 8  # more would wait for the interpreter
SECONDS_ALONE = 0.1  # about what processes take to start and to return their results
TASKS_A_PROCESS = 32

_work: Callable[[Any], Any] | None = None  # set in a worker only


def in_threads(work: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
    """For array work: numpy and onnxruntime let other threads run while they compute."""
    if len(items) < FEWEST_FOR_THREADS:
        return [work(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as pool:
        return list(pool.map(work, items))


def in_processes(work: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
    """For Python's own work. The first item is always done in this process, and the outcomes come in order."""
    deadline = time.monotonic() + SECONDS_ALONE
    for done, item in enumerate(items):
        if 0 < done < len(items) - 1 and time.monotonic() >= deadline and (cores := _cores_to_fork_for()) > 1:
            yield from _forked(work, items[done:], min(cores, len(items) - done))
            return
        yield work(item)


def _cores_to_fork_for() -> int:
    import multiprocessing

    # Only Linux forks safely: elsewhere a worker would run the calling script again. A worker starts no others.
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and not multiprocessing.parent_process() else 1


def _forked(work: Callable[[Item], Outcome], items: Sequence[Item], workers: int) -> Iterator[Outcome]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Given at the fork, `work` and all that it refers to are inherited, not pickled.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (work,))
    try:
        yield from pool.map(_do, items, chunksize=len(items) // (workers * TASKS_A_PROCESS) + 1)
    except BrokenProcessPool:
        raise TsqaError("a process that was reading the documents died, perhaps for want of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    import multiprocessing
    import threading

    def leave_with_parent() -> None:
        # An orphan would wait for work for ever, and hold the command's output open.
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and without a traceback


def _do(item: object) -> Any:
    assert _work is not None
    return _work(item)
