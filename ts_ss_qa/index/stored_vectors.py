"""Vectors by the name that a user gives: the default ones, or a file that is converted once and then cached."""

import functools
import os
from pathlib import Path

from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index import cache
from ts_ss_qa.vectors import Vectors, default_vectors


def open_vectors(path: str | os.PathLike[str] | None, *, use_cache: bool = True) -> Vectors:
    if path is None:
        return default_vectors()
    if Path(path).is_fifo():
        raise TsqaError(f"{path}: word vectors cannot come from a pipe. Save them, and name the file.")
    if not Path(path).is_file():
        raise TsqaError(f"{path}: no such file of word vectors.")
    status = Path(path).stat()
    # Hashing gigabytes at every start would undo the gain. No edit can keep a file's change time.
    identity = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return _open(os.fspath(path), identity, use_cache)


@functools.lru_cache(2)
def _open(path: str, identity: tuple[int, ...], use_cache: bool) -> Vectors:
    from ts_ss_qa.vectors import files

    key = cache.key("vectors", identity)
    arrays = cache.load(key) if use_cache else None
    if arrays is None:
        arrays = files.convert(path)
        if use_cache:
            cache.store(key, arrays)
    return files.from_arrays(arrays)
