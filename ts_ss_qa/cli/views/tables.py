"""What every table shares: styles, wrapping, figures and plain columns."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from ts_ss_qa.cli.terminal import console, safe

WIDEST_SENTENCE = 110  # columns; wider prose reads badly
GAP = 2  # between columns
NARROWEST_NAME = 20  # columns; a row's name is wrapped to no less, to make room for its figures
WIDEST_CHARACTER = 2  # columns; nothing can be wrapped to less

MATCH_STYLE = "cyan"
PHRASE_STYLE = "bold underline green"
ASIDE_STYLE = "dim"
PLACE_STYLE = "magenta"


def wrap(text: Text, width: int) -> Sequence[Text]:
    if text.cell_len <= width:
        return [text]
    lines = list(text.wrap(console(), max(width, WIDEST_CHARACTER), overflow="fold"))
    for line in lines:
        line.rstrip()
    return lines


def number(value: float | None) -> str:
    """Three significant digits, but whole numbers in full: TS-SS runs from millionths to millions."""
    if value is None:
        return "-"
    return f"{value:.0f}" if abs(value) >= 99.5 else f"{value:#.3g}"


def fill(text: str, lead: str = "") -> str:
    """On a terminal, broken between words and hanging from the lead. In a pipe it stays one line, for grep."""
    if not sys.stdout.isatty():
        return lead + text
    lines = wrap(Text(text), console().width - len(lead))
    return lead + ("\n" + " " * len(lead)).join(line.plain for line in lines)


def show_figures(header: Sequence[str], rows: Sequence[Sequence[str]], *, names: int = 1) -> None:
    """The first columns name each row. Figures that do not fit beside them go on in another table below."""
    widths = [max(map(cell_len, column)) for column in zip(header, *rows, strict=True)]
    room = console().width + GAP - sum(min(width, NARROWEST_NAME) + GAP for width in widths[:names])
    for at, figures in enumerate(_fitting(range(names, len(header)), widths, room)):
        if at:
            print()
        first, *others = ([row[column] for column in (*range(names), *figures)] for row in (header, *rows))
        show_table(first, others, prose=range(names))


def _fitting(columns: range, widths: list[int], room: int) -> Iterator[list[int]]:
    run: list[int] = []
    for column in columns:
        if run and sum(widths[each] + GAP for each in (*run, column)) > room:
            yield run
            run = []
        run.append(column)
    yield run


def show_table(header: Sequence[str], rows: Iterable[Sequence[str | Text]], *, prose: Sequence[int] = ()) -> None:
    """The `prose` columns wrap, and the others are figures, set to the right. A header of blanks is left out."""
    from rich.table import Table  # `ask` lays out its own, and starts sooner without this

    table = Table(box=None, show_header=any(header), header_style=ASIDE_STYLE, padding=(0, GAP, 0, 0), pad_edge=False)
    for at, name in enumerate(header):
        table.add_column(name, justify="left" if at in prose else "right", no_wrap=at not in prose, overflow="fold")
    for row in rows:
        table.add_row(*(Text(safe(cell)) if isinstance(cell, str) else cell for cell in row))
    console().print(table)
