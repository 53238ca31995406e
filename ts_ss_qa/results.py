"""What asking gives back, and the names of the ways to ask."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ts_ss_qa.errors import TsqaError

Method = Literal["smart", "tsss", "cosine", "euclidean", "manhattan", "bm25", "deep"]
Splitter = Literal["sentencex", "punkt"]
Span = tuple[int, int]

LONGEST_QUESTION = 10_000


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise TsqaError("the question is blank.")
        if (length := len(self.text) + sum(map(len, self.choices))) > LONGEST_QUESTION:
            raise TsqaError(f"the question has {length:,} characters, and the limit is {LONGEST_QUESTION:,}.")


class Explanation(NamedTuple):
    """Why a sentence ranks where it does."""

    angle: float | None  # degrees; None where the question or the sentence has no vector
    question_length: float
    sentence_length: float
    triangle: float | None
    sector: float | None
    bm25: float
    terms: tuple[str, ...]  # the question's words that the sentence holds


@dataclass(frozen=True)
class Answer:
    rank: int
    text: str
    phrase: str | None
    confidence: float | None  # None under a plain measure
    score: float | None  # the plain measure's value; None where there is a confidence
    tsss: float | None
    source: str | None
    page: int | None
    line: int | None
    time: float | None  # seconds into a subtitle file
    start: int
    end: int
    heading: str | None
    matches: tuple[Span, ...] = ()  # where `text` holds the question's words
    phrase_span: Span | None = None  # where `text` holds the phrase
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    explanation: Explanation | None = None


@dataclass(frozen=True)
class Result:
    question: str
    answered: bool
    answers: tuple[Answer, ...]  # near misses when `answered` is false
    completed: str | None = None  # a question with a gap, filled in
    choice: str | None = None  # the supported one of the choices

    @property
    def phrase(self) -> str | None:
        """The words that answer, or None where nothing does."""
        return self.answers[0].phrase if self.answered else None
