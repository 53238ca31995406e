"""The words of a text, their terms, and where each term occurs."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import count

import numpy as np
import xxhash

from ts_ss_qa.arrays import Arrays, Floats, Ints, from_words, look_up, ranges, release_memory, to_text, to_words
from ts_ss_qa.text.cleaning import are_stop_words, fold, stem
from ts_ss_qa.text.packed import PackedText, PackedWords
from ts_ss_qa.text.words import find_words

LARGE_TEXT = 4_000_000  # characters, from which each stage's leftovers are worth handing back
WORDS_AT_ONCE = 10_000  # bounds the strings that are alive at a time


def build(text: str | PackedText, sentence_starts: Ints, language: str) -> Arrays:
    tidy_up = release_memory if len(text) >= LARGE_TEXT else lambda: None
    tidy_up()
    words = find_words(text, sentence_starts)
    tidy_up()
    vocabulary = _vocabulary(words.distinct, language)
    words.distinct.clear()
    word_terms = vocabulary["word_terms"]
    # Sorting term and position as one number is several times faster than a stable argsort.
    keys = np.empty((len(words.ids), 2), "<i4")
    keys[:, 0] = np.arange(len(keys), dtype=np.int32)
    keys[:, 1] = word_terms[words.ids]
    keys.view("<i8").sort(axis=0)
    term_bounds = keys.view("<i8")[:, 0].searchsorted(np.arange(len(vocabulary["term_hashes"]) + 1) << 32)
    occurrences = keys[:, 0].copy()
    del keys
    sentences = np.repeat(np.arange(len(words.bounds) - 1, dtype=np.int32), np.diff(words.bounds))
    holders = sentences[occurrences]
    new = np.ones(len(holders), bool)
    new[1:] = holders[1:] != holders[:-1]
    new[term_bounds[:-1]] = True
    frequencies = np.add.reduceat(new, term_bounds[:-1], dtype=np.int32)
    del holders, new
    tidy_up()
    return vocabulary | {
        "token_words": words.ids,
        "token_starts": words.starts,
        "token_marks": words.marks,
        "token_sentences": sentences,
        "bounds": words.bounds,
        "fingerprints": words.fingerprints,
        "term_bounds": term_bounds,
        "occurrences": occurrences,
        "frequencies": frequencies,
    }


def _vocabulary(words: list[str], language: str) -> Arrays:
    numbers: dict[str, int] = defaultdict(count().__next__)
    word_terms, stops = np.zeros(len(words), np.int32), np.zeros(len(words), bool)
    for at in range(0, len(words), WORDS_AT_ONCE):
        some = slice(at, at + WORDS_AT_ONCE)
        folded = fold(words[some])
        word_terms[some] = list(map(numbers.__getitem__, stem(folded, language)))
        stops[some] = are_stop_words(folded, language)
    initials, hashes = np.array(words, "U1"), _hashes(numbers)
    by_hash = np.argsort(hashes)
    return {
        "words": from_words(words),
        "terms": from_words(numbers),
        "term_hashes": hashes[by_hash],
        "terms_by_hash": by_hash.astype(np.int32),
        "word_terms": word_terms,
        "capitals": np.strings.isupper(initials),
        "numerals": np.strings.isdigit(initials),
        "stops": stops,
    }


def _hashes(terms: Iterable[str]) -> Ints:
    return np.fromiter(map(xxhash.xxh3_64_intdigest, map(str.encode, terms)), np.uint64).view(np.int64)


def idf(frequencies: np.ndarray, sentences: int) -> Floats:
    """BM25's inverse document frequency, with a sentence as the document."""
    return np.log1p((sentences - frequencies + 0.5) / (frequencies + 0.5)).astype(np.float32)


class Postings:
    """A token is one occurrence of a word. Words that differ only in case, accents or ending share a term."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.words = PackedWords(arrays["words"])
        self.word_terms = arrays["word_terms"]  # (words,)
        self.stops = arrays["stops"]  # (words,) whether each is a stop word
        self.capitals = arrays["capitals"]  # (words,) whether each starts with a capital
        self.numerals = arrays["numerals"]  # (words,) whether each starts with a digit
        self.token_words = arrays["token_words"]  # (tokens,)
        self.token_starts = arrays["token_starts"]  # (tokens,) in the text
        self.token_marks = arrays["token_marks"]  # (tokens,) the punctuation that follows
        self.token_sentences = arrays["token_sentences"]  # (tokens,)
        self.bounds = arrays["bounds"]  # (sentences + 1,) each one's first token
        self.fingerprints = arrays["fingerprints"]  # (sentences,) equal for equal sentences
        self.frequencies = arrays["frequencies"]  # (terms,) how many sentences hold each
        self.lengths = np.diff(self.bounds)  # (sentences,) in tokens
        self.idf = idf(self.frequencies, len(self.lengths))  # (terms,)

    @cached_property
    def term_lines(self) -> str:
        return to_text(self._arrays["terms"])

    @cached_property
    def terms(self) -> list[str]:
        return to_words(self._arrays["terms"])

    def numbers_of(self, terms: list[str]) -> dict[str, int]:
        """The numbers of those that occur. Sorted hashes map from the cache, where a dict would have to be built."""
        places = look_up(self._arrays["term_hashes"], self._arrays["terms_by_hash"] + 1, _hashes(terms))
        return {term: place - 1 for term, place in zip(terms, places.tolist(), strict=True) if place}

    def tokens_of(self, sentences: Ints) -> tuple[Ints, Ints]:
        """The tokens of the sentences, and for each its sentence's place in `sentences`."""
        return ranges(self.bounds[sentences], self.bounds[sentences + 1])

    def occurrences_of(self, terms: Ints) -> tuple[Ints, Ints]:
        """The tokens of the terms, and for each its term's place in `terms`."""
        bounds = self._arrays["term_bounds"]
        at, owners = ranges(bounds[terms], bounds[terms + 1])
        return self._arrays["occurrences"][at], owners

    def first_words(self, terms: Ints) -> Ints:
        """Each term as it is first written."""
        return self.token_words[self._arrays["occurrences"][self._arrays["term_bounds"][terms]]]

    def token_end(self, token: int) -> int:
        return int(self.token_starts[token]) + len(self.words[self.token_words[token]])
