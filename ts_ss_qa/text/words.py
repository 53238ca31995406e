"""Find the words of a text with array code: no Python object is made for a word that was seen before."""

import unicodedata
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ts_ss_qa.arrays import Flags, Ints, code_points, hash_powers, offsets, span_hasher
from ts_ss_qa.parallel import in_threads
from ts_ss_qa.text.packed import PackedText

CHUNK = 1 << 17  # characters at a time, to stay in the processor's cache
HYPHENS = "-−‐‑"
MARGIN = 3  # how far the rules look to either side of a character


class Mark(IntEnum):
    """What a character is to the words around it. Trained readers depend on these numbers."""

    UNSEEN = 0
    LETTER = 1
    DIGIT = 2
    SYLLABLE = 3  # of a script that needs no spaces; a word by itself
    SPACE = 4
    DOT = 5
    COMMA = 6
    QUESTION = 7
    EXCLAMATION = 8
    COLON = 9
    OPEN = 10
    CLOSE = 11
    QUOTE = 12
    APOSTROPHE = 13
    HYPHEN = 14
    DASH = 15
    CURRENCY = 16
    PERCENT = 17
    JOINER = 18
    PLUS = 19
    OTHER = 20


_MARK_OF_CHARACTER = {
    character: mark
    for mark, characters in {
        Mark.SPACE: "\t\n\r",
        Mark.DOT: ".",
        Mark.COMMA: ",",
        Mark.QUESTION: "?？؟",
        Mark.EXCLAMATION: "!！。।",
        Mark.COLON: ":;：；，、",
        Mark.QUOTE: '"“”„«»',
        Mark.APOSTROPHE: "'‘’",
        Mark.HYPHEN: HYPHENS,
        Mark.PERCENT: "%°",
        Mark.JOINER: "_\xad\u200c\u200d",
        Mark.PLUS: "+#",
    }.items()
    for character in characters
}
_MARK_OF_CATEGORY = {"Ps": Mark.OPEN, "Pe": Mark.CLOSE, "Pd": Mark.DASH, "Sc": Mark.CURRENCY, "Zs": Mark.SPACE}
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL SYLLABLE", "THAI", "LAO", "KHMER", "MYANMAR")
_marks = np.zeros(0x110000, np.uint8)  # by code point, filled as they are met


class Words(NamedTuple):
    """The words of some sentences. A token is one occurrence of a word."""

    distinct: list[str]  # as written
    ids: Ints  # (tokens,) into `distinct`
    starts: Ints  # (tokens,) in the text
    marks: Ints  # (tokens,) the punctuation that follows, or SPACE
    bounds: Ints  # (sentences + 1,) each sentence's first token
    fingerprints: Ints  # (sentences,) equal for sentences that differ at most in quotes, emphasis and spacing


class _Chunk(NamedTuple):
    keys: Ints  # (distinct words,) hashes
    spans: Ints  # (distinct words, 2) where each stands once in the chunk
    ids: Ints  # (tokens,) into `keys`
    starts: Ints  # (tokens,)
    marks: Ints  # (tokens,)
    counts: Ints  # (sentences,) of tokens
    fingerprints: Ints  # (sentences,)


def find_words(text: str | PackedText, sentence_starts: Ints) -> Words:
    """`sentence_starts` runs from 0 to len(text). No word crosses from one sentence to the next."""
    cuts = np.searchsorted(sentence_starts, range(CHUNK, len(text), CHUNK)).tolist()
    edges = [0, *sorted({*cuts, len(sentence_starts) - 1})]
    powers = hash_powers(np.diff(sentence_starts[edges]).max() + 2 * MARGIN)
    pieces = [sentence_starts[first : last + 1] for first, last in pairwise(edges)]
    chunks = in_threads(lambda starts: _scan(text, starts, powers), pieces)
    # Each chunk has numbered its own words, in the processor's cache. Far fewer are left to be numbered here.
    numbers, examples = _number(np.concatenate([chunk.keys for chunk in chunks]))
    shifts = offsets([len(chunk.keys) for chunk in chunks])
    is_example = np.zeros(len(numbers), bool)
    is_example[examples] = True
    distinct = np.empty(len(examples), object)
    for starts, chunk, shift in zip(pieces, chunks, shifts, strict=False):
        piece, own = text[starts[0] : starts[-1]], np.flatnonzero(is_example[shift : shift + len(chunk.keys)])
        distinct[numbers[shift + own]] = [piece[a:b] for a, b in zip(*chunk.spans[own].T.tolist(), strict=True)]
    return Words(
        distinct.tolist(),
        np.concatenate([numbers[shift:].take(chunk.ids) for chunk, shift in zip(chunks, shifts, strict=False)]),
        np.concatenate([chunk.starts for chunk in chunks]),
        np.concatenate([chunk.marks for chunk in chunks]),
        offsets(np.concatenate([chunk.counts for chunk in chunks])),
        np.concatenate([chunk.fingerprints for chunk in chunks]),
    )


