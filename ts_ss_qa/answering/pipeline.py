"""Questions in, results out."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from ts_ss_qa.answering.answers import present
from ts_ss_qa.answering.confidence import DEFAULT_MIN_CONFIDENCE
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.ranking import by_measure, by_reading
from ts_ss_qa.answering.reader import open_reader
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.results import Method, Question, Result

# Scores are (questions, sentences) matrices, so questions are taken a group at a time.
MOST_QUESTIONS, MOST_SCORES = 128, 500_000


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
        return self.method not in ("smart", "deep")

    @property
    def threshold(self) -> float:
        return DEFAULT_MIN_CONFIDENCE if self.min_confidence is None else self.min_confidence


def answer(corpus: Corpus, questions: Sequence[Question], options: Options) -> list[Result]:
    size = max(1, min(MOST_QUESTIONS, MOST_SCORES // max(corpus.size, 1)))
    groups = (questions[at : at + size] for at in range(0, len(questions), size))
    return [result for group in groups for result in _answer_group(corpus, group, options)]


def _answer_group(corpus: Corpus, questions: Sequence[Question], options: Options) -> list[Result]:
    reader = None if options.plain else open_reader(options.model)
    if not corpus.answerable.any():
        return [Result(question.text, False, ()) for question in questions]
    queries = Queries(corpus, [question.text for question in questions])
    if reader:
        ranked = by_reading(queries, reader, options.top, deep=options.method == "deep")
    else:
        ranked = by_measure(queries, options.method, options.top)
    answers = present(queries, ranked, plain=options.plain, context=options.context, explain=options.explain)
    return [
        Result(question.text, bool(own) and (own[0].confidence is None or own[0].confidence >= options.threshold), own)
        for question, own in zip(questions, answers, strict=True)
    ]
