"""Words to numbered pieces, as a byte-pair tokenizer gives them, by array code over many words at once.

Loading the tokenizer itself takes longer than a whole small question, and even a dict of its pieces takes a tenth of
that. Pieces are numbered in the order that they merge, so a table from their hashes to their numbers is enough.
"""

from collections.abc import Callable

import numpy as np

from ts_ss_qa.arrays import Arrays, Ints, code_points, hash_powers, offsets, span_hasher
from ts_ss_qa.vectors.table import WORDS_AT_ONCE

WORD_START = "▁"
FIRST_BYTE_PIECE = 3
NO_PIECE = 1 << 20
# Merging is quadratic in a word's length, and a longer run of letters is a hash or a blob.
LONGEST_WORD = 40
_PADDING = "\n"  # is in no piece, so nothing merges with it
_POWERS = hash_powers(3 << 14)  # room for WORDS_AT_ONCE of the longest words


def tabulate(pieces: list[str]) -> Arrays:
    """The table for `Pieces`, given them in the order of their numbers."""
    keys = np.concatenate([_keys(pieces[at : at + WORDS_AT_ONCE]) for at in range(0, len(pieces), WORDS_AT_ONCE)])
    return {"keys": np.sort(keys), "numbers": np.argsort(keys).astype(np.int32)}


class Pieces:
    def __init__(self, table: Arrays) -> None:
        self._keys, self._numbers = table["keys"], table["numbers"]

    def whole(self, words: list[str]) -> Ints:
        """The number of each of up to WORDS_AT_ONCE words that is a piece of its own, or NO_PIECE."""
        return self._look_up(_keys([WORD_START + word[:LONGEST_WORD] for word in words]))

    def split(self, words: list[str]) -> tuple[Ints, Ints]:
        """The pieces of up to WORDS_AT_ONCE words, in order, and for each the word that it came from."""
        numbers = self.whole(words)
        if len(rest := np.flatnonzero(numbers == NO_PIECE)):
            # Many names are whole pieces only with their capital.
            numbers[rest] = self.whole([words[word].capitalize() for word in rest.tolist()])
        owners, rest = np.flatnonzero(numbers != NO_PIECE), np.flatnonzero(numbers == NO_PIECE)
        if not len(rest):
            return numbers, owners
        merged, rows = self._merge([WORD_START + words[word][:LONGEST_WORD] for word in rest.tolist()])
        numbers, owners = np.append(numbers[owners], merged), np.append(owners, rest[rows])
        order = np.argsort(owners, kind="stable")
        return numbers[order], owners[order]

    def _merge(self, words: list[str]) -> tuple[Ints, Ints]:
        """Each word is a row of cells. A part starts as one cell, and each step merges one pair in every row."""
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        width = lengths.max() + 1
        text = _PADDING + "".join([word.ljust(width, _PADDING) for word in words]) + _PADDING
        keys = _hasher(text)
        ends, befores = np.arange(len(text)) + 1, np.arange(len(text)) - 1  # of the part that starts at each cell
        starts_part = np.zeros(len(text), bool)
        starts_part[1:-1] = (np.arange(width) < lengths[:, None]).ravel()
        merges = np.full(len(text), NO_PIECE)  # what each part would make with the next
        by_row, rows, changed = merges[1:-1].reshape(-1, width), np.arange(len(words)), np.flatnonzero(starts_part)
        while len(rows):
            merges[changed] = self._look_up(keys(changed, ends[ends[changed]]))
            at = 1 + rows * width + by_row[rows].argmin(1)
            possible = merges[at] != NO_PIECE
            rows, at = rows[possible], at[possible]
            taken = ends[at]
            ends[at], merges[taken], starts_part[taken] = ends[taken], NO_PIECE, False
            befores[ends[at]] = at
            changed = np.append(at, befores[at])

        parts = np.flatnonzero(starts_part)
        numbers = self._look_up(keys(parts, ends[parts]))
        # A character that is no piece is spelt in bytes.
        unknown = numbers == NO_PIECE
        spelt = [text[cell].encode() for cell in parts[unknown].tolist()]
        counts = np.ones(len(parts), np.int64)
        counts[unknown] = list(map(len, spelt))
        numbers = np.repeat(numbers, counts)
        numbers[numbers == NO_PIECE] = FIRST_BYTE_PIECE + np.frombuffer(b"".join(spelt), np.uint8).astype(np.int64)
        return numbers, np.repeat((parts - 1) // width, counts)

    def _look_up(self, keys: Ints) -> Ints:
        at = self._keys[:-1].searchsorted(keys)
        return np.where(self._keys[at] == keys, self._numbers[at], NO_PIECE)


def _keys(texts: list[str]) -> Ints:
    bounds = offsets(list(map(len, texts)))
    return _hasher("".join(texts))(bounds[:-1], bounds[1:])


def _hasher(text: str) -> Callable[[Ints, Ints], Ints]:
    # A span can't start at the first place, and a code of zero would leave no trace.
    keys = span_hasher(code_points(_PADDING + text) + 1, _POWERS)
    return lambda starts, ends: keys(starts + 1, ends + 1)
