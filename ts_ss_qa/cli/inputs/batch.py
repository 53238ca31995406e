"""Batches of questions in: a question a line, or JSON Lines, from a file or as they come down a pipe."""

import io
import json
import math
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, cast

from ts_ss_qa.documents import decode, read_file, read_stream
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.results import Question

ROWS_AT_ONCE = 1024  # enough to spread the fixed costs of asking; few enough that records start soon
PIPE_BYTES = 1 << 20  # the most that a pipe holds on Linux, and far more than any one row
LINE_END = re.compile(r"\r\n?|\n")
# An array is caught too, to be refused: its brackets would otherwise be asked as questions.
LOOKS_LIKE_JSON = re.compile(r'\{|\[\s*[{"]')
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")  # in such a file a stray line is a fault, and not a question
NOT_AN_OBJECT = "one JSON object a line is wanted. Convert an array with jq -c '.[]'."

RowId = str | int | float | None


@dataclass(frozen=True)
class Row:
    question: str | None  # None only beside an error
    id: RowId = None
    path: str | None = None
    choices: tuple[str, ...] = ()
    place: str = ""  # file:line, for messages
    error: TsqaError | None = None  # why the row cannot be asked; it starts with the place


def read_batch(name: str) -> Iterator[list[Row]]:
    """Yield the rows in order, as many at a time as can be had without waiting. "-" is standard input."""
    numbers = count(1)
    label = "standard input" if name == "-" else name
    json_only = name.lower().endswith(JSON_SUFFIXES)
    for data in _pieces(name, label):
        try:
            text = decode(data)
        except TsqaError as error:
            raise TsqaError(f"{label}: {error}") from None
        lines = LINE_END.split(text)
        if not lines[-1]:
            lines.pop()
        numbered = zip(map(str.strip, lines), numbers, strict=False)
        rows = [_row(line, f"{label}:{number}", json_only) for line, number in numbered if line]
        for first in range(0, len(rows), ROWS_AT_ONCE):
            yield rows[first : first + ROWS_AT_ONCE]


def _pieces(name: str, label: str) -> Iterator[bytes]:
    """The bytes, in pieces that end where a line does."""
    if name == "-":
        yield from _arriving(cast(io.BufferedReader, sys.stdin.buffer), label)
    elif Path(name).is_fifo():
        with Path(name).open("rb") as pipe:
            yield from _arriving(pipe, label)
    else:
        yield read_file(name)


def _arriving(stream: io.BufferedReader, label: str) -> Iterator[bytes]:
    pending = b""
    while not stream.seekable() and (arrived := stream.read1(PIPE_BYTES)):
        pending += arrived
        # Where characters are wider than a byte, a newline byte is no safe place to cut.
        if b"\0" in pending or len(pending) > 2 * PIPE_BYTES:
            break
        lines, newline, pending = pending.rpartition(b"\n")
        if newline:
            yield lines + newline
    # A terminal would wait again after its end of input.
    yield pending if stream.isatty() else pending + read_stream(stream, label)


def _row(line: str, place: str, json_only: bool) -> Row:
    if line == "[":  # fails the batch, as every line of the array would otherwise be a row
        raise TsqaError(f"{place}: {NOT_AN_OBJECT}")
    fields: dict[str, Any] = {}
    try:
        fields = _object(line) if json_only or LOOKS_LIKE_JSON.match(line) else {"question": line}
        _check(fields)
    except TsqaError as error:
        question, given_id = fields.get("question"), fields.get("id")
        return Row(
            question if isinstance(question, str) else None,
            given_id if _is_id(given_id) else None,
            place=place,
            error=TsqaError(f"{place}: {error}"),
        )
    return Row(fields["question"], fields.get("id"), fields.get("path"), tuple(fields.get("choices") or ()), place)


def _object(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise TsqaError(f"not valid JSON ({cause}). Write one whole object a line.") from None
    if not isinstance(value, dict):
        raise TsqaError(NOT_AN_OBJECT)
    return value


def _check(fields: dict[str, Any]) -> None:
    path, choices = fields.get("path"), fields.get("choices")
    if not isinstance(fields.get("question"), str):
        raise TsqaError('the row needs a "question", as a string.')
    if not _is_id(fields.get("id")):
        raise TsqaError('"id" must be a string or a number.')
    if path is not None and not _is_path(path):
        raise TsqaError('"path" must name a file or a folder.')
    if choices is not None and not (isinstance(choices, list) and all(isinstance(each, str) for each in choices)):
        raise TsqaError('"choices" must be a list of strings.')
    Question(fields["question"], tuple(choices or ()))


def _is_path(value: object) -> bool:
    try:
        return isinstance(value, str) and value not in ("", "-") and b"\0" not in os.fsencode(value)
    except UnicodeEncodeError:
        return False


def _is_id(value: object) -> bool:
    return math.isfinite(value) if isinstance(value, float) else isinstance(value, str | int | None)
