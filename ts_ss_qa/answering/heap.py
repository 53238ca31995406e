"""Keep each question's best sentences."""

import heapq
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple


class Candidate(NamedTuple):
    sentence: int
    merit: float  # higher is better
    confidence: float | None = None
    score: float | None = None  # a plain measure's own value
    phrase: tuple[int, int] | None = None  # its first and last token in the corpus


def keep_best(candidates: Iterable[Candidate], top: int) -> list[Candidate]:
    """Best first. Of two equals the earlier is kept."""
    return heapq.nlargest(top, candidates, key=attrgetter("merit"))
