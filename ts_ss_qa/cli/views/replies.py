"""What became of a question, as a JSON record and as rows of a sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from ts_ss_qa.cli.views.records import Record, figure
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.results import Answer, Explanation, Result

QUESTION_COLUMNS = ("id", "question", "answered")
ANSWER_FIELDS = (
    *("rank", "text", "phrase", "confidence", "score", "tsss"),
    *("source", "page", "line", "time", "start", "end", "heading"),
)
CONTEXT_FIELDS = ("before", "after")
OCCASIONAL_COLUMNS = ("completed", "choice", "error")  # in every sheet, whose header is written before it is known


class Reply(NamedTuple):
    """Holds a result or an error."""

    question: str | None
    result: Result | None = None
    id: str | float | None = None
    error: TsqaError | None = None


def reply_record(reply: Reply, *, context: bool = False) -> Record:
    record: Record = {"id": reply.id, "question": reply.question}
    result = reply.result
    if result is None:
        return record | {"answered": False, "answers": [], "error": str(reply.error)}
    record["answered"] = result.answered
    if result.completed is not None:
        record["completed"] = result.completed
    if result.choice is not None:
        record["choice"] = result.choice
    record["answers"] = [_answer_record(answer, context) for answer in result.answers]
    return record


def reply_columns(*, context: bool = False, explain: bool = False) -> list[str]:
    extras = (CONTEXT_FIELDS if context else ()) + (Explanation._fields if explain else ())
    return [*QUESTION_COLUMNS, *ANSWER_FIELDS, *OCCASIONAL_COLUMNS, *extras]


def reply_rows(record: Record) -> Iterator[Record]:
    """A row an answer, and one for a question that has none, so that no question goes missing."""
    for answer in record["answers"] or [{}]:
        yield record | answer | answer.get("explanation", {})


def _answer_record(answer: Answer, context: bool) -> Record:
    record = _fields(answer, ANSWER_FIELDS + CONTEXT_FIELDS if context else ANSWER_FIELDS)
    if answer.explanation is not None:
        record["explanation"] = _fields(answer.explanation, Explanation._fields)
    return record


def _fields(owner: object, names: tuple[str, ...]) -> Record:
    return {name: figure(value) if isinstance(value := getattr(owner, name), float) else value for name in names}
