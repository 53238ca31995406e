"""Questions as flat arrays of words, and where a corpus holds those words."""

from functools import cached_property
from itertools import chain

import numpy as np

from ts_ss_qa.arrays import Floats, Ints, look_up, offsets, ranges
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.index.embedding import mean_vectors, weighted_vectors
from ts_ss_qa.index.postings import idf
from ts_ss_qa.index.variants import EXACT, RESPELLED, variants
from ts_ss_qa.text.cleaning import are_stop_words, fold, stem
from ts_ss_qa.text.languages import ENGLISH
from ts_ss_qa.text.words import are_syllables, find_words_in_each
from ts_ss_qa.vectors import Vectors, default_vectors

NO_TERM = -1
USUAL_LENGTH, GREATEST_LENGTH = 12, 20  # of WordLlama's vectors


def _importance(words: list[str]) -> Floats:
    """WordLlama's vectors are short for vague words such as "kind" and "use", which a document's own idf misses."""
    vectors = default_vectors()
    rows = vectors.rows(words)
    return np.sqrt(np.minimum(vectors.lengths[rows], GREATEST_LENGTH) / USUAL_LENGTH)


class Queries:
    """Some questions to one corpus. A word here is one word of one question; a hit is a word found in a sentence."""

    def __init__(self, corpus: Corpus, questions: list[str], *, exact: bool = False) -> None:
        """With `exact` a word matches its own term alone, and is weighted by plain idf."""
        self.corpus = corpus
        self.texts = questions
        self.count = len(questions)
        found = find_words_in_each(questions)
        distinct = fold(found.distinct)
        terms = stem(distinct, corpus.language)
        self.words = [distinct[word] for word in found.ids.tolist()]
        self.bounds = found.bounds  # (questions + 1,) each one's first word
        self.owners = np.repeat(np.arange(self.count), np.diff(self.bounds))  # (words,) the question of each
        self.syllables = are_syllables(found.distinct)[found.ids]  # (words,)
        stops = are_stop_words(distinct, corpus.language)[found.ids]
        # "To be or not to be" has nothing else to go by.
        self.content = ~stops | (self.tally(~stops) == 0)[self.owners]

        numbers = corpus.postings.numbers_of(terms)
        self.terms = np.array([numbers.get(term, NO_TERM) for term in terms], np.int64)[found.ids]  # (words,)
        options: list[dict[int, float]] = [{numbers[term]: EXACT} if term in numbers else {} for term in terms]
        if not exact:
            searched = list(set(found.ids[self.content].tolist()))
            loose = variants(corpus, [distinct[word] for word in searched], [terms[word] for word in searched])
            for word, option in zip(searched, loose, strict=True):
                options[word] = option
        self._find(options, found.ids)
        # A word that is said twice counts once.
        first = np.unique(self.owners * len(distinct) + found.ids, return_index=True)[1]
        self.idf = idf(np.bincount(self.hit_words, self.hit_strengths, len(self.words)), corpus.size) * self.content
        self.weights = np.zeros_like(self.idf)
        self.weights[first] = self.idf[first]
        if corpus.language == ENGLISH and not exact:
            self.weights *= _importance(self.words)
        self.totals = np.maximum(self.tally(self.weights), 1e-6)  # (questions,)

    def tally(self, values: list[bool] | np.ndarray) -> np.ndarray:
        """From a value for each word to (questions,) sums."""
        return np.bincount(self.owners, values, self.count)

    def _find(self, options: list[dict[int, float]], ids: Ints) -> None:
        postings, stride = self.corpus.postings, self.corpus.size + 1
        bounds = offsets([len(option) for option in options])
        at, words = ranges(bounds[ids], np.where(self.content, bounds[ids + 1], bounds[ids]))
        terms = np.fromiter(chain.from_iterable(options), np.int64)[at]
        strengths = np.fromiter(chain.from_iterable(map(dict.values, options)), np.float32)[at]
        respelled = strengths == np.float32(RESPELLED)
        self.terms[words[respelled]] = terms[respelled]
        for word, right in zip(words[respelled].tolist(), postings.first_words(terms[respelled]).tolist(), strict=True):
            self.words[word] = fold([postings.words[right]])[0]

        order = np.argsort(-strengths, kind="stable")
        self._term_keys, strongest = np.unique(self._term_key(self.owners[words], terms)[order], return_index=True)
        self._term_words, self._term_strengths = words[order][strongest], strengths[order][strongest]

        tokens, option = postings.occurrences_of(terms)
        keys = words[option] * stride + postings.token_sentences[tokens]
        self._hit_keys, strongest, hit = np.unique(keys, return_index=True, return_inverse=True)
        self.hit_words, self.hit_sentences = np.divmod(self._hit_keys, stride)  # (hits,)
        self.hit_strengths = strengths[option][strongest]
        self.hit_counts = np.bincount(hit, strengths[option], len(strongest))

        # A hit is paired when the question's next word comes next in the sentence too.
        next_terms = np.append(np.where(np.diff(self.owners) == 0, self.terms[1:], NO_TERM), NO_TERM)
        following = postings.word_terms[postings.token_words.take(tokens + 1, mode="clip")]
        self.hit_paired = np.bincount(hit, following == next_terms[words[option]], len(strongest)) > 0

    def _term_key(self, questions: Ints, terms: Ints) -> Ints:
        return questions * len(self.corpus.postings.idf) + terms

    def strength_in(self, words: Ints, sentences: Ints) -> Floats:
        """How well each sentence holds each word: 1 for the word itself, less for a variant, 0 for neither."""
        return look_up(self._hit_keys, self.hit_strengths, words * (self.corpus.size + 1) + sentences)

    @cached_property
    def block_hits(self) -> tuple[Ints, Ints, Floats]:
        """The word, block and strength of each word's best hit in each block."""
        blocks = self.corpus.block_of[self.hit_sentences]
        firsts = np.flatnonzero(np.diff(self.hit_words, prepend=-1) | np.diff(blocks, prepend=-1))
        return self.hit_words[firsts], blocks[firsts], np.maximum.reduceat(self.hit_strengths, firsts)

    def strength_in_block(self, words: Ints, blocks: Ints) -> Floats:
        hit_words, hit_blocks, strengths = self.block_hits
        return look_up(hit_words * self.corpus.size + hit_blocks, strengths, words * self.corpus.size + blocks)

    def match(self, questions: Ints, terms: Ints) -> tuple[Floats, Ints]:
        """How well each of the corpus's terms matches a content word of its question, and which word that is."""
        keys = self._term_key(questions, terms)
        return look_up(self._term_keys, self._term_strengths, keys), look_up(self._term_keys, self._term_words, keys)

    def mean_vectors(self, vectors: Vectors) -> Floats:
        return mean_vectors(vectors, vectors.rows(self.words)[self.content], self.owners[self.content], self.count)

    def weighted_vectors(self, vectors: Vectors) -> Floats:
        rows = vectors.rows(self.words)[self.content]
        return weighted_vectors(vectors, rows, self.idf[self.content], self.owners[self.content], self.count)
