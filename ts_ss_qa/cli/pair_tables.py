"""What the tables of `compare`, `faq`, `dupes` and the reports on pairs share."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from ts_ss_qa.cli.answer_table import ASIDE_STYLE, GAP
from ts_ss_qa.cli.terminal import console, safe


def show_table(header: Sequence[str], rows: Iterable[Sequence[str | Text]], *, prose: Sequence[int] = ()) -> None:
    """The `prose` columns wrap, and the others are figures, set to the right. A header of blanks is left out."""
    table = Table(box=None, show_header=any(header), header_style=ASIDE_STYLE, padding=(0, GAP, 0, 0), pad_edge=False)
    for at, name in enumerate(header):
        table.add_column(name, justify="left" if at in prose else "right", no_wrap=at not in prose, overflow="fold")
    for row in rows:
        table.add_row(*(Text(safe(cell)) if isinstance(cell, str) else cell for cell in row))
    console().print(table)
