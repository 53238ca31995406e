"""Laid-out lines back to blocks: which breaks were only wrapping, and what starts an item."""

import re
from collections.abc import Sequence

from ts_ss_qa.documents.builder import Builder
from ts_ss_qa.documents.grid import split_tables, write_table
from ts_ss_qa.documents.lines import PAGE_NUMBER, Line, is_rule
from ts_ss_qa.documents.model import Kind
from ts_ss_qa.documents.wording import (
    LONGEST_TITLE,
    SPEAKER,
    dangles,
    ends_sentence,
    has_leader,
    has_sentence,
    is_question,
    is_title,
    page_led_to,
)

WIDEST_WRAP = 200  # columns; nobody wraps text wider
_NARROWEST_WRAP = 45  # a shorter line counts as wrapped only among several of its width
_NARROWEST_COLUMN = 20
_FULL = 0.8  # share of the width that a wrapped line fills, with room for proportional type and ragged edges
_LONGEST_SENTENCE = 8  # lines; with no stop for longer, the lines are a list or a log
_DEEPEST_SECTION_NAME = 3  # columns by which man pages indent a subsection
_SECTION_LEVEL = 10  # of those names, below underlined headings

_MARKER = re.compile(
    r"(?P<bullet>[•◦▪▫‣●○■□►✓\uf0b7\uf0a7]\s*(?=\S)|[-*+–·]\s+(?:\[[ xX]\] )?)"
    r"|(?P<number>(?:\d{1,3}[.)]|\(?(?:[a-z]|[ivx]+|\d\d?)\)|[a-z]\.|\d\d?(?:\.\d\d?)+\.?)\s)"
    r"|(?P<option>--?[\w?@#\[])"
    r"|(?P<term>\S{1,40}(?: \S{1,40}){0,2}(?:\t| {3})\s*\S)"
)
_LOG_ENTRY = re.compile(
    r"\[? *(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}[T ,]+\d\d?:|\d\d:\d\d:\d\d|[A-Z][a-z]{2} [ \d]\d \d\d:|\d+\.\d{6}\]"
    r"|(?:\d+\.){3}\d+ - |(?:DEBUG|INFO|WARN|ERROR)[\]: ])|\{\""
)
_FIELD = re.compile(r"[\w.\"-]{1,40}(?: [\w.-]{1,40}){0,2}(?:: | ?= ?\S)|\[?\d+[-/:.]\d")


