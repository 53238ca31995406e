"""How well a method answers labelled questions."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from ts_ss_qa.api import Index
from ts_ss_qa.evaluation.squad import Article, Labelled
from ts_ss_qa.results import Answer, Method, Result

RANKS = 10  # MRR looks no further
HELD_OUT, LEAST_HELD_SHARE, MOST_HELD_SHARE = 200, 0.01, 0.2
# With fewer articles than this, holding out whole ones would take too large a part.
MANY_ARTICLES = 20
_WORD = re.compile(r"\b(?!(?:a|an|the)\b)\w+")


class Scores(NamedTuple):
    """A figure that does not apply is None."""

    method: str
    questions: int
    p_at_1: float | None
    r_at_3: float | None
    mrr: float | None
    phrase_f1: float | None
    refused_answerable: float | None
    refused_unanswerable: float | None
    seconds: float


def evaluate(
    name: str,
    articles: Sequence[Article],
    *,
    method: Method = "smart",
    model: str | None = None,
    vectors: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Scores:
    """An answer is right when its sentence overlaps a labelled one."""
    began = time.perf_counter()
    outcomes: list[tuple[str, Labelled, Result]] = []
    for done, (text, questions) in enumerate(articles, 1):
        asked = [labelled.question for labelled in questions]
        results = Index.from_text(text, vectors=vectors).ask_many(asked, top=RANKS, method=method, model=model)
        outcomes += [(text, labelled, result) for labelled, result in zip(questions, results, strict=True)]
        if on_progress:
            on_progress(done, len(articles))
    seconds = time.perf_counter() - began
    answerable = [(text, labelled, result) for text, labelled, result in outcomes if labelled.spans]
    ranks = [_first_right(result.answers, labelled) for _, labelled, result in answerable]
    return Scores(
        name,
        len(outcomes),
        _mean(rank == 1 for rank in ranks),
        _mean(rank <= 3 for rank in ranks),
        _mean(1 / rank for rank in ranks),
        _mean(_phrase_f1(*outcome) for outcome in answerable) if method in ("smart", "deep") else None,
        _mean(not result.answered for _, _, result in answerable),
        _mean(not result.answered for _, labelled, result in outcomes if not labelled.spans),
        seconds,
    )


def sample(articles: Sequence[Article], count: int, seed: int = 0) -> tuple[list[Article], list[Article]]:
    """A random `count` of the questions, and the rest, each with their articles."""
    places = [(number, at) for number, article in enumerate(articles) for at in range(len(article.questions))]
    chosen = set(Random(seed).sample(places, min(count, len(places))))

    def part(inside: bool) -> list[Article]:
        kept = (
            Article(text, [asked for at, asked in enumerate(questions) if ((number, at) in chosen) == inside])
            for number, (text, questions) in enumerate(articles)
        )
        return [article for article in kept if article.questions]

    return part(True), part(False)


def hold_out(articles: Sequence[Article], seed: int) -> tuple[list[Article], list[Article]]:
    """Some questions to measure on, and the rest to learn from."""
    total = sum(len(article.questions) for article in articles)
    share = max(min(HELD_OUT / total, MOST_HELD_SHARE), LEAST_HELD_SHARE)
    if len(articles) < MANY_ARTICLES:
        return sample(articles, round(share * total), seed)
    shuffled = Random(seed).sample(articles, len(articles))
    count = max(round(share * len(articles)), 1)
    return shuffled[:count], shuffled[count:]


def word_f1(found: str, expected: str) -> float:
    """SQuAD's measure: the words in common, without articles, case or punctuation."""
    ours, theirs = (Counter(_WORD.findall(text.lower())) for text in (found, expected))
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def _first_right(answers: Sequence[Answer], labelled: Labelled) -> float:
    right = (
        answer.rank for answer in answers for start, end in labelled.spans if answer.start < end and start < answer.end
    )
    return next(right, float("inf"))


def _phrase_f1(text: str, labelled: Labelled, result: Result) -> float:
    phrase = result.answers[0].phrase or "" if result.answers else ""
    return max(word_f1(phrase, text[start:end]) for start, end in labelled.spans)


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None
