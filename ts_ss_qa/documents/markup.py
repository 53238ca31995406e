"""Nested elements to blocks. HTML, Markdown and DOCX all come here, under HTML's names for their elements."""

import re

from ts_ss_qa.documents.builder import Builder, Piece
from ts_ss_qa.documents.model import Kind
from ts_ss_qa.documents.outline import MINOR_LEVEL
from ts_ss_qa.documents.table import Table
from ts_ss_qa.documents.wording import LONGEST_TITLE, SPEAKER, dangles, ends_sentence, is_title
from ts_ss_qa.errors import TsqaError

MAX_TABLE_NESTING = 100

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LISTS = ("ul", "ol", "dl")
_STRUCTURES = {*_HEADINGS, *_LISTS, "pre", "table"}
_BLOCKS = {
    *_STRUCTURES,
    *("p", "div", "section", "article", "main", "aside", "header", "footer", "address", "blockquote", "body", "hr"),
    *("li", "dt", "dd", "figure", "figcaption", "caption", "details", "summary", "center", "form", "legend", "option"),
}
_BOLD = ("b", "strong")
# In words. A shorter term is a name, such as "Acme Widgets Ltd.", and is read with its description.
_SHORTEST_STATEMENT, _SHORTEST_UNSTOPPED_STATEMENT = 4, 8


