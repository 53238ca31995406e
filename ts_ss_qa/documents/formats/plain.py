"""Plain text: notes, licences, logs, man pages and help texts."""

import re
from collections.abc import Iterator

from ts_ss_qa.documents.builder import Builder
from ts_ss_qa.documents.flow import WIDEST_WRAP, Flow
from ts_ss_qa.documents.lines import Line, find_furniture

_FIRST_WIDE_CHARACTER = "\u2e80"  # Chinese and Japanese take two columns a character
_LONGEST_STANZA = 10_000  # lines held at a time, which bounds the memory that a long log takes


def write(text: str, builder: Builder) -> None:
    builder.guess_titles = True
    flow = Flow(builder)
    furniture = _page_furniture(text) | _man_page_furniture(text)
    stanza: list[Line] = []
    for line in _lines(text, 0):
        if line and line.offset not in furniture:
            stanza.append(line)
            if len(stanza) < _LONGEST_STANZA:
                continue
        if stanza:
            flow.add(stanza)
            stanza = []
    if stanza:
        flow.add(stanza)


def _lines(text: str, offset: int) -> Iterator[Line | None]:
    """Each line, or None for a blank one."""
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        raw = text[start:end]
        if words := raw.strip():
            skipped = raw.find(words[0])
            left = len(raw[:skipped].expandtabs()) if skipped else 0
            columns = len(words) * (2 if words[len(words) // 2] >= _FIRST_WIDE_CHARACTER else 1)
            yield Line(words, offset + start + skipped, left, left + columns)
        else:
            yield None
        start = end


def _page_furniture(text: str) -> set[int]:
    """The offsets of running heads and page numbers, in text whose pages are parted by form feeds."""
    if "\f" not in text:
        return set()
    pages = [[line for line in _lines(page[0], page.start()) if line] for page in re.finditer(r"[^\f]+", text)]
    pages = [page for page in pages if page]
    return {pages[page][at].offset for page, at in find_furniture([[line.text for line in page] for page in pages])}


def _man_page_furniture(text: str) -> set[int]:
    """The offsets of a man page's first and last lines, which both end in its name, such as LS(1)."""
    first = next((line for line in _lines(text[: WIDEST_WRAP * 2], 0) if line), None)
    if first is None or not first.text.endswith(")"):
        return set()
    name, *others = first.text.split()
    if not others or others[-1] != name:
        return set()
    tail = max(len(text) - WIDEST_WRAP * 2, 0)
    ends = [line for line in _lines(text[tail:], tail) if line][-1:]
    return {line.offset for line in (first, *ends) if line.text.endswith(name)}
