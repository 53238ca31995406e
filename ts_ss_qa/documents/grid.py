"""Tables drawn in plain text, with bars, tabs or aligned columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ts_ss_qa.documents.builder import Builder, Piece
from ts_ss_qa.documents.lines import Line, is_rule

_BARS = "|│┃║"
_FEWEST_ROWS = 3  # lines that line up by design and not by chance; with bars, two do
_WIDEST_ROW = 1000


def split_tables(lines: Sequence[Line]) -> Iterator[tuple[bool, Sequence[Line]]]:
    """The lines in runs, each with whether it is a table."""
    shapes = [_shape(line) for line in lines]
    if not any(shapes):
        yield False, lines
        return
    for at in range(1, len(lines)):
        if is_rule(lines[at].text):
            shapes[at] = shapes[at - 1]
    done = start = 0
    for shape, run in groupby(shapes):
        end = start + sum(1 for _ in run)
        if shape and _is_table(lines[start:end]):
            if done < start:
                yield False, lines[done:start]
            yield True, lines[start:end]
            done = end
        start = end
    if done < len(lines):
        yield False, lines[done:]


def write_table(lines: Sequence[Line], builder: Builder) -> None:
    bands = [list(band) for rule, band in groupby(lines, lambda line: is_rule(line.text)) if not rule]
    # Where rules part all the rows, the lines between two rules are one row whose cells wrap.
    rows = [_merge(band) for band in bands] if len(bands) > 2 else [_merge([line]) for band in bands for line in band]
    names = [" ".join(text.strip() for text, _ in cell) for cell in rows[0]]
    underlined = len(bands) > 1 and (len(bands[0]) == 1 or len(bands) > 2)
    if underlined or (len(names) > 2 and not re.search(r"\b\d", " ".join(names))):
        del rows[0]
    else:
        names = []
    for row in rows:
        builder.row(row, names)


def _shape(line: Line) -> int:
    """The number of cells, negative if bars part them; 0 for a line of running text."""
    text = line.text
    if len(text) > _WIDEST_ROW:
        return 0
    if _has_bars(text):
        return 0 if is_rule(text) else -len(_cells(line))
    return len(_cells(line)) if ("  " in text or "\t" in text) and text[0] not in "-*•" else 0


def _has_bars(text: str) -> bool:
    return (text[0] in _BARS and text[-1] in _BARS) or " | " in text


def _cells(line: Line) -> list[Piece]:
    text = line.text
    if _has_bars(text):
        pattern = f"(?:^(?![{_BARS}])|[{_BARS}](?!$)) *([^{_BARS}]*)"
    else:
        pattern = r"(?:^|\t) *([^\t]*)" if "\t" in text else r"(\S+(?: \S+)*)"
    return [(cell[1].rstrip(), line.offset + cell.start(1)) for cell in re.finditer(pattern, text)]


def _is_table(lines: Sequence[Line]) -> bool:
    rows = [line for line in lines if not is_rule(line.text)]
    ruled = len(rows) < len(lines)
    if len(rows) < (2 if ruled or (rows and rows[0].text[0] in _BARS) else _FEWEST_ROWS):
        return False
    if _has_bars(rows[0].text):
        return True
    # Two bare columns are terms and their descriptions, which are sentences and may wrap.
    if len(_cells(rows[0])) < 3 and not ruled:
        return False
    if all("\t" in row.text for row in rows):
        return True
    return all(_lines_up(rows[0], row) for row in rows[1:])


def _lines_up(first: Line, second: Line) -> bool:
    shift = (first.left - first.offset) - (second.left - second.offset)
    return all(
        start + shift in (other_start, other_start + len(other) - len(text))
        for (text, start), (other, other_start) in zip(_cells(first), _cells(second), strict=True)
    )


def _merge(lines: Sequence[Line]) -> list[list[Piece]]:
    columns = [[cell for cell in column if cell[0]] for column in zip(*map(_cells, lines), strict=True)]
    return [[*((text + "\n", offset) for text, offset in cells[:-1]), *cells[-1:]] for cells in columns]
