"""Structure that shows only between blocks, in any format: unmarked headings, lead-ins, contents pages."""

import re
from collections.abc import Iterator
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from ts_ss_qa.documents.model import Kind
from ts_ss_qa.documents.trace import Integers
from ts_ss_qa.documents.wording import (
    LONGEST_TITLE,
    SECTION_NUMBER,
    has_sentence,
    is_capitalised,
    is_marked_answer,
    is_marked_question,
    is_question,
    is_subsection,
    is_title,
    page_led_to,
)

# Levels of headings that the source doesn't mark, all below those that it does.
_NUMBERED_LEVEL, _TITLE_LEVEL, MINOR_LEVEL = 20, 30, 40
_LONGEST_LABEL = 3  # words of "Known limits:" above a list
_SERIES = 4  # clauses to either side among which two must have plain titles
_LONGEST_LED_CODE = 200  # characters of a command that is read with its lead-in
_LONGEST_ENTRY = 300  # characters of a contents line, dots included
_LONGEST_ASKING, _MOST_ASKING_BLOCKS = 500, 4  # from a "Q:" to its "A:"; more is too much to keep from the answers
_FEWEST_ENTRIES = 5  # in a contents page that is not headed so
_FEWEST_INDEX_ENTRIES = 30  # dotted lines in a row that are an index, where fewer may be a price list

_CONTENTS_TITLES = ("contents", "table of contents", "index")
_PROSE = (Kind.PARAGRAPH, Kind.ITEM)
_HEADING, _CODE = Kind.HEADING, Kind.CODE  # looking a member up is slow enough to show in these loops


class Blocks(NamedTuple):
    texts: list[str]
    kinds: list[Kind]
    levels: list[int]

    def starts(self) -> Integers:
        """(blocks + 1,) where each block starts, if each ends in a newline."""
        return np.append(0, np.cumsum(np.fromiter(map(len, self.texts), np.int64, len(self.texts)) + 1))

    def extend(self, texts: list[str], kinds: list[Kind], levels: list[int]) -> None:
        self.texts.extend(texts)
        self.kinds.extend(kinds)
        self.levels.extend(levels)


def refine(blocks: Blocks, *, guess_titles: bool) -> tuple[Blocks, Integers]:
    """The final blocks, and where each started in the text of those given."""
    blocks = _regroup(_join_questions(blocks))
    _promote(blocks, guess_titles)
    starts = blocks.starts()[:-1]
    # A file that is nothing but a contents page is searched as it is.
    if 0 < len(contents := list(_contents(blocks))) < len(starts):
        kept = np.ones(len(starts), bool)
        kept[contents] = False
        texts, kinds, levels = blocks
        blocks = Blocks(list(compress(texts, kept)), list(compress(kinds, kept)), list(compress(levels, kept)))
        starts = starts[kept]
    _nest(blocks)
    return blocks, starts


def _join_questions(blocks: Blocks) -> Blocks:
    """All that stands between a "Q:" and its "A:" is one heading, however many lines and statements it takes."""
    texts, kinds, levels = blocks
    result = Blocks([], [], [])
    done = 0
    for at, text in enumerate(texts):
        if text[0] == "Q" and (end := _answer_to(blocks, at)):  # a call for each line would show on a long log
            result.extend(texts[done:at], kinds[done:at], levels[done:at])
            result.extend([" ".join(texts[at:end])], [_HEADING], [MINOR_LEVEL])
            done = end
    if not done:
        return blocks
    result.extend(texts[done:], kinds[done:], levels[done:])
    return result


def _answer_to(blocks: Blocks, at: int) -> int | None:
    """The block marked as an answer, if this one is marked as its question."""
    texts, kinds, _ = blocks
    if not is_marked_question(texts[at]) or kinds[at] not in _PROSE:
        return None
    for end in range(at + 1, min(at + 1 + _MOST_ASKING_BLOCKS, len(texts))):
        if kinds[end] is _HEADING or is_marked_question(texts[end]) or sum(map(len, texts[at:end])) > _LONGEST_ASKING:
            break
        if is_marked_answer(texts[end]):
            # Without a question mark they may be entries in a list of letters.
            return end if any("?" in text or "？" in text for text in texts[at:end]) else None
    return None


