"""What every table shares: styles, wrapping, figures and plain columns."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from ts_ss_qa.cli.terminal import console, safe

WIDEST_SENTENCE = 110  # columns; wider prose reads badly
GAP = 2  # between columns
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


def show_table(header: Sequence[str], rows: Iterable[Sequence[str | Text]], *, prose: Sequence[int] = ()) -> None:
    """The `prose` columns wrap, and the others are figures, set to the right. A header of blanks is left out."""
    from rich.table import Table  # `ask` lays out its own, and starts sooner without this

    table = Table(box=None, show_header=any(header), header_style=ASIDE_STYLE, padding=(0, GAP, 0, 0), pad_edge=False)
    for at, name in enumerate(header):
        table.add_column(name, justify="left" if at in prose else "right", no_wrap=at not in prose, overflow="fold")
    for row in rows:
        table.add_row(*(Text(safe(cell)) if isinstance(cell, str) else cell for cell in row))
    console().print(table)
