"""The one reader of sheets: find the header and the wanted columns, and give their cells."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ts_ss_qa.documents.wording import ends_sentence
from ts_ss_qa.duplicates.tables import HEAD_ROWS, Row, Table, Tables, display_name, read_bytes, read_tables
from ts_ss_qa.errors import TsqaError

OnError = Callable[[TsqaError], None]

MOST_WORDS_IN_NAME = 3  # more is a title or a question
MOST_SHORT_ROWS = 0.25  # among more, a short first row is likely data too, as in a log of searches
NOT_TEXT = {"id", "no", "nr", "number", "date", "count", "type"}  # "Question ID" is not the question
LISTED_COLUMNS, LISTED_LETTERS = 12, 30  # to keep a message to one line


class Column(NamedTuple):
    role: str  # what it holds, for messages
    names: tuple[str, ...]  # what people call it, the surest first; in lower case and without spaces
    required: bool = True


QUESTION = Column("question", ("question", "questions", "q", "query", "faq", "title", "subject", "text"))
ANSWER = Column("answer", ("answer", "answers", "a", "response", "reply", "solution", "body"))
ID = Column("id", ("id",), required=False)


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # a cell for each wanted column

    def error(self, row: Row, cause: str | None) -> TsqaError:
        return TsqaError(f"{self.name}:{row.line}: {cause}")

    def sound_rows(self, on_error: OnError | None) -> list[Row]:
        """A faulty row goes to `on_error`, or without one is raised."""
        for row in self.rows:
            if row.fault:
                if on_error is None:
                    raise self.error(row, row.fault)
                on_error(self.error(row, row.fault))
        return [row for row in self.rows if not row.fault]


def read_sheet(
    path: str | os.PathLike[str],
    wanted: Sequence[Column],
    *,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
) -> Sheet:
    """Read CSV, TSV, a workbook or JSON Lines. `columns` gives the first of `wanted` by name, or by number from 1."""
    name, data = display_name(os.fspath(path)), read_bytes(os.fspath(path))
    given = [*(columns or ()), *[""] * len(wanted)][: len(wanted)]
    try:
        rows = _select(read_tables(data, encoding), wanted, given, name)
    except TsqaError as error:
        raise TsqaError(f"{name}: {error}") from None
    if not rows:
        raise TsqaError(f"{name}: has a header and no rows.")
    for at, column in enumerate(wanted):
        if column.required and not any(row.cells[at] or row.fault for row in rows):
            raise TsqaError(f"{name}: the column for the {column.role} is empty. Choose another with --columns.")
    return Sheet(name, rows)


def _select(tables: Tables, wanted: Sequence[Column], given: list[str], name: str) -> list[Row]:
    readings = [table for table in tables.readings if any(map(_filled, table.head))]
    if not readings:
        raise TsqaError("is empty.")

    required = sum(column.required for column in wanted)
    if found := _find_header(readings, wanted, given, may_be_list=required == 1 and not given[0]):
        table, at = found
        header = table.head[at]
        places = [_place(header, column, choice) for column, choice in zip(wanted, given, strict=True)]
        if len(set(places[:required])) < required:
            raise TsqaError(f"one column cannot serve twice. {_choices(header)}")
        if len(header) == 1 and tables.lines:
            return [row for row in _list(tables.lines(), at + 1) if row.cells != header]
        return _cells([row for row in table.rows()[at + 1 :] if row.cells != header], places, len(header))

    table = max(readings, key=lambda table: _usual_width(table.head))
    width = _usual_width(table.head)
    # Questions hold commas of their own, so only a file that says it is CSV is split at them unasked.
    is_sheet = name.lower().removesuffix(".gz").endswith("sv") or not tables.lines
    split = width > 1 and (is_sheet or table is not readings[0])
    if required == 1 and not given[0] and tables.lines and not split:
        rows = _list(tables.lines(), 0)
        return _without_label(rows) if is_sheet else rows
    if width < required and not any(given):
        roles = ", ".join(column.names[0] for column in wanted if column.required)
        raise TsqaError(f"too few columns. Give a sheet (CSV, TSV, XLSX or JSON Lines) with these: {roles}.")
    first = next(cells for cells in table.head if len(cells) >= width and _filled(cells))
    if required == width == 1:
        given[0] = given[0] or "1"
    places = [_place(first, column, choice) for column, choice in zip(wanted, given, strict=True)]
    rows = _cells(table.rows(), places, len(first))
    return _without_label(rows) if required == 1 and is_sheet else rows


def _without_label(rows: list[Row]) -> list[Row]:
    """Drop a header of an unknown name, such as "Ticket": it is as short as a name, and the cells below it are not."""
    names = [_could_be_name(row.cells[0]) for row in rows[:HEAD_ROWS]]
    return rows[1:] if any(names[:1]) and sum(names[1:]) < MOST_SHORT_ROWS * len(names[1:]) else rows


def _could_be_name(text: str) -> bool:
    return 0 < len(_words(text)) <= MOST_WORDS_IN_NAME and not ends_sentence(text)


def _find_header(
    readings: list[Table], wanted: Sequence[Column], given: list[str], *, may_be_list: bool
) -> tuple[Table, int] | None:
    """The row that names most of the columns, and most surely, under any delimiter and on any worksheet."""
    fitness = {}
    for number, table in enumerate(readings):
        for at, cells in enumerate(table.head):
            ranks = [rank for rank, places in map(partial(_named, cells), wanted, given) if places]
            # In a bare list, "Quick question, where is it" is no header, and nor is anything below a question.
            if may_be_list and any(cell.rstrip().endswith("?") for cell in cells) and (at or not ranks or ranks[0]):
                break
            if ranks and not (may_be_list and at and _filled(cells) > 1 == _usual_width(table.head[at:])):
                fitness[number, at] = len(ranks), _filled(cells) > 1, -sum(ranks), -at, _filled(cells)
    if not fitness:
        return None
    number, at = max(fitness, key=fitness.__getitem__)
    return readings[number], at


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _usual_width(rows: list[list[str]]) -> int:
    """How many cells three rows in four have, at least."""
    widths = sorted(len(cells) for cells in rows if _filled(cells))
    return widths[len(widths) // 4]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


def _named(header: list[str], column: Column, choice: str) -> tuple[float, list[int]]:
    """How far down the column's names the best fit is, and its places in the header."""
    cells = [_words(cell) for cell in header]
    for rank, name in enumerate(["".join(_words(choice))] if choice and not choice.isdecimal() else column.names):
        if found := [at for at, words in enumerate(cells) if words and "".join(words) == name]:
            return rank, found
        if name == column.names[0] and column.required and _filled(header) > 1:  # as in "Customer question"
            short = [(at, set(words)) for at, words in enumerate(cells) if len(words) <= MOST_WORDS_IN_NAME]
            if found := [at for at, words in short if name in words and not words & NOT_TEXT]:
                return rank + 0.5, found
    return 0, []


