"""CSV and TSV: a row a block, carrying the names of its columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from ts_ss_qa.documents.builder import Builder, Piece
from ts_ss_qa.errors import TsqaError

Row = list[list[Piece]]

_DELIMITERS = "\t;,|"  # on a tie the first wins: commas are common within the cells of the others
_SAMPLE_CHARACTERS = 65_536
_SAMPLE_ROWS = 50
_LONGEST_NAME = 100  # characters; it is repeated in every row


def write(text: str, builder: Builder) -> None:
    hint = re.match(r'"?sep=(.)"?\r?\n', text)  # as Excel reads it
    start = hint.end() if hint else 0
    delimiter = hint[1] if hint and hint[1] in _DELIMITERS else _delimiter(text[start : start + _SAMPLE_CHARACTERS])
    rows = _rows(text, start, delimiter)
    head = list(islice(rows, _SAMPLE_ROWS))
    # Titles and notes above the table fill fewer cells than its rows do.
    usual = _commonest([_filled(row) for row in head])
    top = next((at for at, row in enumerate(head) if _filled(row) > usual / 2), 0)
    top += _groups_columns(head[top:])
    for row in head[:top]:
        builder.row(row)
    names = []
    if usual > 1 and len(head) > top + 1 and _is_header(head[top]):
        names = [_name(cell) for cell in head[top]]
        top += 1
    for row in chain(head[top:], rows):
        builder.row(row, names)


def _delimiter(sample: str) -> str:
    """The one that splits most rows into the same number of cells. csv.Sniffer gives up on titles and ragged rows."""

    def regularity(delimiter: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(map(len, islice(_reader(sample, delimiter), _SAMPLE_ROWS)))
        return max(((rows, width > 2) for width, rows in widths.items() if width > 1), default=(0, 0))

    return max(_DELIMITERS, key=regularity)


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _rows(text: str, cursor: int, delimiter: str) -> Iterator[Row]:
    """The rows that aren't blank. The reader gives no places, so each cell is looked up after the one before."""
    try:
        for values in _reader(text[cursor:], delimiter):
            row: Row = []
            for value in values:
                row.append([])
                if not (value := value.strip()):
                    continue
                # In the file a quote may be doubled, or come between parts of a cell.
                for part in re.findall(r'[^"]+|"', value) if '"' in value else [value]:
                    found = text.find(part, cursor, cursor + len(part) + _SAMPLE_CHARACTERS)
                    row[-1].append((part, cursor if found < 0 else found))
                    cursor = cursor if found < 0 else found + len(part)
            if any(row):
                yield row
    except csv.Error as error:
        line = text.count("\n", 0, cursor) + 1
        raise TsqaError(f"not valid CSV after line {line}: {error}. Look for a quote that is never closed.") from error


def _name(cell: list[Piece]) -> str:
    words = " ".join("".join(text for text, _ in cell).split())
    return "".join(filter(str.isprintable, words[:_LONGEST_NAME]))


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _commonest(values: list[int]) -> int:
    return max(Counter(values).items(), key=lambda item: item[::-1], default=(0, 0))[0]


def _is_header(row: Row) -> bool:
    """Columns are not named by amounts or dates, though they may be by years."""
    return not any(re.fullmatch(r"(?!(?:19|20)\d\d$)\W*\d[\d\W]*", cell[0][0]) for cell in row if cell)


def _groups_columns(rows: list[Row]) -> bool:
    """Whether the first row is one of merged cells above the header: it has gaps, and the data starts in the third."""
    if len(rows) < 3 or _filled(rows[0]) >= _filled(rows[1]):
        return False
    return _is_header(rows[0]) and _is_header(rows[1]) and not any(map(_is_header, rows[2:]))
