"""Characters as a person reads them: lines unwrapped, spaces closed up, nothing invisible."""

import re
import unicodedata
from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ts_ss_qa.arrays import code_points
from ts_ss_qa.documents.trace import UNCHANGED, Integers, Trace, rewrite

WRAP = "\r"  # a line break within a block; "\n" ends the block

# What a character is. A run of blanks comes to the highest among them.
_VISIBLE, _INVISIBLE, _SPACE, _WRAP, _END = range(5)
_SOFT_HYPHEN = 0xAD
_ROLES = np.zeros(0x10001, np.uint8)  # the last stands for every character beyond it
for _first, _last, _role in (
    (0x00, 0x1F, _INVISIBLE),
    (0x7F, 0x9F, _INVISIBLE),
    (_SOFT_HYPHEN, _SOFT_HYPHEN, _INVISIBLE),
    (0x200B, 0x200B, _INVISIBLE),  # not the joiners after it, which Persian and emoji are spelt with
    (0x200E, 0x200F, _INVISIBLE),
    (0x202A, 0x202E, _INVISIBLE),
    (0x2060, 0x206F, _INVISIBLE),
    (0xD800, 0xDFFF, _INVISIBLE),
    (0xFEFF, 0xFEFF, _INVISIBLE),
    (0xFFFE, 0xFFFF, _INVISIBLE),
    (0x2000, 0x200A, _SPACE),
):
    _ROLES[_first : _last + 1] = _role
_ROLES[[*map(ord, " \t\xa0\u1680\u202f\u205f\u3000")]] = _SPACE
_ROLES[[*map(ord, "\r\v\f\x85\u2028\u2029")]] = _WRAP
_ROLES[ord("\n")] = _END

# From, to: Thai and Lao, Burmese, Khmer, then Chinese and Japanese with their punctuation. Korean has spaces.
_UNSPACED_RANGES = np.array([0x0E00, 0x0F00, 0x1000, 0x10A0, 0x1780, 0x1800, 0x2E80, 0xA000, 0xFF00, 0xFFA0])
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_HYPHENS = "-‐"
_LONGEST_WORD = 40
_SAMPLE_CHARACTERS = 300_000  # enough to meet a document's usual words, and bounds the time taken


class Spelling:
    """Tells a word broken at a line end from a compound, by how the document writes it elsewhere."""

    def __init__(self, text: str) -> None:
        self._sample = text[:_SAMPLE_CHARACTERS]

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(re.findall(r"\w+(?:-\w+)*", self._sample.lower()))

    def keeps_hyphen(self, head: str, tail: str) -> bool:
        if not (head.isalpha() and tail.isalpha()) or head[-1].isupper() != tail[0].isupper():
            return True
        head, tail, counts = head.lower(), tail.lower(), self._counts
        if counts[head + tail] or counts[f"{head}-{tail}"]:
            return counts[f"{head}-{tail}"] > counts[head + tail]
        # The broken word itself counts once towards each half.
        return min(counts[head], counts[tail]) > 1 and min(len(head), len(tail)) > 3


def tidy(text: str, spelling: Spelling) -> tuple[str, Trace]:
    """Blocks that each end in a newline, without the blank ones."""
    codes = code_points(text)
    beyond_ascii = np.flatnonzero(codes > ord("~"))
    rare = codes[beyond_ascii]
    ligatures = beyond_ascii[(rare >= ord(_LIGATURES[0])) & (rare <= ord(_LIGATURES[-1]))]
    if len(ligatures):
        spelt, earlier = _spell_out(text, ligatures.tolist())
        text, trace = tidy(spelt, spelling)
        return text, trace.through(len(text), earlier)

    blank = codes <= ord(" ")
    blank[beyond_ascii] = _ROLES.take(rare, mode="clip") != _VISIBLE
    # A lone space between words is by far the commonest blank, and needs no work.
    lone = codes == ord(" ")
    lone[1:] &= ~blank[:-1]
    lone[:-1] &= ~blank[1:]
    lone[0] = False
    blanks = np.flatnonzero(blank & ~lone)

    runs = np.flatnonzero(np.diff(blanks, prepend=-2) > 1)
    starts, ends = blanks[runs], blanks[np.append(runs[1:], len(blanks)) - 1] + 1
    roles = np.maximum.reduceat(_ROLES[codes[blanks]], runs)
    roles[starts == 0] = _INVISIBLE
    wraps = np.flatnonzero(roles == _WRAP)
    closed, hyphens = _mend(text, codes, starts[wraps], ends[wraps], spelling)
    roles[wraps[closed]] = _INVISIBLE

    shown = roles != _INVISIBLE
    kept, marks = starts[shown], np.where(roles[shown] == _END, ord("\n"), ord(" "))
    dropped = np.sort(np.concatenate([np.delete(blanks, runs[shown]), hyphens]))
    if not len(dropped) and (codes[kept] == marks).all():
        return text, UNCHANGED
    codes = codes.copy()
    codes[kept] = marks
    return str(np.delete(codes, dropped).data, "utf-32-le"), _without(dropped)


def _spell_out(text: str, ligatures: list[int]) -> tuple[str, Trace]:
    # An edit a letter, so that each traces back to the ligature.
    edits = []
    for at in ligatures:
        *letters, last = list(unicodedata.normalize("NFKC", text[at]))
        edits += [*((at, at, letter) for letter in letters), (at, at + 1, last)]
    return rewrite(text, edits)


def _mend(
    text: str, codes: NDArray[np.uint32], starts: Integers, ends: Integers, spelling: Spelling
) -> tuple[NDArray[np.bool_], Integers]:
    """Which line breaks leave no space, and the hyphens that go with them."""
    before, after = codes[starts - 1], codes[ends]
    closed = (_is_unspaced(before) & _is_unspaced(after)) | (codes[starts] == _SOFT_HYPHEN)
    hyphens = []
    for wrap in np.flatnonzero((before == ord(_HYPHENS[0])) | (before == ord(_HYPHENS[1]))).tolist():
        hyphen, end = int(starts[wrap]) - 1, int(ends[wrap])
        head = re.match(r"\w+", text[max(hyphen - _LONGEST_WORD, 0) : hyphen][::-1])
        tail = re.match(r"\w+", text[end : end + _LONGEST_WORD])
        if head and tail:
            closed[wrap] = True
            if not spelling.keeps_hyphen(head[0][::-1], tail[0]):
                hyphens.append(hyphen)
    return closed, np.array(hyphens, np.int64)


def _is_unspaced(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    return np.searchsorted(_UNSPACED_RANGES, codes, "right") % 2 == 1


def _without(dropped: Integers) -> Trace:
    origins = np.append(0, dropped + 1)
    positions = origins - np.arange(len(origins))
    last = np.diff(positions, append=positions[-1] + 1) > 0
    return Trace(positions[last], origins[last])
