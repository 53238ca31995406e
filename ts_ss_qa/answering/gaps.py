"""The gaps in a statement: finding them, asking them as questions, and writing in what fills them."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ts_ss_qa.documents.model import Document, Kind
from ts_ss_qa.results import Answer, Span
from ts_ss_qa.text.languages import ENGLISH

MOST_GAPS = 20  # each is a question of its own; later ones stay open

_GAP = re.compile(
    r"""_(?:\ _)+(?!\w)
    | (?<![\w.])__(?!\w)          # as short as this, only alone: __init__ is a name
    | (?<!\w)_{3,}+ | _{3,}+(?!\w)
    | [\[(<{]\ ?blank\ ?[\])>}]
    | \.{5,} | …{2,}\.* | ＿{2,}""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ELLIPSIS = re.compile(r"(?:(?<!\S)\.{3}|(?<!\S)…|\[(?:\.{3}|…)\])(?!\w)")
_EMPHASIS = re.compile(r"___[^\W_]+___", re.ASCII)
_LABEL = re.compile(r"\A\s*\(?(?:\d{1,3}|[a-z])[.)]\s+")  # an exercise's number
# What is written against a gap is part of the missing word: the ___th, ___%, $___.
_PREFIX, _SUFFIX = re.compile(r"[\w$€£¥₹/]{0,20}\Z", re.ASCII), re.compile(r"[\w%°]*", re.ASCII)


class Gap(NamedTuple):
    span: Span  # in the statement
    pieces: list[str]  # its sentence, cut at every gap
    place: int  # it stands after this piece
    prefix: str
    suffix: str

    def question(self, language: str) -> str:
        """The reader has learned from questions, some of which ask "what" in the middle."""
        before, after = " ".join(self.pieces[: self.place + 1]), " ".join(self.pieces[self.place + 1 :])
        asks = language == ENGLISH and any(map(str.isalnum, before + after))
        return f"{before} {'what' * asks} {after}".rstrip(". ") + "?"

    def trim(self, answer: Answer) -> Answer:
        """Leave out of the phrase what the statement has already."""
        if answer.phrase is None or answer.phrase_span is None:
            return answer
        rest = answer.phrase.removeprefix(self.prefix)
        start = answer.phrase_span[1] - len(rest)
        rest = rest.removesuffix(self.suffix)
        return replace(answer, phrase=rest, phrase_span=(start, start + len(rest))) if rest else answer


def find_gaps(text: str, language: str) -> list[Gap]:
    spans = _spans(text)
    if not spans:
        return []
    # A passage with gaps is taken a sentence at a time. To the splitter each gap is a word.
    filled = complete(text, spans, ["X" * (end - start) for start, end in spans])
    starts = _sentence_starts(filled, language)
    gaps = []
    for span in spans[:MOST_GAPS]:
        sentence = bisect(starts, span[0])
        first, end = starts[sentence - 1 : sentence + 1]
        own = [other for other in spans if first <= other[0] < end]
        edges = [first, *(edge for other in own for edge in other), end]
        pieces = [text[start:stop] for start, stop in list(pairwise(edges))[::2]]
        pieces[0] = _LABEL.sub("", pieces[0])
        place = own.index(span)
        prefix, suffix = _PREFIX.findall(pieces[place])[0], _SUFFIX.findall(pieces[place + 1])[0]
        pieces[place], pieces[place + 1] = pieces[place].removesuffix(prefix), pieces[place + 1].removeprefix(suffix)
        gaps.append(Gap(span, pieces, place, prefix, suffix))
    return gaps


def complete(text: str, spans: Sequence[Span], fillings: Sequence[str | None]) -> str:
    """A gap with no filling stays as it is."""
    for (start, end), filling in reversed(list(zip(spans, fillings, strict=True))):
        text = text if filling is None else text[:start] + filling + text[end:]
    return text


def _spans(text: str) -> list[Span]:
    masked = _EMPHASIS.sub(lambda name: "x" * len(name[0]), text)
    asks = text.rstrip().endswith(("?", "？"))
    # In a question, __ and ... are more often what is asked about.
    spans = [found.span() for found in _GAP.finditer(masked) if not (asks and found[0] == "__")]
    if spans or asks:
        return spans
    dots = [found.span() for found in _ELLIPSIS.finditer(text)]
    return dots if len(dots) == 1 else []


def _sentence_starts(text: str, language: str) -> list[int]:
    from ts_ss_qa.text.splitting import split  # most questions have no gap

    line = re.sub(r"\s", " ", text) + "\n"
    kinds = np.array([Kind.PARAGRAPH], np.uint8)
    return split(
        Document(line, np.array([0, len(line)]), kinds, kinds * 0, np.zeros((0, 5), np.int64)), language
    ).tolist()
