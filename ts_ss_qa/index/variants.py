"""The terms of a corpus that a question's word may stand for: itself, its right spelling, relatives and synonyms."""

import re

import numpy as np

from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.index.postings import Postings
from ts_ss_qa.text.languages import ENGLISH
from ts_ss_qa.text.spelling import meant
from ts_ss_qa.vectors.wordllama import default_vectors, is_common

# How much of a match each counts for.
EXACT = 1.0
RESPELLED = 0.8
RELATED = 0.5
SYNONYM = 0.6  # times the cosine

LEAST_COSINE = 0.35
MOST_SYNONYMS = 6

SHORTEST_PART = 4  # shorter runs of letters turn up inside other words by chance
SHORTEST_INNER_PART = 6
SHORTEST_TYPO = 4
TWO_TYPOS_FROM = 9
MOST_RELATIVES = 24
_SEPARATORS = "._"


def variants(corpus: Corpus, words: list[str], terms: list[str]) -> list[dict[int, float]]:
    """For each folded word, term numbers with the strength of each as a match for it, the strongest first."""
    found = _by_spelling(corpus.postings, words, terms)
    if corpus.language == ENGLISH:
        _add_synonyms(corpus, words, found)
    return found


def _add_synonyms(corpus: Corpus, words: list[str], found: list[dict[int, float]]) -> None:
    vectors = default_vectors()
    terms, directions = corpus.embedding_in(vectors).usual_terms
    rows = vectors.rows(words)
    cosines = vectors.directions[rows] @ directions.T
    asked, near = np.nonzero(cosines >= LEAST_COSINE)
    order = np.argsort(-cosines[asked, near], kind="stable")
    # The pieces of a number or an identifier say nothing of what it means.
    room = [len(options) + MOST_SYNONYMS * word.isalpha() for word, options in zip(words, found, strict=True)]
    for word, term, cosine in zip(
        asked[order].tolist(), terms[near[order]].tolist(), cosines[asked, near][order].tolist(), strict=True
    ):
        if len(found[word]) < room[word]:
            # Rounded, because a product's last digits depend on how many questions are asked together.
            found[word].setdefault(term, SYNONYM * round(cosine, 3))


def _by_spelling(postings: Postings, words: list[str], terms: list[str]) -> list[dict[int, float]]:
    present = postings.numbers_of(terms)
    forms = [_forms(postings, word, term, term in present) for word, term in zip(words, terms, strict=True)]
    numbers = postings.numbers_of([form for own in forms for form in own])
    return [{numbers[form]: strength for form, strength in own.items() if form in numbers} for own in forms]


def _forms(postings: Postings, word: str, term: str, present: bool) -> dict[str, float]:
    found = {term: EXACT}
    if not present and len(word) >= SHORTEST_TYPO and word.isalpha() and not is_common(word):
        right = meant(term, postings.terms, slips=1 + (len(term) >= TWO_TYPOS_FROM))
        found = {right: RESPELLED} if right else {}
    if len(term) > 1 and term[0].isalpha():
        for relative in _parts(term) + _wholes(postings.term_lines, term):
            found.setdefault(relative, RELATED)
    return found


def _parts(term: str) -> list[str]:
    """What a compound or an identifier may be made of."""
    lengths = range(max(SHORTEST_PART, len(term) // 3), min(len(term), 20))
    parts = [part for length in lengths for part in (term[:length], term[-length:])]
    return parts if term.isalpha() else parts + re.split(f"[{_SEPARATORS}]", term)


def _wholes(lines: str, term: str) -> list[str]:
    """The compounds and identifiers that hold the term. `lines` has a term a line."""
    found: list[str] = []
    at = lines.find(term)
    while at >= 0 and len(found) < MOST_RELATIVES:
        start, end = lines.rfind("\n", 0, at) + 1, lines.find("\n", at)
        opens = at == start or lines[at - 1] in _SEPARATORS
        closes = at + len(term) == end or lines[at + len(term)] in _SEPARATORS
        if opens + closes + (len(term) >= SHORTEST_PART) + (len(term) >= SHORTEST_INNER_PART) >= 2:
            found.append(lines[start:end])
        at = lines.find(term, end)
    return found