def _regroup(blocks: Blocks) -> Blocks:
    """Join commands to their lead-ins and split off run-in titles. Only spaces and newlines change places."""
    texts, kinds, levels = blocks
    result = Blocks([], [], [])
    done = 0
    titles = _run_in_titles(blocks)
    for at, (text, kind) in enumerate(zip(texts, kinds, strict=True)):
        title = titles.get(at, "")
        if title or (kind is _CODE and _is_led_in(blocks, at)):
            result.extend(texts[done:at], kinds[done:at], levels[done:at])
            done = at + 1
            if title:
                result.extend([title, text[len(title) + 1 :]], [_HEADING, kind], [_guessed_level(title), 0])
            else:
                result.texts[-1] += " " + text
    result.extend(texts[done:], kinds[done:], levels[done:])
    return result


def _is_led_in(blocks: Blocks, at: int) -> bool:
    texts, kinds, _ = blocks
    whole = kinds[at + 1 : at + 2] != [_CODE] and len(texts[at]) <= _LONGEST_LED_CODE
    return whole and at > 0 and kinds[at - 1] in _PROSE and texts[at - 1].endswith((":", "："))


def _run_in_titles(blocks: Blocks) -> dict[int, str]:
    """The "6. Trademarks." that starts a clause, by block."""
    openings = {}
    for at, text in enumerate(blocks.texts):
        if (number := SECTION_NUMBER.match(text)) and blocks.kinds[at] in _PROSE:
            stop = text.find(". ", number.end(), LONGEST_TITLE)
            if stop >= 0 and not text[stop + 2].islower() and text[stop + 2] != ".":
                openings[at] = text[: stop + 1], text[number.end() : stop]
    sure = {at for at, (title, _) in openings.items() if _is_clause_title(title)}
    # "4. Use of the plot." could be a step, but not when it is one of a series of titles.
    order = list(openings)
    return {
        at: title
        for place, (at, (title, name)) in enumerate(openings.items())
        if at in sure
        or (
            name and is_title(name) and len(sure.intersection(order[max(place - _SERIES, 0) : place + _SERIES + 1])) > 1
        )
    }


def _is_clause_title(text: str) -> bool:
    """Capitals tell "6. Limits of Liability." from a step such as "6. Shut the lid."."""
    if not (number := SECTION_NUMBER.match(text)) or not (words := text[number.end() : -1].split()):
        return False
    # A short last word is more likely an abbreviation or an initial.
    return len(words[-1]) > 2 and "the" not in words and is_capitalised(words) and is_title(" ".join(words))


def _promote(blocks: Blocks, guess_titles: bool) -> None:
    texts, kinds, levels = blocks
    # Backwards, so that a title sees whether the block below it is a heading.
    for at in range(len(texts) - 2, -1, -1):
        if len(texts[at]) <= _LONGEST_ENTRY and kinds[at] in _PROSE and (level := _level(blocks, at, guess_titles)):
            kinds[at], levels[at] = _HEADING, level


def _level(blocks: Blocks, at: int, guess_titles: bool) -> int:
    """The level of the heading that the block is, or 0."""
    texts, kinds, _ = blocks
    text, next_kind = texts[at], kinds[at + 1]
    if kinds[at] is Kind.ITEM and not SECTION_NUMBER.match(text):
        return 0
    if text[0].islower() and text[-1].isalnum():
        return 0  # the usual line of a long list or log
    above = texts[at - 1] if at and kinds[at - 1] is not _HEADING else "."
    if is_question(text):
        unanswered = is_question(texts[at + 1]) or is_question(above) or next_kind is _HEADING
        return 0 if unanswered else _guessed_level(text, MINOR_LEVEL)
    if text.endswith("."):
        alone = next_kind is Kind.PARAGRAPH and _is_clause_title(text)
        return _guessed_level(text) if alone and not _ends_list(blocks, at) else 0
    if not guess_titles or len(text) > LONGEST_TITLE:
        return 0
    if text.endswith(":"):
        label = next_kind is Kind.ITEM and text.count(" ") < _LONGEST_LABEL and is_title(text[:-1] or text)
        return _TITLE_LEVEL if label else 0
    if not _stands_above_prose(blocks, at) or above.endswith(":") or not is_title(text) or _ends_list(blocks, at):
        return 0
    return _guessed_level(text, _NUMBERED_LEVEL if next_kind is _HEADING else _TITLE_LEVEL)


