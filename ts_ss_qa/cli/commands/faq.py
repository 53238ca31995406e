"""`tsqa faq`: the stored answer to the same question, or "not asked before"."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ts_ss_qa.cli import use_one_blas_thread
from ts_ss_qa.cli.inputs import options, pair_options
from ts_ss_qa.cli.inputs.arguments import STDIN
from ts_ss_qa.cli.outcome import Outcome, Status
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.terminal import console, safe
from ts_ss_qa.cli.views.records import Record, figure, write_records
from ts_ss_qa.cli.views.replies import ANSWER_FIELDS, QUESTION_COLUMNS, Reply, reply_record
from ts_ss_qa.errors import TsqaError

if TYPE_CHECKING:
    from ts_ss_qa.duplicates.faq import FaqResult

app = options.new_app()

COLUMNS = (*QUESTION_COLUMNS, "rank", "text", "stored_question", "confidence", "tsss", "source", "line", "error")


@app.command(
    epilog=options.examples(
        'tsqa faq faq.csv "I forgot my password"',
        'tsqa faq help.xlsx --columns "Asked,Reply" --questions new.txt --format csv',
    )
)
def faq(
    arguments: Annotated[list[str], typer.Argument(metavar="SHEET QUESTION", hidden=True)],
    top: options.TopOption = options.DEFAULT_TOP,
    format: options.FormatOption = "table",
    questions: options.QuestionsOption = None,
    columns: Annotated[
        str | None,
        typer.Option("--columns", metavar="QUESTION,ANSWER", help="The sheet's two columns, by name or number."),
    ] = None,
    method: pair_options.MethodOption = "smart",
    min_confidence: options.MinConfidenceOption = None,
    lang: pair_options.LangOption = None,
    encoding: options.EncodingOption = None,
    vectors: options.VectorsOption = None,
    model: pair_options.ModelOption = None,
    no_cache: pair_options.NoCacheOption = False,
) -> Status:
    """Find the stored answer to a question that was asked before.

    SHEET is CSV, TSV, XLSX or JSON Lines, with a column of questions and one of answers. - is standard input.

    Exit status: 0 a question was asked before, 1 none was, 2 an error.
    """
    sheet, *asked = arguments
    if len(asked) != (questions is None):
        raise TsqaError('give a sheet, then a question in quotes or --questions FILE. Try: tsqa faq faq.csv "Why?"')
    if not all(map(str.strip, asked)):
        raise TsqaError("the question is empty.")
    if sheet == questions == STDIN:
        raise TsqaError("standard input cannot hold both the sheet and the questions. Put one in a file.")
    use_one_blas_thread()
    from ts_ss_qa.duplicates.faq import Faq
    from ts_ss_qa.duplicates.judge import Judge
    from ts_ss_qa.index.stored_vectors import open_vectors

    outcome = Outcome()
    judge = Judge(model, method=method, vectors=open_vectors(vectors, use_cache=not no_cache), lang=lang)
    names = pair_options.split_columns(columns, 2)
    stored = Faq.from_path(sheet, judge, columns=names, encoding=encoding, on_error=outcome.report)

    def ask(texts: list[str]) -> list["FaqResult"]:
        with progress("Searching") as update:
            results = stored.ask_many(texts, top=top, min_confidence=min_confidence, on_progress=update)
        outcome.found |= any(result.answered for result in results)
        return results

    write_records(
        map(_record, ask(asked)) if questions is None else _batch(questions, ask, outcome),
        format,
        record=lambda record: record,
        table=partial(_show, titled=questions is not None),
        columns=COLUMNS,
        rows=_rows,
        single=questions is None,
    )
    return outcome.status


def _batch(name: str, ask: Callable[[list[str]], list["FaqResult"]], outcome: Outcome) -> Iterator[Record]:
    from ts_ss_qa.cli.inputs.batch import read_batch

    for rows in read_batch(name):
        results = iter(ask([row.question or "" for row in rows if not row.error]))
        for row in rows:
            if row.error:
                outcome.report(row.error)
                yield reply_record(Reply(row.question, id=row.id, error=row.error))
            else:
                yield _record(next(results)) | {"id": row.id}


def _record(result: "FaqResult") -> Record:
    """The record of `ask`, with the stored question in each answer."""
    answers = [
        dict.fromkeys(ANSWER_FIELDS) | vars(each) | {"confidence": figure(each.confidence), "tsss": figure(each.tsss)}
        for each in result.answers
    ]
    return {"id": None, "question": result.question, "answered": result.answered, "answers": answers}


def _rows(record: Record) -> Iterator[Record]:
    for answer in record["answers"] or [{}]:
        yield answer | record | {"stored_question": answer.get("question")}


def _show(records: Iterable[Record], *, titled: bool) -> None:
    """The best entry comes with its answer. The others, and near misses, are only named."""
    from rich.text import Text

    from ts_ss_qa.cli.views.tables import show_table

    for record in records:
        if "error" in record:
            continue
        rows: list[tuple[str | Text, ...]] = []
        for answer in record["answers"]:
            best = record["answered"] and not rows
            question = Text(safe(answer["question"]), "bold" if best else "")
            rows.append((str(answer["rank"]), question, f"{answer['confidence']:.0%}", str(answer["line"])))
            if best:
                rows.append(("", Text("\n".join(map(safe, answer["text"].splitlines())), "green")))
                rows += [()] * (len(record["answers"]) > 1)
        with console() as out:
            if titled:
                label = "" if record["id"] is None else f"{record['id']}: "
                out.print(Text(safe(label + record["question"]), "bold"))
            if not record["answered"]:
                out.print("Not asked before." + (" Near misses:" if rows else ""))
            if rows:
                kind = "Asked before" if record["answered"] else "Near miss"
                show_table(("#", kind, "Confidence", "Line"), rows, prose=[1])
            if titled:
                out.print()
