"""Questions as flat arrays of words. What is true of a word is worked out once, however often it occurs."""

import copy
import re
import zlib
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from ts_ss_qa.arrays import Floats, Ints, ranges, sum_rows
from ts_ss_qa.index.embedding import mean_vectors
from ts_ss_qa.text.cleaning import are_stop_words, fold, stem
from ts_ss_qa.text.languages import ENGLISH
from ts_ss_qa.text.words import Mark, find_words_in_each
from ts_ss_qa.vectors import Vectors

TOKENS_AT_ONCE = 1 << 13  # bounds the (tokens, width) matrix

NEGATIONS = frozenset(("not", "no", "never", "without", "cannot", "non", "nor", "neither", "unable"))
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"
NUMERALS = {word: str(value) for value, word in enumerate(_COUNTING.split())} | dict(
    zip(_ORDINALS.split(), ("1st", "2nd", "3rd", *(f"{value}th" for value in range(4, 10))), strict=True)
)
# Cut at its apostrophe, "can't" would be "can" and a stop word.
_CONTRACTED = re.compile(
    r"\b(?:(ca|wo|do|does|did|is|are|was|were|has|have|had|could|should|would|must)n['’]?t|(can)not)\b", re.IGNORECASE
)
_WHOLE_VERBS = {"ca": "can", "wo": "will"}
# Beside a number a sign is a word, and often the decisive one. Elsewhere it is punctuation, or part of a name: C++.
_SIGNS = {"+": "plus", "-": "minus", "−": "minus", "*": "times", "×": "times", "÷": "divided", "^": "power"}
_SIGNS |= {"<": "less", ">": "greater", "%": "percent", "$": "dollars", "€": "euros", "£": "pounds", "₹": "rupees"}
_SIGN = re.compile(r"[*×÷^<>$€£₹](?= ?\d)|(?<!\+)\+(?= ?\d)|(?<![^\s(])[-−](?=\d)|(?<=\d)[%$€£₹]")
_SENTENCE_MARKS = re.compile(r"[?!\"“”]|[.,](?=\s|$)")
_ENDS = (Mark.DOT, Mark.QUESTION, Mark.EXCLAMATION, Mark.COLON)


class Questions:
    """A token is one occurrence of a word. One more token, at the end, is blank: it is the padding."""

    def __init__(self, texts: Sequence[str], vectors: Vectors, language: str = ENGLISH) -> None:
        self.texts = texts
        self.vectors = vectors
        self._meanings: Floats | None = None
        found = find_words_in_each([_spelled_out(text) for text in texts] or [""])
        self.bounds = found.bounds[: len(texts) + 1]  # (questions + 1,) each one's first token
        self.lengths = np.diff(self.bounds)
        self.words = np.append(found.ids, [len(found.distinct)])  # (tokens + 1,) into the arrays below
        self.ends_sentence = np.append(np.isin(found.marks, _ENDS), False)  # (tokens + 1,)
        self.opens_sentence = np.roll(self.ends_sentence, 1)
        self.opens_sentence[self.bounds] = True

        self.folded = folded = [*fold(found.distinct), ""]
        plain = [NUMERALS.get(word, word) for word in folded]
        self.rows = vectors.rows(folded)  # (words + 1,) into `vectors`
        # Hashes, so that they can be compared between one list of questions and another. That of "" is 0.
        self.forms = np.fromiter(map(hash, plain), np.int64)
        self.terms = np.fromiter(map(hash, stem(plain, language)), np.int64)
        self.stops = are_stop_words(folded, language)
        self.negations = np.fromiter(map(NEGATIONS.__contains__, folded), bool)
        self.numbers = np.array([not word.isalpha() and any(map(str.isdigit, word)) for word in plain])
        self.capitals = np.array([not word.islower() and word != word.lower() for word in (*found.distinct, "")])

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def spellings(self) -> np.ndarray:
        """(words + 1,) each word's pairs of letters as a set of 64 bits, by which a typo stays close."""
        return np.array([sum({*map(_bit, " " + word, word + " ")}) * bool(word) for word in self.folded], np.uint64)

    @cached_property
    def wordings(self) -> Ints:
        """(questions,) equal for questions that differ only in case, spacing and the marks of a sentence."""
        spaced = (_SENTENCE_MARKS.sub(" ", text.casefold()).split() or [text] for text in self.texts)
        return np.fromiter(map(hash, map(tuple, spaced)), np.int64)

    @property
    def weights(self) -> Floats:
        """(words + 1,) the length of each word's vector, which is how much the word says."""
        return self.vectors.lengths[self.rows]

    def with_vectors(self, vectors: Vectors) -> "Questions":
        """The same words, looked up in other vectors."""
        other = copy.copy(self)
        other.vectors, other.rows = vectors, vectors.rows(self.folded)
        return other

    def tokens_of(self, questions: Ints) -> tuple[Ints, Ints]:
        """The questions' words, in order, and for each its question's place in `questions`."""
        tokens, owners = ranges(self.bounds[questions], self.bounds[questions + 1])
        return self.words[tokens], owners

    def sums(self, questions: Ints, weights: Floats) -> Floats:
        """(questions, width) the sum of the directions of each one's words, given a weight for every word."""
        sums = np.zeros((len(questions), self.vectors.width), np.float32)
        words, owners = self.tokens_of(questions)
        words, owners = words[weights[words] != 0], owners[weights[words] != 0]
        for at in range(0, len(words), TOKENS_AT_ONCE):
            some, theirs = words[at : at + TOKENS_AT_ONCE], owners[at : at + TOKENS_AT_ONCE]
            first, end = theirs[0], theirs[-1] + 1
            rows, scales = self.rows[some], weights[some].astype(np.float32)
            sums[first:end] += sum_rows(self.vectors.directions, rows, theirs - first, end - first, scales)
        return sums

    def means(self, questions: Ints) -> Floats:
        """(questions, width) the textbook vectors. Stop words count only in a question that has no others."""
        words, owners = self.tokens_of(questions)
        content = ~self.stops[words]
        kept = content | (np.bincount(owners[content], minlength=len(questions)) == 0)[owners]
        return mean_vectors(self.vectors, self.rows[words[kept]], owners[kept], len(questions))

    def meanings(self, questions: Ints) -> Floats:
        """(questions, dimensions) unit vectors from the transformer, each computed once."""
        from ts_ss_qa.transformers.embedder import DIMENSIONS, embed

        if self._meanings is None:
            self._meanings = np.zeros((len(self), DIMENSIONS), np.float32)
        new = np.unique(questions[~self._meanings[questions].any(1)])
        self._meanings[new] = embed([self.texts[at] for at in new])
        return self._meanings[questions]


def _spelled_out(text: str) -> str:
    return _SIGN.sub(lambda found: f" {_SIGNS[found[0]]} ", _CONTRACTED.sub(_uncontract, text))


def _uncontract(found: re.Match[str]) -> str:
    verb = found[1] or found[2]
    return f"{_WHOLE_VERBS.get(verb.lower(), verb)} not"


@cache
def _bit(first: str, second: str) -> int:
    return 1 << zlib.crc32((first + second).encode()) % 64
