"""A file to rows of cells: delimited text, a workbook, or JSON. Which row is the header is for `sheets` to say."""

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ts_ss_qa.documents import decode, read_file, read_stream
from ts_ss_qa.documents.reading import GZIP_MAGIC, gunzip
from ts_ss_qa.errors import TsqaError

STDIN = "-"
DELIMITERS = ",\t;|"
HEAD_ROWS = 30  # room for a title, notes and blank rows above the header
ZIP_MAGIC, XLS_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # XLSX and ODS are zips
OPENS_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
WHOLE_OBJECT = re.compile(r'\{\s*".*\}\s*$')  # JSON Lines still, after a stray first line


class Row(NamedTuple):
    line: int  # in a workbook or a JSON array, the row's number
    cells: list[str]
    fault: str | None = None  # why the row cannot be used


class Table(NamedTuple):
    """One way to read a file: a worksheet, or its text under one delimiter."""

    head: list[list[str]]
    rows: Callable[[], list[Row]]


class Tables(NamedTuple):
    readings: list[Table]
    lines: Callable[[], list[Row]] | None = None  # text without delimiters: a cell a line


def display_name(path: str) -> str:
    return "standard input" if path == STDIN else path


def read_bytes(path: str) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    if path == STDIN and sys.stdin.isatty():
        raise TsqaError("no input: nothing is piped in. Pipe a sheet in, or name a file.")
    data = read_stream(sys.stdin.buffer, display_name(path)) if path == STDIN else read_file(path)
    try:
        return gunzip(data) if data.startswith(GZIP_MAGIC) else data
    except TsqaError as error:
        raise TsqaError(f"{display_name(path)}: {error}") from None


def read_tables(data: bytes, encoding: str | None) -> Tables:
    if data.startswith((ZIP_MAGIC, XLS_MAGIC)):
        return Tables([_whole(rows) for rows in _worksheets(data)])
    text = decode(data, encoding)
    lines = list(io.StringIO(text, newline=None))
    if OPENS_JSON.match(text) or any(map(WHOLE_OBJECT.match, lines[:2])):
        return Tables([_whole(_objects(text, lines))])
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return Tables(
        [Table(_head(lines, delimiter), partial(_delimited, lines, delimiter)) for delimiter in DELIMITERS],
        lambda: [Row(number, [line]) for number, line in enumerate(lines, 1)],
    )


def _whole(rows: list[Row]) -> Table:
    return Table([row.cells for row in rows[:HEAD_ROWS]], lambda: rows)


def _head(lines: list[str], delimiter: str) -> list[list[str]]:
    return list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), HEAD_ROWS))


def _delimited(lines: list[str], delimiter: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = []
    while (done := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            if delimiter == "\t":  # most programs write TSV without quoting, so a quote is part of the text
                return [Row(number, line.split("\t")) for number, line in enumerate(lines, 1)]
            if reader.line_num > done + 1 or lines[done].count('"') % 2:
                raise TsqaError(f"line {done + 1} opens a quote that is not closed. Close it, or double it.") from None
            [cells] = _head([lines[done]], delimiter)  # only some text after a closing quote
        rows.append(Row(done + 1, cells))
    return rows


def _worksheets(data: bytes) -> Iterator[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    from ts_ss_qa.documents.archive import open_zip

    if data.startswith(ZIP_MAGIC):
        open_zip(data)  # refuses one that unpacks to too much
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in shown]
    except CalamineError:
        raise TsqaError("not a workbook, or one that is damaged, too large or locked. Save the table as CSV.") from None
    for sheet in sheets:
        grid = sheet.to_python(skip_empty_area=False)
        # Several questions often share an answer, in a cell that is merged down their rows.
        for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
            for cells in grid[top + 1 : bottom + 1]:
                cells[column : column + 1] = grid[top][column : column + 1]
        yield [Row(number, [_text(cell) for cell in cells]) for number, cells in enumerate(grid, 1)]


def _objects(text: str, lines: list[str]) -> list[Row]:
    """The keys as a header, then a row an object."""
    if text.lstrip().startswith("["):
        if not isinstance(array := _json(text), list):
            raise TsqaError("not valid JSON. Write one whole object a line.")
        values = list(enumerate(array, 1))
    else:
        values = [(number, _json(line)) for number, line in enumerate(lines, 1) if line.strip()]
    keys = list(dict.fromkeys(key for _, value in values if isinstance(value, dict) for key in value))
    if not keys:
        raise TsqaError("not JSON Lines. Write one whole object a line.")
    return [Row(0, keys)] + [
        Row(number, [_text(value.get(key)) for key in keys])
        if isinstance(value, dict)
        else Row(number, [], "not a valid JSON object. Write one whole object a line.")
        for number, value in values
    ]


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # a workbook holds 1 as 1.0
        return str(int(value))
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)
