"""Paths to sources: from the cache where it has them, and on every core where the work is long."""

import functools
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from ts_ss_qa import documents
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index import cache
from ts_ss_qa.index.sources import Source
from ts_ss_qa.results import Splitter

STDIN = "-"
# Workers take about this long to start and to return their results, so shorter work is done without them.
SECONDS_ALONE = 0.15
TASKS_A_WORKER = 32

OnError = Callable[[TsqaError], None]
OnProgress = Callable[[int, int], None]


class Settings(NamedTuple):
    encoding: str | None = None
    language: str | None = None
    splitter: Splitter = "sentencex"
    cache: bool = True


def load_bytes(data: bytes, name: str, settings: Settings) -> Source:
    document = documents.parse(data, name, encoding=settings.encoding)
    return Source.from_document(name, document, settings.language, settings.splitter)


def load_paths(
    paths: Iterable[str | os.PathLike[str]],
    settings: Settings,
    *,
    globs: Sequence[str] = (),
    on_error: OnError | None = None,
    on_progress: OnProgress | None = None,
) -> list[Source]:
    """Without `on_error`, the first file that cannot be read raises."""
    report = on_error or _raise
    names = [os.fspath(path) for path in paths]
    sources = []
    files = list(documents.find_files([name for name in names if name != STDIN], globs=globs, on_error=report))
    for done, outcome in enumerate(_load_all([STDIN] * (STDIN in names) + files, settings), 1):
        if isinstance(outcome, TsqaError):
            report(outcome)
        else:
            sources.append(outcome)
        if on_progress:
            on_progress(done, len(files) + (STDIN in names))
    return sources


def _raise(error: TsqaError) -> None:
    raise error


def _load_all(paths: list[str], settings: Settings) -> Iterator[Source | TsqaError]:
    load = functools.partial(_load, settings=settings)
    # Only Linux forks safely. Elsewhere a worker would run the calling script again.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    deadline = time.monotonic() + SECONDS_ALONE
    for done, path in enumerate(paths):
        if cores > 1 and len(paths) - done > 1 and done and time.monotonic() > deadline:
            yield from _in_parallel(load, paths[done:], cores)
            return
        yield load(path)


def _in_parallel(
    load: Callable[[str], Source | TsqaError], paths: list[str], cores: int
) -> Iterator[Source | TsqaError]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    if multiprocessing.current_process().daemon:  # may have no children
        yield from map(load, paths)
        return
    workers = min(cores, len(paths))
    # Ctrl-C ends a worker at once, and without a traceback.
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("fork"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
    )
    try:
        yield from pool.map(load, paths, chunksize=len(paths) // (workers * TASKS_A_WORKER) + 1)
    except BrokenProcessPool:
        raise TsqaError("a process that was reading the files died, perhaps out of memory. Ask of fewer.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _load(path: str, settings: Settings) -> Source | TsqaError:
    try:
        if path == STDIN:
            return load_bytes(documents.read_stream(sys.stdin.buffer, "standard input"), path, settings)
        data = documents.read_file(path)
        # A pipe is a stream like standard input, and so is whatever /dev/stdin leads to.
        if not settings.cache or path.startswith(("/dev/", "/proc/")) or not os.path.isfile(path):  # noqa: PTH113
            return load_bytes(data, path, settings)
        # By content, since an edit can keep a file's size and date. The name can choose the format.
        key = cache.key(cache.digest(data), PurePath(path).name, settings)
        if arrays := cache.load(key):
            return Source.from_arrays(path, key, arrays)
        source = load_bytes(data, path, settings)
    except TsqaError as error:
        return error
    cache.store(key, source.to_arrays())
    return source._replace(key=key)
