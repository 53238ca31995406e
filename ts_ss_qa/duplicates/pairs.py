"""Sheets of pairs of questions, with or without labels."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ts_ss_qa.duplicates.sheets import ID, Column, Sheet, read_sheet

_STEMS = ("question", "q", "text", "sentence")
FIRST = Column("first question", (*(stem + end for stem in _STEMS for end in "1a"), "first", "left", "a"))
SECOND = Column("second question", (*(stem + end for stem in _STEMS for end in "2b"), "second", "right", "b"))
LABEL = Column("label", ("isduplicate", "duplicate", "label", "same", "match"))
LABELS = {
    **dict.fromkeys(("true", "yes", "y", "duplicate"), True),
    **dict.fromkeys(("false", "no", "n", "not duplicate", "not_duplicate"), False),
}
BLANK = "a question is missing."


class LabelledPair(NamedTuple):
    question1: str
    question2: str
    duplicate: bool
    source: str | None = None
    line: int | None = None


def read_pairs(
    path: str | os.PathLike[str], *, columns: Sequence[str] | None = None, encoding: str | None = None
) -> Sheet:
    """Each row's cells are its two questions and its id."""
    sheet = read_sheet(path, (FIRST, SECOND, ID), columns=columns, encoding=encoding)
    rows = [row if row.fault or all(row.cells[:2]) else row._replace(fault=BLANK) for row in sheet.rows]
    return sheet._replace(rows=rows)


def read_labelled(
    paths: Iterable[str | os.PathLike[str]], *, columns: Sequence[str] | None = None, encoding: str | None = None
) -> list[LabelledPair]:
    """A bad row stops the reading: figures or a model from part of a set would mislead."""
    pairs = []
    for path in paths:
        sheet = read_sheet(path, (FIRST, SECOND, LABEL), columns=columns, encoding=encoding)
        for row in sheet.sound_rows(None):
            first, second, label = row.cells
            if (duplicate := _label(label)) is None:
                raise sheet.error(row, f"the label is '{label[:40]}'. Write 1 or 0, true or false, yes or no.")
            pairs.append(LabelledPair(first, second, duplicate, sheet.name, row.line))
    return pairs


def _label(cell: str) -> bool | None:
    try:
        return {1.0: True, 0.0: False}.get(float(cell.replace(",", ".")))
    except ValueError:
        return LABELS.get(cell.lower())
