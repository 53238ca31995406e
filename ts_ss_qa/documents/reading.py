"""Bytes from files and streams, gzipped or not, within the size limit."""

import io
import os
import zlib
from pathlib import Path
from typing import IO

from ts_ss_qa.errors import TsqaError

# Packed or unpacked. Hundreds of books, yet little enough that an endless stream or a bomb is refused in seconds.
MAX_BYTES = 512 * 2**20
GZIP_MAGIC = b"\x1f\x8b"
_CHUNK_BYTES = 2**20


def read_file(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            if (size := os.fstat(file.fileno()).st_size) > MAX_BYTES:
                raise TsqaError(f"{path}: {too_large()}")
            return read_stream(file, path, size)
    except OSError as error:
        raise unreadable(path, error) from error


def read_stream(stream: IO[bytes], name: str, expected: int = 0) -> bytes:
    try:
        data = _read_to_limit(stream, expected)
    except OSError as error:
        raise unreadable(name, error) from error
    if len(data) > MAX_BYTES:
        raise TsqaError(f"{name}: {too_large()}")
    return data


def unreadable(name: str, error: OSError) -> TsqaError:
    return TsqaError(f"{name}: {(error.strerror or str(error)).lower()}.")


def gunzip(data: bytes) -> bytes:
    import gzip

    try:
        data = _read_to_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (OSError, EOFError, zlib.error) as error:
        raise TsqaError("damaged gzip data. Fetch or compress it again.") from error
    if len(data) > MAX_BYTES:
        raise TsqaError(f"unpacked, it is {too_large()}")
    return data


def _read_to_limit(stream: IO[bytes] | io.BufferedIOBase, expected: int = 0) -> bytes:
    """If the stream holds just the bytes expected, they are read at once and never copied."""
    data = io.BytesIO(stream.read(expected))
    data.seek(0, io.SEEK_END)
    while data.tell() <= MAX_BYTES and (chunk := stream.read(_CHUNK_BYTES)):
        data.write(chunk)
    return data.getvalue()


def too_large() -> str:
    return f"larger than the limit of {MAX_BYTES // 2**20} MiB. Split it into smaller files."
