"""Tell what kind of labelled set a file holds."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from ts_ss_qa.duplicates.tables import read_bytes
from ts_ss_qa.errors import TsqaError

SetKind = Literal["questions", "pairs", "topics"]

DESCRIPTIONS: dict[SetKind, str] = {
    "questions": "questions on documents",
    "pairs": "labelled pairs",
    "topics": "labelled texts",
}
_OPENS_JSON = re.compile(rb'\W{0,8}\{\s*"')
_KEY = re.compile(rb'(?<!\\)"(\w+)"\s*:')
SNIFFED_BYTES = 1 << 20  # holds the keys of a first record, even after a long text


def kind_of(paths: Sequence[str]) -> SetKind:
    """SQuAD-format JSON holds questions, JSON Lines of "label" and "text" topics, and any other sheet pairs."""
    kinds = [_kind(path) for path in paths]
    for path, kind in zip(paths, kinds, strict=True):
        if kind != kinds[0]:
            raise TsqaError(
                f"{paths[0]} holds {DESCRIPTIONS[kinds[0]]} and {path} {DESCRIPTIONS[kind]}. Give one kind at a time."
            )
    return kinds[0]


def _kind(path: str) -> SetKind:
    if path == "-" or Path(path).is_fifo():  # it is read here, and then again
        raise TsqaError("a labelled set cannot come from a pipe or standard input. Save it, and name the file.")
    # Without its zero bytes, the ASCII of UTF-16 reads as that of any other encoding.
    head = read_bytes(path)[:SNIFFED_BYTES].replace(b"\0", b"")
    keys = set(_KEY.findall(head)) if _OPENS_JSON.match(head) else set()
    if keys & {b"data", b"paragraphs"}:
        return "questions"
    return "topics" if b"text" in keys else "pairs"
