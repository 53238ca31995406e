"""Work on every core, once there is enough of it to repay starting a pool."""

import contextlib
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn, TypeVar

from ts_ss_qa.errors import TsqaError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

FEWEST_FOR_THREADS = 4
MOST_THREADS = 8  # more would wait for the interpreter
SECONDS_ALONE = 0.1  # about what processes take to start and to return their results
TIMED_ITEMS = 4  # enough to foresee how long the rest will take
TASKS_A_PROCESS = 16
PR_SET_PDEATHSIG = 1  # from linux/prctl.h

_work: Callable[[Any], Any] | None = None  # set in a worker only


def in_threads(work: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
    """For array work: numpy and onnxruntime let other threads run while they compute."""
    if len(items) < FEWEST_FOR_THREADS:
        return [work(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as pool:
        return list(pool.map(work, items))


def in_background(work: Callable[[], Outcome]) -> Callable[[], Outcome]:
    """Start work that lets other threads run. The function returned waits for its outcome, or raises its error."""
    outcomes: list[Outcome] = []

    def attempt() -> None:
        with contextlib.suppress(Exception):  # it fails again below, in the thread that can report it
            outcomes.append(work())

    def outcome() -> Outcome:
        thread.join()
        return outcomes[0] if outcomes else work()

    # concurrent.futures takes longer to import than this saves.
    thread = threading.Thread(target=attempt)
    thread.start()
    return outcome


def alongside(work: Callable[[], Outcome], meanwhile: Callable[[], None]) -> Outcome:
    """Do the work in another process while this one does `meanwhile`, which is left out if there is no second core."""
    if _cores_to_fork_for() == 1:
        return work()
    parent, (source, sink) = os.getpid(), os.pipe()
    with open(source, "rb") as reply:  # noqa: PTH123
        try:
            # multiprocessing takes longer to import and start than a small document takes to read.
            child = os.fork() or _reply(work, sink, parent)
        except OSError:
            return work()
        finally:
            os.close(sink)
        try:
            meanwhile()
            outcome = pickle.load(reply)
        except (EOFError, pickle.UnpicklingError):
            outcome = work()  # it crashed there, and here it can show why
        finally:
            with contextlib.suppress(OSError):  # gone already, if the caller ignores SIGCHLD
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
    if isinstance(outcome, TsqaError):
        raise outcome
    return outcome


def _reply(work: Callable[[], object], sink: int, parent: int) -> NoReturn:
    try:
        _end_with(parent)
        try:
            outcome = work()
        except TsqaError as error:
            outcome = error
        with open(sink, "wb") as stream:
            pickle.dump(outcome, stream, pickle.HIGHEST_PROTOCOL)
    finally:
        os._exit(0)


def in_processes(work: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[Outcome]:
    """For Python's own work. The first item is always done in this process, and the outcomes come in order."""
    began = warmed = time.monotonic()
    for done, item in enumerate(items):
        now, left = time.monotonic(), len(items) - done
        if done == 1:
            warmed = now  # the first item pays for imports, and so says little of the rest
        expected = (now - warmed) / (done - 1) * left if done > TIMED_ITEMS else 0
        long = max(now - began, expected / 2) >= SECONDS_ALONE
        if done and left > 1 and long and (cores := _cores_to_fork_for()) > 1:
            yield from _forked(work, items[done:], min(cores, left))
            return
        yield work(item)


def _cores_to_fork_for() -> int:
    # Only Linux forks safely: elsewhere a worker would run the calling script again. A worker starts no others,
    # whether it is ours or the caller's, and there is none until multiprocessing has been imported.
    pools = sys.modules.get("multiprocessing")
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and not (pools and pools.parent_process()) else 1


def _forked(work: Callable[[Item], Outcome], items: Sequence[Item], workers: int) -> Iterator[Outcome]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Given at the fork, `work` and all that it refers to are inherited, not pickled.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (work, os.getpid()))
    try:
        yield from pool.map(_do, items, chunksize=len(items) // (workers * TASKS_A_PROCESS) + 1)
    except BrokenProcessPool:
        raise TsqaError("a process that was reading the documents died, perhaps for want of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any], parent: int) -> None:
    global _work
    _work = work
    _end_with(parent)


def _end_with(parent: int) -> None:
    """An orphan would work on, or wait for work for ever, and hold the command's output open."""
    import ctypes

    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, and without a traceback


def _do(item: object) -> Any:
    assert _work is not None
    return _work(item)