def find_words_in_each(texts: list[str]) -> Words:
    """Take each text as a sentence. Starts count in the texts laid end to end, a line break after each."""
    return find_words("\n".join([*texts, ""]), offsets([len(text) + 1 for text in texts]))


def are_syllables(found: list[str]) -> Flags:
    """Which of some words that were found here are single characters of a script without spaces."""
    return _marks[[ord(word[0]) for word in found]] == Mark.SYLLABLE.value


def _number(keys: Ints) -> tuple[Ints, Ints]:
    """A number for each key, equal for equal keys, and a place of each number. np.unique's stable sort is slower."""
    order = np.argsort(keys)
    ordered = keys[order]
    new = np.ones(len(keys), bool)
    new[1:] = ordered[1:] != ordered[:-1]
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = np.cumsum(new, dtype=np.int32) - 1
    return numbers, order[new]


def _classify(code: int) -> Mark:
    character = chr(code)
    category = unicodedata.category(character)
    if character in _MARK_OF_CHARACTER:
        return _MARK_OF_CHARACTER[character]
    if category[0] in "LM":
        return Mark.SYLLABLE if unicodedata.name(character, "").startswith(_UNSPACED) else Mark.LETTER
    return Mark.DIGIT if category[0] == "N" else _MARK_OF_CATEGORY.get(category, Mark.OTHER)


def _scan(text: str | PackedText, sentence_starts: Ints, powers: np.ndarray) -> _Chunk:
    shift = sentence_starts[0] - MARGIN
    piece = text[sentence_starts[0] : sentence_starts[-1]].join([" " * MARGIN] * 2)
    codes = code_points(piece)
    marks = _marks.take(codes)
    if not marks.all():
        for code in set(codes[marks == Mark.UNSEEN.value].tolist()):
            _marks[code] = _classify(code)
        marks = _marks.take(codes)
    bounds = sentence_starts - shift

    spelled, alone = _spelled(marks), marks == Mark.SYLLABLE.value
    continues = spelled[1:] & spelled[:-1]
    continues[bounds - 1] = False
    inside = spelled | alone
    starts = np.flatnonzero(inside[1:] & ~continues) + 1
    ends = np.flatnonzero(inside[:-1] & ~continues) + 1

    following = marks[ends + (marks[ends] == Mark.SPACE.value)]
    word_keys = span_hasher(codes, powers)(starts, ends)
    counts = np.diff(np.searchsorted(starts, bounds))
    ids, examples = _number(word_keys)
    return _Chunk(
        word_keys[examples],
        (np.stack((starts[examples], ends[examples]), 1) - MARGIN).astype(np.int32),
        ids.astype(np.min_scalar_type(len(examples))),
        (starts + shift).astype(np.int32),
        np.maximum(following, Mark.SPACE.value),
        counts,
        _hash_wording(codes, marks, bounds, powers) + counts,  # the count tells "1 5" from "15"
    )


def _hash_wording(codes: Ints, marks: Ints, bounds: Ints, powers: np.ndarray) -> Ints:
    """A hash of each sentence without what differs between the PDF, the web page and the text of one manual."""
    kept = (marks != Mark.SPACE.value) & (marks != Mark.QUOTE.value) & (marks != Mark.APOSTROPHE.value)
    kept &= (codes != ord("`")) & (codes != ord("*"))
    kept[0] = True  # of the margin, since no span may start at 0
    places = np.flatnonzero(kept)
    bounds = np.searchsorted(places, bounds)
    return span_hasher(codes.take(places), powers)(bounds[:-1], bounds[1:])


def _spelled(marks: Ints) -> Flags:
    """Which characters belong to a word. Punctuation does inside an identifier: 4.10, foo_bar, 1,000, C++, -R."""
    spelled = marks <= Mark.DIGIT.value
    at = np.flatnonzero(marks > Mark.SPACE.value)
    here, before, after = marks[at], marks[at - 1], marks[at + 1]
    letter, digit, plus = Mark.LETTER.value, Mark.DIGIT.value, Mark.PLUS.value
    joins = ((here == Mark.DOT.value) | (here == Mark.JOINER.value)) & (before <= digit) & (after <= digit)
    joins |= (here == Mark.COMMA.value) & (before == digit) & (after == digit)
    follows_name = (before == letter) | (before == plus) & (marks[at - 2] == letter)
    joins |= (here == plus) & follows_name & (after > digit)
    opens = (before > Mark.SYLLABLE.value) & (before != Mark.HYPHEN.value) & (before != Mark.CLOSE.value)
    joins |= (here == Mark.HYPHEN.value) & opens & (after == letter) & (marks[at + 2] > digit)
    spelled[at[joins]] = True
    return spelled
