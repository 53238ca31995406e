"""Results out: the table, JSON and CSV are views of the same items."""

import io
import json
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ts_ss_qa.cli.inputs.options import Format
from ts_ss_qa.cli.terminal import UNSAFE, safe

Item = TypeVar("Item")
Record = dict[str, Any]

FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet evaluates a cell that starts with one of these


def write_records(
    items: Iterable[Item],
    format: Format,
    *,
    record: Callable[[Item], Record],
    table: Callable[[Iterable[Item]], None],
    columns: Sequence[str],
    rows: Callable[[Record], Iterable[Record]] = lambda record: [record],
    single: bool = False,
) -> None:
    """Write each item to stdout before the next is asked for, so that a generator's items stream.

    `table` prints the items for a person, and `record` makes one into JSON. For CSV and TSV, `rows` flattens a
    record, and `columns` picks and orders the keys. With `single`, `json` is one object and not an array.
    """
    if format == "table":
        table(items)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # programs expect these, whatever the locale
    records = map(record, items)
    if format in ("csv", "tsv"):
        pieces = _sheet(map(rows, records), columns, "," if format == "csv" else "\t")
    elif format == "json" and not single:
        pieces = _array(records)
    else:
        pieces = (_json(each, indent=2 if format == "json" else None) + "\n" for each in records)
    for piece in pieces:
        sys.stdout.write(piece)
        sys.stdout.flush()


def figure(value: float | None) -> float | None:
    """A float for a record: the seven digits that float32 holds, and null where JSON has no such number."""
    return float(f"{value:.7g}") if value is not None and math.isfinite(value) else None


def _json(value: object, indent: int | None = None) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent)
    # `dumps` escapes only the C0 controls, so a raw newline is its own indentation.
    return UNSAFE.sub(lambda found: "\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}", text)


def _array(records: Iterable[Record]) -> Iterable[str]:
    opening = "["
    for record in records:
        yield f"{opening}{_json(record, indent=2)}\n"
        opening = ","
    yield "[]\n" if opening == "[" else "]\n"


def _sheet(groups: Iterable[Iterable[Record]], columns: Sequence[str], delimiter: str) -> Iterable[str]:
    """The header comes with the first rows, so that a run that fails before them prints nothing."""
    header = _line(columns, delimiter)
    for rows in groups:
        yield header + "".join(_line([_cell(row.get(column)) for column in columns], delimiter) for row in rows)
        header = ""
    yield header


def _line(cells: Sequence[str], delimiter: str) -> str:
    import csv

    line = io.StringIO()
    csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(cells)
    return line.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        return "" if value is None else _json(value)
    text = safe(value)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
