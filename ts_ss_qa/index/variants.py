"""The terms of a corpus that a question's word may stand for: itself, its right spelling, and its relatives."""

import re

from ts_ss_qa.index.postings import Postings
from ts_ss_qa.vectors.wordllama import is_common

# How much of a match each counts for.
EXACT = 1.0
RESPELLED = 0.8
RELATED = 0.5

SHORTEST_PART = 4  # shorter runs of letters turn up inside other words by chance
SHORTEST_INNER_PART = 6
SHORTEST_TYPO = 4
TWO_TYPOS_FROM = 9
MOST_RELATIVES = 24
_SEPARATORS = "._"


def variants(postings: Postings, word: str, term: str) -> dict[int, float]:
    """Term numbers, with the strength of each as a match for the folded word, the strongest first."""
    numbers = postings.term_numbers
    found = {numbers[term]: EXACT} if term in numbers else {}
    if not found and len(word) >= SHORTEST_TYPO and word.isalpha() and not is_common(word):
        found = dict.fromkeys(_respellings(postings, term), RESPELLED)
    if len(term) > 1 and term[0].isalpha():
        for relative in _parts(term) + _wholes(postings.term_lines, term):
            if relative in numbers:
                found.setdefault(numbers[relative], RELATED)
    return found


def _respellings(postings: Postings, term: str) -> list[int]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    nearest = extractOne(term, postings.terms, scorer=OSA.distance, score_cutoff=1 + (len(term) >= TWO_TYPOS_FROM))
    # The first letter is seldom the one mistyped, and often all that parts two words.
    return [nearest[2]] if nearest and nearest[0][0] == term[0] else []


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
