"""Questions in, results out."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import accumulate, chain, groupby, pairwise
from typing import get_args

from ts_ss_qa.answering.answers import present
from ts_ss_qa.answering.exercises import CONSIDERED, Exercise
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.ranking import by_measure, by_reading
from ts_ss_qa.answering.reader import Reader, open_reader
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.parallel import in_threads
from ts_ss_qa.results import Method, Question, Result

# Scores are (questions, sentences) matrices, so questions are taken a group at a time.
MOST_QUESTIONS, MOST_SCORES = 128, 500_000
READING_METHODS = ("smart", "deep")


@dataclass(frozen=True)
class Options:
    top: int = 3
    context: int = 0
    method: Method = "smart"
    min_confidence: float | None = None
    model: str | os.PathLike[str] | None = None
    explain: bool = False

    def __post_init__(self) -> None:
        if self.method not in get_args(Method):
            raise TsqaError(f"unknown method {self.method!r}. Choose from {', '.join(get_args(Method))}.")
        if self.top < 1 or self.context < 0:
            raise TsqaError("top must be at least 1, and context at least 0.")
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise TsqaError("the least confidence must be between 0 and 1.")
        if self.plain and (self.min_confidence is not None or self.model is not None):
            raise TsqaError(f"the method {self.method} has no model and no confidence. Use smart or deep.")

    @property
    def plain(self) -> bool:
        return self.method not in READING_METHODS


def prepare(method: Method) -> None:
    """Import ahead of time what `answer` needs for the method."""
    if method in READING_METHODS:
        import_module("ts_ss_qa.runtime")


def answer(corpus: Corpus, questions: Sequence[Question], options: Options) -> list[Result]:
    reader = None if options.plain else open_reader(options.model)
    if not corpus.answerable.any():
        return [Result(question.text, False, ()) for question in questions]
    size = max(1, min(MOST_QUESTIONS, MOST_SCORES // corpus.size))
    exercises = [Exercise(corpus, question) for question in questions]
    groups, work = list(_groups(exercises, size)), partial(_answer_group, corpus, reader=reader, options=options)
    # The transformer fills every core by itself, and must be fetched only once.
    return list(chain.from_iterable(map(work, groups) if options.method == "deep" else in_threads(work, groups)))


def _groups(exercises: list[Exercise], size: int) -> Iterator[list[Exercise]]:
    """Runs that hold about `size` queries."""
    firsts = accumulate((len(exercise.queries) for exercise in exercises), initial=0)
    for _, group in groupby(zip(exercises, firsts, strict=False), lambda pair: pair[1] // size):
        yield [exercise for exercise, _ in group]


def _answer_group(corpus: Corpus, exercises: list[Exercise], reader: Reader | None, options: Options) -> list[Result]:
    texts = [text for exercise in exercises for text in exercise.queries]
    queries = Queries(corpus, texts, exact=options.plain)
    top = options.top if all(exercise.ordinary for exercise in exercises) else max(options.top, CONSIDERED)
    if reader:
        ranked = by_reading(queries, reader, top, deep=options.method == "deep")
    else:
        ranked = by_measure(queries, options.method, top)

    bounds = list(pairwise(accumulate((len(exercise.queries) for exercise in exercises), initial=0)))
    worked = (exercise.rerank(ranked[first:end]) for exercise, (first, end) in zip(exercises, bounds, strict=True))
    kept = [own[: options.top] for lists in worked for own in lists]
    answers = present(queries, kept, plain=options.plain, context=options.context, explain=options.explain)
    return [
        exercise.result(answers[first:end], options.min_confidence)
        for exercise, (first, end) in zip(exercises, bounds, strict=True)
    ]
