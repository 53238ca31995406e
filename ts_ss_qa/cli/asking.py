"""Putting questions to documents: one, a batch, or as they are typed. Each yields a reply a question, in order."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ts_ss_qa.api import Index
from ts_ss_qa.cli.inputs.arguments import NAMES_OF_STDIN, STDIN, as_text
from ts_ss_qa.cli.inputs.prompt import typed_questions
from ts_ss_qa.cli.outcome import Outcome
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.views.replies import Reply
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.results import Question, Result

if TYPE_CHECKING:
    from ts_ss_qa.cli.inputs.batch import Row

# A batch that goes back and forth between a few documents reads each once; one that names thousands stays small.
RECENT_INDEXES = 8


class UnreadableError(TsqaError):
    """Not one document could be read. Unlike a bad option, this fails a row and not the whole batch."""


class Asker:
    def __init__(
        self, outcome: Outcome, *, reading: dict[str, Any], asking: dict[str, Any], prepare_view: Callable[[], object]
    ) -> None:
        """`reading` holds the options of `Index.from_paths`, and `asking` those of `Index.ask_many`."""
        self._prepare_view = prepare_view
        self._fresh = True
        self._outcome = outcome
        self._reading = reading
        self._asking = asking
        self._recent = lru_cache(RECENT_INDEXES)(lambda path: self._open([path]))

    def one(self, paths: list[str], question: Question) -> Iterator[Reply]:
        yield Reply(question.text, self._ask(self._open(paths), [question])[0])

    def prompt(self, paths: list[str], choices: tuple[str, ...]) -> Iterator[Reply]:
        index = self._open(paths)
        for text in map(as_text, typed_questions()):
            try:
                question = Question(text, choices)
            except TsqaError as error:
                self._outcome.report(error)
            else:
                yield Reply(text, self._ask(index, [question])[0])

    def batch(self, paths: list[str], name: str, choices: tuple[str, ...]) -> Iterator[Reply]:
        """`paths` and `choices` serve the rows that have none of their own."""
        from ts_ss_qa.cli.inputs.batch import read_batch

        default = self._open(paths) if paths else None
        piped_document = name not in NAMES_OF_STDIN and not sys.stdin.isatty()
        for rows in read_batch(name):
            # Only now, since a batch whose rows all name a path must not wait on standard input.
            if default is None and piped_document and any(not row.path and not row.error for row in rows):
                default = self._open([STDIN])
            for reply in self._in_order(rows, default, choices):
                if reply.error:
                    self._outcome.report(reply.error)
                yield reply

    def _in_order(self, rows: list["Row"], default: Index | None, choices: tuple[str, ...]) -> Iterator[Reply]:
        """Ask all the rows on one document together, when the first of them is due."""
        groups: dict[str | None, list[Row]] = defaultdict(list)
        for row in rows:
            if not row.error:
                groups[row.path].append(row)
        replies: dict[str | None, Iterator[Reply]] = {
            path: self._group(group, default, choices) for path, group in groups.items()
        }
        for row in rows:
            yield Reply(row.question, id=row.id, error=row.error) if row.error else next(replies[row.path])

    def _group(self, rows: list["Row"], default: Index | None, choices: tuple[str, ...]) -> Iterator[Reply]:
        questions = [Question(row.question or "", row.choices or choices) for row in rows]
        try:
            results = self._ask(self._index_for(rows[0].path, default), questions)
        except UnreadableError as error:
            cause = str(error)
        else:
            yield from (Reply(row.question, result, row.id) for row, result in zip(rows, results, strict=True))
            return
        yield from (Reply(row.question, id=row.id, error=TsqaError(f"{row.place}: {cause}")) for row in rows)

    def _index_for(self, path: str | None, default: Index | None) -> Index:
        if path is not None:
            return self._recent(path)
        if default is None:
            raise UnreadableError('no document. Name one after `tsqa ask`, or give the row a "path".')
        return default

    def _open(self, paths: list[str]) -> Index:
        errors: list[TsqaError] = []
        meanwhile = self._prepare if self._fresh else None
        self._fresh = False
        with progress("Reading") as update:
            index = Index.from_paths(
                paths, on_error=errors.append, on_progress=update, meanwhile=meanwhile, **self._reading
            )
        fatal = errors.pop() if errors and not len(index) else None
        for error in errors:
            self._outcome.report(error)
        if fatal:
            raise UnreadableError(str(fatal))
        return index

    def _prepare(self) -> None:
        """These imports take about as long as reading a small document, so the two are done at once."""
        from ts_ss_qa.answering.pipeline import prepare

        prepare(self._asking["method"])
        self._prepare_view()

    def _ask(self, index: Index, questions: Sequence[Question]) -> list[Result]:
        results = index.ask_many(questions, **self._asking)
        self._outcome.found |= any(result.answered for result in results)
        return results
