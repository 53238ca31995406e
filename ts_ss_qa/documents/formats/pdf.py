"""PDF: lines with their places on the page, turned back into headings and paragraphs."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from ts_ss_qa.documents.builder import Builder
from ts_ss_qa.documents.flow import Flow
from ts_ss_qa.documents.lines import Line, find_furniture
from ts_ss_qa.documents.model import PAGE
from ts_ss_qa.documents.wording import LONGEST_TITLE, SECTION_NUMBER, ends_sentence, is_title, states_fact
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.parallel import in_processes

_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark for one; it leaves out the line break
_LINE = re.compile(f"[^\\s{_LINE_END_HYPHEN}][^\\r\\n{_LINE_END_HYPHEN}]*{_LINE_END_HYPHEN}?")
_BOLD_FONT = re.compile(rb"(?i)bold|black|heavy|demi|medi|cmb|sfbx")
# Relative to the body text's size.
_HEADING_SIZE = 1.12
_FOOTNOTE_SIZE = 0.92
_PARAGRAPH_GAP = 1.15  # relative to the usual distance between lines
_LONGEST_HEADING = 3  # lines; more in large type are a quotation or a slide
_HEADING_LEVELS = 9
_PAGE_STRIDE = 1 << 32  # offsets serve only to tell the page, so each can be read without those before it


class _Line(NamedTuple):
    text: str
    offset: int
    left: float  # in points
    right: float
    baseline: float  # rises up the page
    size: float
    bold: bool  # at both ends; looked up only for a line that could be a heading


_Fields = tuple[str, int, float, float, float, float, bool]  # of a line; these pass between processes far faster


def write(data: bytes, builder: Builder) -> None:
    pages = _extract(data)
    if not any(pages):
        count = "its one page" if len(pages) == 1 else f"any of its {len(pages)} pages"
        raise TsqaError(f"no text on {count}. It looks scanned: run OCR first, e.g. ocrmypdf.")
    builder.place(PAGE, range(0, len(pages) * _PAGE_STRIDE, _PAGE_STRIDE), range(1, len(pages) + 1))
    _Layout(_without_furniture(pages), builder).write()


def _extract(data: bytes) -> list[list[_Line]]:
    """Each page's lines."""
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            pages = in_processes(partial(_page_lines, pdf), range(len(pdf)))
            return [list(map(_Line._make, page)) for page in pages]
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise TsqaError("encrypted. Remove the password first, e.g. with qpdf --decrypt.") from error
        raise TsqaError("damaged, or not a PDF. Fetch it again, or repair it, e.g. with qpdf.") from error


def _page_lines(pdf: pypdfium2.PdfDocument, number: int) -> list[_Fields]:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as characters:
        text = characters.get_text_range(errors="replace")
        return list(_Measurer(characters, text, page.get_rotation()).lines(number * _PAGE_STRIDE))


