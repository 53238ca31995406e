"""Stored questions and their answers, and the one that a new question repeats."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ts_ss_qa.duplicates.features import Pairs
from ts_ss_qa.duplicates.judge import Judge, OnProgress, distances, logistic
from ts_ss_qa.duplicates.matching import Evidence, Matcher
from ts_ss_qa.duplicates.sheets import ANSWER, QUESTION, OnError, read_sheet
from ts_ss_qa.errors import TsqaError

MIN_CONFIDENCE = 0.5  # more likely right than not
QUESTIONS_AT_ONCE = 256  # bounds the (questions, entries) matrices


class Weighing(NamedTuple):
    """Entries are ranked by the weighted sum of their evidence. The rest turn that into the log odds of being right."""

    weights: Evidence
    slope: float
    twin: float  # a twin may be the best entry there is, and still not be what was asked
    intercept: float


# Softmax and logistic regression on benchmarks/faq, pairs held out of Quora's, and pairs with a decisive word.
SMART = Weighing(Evidence(8.7, 4.3, 3.9, 8.7, 2.3, -4.1, -0.3, 0.8, -3.6), slope=0.38, twin=-20.5, intercept=-3.1)
DEEP = Weighing(Evidence(2.2, 4, 0, 3.8, 1.1, -1.9, 0.1, 0.6, -3.5, 6.4, 3.3, 7.7), slope=0.5, twin=-35, intercept=-4.5)


class Entry(NamedTuple):
    question: str
    answer: str
    line: int | None = None


@dataclass(frozen=True)
class StoredAnswer:
    rank: int
    text: str
    question: str  # the stored one
    confidence: float  # the probability that this entry is what was asked for
    tsss: float | None
    source: str | None
    line: int | None


@dataclass(frozen=True)
class FaqResult:
    question: str
    answered: bool
    answers: tuple[StoredAnswer, ...]  # near misses when `answered` is false


class Faq:
    def __init__(
        self, entries: Iterable[Entry | tuple[str, str]], judge: Judge | None = None, *, source: str | None = None
    ) -> None:
        self.entries = [Entry(*entry) for entry in entries]
        if not self.entries:
            raise TsqaError(f"{source or 'the FAQ'}: no row has both a question and an answer.")
        self._source = source
        self._judge = judge or Judge()
        questions, answers, _ = zip(*self.entries, strict=True)
        self._matcher = Matcher(questions, answers, self._judge)

    @classmethod
    def from_path(
        cls,
        path: str | os.PathLike[str],
        judge: Judge | None = None,
        *,
        columns: Sequence[str] | None = None,
        encoding: str | None = None,
        on_error: OnError | None = None,
    ) -> "Faq":
        """A row that lacks its question or its answer, as a section's title does, is passed over."""
        sheet = read_sheet(path, (QUESTION, ANSWER), columns=columns, encoding=encoding)
        entries = [Entry(row.cells[0], row.cells[1], row.line) for row in sheet.sound_rows(on_error) if all(row.cells)]
        return cls(entries, judge, source=sheet.name)

    def ask(self, question: str, *, top: int = 3, min_confidence: float | None = None) -> FaqResult:
        return self.ask_many([question], top=top, min_confidence=min_confidence)[0]

    def ask_many(
        self,
        questions: Sequence[str],
        *,
        top: int = 3,
        min_confidence: float | None = None,
        on_progress: OnProgress | None = None,
    ) -> list[FaqResult]:
        if top < 1:
            raise TsqaError("top must be at least 1.")
        least = MIN_CONFIDENCE if min_confidence is None else min_confidence
        results: list[FaqResult] = []
        for at in range(0, len(questions), QUESTIONS_AT_ONCE):
            some = questions[at : at + QUESTIONS_AT_ONCE]
            for question, answers in zip(some, self._answers(some, top), strict=True):
                results.append(FaqResult(question, answers[0].confidence >= least, answers))
            if on_progress:
                on_progress(len(results), len(questions))
        return results

    def _answers(self, questions: Sequence[str], top: int) -> Iterable[tuple[StoredAnswer, ...]]:
        asked, stored = self._matcher.read(questions), self._matcher.questions
        shortlist, evidence = self._matcher.match(asked)
        weighing = DEEP if self._judge.deep else SMART
        scores = np.asarray(sum(map(np.multiply, weighing.weights, evidence)))
        scores[asked.wordings[:, None] == stored.wordings[shortlist]] = np.inf
        odds = weighing.slope * scores + weighing.twin * evidence.twin + weighing.intercept
        order = np.lexsort((shortlist, -scores))[:, :top]
        best = np.take_along_axis(shortlist, order, 1)
        confidences = logistic(np.minimum.accumulate(np.take_along_axis(odds, order, 1), axis=1))
        measures = iter(distances(Pairs(asked, stored, np.repeat(np.arange(len(asked)), best.shape[1]), best.ravel())))
        for places, row in zip(best.tolist(), confidences.tolist(), strict=True):
            entries = zip(map(self.entries.__getitem__, places), row, strict=True)
            yield tuple(
                StoredAnswer(
                    rank, entry.answer, entry.question, confidence, next(measures)[0], self._source, entry.line
                )
                for rank, (entry, confidence) in enumerate(entries, 1)
            )
