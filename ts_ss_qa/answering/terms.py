"""Short texts as lists of terms, to be compared word by word with the few sentences that were read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.text.cleaning import are_stop_words, fold, stem
from ts_ss_qa.text.languages import ENGLISH
from ts_ss_qa.text.words import find_words_in_each

_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
# An exercise says "5" where its text says "five", and the other way round.
_DIGITS = dict(zip(stem(_NUMBER_WORDS.split(), ENGLISH), map(str, (*range(20), *range(20, 100, 10))), strict=True))


class Terms(NamedTuple):
    every: list[str]  # in order
    content: frozenset[str]  # those that are not stop words


def of_texts(texts: list[str], language: str) -> list[Terms]:
    found = find_words_in_each(texts)
    folded = fold(found.distinct)
    terms, stops = _in_digits(stem(folded, language), language), are_stop_words(folded, language).tolist()
    each = (found.ids[first:end].tolist() for first, end in pairwise(found.bounds))
    return [Terms([terms[at] for at in ids], frozenset(terms[at] for at in ids if not stops[at])) for ids in each]


def of_sentence(corpus: Corpus, sentence: int) -> list[str]:
    postings = corpus.postings
    words = postings.token_words[postings.bounds[sentence] : postings.bounds[sentence + 1]]
    return _in_digits([postings.terms[term] for term in postings.word_terms[words].tolist()], corpus.language)


def places(run: list[str], terms: list[str], start: int = 0) -> Iterator[int]:
    """Where `terms` holds the run, from `start` on."""
    return (at for at in range(start, len(terms) - len(run) + 1) if terms[at : at + len(run)] == run)


def _in_digits(terms: Sequence[str], language: str) -> list[str]:
    return [_DIGITS.get(term, term) for term in terms] if language == ENGLISH else list(terms)
