"""A marked-up table to rows that carry their column names."""

from ts_ss_qa.documents.builder import Builder, Piece

_WIDEST_SPAN = 100  # columns or rows; a larger span is taken as this
_LONGEST_NAME = 100  # characters; it is repeated in every row
_LONGEST_BARE_ROW = 600  # characters; a longer row without column names is page layout


class Table:
    def __init__(self, builder: Builder) -> None:
        self.names: list[str] = []
        self.in_cell = False  # false between rows, and in a cell that holds blocks of its own
        self._builder = builder
        self._cells: dict[int, list[Piece]] = {}  # of the open row, by their first column
        self._cell: list[Piece] = []
        self._column = 0
        self._headers: list[tuple[range, list[Piece]]] = []  # the open row's header cells, with their columns
        self._unused_headers: list[list[list[Piece]]] = []
        self._hanging: dict[int, tuple[int, list[Piece]]] = {}  # by column: the last row spanned, and the cell
        self._row = 0

    def start_cell(self, *, header: bool, columns: int, rows: int) -> None:
        while self._hanging.get(self._column, (-1,))[0] >= self._row:
            self._column += 1
        spanned = range(self._column, self._column + min(max(columns, 1), _WIDEST_SPAN))
        self._cells[self._column] = self._cell = []
        self.in_cell = True
        if header:
            self._headers.append((spanned, self._cell))
        if rows > 1 and spanned.stop <= _WIDEST_SPAN:
            last = self._row + min(rows, _WIDEST_SPAN) - 1
            self._hanging |= {column: (last, self._cell if column == self._column else []) for column in spanned}
        self._column = spanned.stop

    def add(self, text: str, offset: int) -> None:
        kept = text if self._cell else text.lstrip()
        if kept:
            self._cell.append((kept, offset + len(text) - len(kept)))

    def separate(self) -> None:
        if self._cell and not self._cell[-1][0].endswith("\n"):
            text, offset = self._cell[-1]
            self._cell[-1] = text + "\n", offset

    def spill(self) -> None:
        """Write the row so far as paragraphs: the table only lays out the page."""
        for cell in self._cells.values():
            self._builder.block(cell)
        self._cells, self._headers, self.in_cell = {}, [], False

    def end_row(self) -> None:
        if not self._column:
            return
        filled = {column: cell for column, cell in self._cells.items() if _strip_end(cell)}
        # One cell across the table is a caption or page layout.
        if len(filled) < 2 and not (self.names and any(column > 0 for column in self._cells)):
            self.spill()
        elif sum(bool(cell) for _, cell in self._headers) == len(filled) and self._headers:
            self._name_columns()
        elif not self.names and sum(len(text) for cell in filled.values() for text, _ in cell) > _LONGEST_BARE_ROW:
            self.spill()
        elif filled:
            self._write(filled)
        self._cells, self._headers, self.in_cell, self._column = {}, [], False, 0
        self._row += 1

    def close(self) -> None:
        """Write header rows that no row followed, so that they can be found."""
        for cells in self._unused_headers:
            self._builder.row(cells)
        self._unused_headers = []

    def _name_columns(self) -> None:
        # Header rows one under another name a column together.
        above = self.names if self._unused_headers else []
        self.names = [*above, *[""] * (self._column - len(above))]
        for columns, cell in self._headers:
            for column in columns:
                self.names[column] = f"{self.names[column]} {_words(cell)}".strip()[:_LONGEST_NAME]
        self._unused_headers.append([cell for _, cell in self._headers])

    def _name(self, column: int) -> str:
        return self.names[column] if column < len(self.names) else ""

    def _write(self, filled: dict[int, list[Piece]]) -> None:
        self._unused_headers = []
        names = [self._name(column) for column in filled]
        cells = list(filled.values())
        if not self.names and self._headers and self._headers[0][1] is cells[0]:
            cells[:2] = [[*cells[0], (": ", cells[0][-1][1]), *cells[1]]]
        # A cell from a row above has no place in this one, so it comes along as a name.
        self._hanging = {column: span for column, span in self._hanging.items() if span[0] >= self._row}
        above = [(column, cell) for column, (_, cell) in self._hanging.items() if cell and column not in self._cells]
        labels = [": ".join(filter(None, (self._name(column), _words(cell)[:_LONGEST_NAME]))) for column, cell in above]
        names[0] = "; ".join(filter(None, (*labels, names[0])))
        self._builder.row(cells, names)


def _words(cell: list[Piece]) -> str:
    return " ".join("".join(text for text, _ in cell).split())


def _strip_end(cell: list[Piece]) -> list[Piece]:
    while cell:
        text, offset = cell.pop()
        if text := text.rstrip():
            cell.append((text, offset))
            break
    return cell