class Flow:
    """Takes stanzas, the runs of lines between blank ones, and writes their blocks."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._underlines: dict[str, int] = {}  # a heading's level, by the order in which the styles appear
        self._first: Line | None = None  # of the open block
        self._last = Line(".", 0, 0, 0)
        self._marker: str | None = None

    def add(self, stanza: Sequence[Line], *, overleaf: bool = False) -> None:
        """`overleaf` says that only the end of a page or column parts the stanza from the one before."""
        if len(stanza) == 1 and len(stanza[0].text) > WIDEST_WRAP and stanza[0].text[:2].isalpha() and not overleaf:
            self._open(stanza[0], None, 0)  # the usual paragraph of unwrapped text
            return
        for is_table, lines in split_tables(stanza):
            if is_table:
                write_table(lines, self._builder)
                self._close(lines[-1])
            else:
                self._add_text(lines, overleaf)
            overleaf = False

    def heading(self, lines: Sequence[Line], level: int) -> None:
        self._builder.start(Kind.HEADING, level)
        for line in lines:
            self._append(line)
        self._close(lines[-1])

    def _add_text(self, lines: Sequence[Line], overleaf: bool) -> None:
        if self._is_example(lines):
            self._builder.code([[(line.text, line.offset)] for line in lines])
            self._close(lines[-1])
            return
        width = _width(lines) if len(lines) > 1 else 0
        never = len(lines) + _LONGEST_SENTENCE
        stop = -1  # the next line with the end of a sentence
        for at, line in enumerate(lines):
            text = line.text
            if has_leader(self._last.text) and page_led_to(self._last.text):
                self._close(self._last)  # an entry of a contents page or an index fills its line, yet never runs on
            if at and self._plainly_continues(line, width):
                self._append(line)
                continue
            if is_rule(text):
                self._rule(line, touching=at > 0)
                continue
            if PAGE_NUMBER.fullmatch(text):
                continue
            found = _MARKER.match(text)
            marker = found.lastgroup if found else None
            if self._first is None:
                continues = False
            elif at == 0:
                continues = not marker and self._resumes(self._first, line, overleaf)
            elif not marker and _LOG_ENTRY.match(text):
                continues = False
            else:
                if stop < at:
                    stop = next((i for i in range(at, len(lines)) if _has_stop(lines[i].text)), never)
                prose = stop - at < _LONGEST_SENTENCE
                continues = self._continues(self._first, line, marker, width, prose)
            if continues:
                self._append(line)
            else:
                self._open(line, marker, found.end() if found and marker == "bullet" else 0)

    def _open(self, line: Line, marker: str | None, skipped: int) -> None:
        is_entry = len(line.text) <= WIDEST_WRAP and _LOG_ENTRY.match(line.text)
        self._builder.start(Kind.ROW if is_entry else Kind.ITEM if marker else Kind.PARAGRAPH)
        self._builder.add(line.text[skipped:], line.offset + skipped)
        self._first, self._last, self._marker = line, line, marker

    def _append(self, line: Line) -> None:
        self._builder.separate()
        self._builder.add(line.text, line.offset)
        self._last = line

    def _close(self, last: Line) -> None:
        self._first, self._last = None, last

    def _rule(self, rule: Line, *, touching: bool) -> None:
        title, mark = self._last.text, rule.text[0]
        if touching and self._first is self._last and len(title) <= WIDEST_WRAP and not rule.text.strip(mark):
            fits = abs(len(rule.text) - len(title)) <= 1
            if mark != "`" and (fits or is_title(title)):
                level = self._underlines.setdefault(mark, len(self._underlines) + 1)
                self._builder.retag(Kind.HEADING, min(level, _SECTION_LEVEL - 1))
        self._close(rule)

    def _is_example(self, lines: Sequence[Line]) -> bool:
        """Whether the lines are code, set in from the text that announces it."""
        first = lines[0]
        if not self._last.text.endswith(":") or self._first is None:
            return False
        set_off = first.left > self._last.left + 1 or first.text.startswith("$ ")
        return set_off and not _MARKER.match(first.text) and not any(has_sentence(line.text) for line in lines)

    def _resumes(self, first: Line, line: Line, overleaf: bool) -> bool:
        """Whether the open block goes on after a blank line or on the next page."""
        last = self._last
        if len(last.text) > WIDEST_WRAP or ends_sentence(last.text) or last.text.endswith(":"):
            return False
        if self._marker == "option" and last is first and line.left > last.left:
            return True
        full = last.right - last.left >= _NARROWEST_WRAP
        if overleaf:
            return line.text[0].islower() or dangles(last.text) or (full and last is not first)
        wordy = line.text[0].islower() and line.left <= last.left and not _FIELD.match(line.text)
        prose = dangles(last.text) or last.text[0].isupper() or last is not first
        return wordy and full and prose and self._marker is None

    def _plainly_continues(self, line: Line, width: int) -> bool:
        """The usual line of wrapped prose, which is spared the finer tests."""
        last, text = self._last, line.text
        if self._first is None or self._first.text[0].islower() or line.left != last.left:
            return False
        word = text[:2].isalpha() and text[0].islower() and text[2:3] != ")"
        return word and last.right >= _FULL * width > 0 and "   " not in text and "\t" not in text

    def _continues(self, first: Line, line: Line, marker: str | None, width: int, prose: bool) -> bool:
        last, text = self._last, line.text
        level = line.left == last.left == first.left
        if level and not prose and not self._marker and last.right < _NARROWEST_WRAP and last.text[-1].isalnum():
            return not marker and dangles(last.text)  # a list of short lines
        finished = ends_sentence(last.text) or last.text.endswith(":")
        full = width > 0 and last.right + 1 + len(text.partition(" ")[0][:_NARROWEST_COLUMN]) >= _FULL * width
        if marker:
            if marker in ("option", "term") and first.left < last.left <= line.left and last is not first:
                return marker == "term" or (full and not finished) or line.left == last.left
            if marker == self._marker == "option" and last.text.endswith(",") and last is first:
                return True
            unlike = self._marker != marker or first.text[0].isdigit() != text[0].isdigit()
            if self._marker is None or (unlike and (line.left > first.left or self._marker == marker == "number")):
                # Running text can wrap just before a dash, a number or an option.
                wrapped = full and prose and not finished and (text[0] in "-–(" or marker != "bullet")
                if wrapped and (line.left == last.left or last is first) and last.right >= _NARROWEST_WRAP:
                    return True
            if marker == "term" and self._marker == "option" and line.left > first.left:
                return True
            self._name_section(first, line)
            return False
        if SPEAKER.match(text) or has_leader(last.text):
            return False
        if last is first and is_question(last.text) and not text[0].islower():
            return False
        if self._name_section(first, line):
            return False
        if last is first and line.left > first.left + 1 and full and SPEAKER.match(first.text):
            return True  # it hangs under the words of an "A:", whose first line may end in "e.g."
        if line.left > first.left + 1 and (self._marker or last is not first or not finished):
            # Under a hanging indent; but a deeper line after a stop starts a paragraph or an example.
            return bool(self._marker) or line.left <= last.left or not finished
        if line.left < last.left - 1 and last is not first:
            return False
        if finished:
            return full and line.left <= last.left + 1 and self._marker in (None, "number")
        if _FIELD.match(text) and _FIELD.match(first.text) and text[0].islower() == first.text[0].islower():
            return False
        if dangles(last.text) or text[0] in ",;)" or (last.text[-1] == "-" and last.text[-2:-1].isalpha()):
            return True
        if full and text[0].islower() and (not first.text[0].islower() or has_sentence(last.text)):
            return True
        if not prose or (self._marker in ("option", "term") and not full):
            return False
        if text[0].islower():
            # Single words one under another are a list.
            return " " in last.text or " " in text or ends_sentence(text)
        return full

    def _name_section(self, first: Line, line: Line) -> bool:
        """Make the open block a heading if it is a name that stands out to the left, as in a man page."""
        if self._last is not first or self._marker or not self._builder.guess_titles:
            return False
        if first.left > _DEEPEST_SECTION_NAME:
            return False
        if line.left <= first.left + 1 or len(first.text) > LONGEST_TITLE:
            return False
        if not is_title(first.text.removesuffix(":") or ":") or (first.text[-1] == ":" and line.text[0] != "-"):
            return False
        if line.text[0].islower() and not first.text.isupper():
            return False
        self._builder.retag(Kind.HEADING, _SECTION_LEVEL + (not first.text.isupper()))
        return True


def _has_stop(text: str) -> bool:
    return text.endswith((":", ";")) or has_sentence(text)


def _width(lines: Sequence[Line]) -> int:
    """The column at which the lines were wrapped, or 0 if they weren't."""
    rights = sorted(line.right for line in lines)
    # Not quite the widest, which may hold a long address.
    width = rights[len(rights) * 9 // 10 - (len(rights) > 3)] if len(rights) > 3 else rights[-1]
    if width > WIDEST_WRAP:
        return 0
    narrow_column = len(lines) > 2 and width >= _NARROWEST_COLUMN and rights[1] >= _FULL * _FULL * width
    return width if narrow_column else max(width, round(_NARROWEST_WRAP / _FULL))