def _stands_above_prose(blocks: Blocks, at: int) -> bool:
    below, kind = blocks.texts[at + 1], blocks.kinds[at + 1]
    if kind is _HEADING:
        return blocks.levels[at + 1] > _NUMBERED_LEVEL
    if blocks.kinds[at] is Kind.ITEM and SECTION_NUMBER.match(below):
        return False  # the next step of a list
    if kind is Kind.ITEM and blocks.kinds[at] is Kind.PARAGRAPH:
        return True
    return kind in _PROSE and not below[0].islower() and (below.endswith(":") or has_sentence(below))


def _ends_list(blocks: Blocks, at: int) -> bool:
    """Whether the block comes after short lines like itself: two, or one if they are numbered."""
    kind = blocks.kinds[at]
    above = range(at - (1 if kind is Kind.ITEM else 2), at)
    return above.start >= 0 and all(
        blocks.kinds[block] is kind
        and len(text := blocks.texts[block]) <= LONGEST_TITLE
        and (_guessed_level(text) == _guessed_level(blocks.texts[at]) if kind is Kind.ITEM else not has_sentence(text))
        for block in above
    )


def _guessed_level(title: str, unnumbered: int = _TITLE_LEVEL) -> int:
    if number := SECTION_NUMBER.match(title):
        if title.lower().startswith(("chapter", "part", "appendix")):
            return _NUMBERED_LEVEL
        return _NUMBERED_LEVEL + 1 + len(re.findall(r"\.\d", number[0]))
    return _NUMBERED_LEVEL + 1 if title.isupper() else unnumbered


def _contents(blocks: Blocks) -> Iterator[int]:
    """The blocks of contents pages and indexes: runs of lines that name headings or lead by dots to a number."""
    texts, kinds, _ = blocks
    headings = {_subject(text) for text, kind in zip(texts, kinds, strict=True) if kind is _HEADING} - {""}
    last_seen = {text: at for at, text in enumerate(texts) if len(text) <= _LONGEST_ENTRY and is_subsection(text)}
    runs: list[list[int]] = []
    for at, text in enumerate(texts):
        if len(text) > _LONGEST_ENTRY or kinds[at] is _CODE:
            continue
        names_heading = headings and kinds[at] is not _HEADING and _subject(text) in headings
        if names_heading or page_led_to(text) or last_seen.get(text, at) > at:
            # An entry may wrap, or name something that was not taken for a heading.
            if not runs or at - runs[-1][-1] > 2:
                runs.append([])
            runs[-1].append(at)
    for run in runs:
        above = texts[run[0] - 1] if run[0] else ""
        headed = above.lower().rstrip(":") in _CONTENTS_TITLES
        numbers = [page_led_to(texts[at]) for at in run]
        pages = [int(number) for number in numbers if number.isdigit()]
        named = sum(_subject(texts[at]) in headings for at in run)
        rising = len(pages) >= _FEWEST_ENTRIES and all(a <= b for a, b in pairwise(pages))
        listed = named >= _FEWEST_ENTRIES and not above.endswith(":")
        roman = sum(map(str.isalpha, numbers)) > 1  # pages are numbered so, and prices never
        if headed or listed or rising or roman or (named and len(pages) > 1) or len(pages) >= _FEWEST_INDEX_ENTRIES:
            yield from range(run[0] - headed, run[0])
            yield from run
            # Between two entries, a line without a sentence is part of one.
            yield from (a + 1 for a, b in pairwise(run) if b - a == 2 and not has_sentence(texts[a + 1][3:]))


def _subject(text: str) -> str:
    """A heading or its contents line, without numbers and dots."""
    number = SECTION_NUMBER.match(text)
    return text[number.end() if number else 0 :].strip("0123456789 .·…").lower()


def _nest(blocks: Blocks) -> None:
    """Turn levels into depths. A heading with nothing beneath it becomes text, so that it can be found."""
    _, kinds, levels = blocks
    above: list[int] = []
    for at in [at for at, kind in enumerate(kinds) if kind is _HEADING]:
        if at + 1 == len(kinds) or (kinds[at + 1] is _HEADING and levels[at + 1] <= levels[at]):
            kinds[at], levels[at] = Kind.PARAGRAPH, 0
        else:
            above = [*(level for level in above if level < levels[at]), levels[at]]
            levels[at] = len(above)
