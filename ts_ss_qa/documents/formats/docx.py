"""Word documents, as they read with every tracked change accepted."""

import io
import re
from functools import cache
from typing import Any, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ts_ss_qa.documents.archive import ZIP_ERRORS, open_zip
from ts_ss_qa.documents.builder import Builder
from ts_ss_qa.documents.markup import Markup
from ts_ss_qa.errors import TsqaError

Element = Any  # lxml's, which has no types

_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}
_SYMBOLS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_DEEPEST_HEADING = 6


class _Style(NamedTuple):
    name: str
    level: int  # in the outline, from 1; 0 for body text
    listed: bool


def write(data: bytes, builder: Builder) -> None:
    open_zip(data)
    try:
        part = docx.Document(io.BytesIO(data)).part
        notes = [parse_xml(link.target_part.blob) for link in part.rels.values() if link.reltype in _NOTES]
        styles = part.styles.element
    except (*ZIP_ERRORS, OpcError, SyntaxError, AttributeError, TypeError) as error:
        raise TsqaError("damaged, or not a Word document. Open it in a word processor and save it again.") from error
    writer = _Writer(Markup(builder), styles)
    for root in (part.element, *notes):
        writer.write(root)
    writer.markup.close()
    builder.guess_titles = not writer.has_headings


class _Writer:
    def __init__(self, markup: Markup, styles: Element) -> None:
        self.markup = markup
        self.has_headings = False
        self._definitions = {style.get(qn("w:styleId")): style for style in styles.iterfind(qn("w:style"))}
        self._style = cache(self._read_style)

    def write(self, parent: Element) -> None:
        for element in parent.iterchildren("*"):
            name = element.tag.rpartition("}")[2]
            if name == "t":
                self.markup.text(element.text or "", 0)
            elif name in _SYMBOLS:
                self.markup.text(_SYMBOLS[name], 0)
            elif name in ("br", "cr"):
                self.markup.start("br")
            elif name == "r":
                if not _is_on(element, "w:rPr/w:vanish"):
                    self._within("b" if _is_on(element, "w:rPr/w:b") else "", element)
            elif name == "p":
                self._paragraph(element)
            elif name == "tbl":
                self._table(element)
            elif name not in _UNSEEN:
                self.write(element)

    def _within(self, tag: str, element: Element) -> None:
        self.markup.start(tag)
        self.write(element)
        self.markup.end(tag)

    def _paragraph(self, paragraph: Element) -> None:
        style = _restyled(self._style(_value(paragraph, "w:pPr/w:pStyle")), paragraph)
        if re.match(r"toc\b|table of figures|index \d", style.name):
            return
        if style.level:
            self.has_headings = True
            tag = f"h{min(style.level, _DEEPEST_HEADING)}"
        elif re.search(r"\bcode\b|preformatted", style.name):
            tag = "pre"
        else:
            tag = "ul" if style.listed else "p"
        self._within(tag, paragraph)

    def _read_style(self, identifier: str | None) -> _Style:
        lineage: list[Element] = []
        while (definition := self._definitions.get(identifier)) is not None and definition not in lineage:
            lineage.append(definition)
            identifier = _value(definition, "w:basedOn")
        style = _Style("", 0, False)
        for definition in reversed(lineage):
            # Built-in styles have English names in the file, whatever language Word shows them in.
            name = (_value(definition, "w:name") or "").lower()
            heading = re.fullmatch(r"heading ([1-9])", name)
            style = _restyled(_Style(name, int(heading[1]) if heading else style.level, style.listed), definition)
        return style

    def _table(self, table: Element) -> None:
        rows = [row for row in table.iter(qn("w:tr")) if next(row.iterancestors(qn("w:tbl"))) is table]
        self.markup.start("table")
        above: dict[int, Element] = {}
        for at, row in enumerate(rows):
            cells = [cell for cell in row.iter(qn("w:tc")) if next(cell.iterancestors(qn("w:tr"))) is row]
            tag = "th" if _is_on(row, "w:trPr/w:tblHeader") or (at == 0 and _names_columns(cells)) else "td"
            self.markup.start("tr")
            column = 0
            for cell in cells:
                span = _number(_value(cell, "w:tcPr/w:gridSpan"), 1)
                # A cell merged with the one above is empty in the file, and reads as that one.
                merged = _find(cell, "w:tcPr/w:vMerge") is not None and _value(cell, "w:tcPr/w:vMerge") != "restart"
                above[column] = above.get(column, cell) if merged else cell
                self.markup.start(tag, columns=span)
                self.write(above[column] if above[column].find(f".//{qn('w:tbl')}") is None else cell)
                column += span
        self.markup.end("table")


def _names_columns(cells: list[Element]) -> bool:
    """Whether a first row is a header, which few writers mark. Two plain cells are more often a name and its value."""
    runs = [run for cell in cells for run in cell.iter(qn("w:r")) if _find(run, "w:t") is not None]
    if runs and all(_is_on(run, "w:rPr/w:b") for run in runs):
        return True
    texts = ["".join(text.text or "" for text in cell.iter(qn("w:t"))) for cell in cells]
    return len(cells) > 2 and not any(re.search(r"\b\d|[.:]$", text) for text in texts)


def _restyled(style: _Style, element: Element) -> _Style:
    """The style under the element's own paragraph properties."""
    if (outline := _value(element, "w:pPr/w:outlineLvl")) is not None:
        style = style._replace(level=(_number(outline, 9) + 1) % 10)  # counted from 0, and 9 is body text
    if (numbering := _value(element, "w:pPr/w:numPr/w:numId")) is not None:
        style = style._replace(listed=numbering != "0")
    return style


@cache
def _qualified(path: str) -> list[str]:
    return [qn(step) for step in path.split("/")]


def _find(element: Element, path: str) -> Element | None:
    # Several times faster than Element.find.
    for tag in _qualified(path):
        if (element := next(element.iterchildren(tag), None)) is None:
            break
    return element


def _value(element: Element, path: str) -> str | None:
    found = _find(element, path)
    return None if found is None else found.get(qn("w:val"), "")


def _is_on(element: Element, path: str) -> bool:
    return _value(element, path) not in (None, "0", "false", "off")


def _number(value: str | None, default: int) -> int:
    return int(value) if value and re.fullmatch("[0-9]{1,4}", value) else default
