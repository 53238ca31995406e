"""Sentences to vectors, computed when they are first needed."""

import threading
from collections.abc import Callable
from functools import cached_property

import numpy as np

from ts_ss_qa.arrays import Floats, Ints, sum_rows
from ts_ss_qa.index.postings import Postings
from ts_ss_qa.metrics import unit
from ts_ss_qa.text.cleaning import fold
from ts_ss_qa.vectors import Vectors

SENTENCES_AT_ONCE = 1024  # bounds the (tokens, width) matrix
USUAL_TERMS = 2500  # most of a manual's; rarer ones are mostly names, and slow to embed


def mean_vectors(vectors: Vectors, rows: Ints, owners: Ints, count: int) -> Floats:
    """The textbook sentence vector: the mean of its words' vectors. `owners` gives each word's sentence, in order."""
    sums = sum_rows(vectors.directions, rows, owners, count, vectors.lengths[rows])
    known = np.bincount(owners[vectors.lengths[rows] > 0], minlength=count)
    return np.divide(sums, np.maximum(known, 1)[:, None], dtype=np.float32)


def weighted_vectors(vectors: Vectors, rows: Ints, weights: Floats, owners: Ints, count: int) -> Floats:
    """The direction of the words' directions, weighted by idf. Its length would tell only how many words there are."""
    return unit(sum_rows(vectors.directions, rows, owners, count, weights))


class Embedding:
    """The vectors of one corpus's words and sentences. Stop words have no part in a sentence's."""

    def __init__(self, postings: Postings, vectors: Vectors) -> None:
        self.vectors = vectors
        self._postings = postings
        self._rows = np.zeros(len(postings.word_terms), np.int32)
        self.mean = self._remembered(self._mean)
        self.weighted = self._remembered(self._weighted)

    def rows(self, words: Ints) -> Ints:
        """The row of `vectors` for each of the corpus's words."""
        if new := list(set(words[self._rows[words] == 0].tolist())):
            self._rows[new] = self.vectors.rows(fold([self._postings.words[word] for word in new]))
        return self._rows[words]

    @cached_property
    def usual_terms(self) -> tuple[Ints, Floats]:
        """The most frequent terms that are plain content words, and a (terms, width) direction for each."""
        postings = self._postings
        terms = np.argsort(-postings.frequencies, kind="stable")[:USUAL_TERMS]
        words = postings.first_words(terms)
        plain = ~postings.stops[words] & ~postings.numerals[words]
        rows = self.rows(words[plain])
        return terms[plain], self.vectors.directions[rows]

    def _content_words(self, sentences: Ints) -> tuple[Ints, Ints]:
        tokens, owners = self._postings.tokens_of(sentences)
        words = self._postings.token_words[tokens]
        content = ~self._postings.stops[words]
        return words[content], owners[content]

    def _mean(self, sentences: Ints) -> Floats:
        words, owners = self._content_words(sentences)
        return mean_vectors(self.vectors, self.rows(words), owners, len(sentences))

    def _weighted(self, sentences: Ints) -> Floats:
        words, owners = self._content_words(sentences)
        weights = self._postings.idf[self._postings.word_terms[words]]
        return weighted_vectors(self.vectors, self.rows(words), weights, owners, len(sentences))

    def _remembered(self, embed: Callable[[Ints], Floats]) -> Callable[[Ints], Floats]:
        """Sentence numbers to their (..., width) vectors. One past the last sentence is "none": a zero vector."""
        count = len(self._postings.lengths)
        # Filled from the top, so that memory is taken only for the sentences that are asked for.
        matrix = np.zeros((count + 1, self.vectors.width), np.float32)
        slots = np.append(np.full(count, -1), 0)
        lock = threading.Lock()

        def vectors_of(sentences: Ints) -> Floats:
            with lock:
                new = np.flatnonzero(np.bincount(sentences[slots[sentences] < 0]))
                for part in np.split(new, range(SENTENCES_AT_ONCE, len(new), SENTENCES_AT_ONCE)) if len(new) else ():
                    free = slots.max() + 1 + np.arange(len(part))
                    matrix[free] = embed(part)
                    slots[part] = free
            return matrix[slots[sentences]]

        return vectors_of