class Markup:
    """Takes tags and text in order. As in HTML, end tags may be missing or stray."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._tables: list[Table] = []
        self._code: list[list[Piece]] | None = None  # lines, while in a code block
        self._lists = 0
        self._bold = 0
        self._heading = 0
        self._in_term = False
        self._term: list[str] = []  # the text of the latest
        self._term_headed = False  # whether the one before it in its list became a heading
        self._term_waits = False  # for the first words of its description, which join it
        self._line_broken = self._soft_broken = False
        # Of the open block: its start, its latest piece that isn't blank, and whether all of it is bold.
        self._opening, self._latest, self._all_bold = "", "", True

    def start(self, tag: str, *, columns: int = 1, rows: int = 1) -> None:
        if tag in _BLOCKS:
            self._start_block(tag)
        elif tag in _BOLD:
            self._bold += 1
        elif tag == "br":
            self._break_line()
        elif tag == "tr" and self._tables:
            self._end_row()
        elif tag in ("td", "th") and self._tables:
            self._end_code()
            self._break()
            self._tables[-1].start_cell(header=tag == "th", columns=columns, rows=rows)

    def end(self, tag: str) -> None:
        if tag in _BOLD:
            self._bold = max(self._bold - 1, 0)
        elif tag in ("tr", "table") and self._tables:
            self._end_row()
            if tag == "table":
                self._tables.pop().close()
                self._break()
        elif tag in _BLOCKS:
            if tag == "pre":
                self._end_code()
            elif tag in _HEADINGS:
                self._heading = 0
            elif tag in _LISTS:
                self._lists = max(self._lists - 1, 0)
            if tag in ("dd", "dl"):
                self._in_term = self._term_waits = False
            self._break()

    def text(self, text: str, offset: int) -> None:
        if self._code is not None:
            self._add_code(self._code, text, offset)
        elif self._tables and self._tables[-1].in_cell:
            self._tables[-1].add(text, offset)
        else:
            if text and not text.isspace():
                self._note(text)
            if self._in_term:
                self._term.append(text)
            self._builder.add(text, offset)

    def reference(self, text: str, start: int, end: int) -> None:
        """Text that the source spells at length, as &quot;. It is placed where a sentence would start or end."""
        inside = self._latest and not self._latest[-1].isspace()
        self.text(text, max(end - len(text), start) if inside else start)

    def soft_break(self) -> None:
        """A line break in the source, which counts only where the next line is a question's answer or the like."""
        self._builder.separate()
        self._soft_broken = True

    def close(self) -> None:
        self._end_code()
        while self._tables:
            self.end("table")
        self._lists = self._bold = self._heading = 0
        self._in_term = self._term_waits = False
        self._break()

    def _note(self, text: str) -> None:
        # A forced line break ends the block, unless the sentence plainly runs on.
        if (self._line_broken and not (text.lstrip()[0].islower() or dangles(self._latest.rstrip()))) or (
            self._soft_broken and self._opens_turn(text)
        ):
            self._break()
        self._line_broken = self._soft_broken = self._term_waits = False
        self._latest = text
        self._all_bold = self._all_bold and self._bold > 0
        if self._all_bold and len(self._opening) <= LONGEST_TITLE:
            self._opening += " " + text

    def _opens_turn(self, text: str) -> bool:
        """Whether the text starts the answer to a question, or follows a line all in bold."""
        if SPEAKER.match(text):
            return True
        return self._all_bold and not self._bold and not self._heading and not text[0].islower()

    def _start_block(self, tag: str) -> None:
        if self._tables and (tag in _HEADINGS or tag == "table" or (tag == "pre" and not self._tables[-1].names)):
            self._tables[-1].spill()
            self._builder.start()
        if tag == "dd":
            asks = self._term_headed = self._in_term and self._term_asks()
            if asks:
                self._builder.retag(Kind.HEADING, MINOR_LEVEL)
            self._term_waits = self._in_term and not asks
            self._in_term = False
            if self._term_waits and not self._latest.rstrip().endswith((":", ".")):
                self._builder.punctuate(": ")
        elif tag in _STRUCTURES:
            self._in_term = self._term_waits = False
        if tag in _HEADINGS or self._latest:
            self._heading = _HEADINGS.get(tag, 0)
        self._lists += tag in _LISTS
        self._break()
        if tag == "dt":
            self._in_term, self._term = True, []
        elif tag == "dl":
            self._term_headed = False
        elif tag == "pre" and not (self._tables and self._tables[-1].in_cell):
            self._end_code()
            self._code = [[]]
        elif tag == "table":
            if len(self._tables) >= MAX_TABLE_NESTING:
                raise TsqaError(f"tables nested more than {MAX_TABLE_NESTING} deep. Convert it to plain text.")
            self._tables.append(Table(self._builder))

    def _term_asks(self) -> bool:
        """Whether the term is a question or states a problem, and so is to head its description, not to join it."""
        term = "".join(self._term).strip()
        if term.endswith(("?", "？")):
            return True
        words = len(term.split()) if term[:1].isupper() and not term.endswith(("..", "…")) else 0
        if ends_sentence(term):
            return words >= _SHORTEST_STATEMENT
        return self._term_headed and words >= _SHORTEST_UNSTOPPED_STATEMENT

    def _break(self) -> None:
        if self._tables and self._tables[-1].in_cell:
            self._tables[-1].separate()
        elif self._in_term or self._term_waits:
            self._builder.separate()
        else:
            opening = " ".join(self._opening.split())
            if self._all_bold and opening and self._builder.kind is Kind.PARAGRAPH and is_title(opening):
                self._builder.retag(Kind.HEADING, MINOR_LEVEL - 1)
            self._opening, self._latest, self._all_bold, self._line_broken = "", "", True, False
            kind = Kind.HEADING if self._heading else Kind.ITEM if self._lists else Kind.PARAGRAPH
            self._builder.start(kind, self._heading)

    def _break_line(self) -> None:
        if self._code is not None:
            self._code.append([])
        elif self._line_broken or (self._tables and self._tables[-1].in_cell):
            self._break()
        else:
            self._builder.separate()
            self._line_broken = bool(self._latest) and not self._heading

    def _end_row(self) -> None:
        self._end_code()
        self._in_term = self._term_waits = False
        self._break()
        self._tables[-1].end_row()
        self._break()

    @staticmethod
    def _add_code(lines: list[list[Piece]], text: str, offset: int) -> None:
        for part in re.finditer(r"\n|[^\n]+", text):
            if part[0] == "\n":
                lines.append([])
            else:
                lines[-1].append((part[0], offset + part.start()))

    def _end_code(self) -> None:
        if self._code is None:
            return
        stanza: list[list[Piece]] = []
        for line in (*self._code, []):
            if any(not text.isspace() for text, _ in line):
                stanza.append(line)
            elif stanza:
                self._builder.code(stanza)
                stanza = []
        self._code = None
        self._builder.start()