def _place(header: list[str], column: Column, choice: str) -> int | None:
    if choice.isdecimal() and 1 <= float(choice) <= len(header):
        return int(choice) - 1
    found = [] if choice.isdecimal() else _named(header, column, choice)[1]
    if len(found) == 1:
        return found[0]
    if not column.required:
        return None
    if found:
        raise TsqaError(f"more than one column could hold the {column.role}. {_choices(header)}")
    cause = f"no column '{choice}'" if choice else f"no column is named {column.names[0]}"
    raise TsqaError(f"{cause}. {_choices(header)}")


def _choices(header: list[str]) -> str:
    listed = [f"{number} '{cell.strip()[:LISTED_LETTERS]}'" for number, cell in enumerate(header, 1) if cell.strip()]
    more = ", ..." if len(listed) > LISTED_COLUMNS else ""
    return f"Choose with --columns, by name or number, from: {', '.join(listed[:LISTED_COLUMNS])}{more}."


def _cells(rows: list[Row], places: list[int | None], width: int) -> list[Row]:
    found = []
    for line, cells, fault in rows:
        if len(cells) > width and _filled(cells[width:]):
            fault = f"{len(cells)} cells where {width} are expected. Put quotes round a cell that holds the delimiter."
        picked = [cells[place].strip() if place is not None and place < len(cells) else "" for place in places]
        if fault or any(picked):
            found.append(Row(line, picked, fault))
    return found


def _list(lines: list[Row], first: int) -> list[Row]:
    """A question a line, from a person or from a spreadsheet that quotes some."""
    texts = [(row.line, row.cells[0].strip()) for row in lines[first:]]
    return [Row(line, [_unquoted(text), ""]) for line, text in texts if text]


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")+"', text) else text
