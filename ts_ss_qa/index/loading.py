"""Paths to sources: from the cache where it has them, and on every core where the work is long."""

import functools
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from ts_ss_qa import documents
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index import cache
from ts_ss_qa.index.sources import Source
from ts_ss_qa.parallel import alongside, in_processes
from ts_ss_qa.results import Splitter

STDIN = "-"
LARGEST_READ_ALONGSIDE = 4 << 20  # bytes; more takes longer to pass between processes than is saved

OnError = Callable[[TsqaError], None]
OnProgress = Callable[[int, int], None]
Meanwhile = Callable[[], None]


class Settings(NamedTuple):
    encoding: str | None = None
    language: str | None = None
    splitter: Splitter = "sentencex"
    cache: bool = True


def load_bytes(data: bytes, name: str, settings: Settings, meanwhile: Meanwhile | None = None) -> Source:
    if meanwhile and len(data) <= LARGEST_READ_ALONGSIDE:
        return alongside(lambda: load_bytes(data, name, settings), meanwhile)
    document = documents.parse(data, name, encoding=settings.encoding)
    return Source.from_document(name, document, settings.language, settings.splitter)


def load_paths(
    paths: Iterable[str | os.PathLike[str]],
    settings: Settings,
    *,
    globs: Sequence[str] = (),
    on_error: OnError | None = None,
    on_progress: OnProgress | None = None,
    meanwhile: Meanwhile | None = None,
) -> list[Source]:
    """Without `on_error`, the first file that cannot be read raises.

    `meanwhile` is called if a lone document is read on another core, and this one would only wait.
    """
    report = on_error or _raise
    names = [os.fspath(path) for path in paths]
    sources = []
    found = documents.find_files([name for name in names if name != STDIN], globs=globs, on_error=report)
    files = [STDIN] * (STDIN in names) + list(found)  # first, since a worker has no standard input
    load = functools.partial(_load, settings=settings, meanwhile=meanwhile if len(files) == 1 else None)
    for done, outcome in enumerate(in_processes(load, files), 1):
        if isinstance(outcome, TsqaError):
            report(outcome)
        else:
            sources.append(outcome)
        if on_progress:
            on_progress(done, len(files))
    return sources


def _raise(error: TsqaError) -> None:
    raise error


def _load(path: str, settings: Settings, meanwhile: Meanwhile | None) -> Source | TsqaError:
    try:
        if path == STDIN:
            return load_bytes(documents.read_stream(sys.stdin.buffer, "standard input"), path, settings, meanwhile)
        data = documents.read_file(path)
        # A pipe is a stream like standard input, and so is whatever /dev/stdin leads to.
        if not settings.cache or path.startswith(("/dev/", "/proc/")) or not os.path.isfile(path):  # noqa: PTH113
            return load_bytes(data, path, settings, meanwhile)
        # By content, since an edit can keep a file's size and date. The name can choose the format.
        key = cache.key(cache.digest(data), PurePath(path).name, settings)
        if arrays := cache.load(key):
            return Source.from_arrays(path, key, arrays)
        source = load_bytes(data, path, settings, meanwhile)
    except TsqaError as error:
        return error
    cache.store(key, source.to_arrays())
    return source._replace(key=key)
