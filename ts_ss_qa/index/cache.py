"""A disposable store of arrays. Whatever goes wrong with it costs time, never an answer.

An entry is a safetensors file followed by its checksum, named by a hash of everything that it was made from.
"""

import contextlib
import functools
import os
from pathlib import Path

import xxhash

from ts_ss_qa.arrays import Arrays, map_file, safetensors_parts, view_safetensors

LIMIT = 2 << 30
CHECKSUM_BYTES = 16
# Listing the folder after every small entry would make a long batch quadratic.
TRIM_AFTER = LIMIT // 32
# TSQA_CACHE_DIR may hold other files, which are not ours to count or delete.
SUFFIX = ".tsqa-cache"

_written = TRIM_AFTER


def folder() -> Path:
    if chosen := os.environ.get("TSQA_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tsqa", appauthor=False)


def key(*parts: object) -> str:
    return xxhash.xxh3_128_hexdigest(ascii((_code_version(), parts)).encode())


def digest(data: bytes | memoryview) -> str:
    return xxhash.xxh3_128_hexdigest(data)


def load(name: str) -> Arrays | None:
    path = folder() / (name + SUFFIX)
    try:
        data = map_file(path)
    except (OSError, ValueError):  # an empty file cannot be mapped
        return None
    if xxhash.xxh3_128_digest(data[:-CHECKSUM_BYTES]) != data[-CHECKSUM_BYTES:]:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    # A mapping holds a file descriptor, and a folder has more files than a process may keep open.
    return view_safetensors(data if len(data) > TRIM_AFTER // 16 else memoryview(bytes(data)))


def store(name: str, arrays: Arrays) -> None:
    global _written
    parts, checksum = safetensors_parts(arrays), xxhash.xxh3_128()
    if (size := sum(map(len, parts))) > LIMIT:
        return
    draft = folder() / f"{name}.{os.urandom(4).hex()}{SUFFIX}"
    with contextlib.suppress(OSError):
        draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=functools.partial(os.open, mode=0o600)) as file:
                for part in parts:
                    file.write(part)
                    checksum.update(part)
                file.write(checksum.digest())
            draft.replace(draft.with_name(name + SUFFIX))
        finally:
            draft.unlink(missing_ok=True)
        _written += size
        if _written >= TRIM_AFTER:
            _written = 0
            _trim()


def usage() -> tuple[int, int]:
    """How many entries there are, and their bytes."""
    sizes = [size for _, size, _ in _entries()]
    return len(sizes), sum(sizes)


def clear() -> None:
    for _, _, path in _entries():
        path.unlink(missing_ok=True)


def _trim() -> None:
    """Drop the entries that were used longest ago, leaving room for what is written before the next trim."""
    total = 0
    for _, size, path in sorted(_entries(), reverse=True):
        total += size
        if total > LIMIT - TRIM_AFTER:
            path.unlink(missing_ok=True)


def _entries() -> list[tuple[float, int, Path]]:
    found = []
    for path in folder().glob("*" + SUFFIX):
        with contextlib.suppress(FileNotFoundError):  # a parallel run removed it
            status = path.stat()
            found.append((status.st_mtime, status.st_size, path))
    return found


@functools.cache
def _code_version() -> str:
    """Changes with any install or edit of the code that makes entries, even under the same version number."""
    package = Path(__file__).parents[1]
    files = sorted(
        path for part in ("documents", "text", "index", "vectors") for path in package.glob(f"{part}/**/*.py")
    )
    return digest(repr([(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]).encode())
