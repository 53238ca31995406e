"""What a model is told about a batch of pairs. Training and judging both use this, and saved models depend on it.

A batch of n pairs has 2n sides: every first question, then every second one.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ts_ss_qa.arrays import Arrays, Flags, Floats, Ints, padded
from ts_ss_qa.duplicates.questions import Questions
from ts_ss_qa.metrics import Geometry, manhattan

# Of a long opening or ending that both questions share, this many words are read. The rest would drown the difference.
SHARED_WORDS = 16
LONGEST = 1000  # words read of a side, half from each end: comparing is quadratic
CELLS_AT_ONCE = 1 << 16  # pairs of words; a batch stays in the processor's cache
SAME_SPELLING = 0.7  # of their pairs of letters, which a typo leaves in place
TOKEN_FEATURES, PAIR_FEATURES = 17, 29


class Pairs(NamedTuple):
    left: Questions
    right: Questions
    firsts: Ints  # (pairs,) into `left`
    seconds: Ints  # (pairs,) into `right`

    @classmethod
    def from_texts(cls, pairs: Iterable[tuple[str, str]], read: Callable[[list[str]], Questions]) -> "Pairs":
        numbers: dict[str, int] = {}
        places = np.array([numbers.setdefault(text, len(numbers)) for a, b in pairs for text in (a, b)], np.int64)
        questions = read(list(numbers))
        return cls(questions, questions, places[::2], places[1::2])

    def take(self, places: Ints) -> "Pairs":
        return self._replace(firsts=self.firsts[places], seconds=self.seconds[places])

    @property
    def longer(self) -> Ints:
        return np.maximum(self.left.lengths[self.firsts], self.right.lengths[self.seconds])

    def batches(self) -> Iterator[Ints]:
        """Places of pairs of about one length, so that little of a batch is padding."""
        order = np.argsort(self.longer, kind="stable")
        cells = np.maximum(self.longer[order], SHARED_WORDS) ** 2
        yield from filter(len, np.split(order, np.flatnonzero(np.diff(np.cumsum(cells) // CELLS_AT_ONCE)) + 1))


class Sides(NamedTuple):
    """Each is (2n, length), and zero where a side has ended."""

    rows: Ints
    forms: Ints
    terms: Ints
    spellings: np.ndarray
    stops: Flags
    negations: Flags
    numbers: Flags
    names: Flags
    ends_sentence: Flags


def features(pairs: Pairs) -> Arrays:
    """The inputs of every network. Nothing in them depends on which question is first, or on the other pairs."""
    sides, vectors, count = _sides(pairs), pairs.left.vectors, len(pairs.firsts)
    real, weights = sides.rows > 0, vectors.lengths[sides.rows]
    directions = vectors.directions[sides.rows]

    def both_ways(grid: np.ndarray) -> np.ndarray:
        return np.concatenate((grid, grid.swapaxes(1, 2)))

    def found(grid: np.ndarray) -> np.ndarray:
        """For each token of each side, the best of a (n, length, length) grid."""
        return both_ways(grid.swapaxes(1, 2)).max(1) * real

    def equal(keys: Ints) -> Flags:
        return (keys[:count, :, None] == keys[count:, None, :]) & real[:count, :, None]

    same = equal(sides.terms)
    cosines = np.maximum(directions[:count] @ directions[count:].swapaxes(1, 2), same)
    letters = np.bitwise_count(sides.spellings).astype(np.float32)
    shared = np.bitwise_count(sides.spellings[:count, :, None] & sides.spellings[count:, None, :])
    spelling = found(2 * shared / np.maximum(letters[:count, :, None] + letters[count:, None, :], 1))
    matched, closest = found(same), found(cosines)
    missing = real & ~matched
    blank = np.zeros_like(sides.terms[:, :1])
    before, after = np.hstack((blank, sides.terms[:, :-1])), np.hstack((sides.terms[:, 1:], blank))
    follows, precedes = found(same & equal(before)), found(same & equal(after))
    # The function word that last came before a word says its role, as "to" and "from" do.
    places = np.arange(real.shape[1])
    content = real & ~sides.stops
    roles = np.take_along_axis(sides.terms, np.maximum.accumulate(places * sides.stops, axis=1), 1)
    recast = matched & content & ~found(same & equal(roles))
    lost = missing * (spelling < SAME_SPELLING) * (1 - closest)

    tokens = (
        *(np.log1p(weights) / 2, sides.stops, sides.negations, sides.numbers, sides.names, sides.ends_sentence),
        *(found(equal(sides.forms)), matched, closest, spelling, follows, precedes, recast, lost * content),
        *(missing & sides.numbers, missing & sides.names, missing & sides.negations),
    )

    def share(values: np.ndarray, among: np.ndarray) -> Floats:
        return (values * among).sum(1) / np.maximum(among.sum(1), 1e-6)

    of_each_side = np.stack(
        (
            *(share(matched, real), share(matched, content), share(matched, weights), share(closest, weights)),
            *(share(follows, real), np.log1p(real.sum(1)), np.log1p((lost * weights).max(1))),
            *(np.log1p((missing & kind).sum(1)) for kind in (sides.numbers, sides.names, sides.negations, content)),
        ),
        axis=1,
    )
    kept = _without_stop_words(real, content)
    mixes = np.stack((weights, weights * missing, weights * kept / np.maximum(kept.sum(1), 1)[:, None]), axis=1)
    sums = mixes.astype(np.float32) @ directions  # all the words; those that the other lacks; the textbook mean
    means = Geometry.paired(sums[:count, 2], sums[count:, 2])
    of_the_pair = (
        matched.reshape(2, count, -1).sum((0, 2)) / np.maximum(real.reshape(2, count, -1).sum((0, 2)), 1),
        *Geometry.paired(sums[:count], sums[count:]).cosine.T,
        np.log1p(np.abs(means.ts_ss)),
        np.log1p(manhattan(sums[:count, 2], sums[count:, 2])),
        same[:, 0, 0],
    )
    ordered = np.sort(of_each_side.reshape(2, count, -1), axis=0)
    rows, words = np.unique(np.append(sides.rows, [0]), return_inverse=True)
    return {
        "vectors": vectors.directions[rows] * vectors.lengths[rows, None],  # (words, width); the first is padding
        "words": words[:-1].reshape(real.shape),  # (2n, length) into `vectors`
        "tokens": np.stack(tokens, axis=2, dtype=np.float32),  # (2n, length, TOKEN_FEATURES)
        # (2n, length * length) each token with each of the other side's
        "cosines": both_ways(cosines).reshape(2 * count, -1),
        # (n, PAIR_FEATURES); the first is the share of words in common
        "pair": np.column_stack((*of_the_pair, *ordered)).astype(np.float32),
    }


def _without_stop_words(real: Flags, content: Flags) -> Flags:
    return np.where(content.any(1, keepdims=True), content, real)


def _sides(pairs: Pairs) -> Sides:
    left, right, firsts, seconds = pairs
    count = len(firsts)
    starts = np.concatenate((left.bounds[firsts], right.bounds[seconds]))
    ends = np.concatenate((left.bounds[firsts + 1], right.bounds[seconds + 1]))
    for at in np.flatnonzero((ends - starts).reshape(2, count).min(0) > 2 * SHARED_WORDS):
        both = [at, at + count]
        a, b = (side.terms[side.words[starts[i] : ends[i]]] for side, i in zip((left, right), both, strict=True))
        opening = max(_shared_opening(a, b) - SHARED_WORDS, 0)
        starts[both] += opening
        ends[both] -= max(_shared_opening(a[opening:][::-1], b[opening:][::-1]) - SHARED_WORDS, 0)
    excess = np.maximum(ends - starts - LONGEST, 0)
    tokens, real = padded(starts, ends - excess)
    tokens[:, LONGEST // 2 :] += excess[:, None]
    tokens[~real] = -1
    return Sides(*map(np.concatenate, zip(_side(left, tokens[:count]), _side(right, tokens[count:]), strict=True)))


def _side(questions: Questions, tokens: Ints) -> Sides:
    words = questions.words[tokens]
    by_word = (questions.rows, questions.forms, questions.terms, questions.spellings, questions.stops)
    rows, forms, terms, spellings, stops = (values[words] for values in by_word)
    names = questions.capitals[words] & ~questions.opens_sentence[tokens] & ~stops
    kinds = questions.negations[words], questions.numbers[words], names
    return Sides(rows, forms, terms, spellings, stops, *kinds, questions.ends_sentence[tokens])


def _shared_opening(a: Ints, b: Ints) -> int:
    shorter = min(len(a), len(b))
    return int(np.argmin(np.append(a[:shorter] == b[:shorter], False)))