class _Measurer:
    """Measures a page's lines by their first and last characters: a call for each would double the time."""

    def __init__(self, characters: pypdfium2.PdfTextPage, text: str, rotation: int) -> None:
        self._handle, self._text, self._rotation = characters.raw, text, rotation
        self._in_step = len(text) == characters.count_chars()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._x_out, self._y_out = ctypes.pointer(self._x), ctypes.pointer(self._y)
        self._matrix = pdfium.FS_MATRIX()
        self._sizes: dict[float, float] = {}
        self._font = ctypes.create_string_buffer(128)

    def lines(self, offset: int) -> Iterator[_Fields]:
        for match in _LINE.finditer(self._text):
            text = match[0].rstrip().replace(_LINE_END_HYPHEN, "-")
            first = start = match.start()
            last = first + len(text) - 1
            # The middle of a line is in its main type, where its start may be a bullet or a footnote's mark.
            middle = first + text.rfind(" ", 0, len(text) // 2 + 1) + 1
            if not self._in_step:
                first, middle, last = map(self._index, (first, middle, last))
            (left, baseline), (right, _) = self._origin(first), self._origin(last)
            if right < left:
                left, right = right, left
            titular = len(text) <= LONGEST_TITLE and not text[0].islower() and text[-1] not in ".,;-"
            bold = titular and self._bold(last) and self._bold(first)
            yield text, offset + start, left, right, baseline, self._size(middle), bold

    def _index(self, position: int) -> int:
        """PDFium's number for a character, on a page where it counts some that the text doesn't."""
        units = len(self._text[:position].encode("utf-16-le")) // 2
        return pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, units)

    def _origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x_out, self._y_out)
        x, y = self._x.value, self._y.value
        if self._rotation:
            for _ in range(self._rotation // 90):
                x, y = y, -x
        return x, y

    def _size(self, index: int) -> float:
        nominal = pdfium.FPDFText_GetFontSize(self._handle, index)
        # Some writers set all type in size 1 and scale each run. Others scale the whole page, if anything.
        if nominal <= 1 or nominal not in self._sizes:
            pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
            self._sizes[nominal] = round(abs(nominal) * max(abs(self._matrix.c), abs(self._matrix.d)), 1)
        return self._sizes[nominal]

    def _bold(self, index: int) -> bool:
        named = pdfium.FPDFText_GetFontInfo(self._handle, index, self._font, len(self._font), None)
        return bool(named and _BOLD_FONT.search(self._font.value))


def _without_furniture(pages: list[list[_Line]]) -> list[list[_Line]]:
    # A page's head and foot may be drawn at any point, so they are looked for by height.
    sorted_pages = [sorted(page, key=lambda line: -line.baseline) for page in pages]
    found = find_furniture([[line.text for line in page] for page in sorted_pages])
    furniture = {sorted_pages[page][at].offset for page, at in found}
    return [[line for line in page if line.offset not in furniture] for page in pages]


class _Layout:
    """Restates the pages as lines of plain text, in stanzas, for the same rules to apply."""

    def __init__(self, pages: list[list[_Line]], builder: Builder) -> None:
        self._pages, self._builder, self._flow = pages, builder, Flow(builder)
        sizes: Counter[float] = Counter()
        for page in pages:
            for line in page:
                sizes[line.size] += len(line.text)
        self._body = max(sizes, key=sizes.__getitem__)
        larger = sorted((size for size in sizes if size >= _HEADING_SIZE * self._body), reverse=True)
        self._levels = {size: min(level, _HEADING_LEVELS) for level, size in enumerate(larger, 1)}
        body = [line for page in pages for line in page if line.size == self._body]
        self._column = max(median((line.right - line.left) / len(line.text) for line in body), 1)
        # Lines that run on are the surest to be in one paragraph.
        pairs = [(a, b) for a, b in pairwise(body) if a.baseline - b.baseline > self._body / 2]
        steps = [a.baseline - b.baseline for a, b in pairs if b.text[0].islower() or a.text[-1] in ",-"]
        self._leading = median(steps) if steps else self._body * 1.2

    def write(self) -> None:
        self._builder.guess_titles = True  # until the type marks one
        footnotes: list[list[Line]] = []
        for page in self._pages:
            margin = min((line.left for line in page), default=0)
            stanzas = list(self._stanzas(page))
            end = len(stanzas)
            while end > 1 and stanzas[end - 1][0].size < _FOOTNOTE_SIZE * self._body:
                end -= 1
            for at, stanza in enumerate(stanzas[:end]):
                if level := self._level(stanza):
                    self._write_all(footnotes)
                    self._flow.heading(self._restate(stanza, margin), level)
                    self._builder.guess_titles = False
                    continue
                overleaf = at == 0 or stanza[0].baseline > stanzas[at - 1][-1].baseline
                self._flow.add(self._restate(stanza, margin), overleaf=overleaf)
                # They wait until a sentence that crosses the page has ended.
                if ends_sentence(stanza[-1].text):
                    self._write_all(footnotes)
            footnotes += [self._restate(stanza, margin) for stanza in stanzas[end:]]
        self._write_all(footnotes)

    def _write_all(self, stanzas: list[list[Line]]) -> None:
        for stanza in stanzas:
            self._flow.add(stanza)
        stanzas.clear()

    def _stanzas(self, page: list[_Line]) -> Iterator[list[_Line]]:
        start = 0
        for at, (above, line) in enumerate(pairwise(page), 1):
            step = above.baseline - line.baseline
            usual = self._leading * (line.size / self._body) if line.size > self._body > 0 else self._leading
            restyled = above.size != line.size and self._levels.get(above.size) != self._levels.get(line.size)
            titled = above.bold and not line.bold and at - start == 1 and not line.text[0].islower()
            if step > _PARAGRAPH_GAP * usual or step < -usual or restyled or titled:
                yield page[start:at]
                start = at
        if page:
            yield page[start:]

    def _level(self, stanza: list[_Line]) -> int:
        first = stanza[0]
        if len(stanza) > _LONGEST_HEADING or not (first.bold or first.size in self._levels):
            return 0
        text = " ".join(line.text for line in stanza)
        if " . . ." in text or "...." in text:
            return 0
        if first.size in self._levels:
            # A section may be set in the same type as its chapter.
            level = 2 * self._levels[first.size] - (not re.match(r"\w+\.\d", text))
            named = SECTION_NUMBER.match(text) or re.match(r"\d\d? \w", text) or text.endswith("?")
            return level if named or not (ends_sentence(text) or states_fact(text)) else 0
        return 2 * _HEADING_LEVELS + 1 if stanza[-1].bold and is_title(text) else 0

    def _restate(self, stanza: list[_Line], margin: float) -> list[Line]:
        left = min(line.left for line in stanza)
        # In a column further right, widths count from that column's own edge.
        if left - margin > max(line.right for line in stanza) - left:
            margin = left
        return [
            Line(text, offset, round((left - margin) / self._column), round((right - margin) / self._column) + 1)
            for text, offset, left, right, _, _, _ in stanza
        ]
