"""Blocks to sentences. A sentence is a start in the document's text, and runs to the next one."""

import functools
import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

import numpy as np
import sentencex

from ts_ss_qa.arrays import Ints
from ts_ss_qa.documents.model import Document, Kind
from ts_ss_qa.results import Splitter

# A longer run with no full stop is cut at its best pause, so that an answer is always short.
LONGEST_SENTENCE = 800
# Splitters keep a quotation or a bracket whole. One that is longer than this is opened up.
LONGEST_QUOTATION = 350
# A splitter sees no more than this at once, which keeps the time linear on one endless line.
WINDOW = 20_000
SHORT_BLOCK = 100
_PAUSES = (". ", "。", "; ", "；", ": ", ", ", "，", " ")
_SPLIT_KINDS = (Kind.PARAGRAPH.value, Kind.ITEM.value)

_INNER_END = re.compile(r"""[.!?](?<=[a-z]{4}.)["”’')]? (?=["“‘'(]?[A-Z])""")
_ABBREVIATION = re.compile(
    r"(?i)(?:^|[ (])(?:al|approx|art|ca|cf|ch|eqs?|est|etc|excl|figs?|incl|max|min|nos?|pp?|para|resp|sec|tel|ver|vol"
    r"|vs?|(?:[a-z]\.)+[a-z])\. $"
)
_SPEECH_END = re.compile(r"""[.!?,]["”’')] $|\.\.\. $""")
_LABEL = re.compile(r"\(?\w{1,3}(?:\.\d{1,3})*[.)] ")


def split(document: Document, language: str, splitter: Splitter = "sentencex") -> Ints:
    """(sentences + 1,) where each sentence starts, then the end of the text."""
    text = document.text
    find_starts = _punkt() if splitter == "punkt" else functools.partial(_sentencex, language)
    starts: list[int] = []
    for (start, end), kind in zip(pairwise(document.starts.tolist()), document.kinds.tolist(), strict=True):
        # A list or a log has a block a line, and most have nothing to split at.
        if kind not in _SPLIT_KINDS or (end - start < SHORT_BLOCK and text[start : end - 1].replace(" ", "").isalnum()):
            starts.append(start)
            continue
        for first, last in pairwise([*_cut(text, start, end, WINDOW), end]):
            block = text[first:last].rstrip()
            previous = 0
            starts.append(first)
            for at in find_starts(block):
                if not _runs_on(block, previous, at):
                    starts.append(first + at)
                    previous = at
    found = np.array([*starts, len(text)], np.int64)
    long = np.flatnonzero(np.diff(found) > LONGEST_QUOTATION)
    spans = zip(found[long].tolist(), found[long + 1].tolist(), strict=True)
    inner = [at for start, end in spans for at in _open_up(text, start, end) if at > start]
    return np.sort(np.concatenate((found, np.array(inner, np.int64))))


def _sentencex(language: str, block: str) -> Iterator[int]:
    """Where the block's second and later sentences start."""
    ends = accumulate(map(len, sentencex.segment(language, block)[:-1]))
    return (at + (block[at] == " ") for at in ends)


@functools.cache
def _punkt() -> Callable[[str], Iterator[int]]:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    # Untrained, so that the result is the same with NLTK's data and without it.
    tokenizer = PunktSentenceTokenizer()
    return lambda block: (start for start, _ in tokenizer.span_tokenize(block) if start)


def _runs_on(block: str, start: int, at: int) -> bool:
    """Whether the sentence from `start` goes on past the break proposed at `at`."""
    if at - start < 12 and _LABEL.fullmatch(block, start, at) and not block[start:at].istitle():
        return True
    if block[at].isupper():
        return False
    ending = block[max(start, at - 12) : at]
    if block[at].islower() and _SPEECH_END.search(ending):
        return True
    return block[at] in ",;:" or _ABBREVIATION.search(ending) is not None


def _open_up(text: str, start: int, end: int) -> Iterator[int]:
    ends = [match.end() for match in _INNER_END.finditer(text, start, end)]
    for first, last in pairwise([start, *ends, end]):
        yield from _cut(text, first, last, LONGEST_SENTENCE)


def _cut(text: str, start: int, end: int, longest: int) -> Iterator[int]:
    """The starts of pieces no longer than `longest`, each ending at the strongest pause in its last two thirds."""
    yield start
    while end - start > longest + 1:
        pauses = ((text.rfind(pause, start + longest // 3, start + longest), len(pause)) for pause in _PAUSES)
        start = next((at + width for at, width in pauses if at >= 0), start + longest)
        yield start
