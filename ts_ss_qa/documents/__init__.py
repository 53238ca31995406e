"""Bytes to `Document`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ts_ss_qa.documents.model import ABSENT, Document, Kind
from ts_ss_qa.errors import TsqaError

__all__ = ["ABSENT", "Document", "Kind", "decode", "find_files", "parse", "parse_text", "read_file", "read_stream"]


def decode(data: bytes, encoding: str | None = None) -> str:
    import chardet

    encoding = encoding or chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    if not encoding:
        raise TsqaError("binary data, not text.")
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def parse(data: bytes, name: str, *, encoding: str | None = None) -> Document:
    return parse_text(decode(data, encoding))


def parse_text(text: str) -> Document:
    blocks: list[list[str]] = []
    anchors = []
    offset = position = 0
    fresh = True
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.strip():
            if fresh:
                blocks.append([])
            blocks[-1].append(re.sub(r"\s", " ", words))
            anchors.append((position, offset + line.index(words), number, ABSENT, ABSENT))
            position += len(words) + 1
        fresh = not words or len(words) > 100
        offset += len(line) + 1
    lines = [" ".join(block) + "\n" for block in blocks]
    starts = np.cumsum([0, *map(len, lines)], dtype=np.int64)
    zeros = np.zeros(len(lines), np.uint8)
    return Document("".join(lines), starts, zeros, zeros.copy(), np.array(anchors, np.int64).reshape(-1, 5))


def read_file(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise TsqaError(f"{path}: {error.strerror}.") from error


def read_stream(stream: BinaryIO, name: str) -> bytes:
    return stream.read()


def find_files(
    paths: Iterable[str], *, globs: Sequence[str] = (), on_error: Callable[[TsqaError], None]
) -> Iterator[str]:
    for path in paths:
        if Path(path).is_dir():
            yield from sorted(str(file) for file in Path(path).rglob("*") if file.is_file())
        else:
            yield path
