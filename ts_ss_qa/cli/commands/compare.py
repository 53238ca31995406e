"""`tsqa compare`: whether two questions ask the same thing, for one pair or a sheet of them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from ts_ss_qa.cli import use_one_blas_thread
from ts_ss_qa.cli.inputs import options, pair_options
from ts_ss_qa.cli.outcome import Outcome, Status
from ts_ss_qa.cli.views.records import Record, figure, write_records
from ts_ss_qa.errors import TsqaError

if TYPE_CHECKING:
    from ts_ss_qa.duplicates.judge import Judge
    from ts_ss_qa.duplicates.sheets import Sheet

app = options.new_app()

DISTANCES = {"tsss": "TS-SS", "cosine": "Cosine", "euclidean": "Euclidean", "manhattan": "Manhattan"}
FIELDS = ("duplicate", "probability", *DISTANCES)
ROWS_AT_ONCE = 8192  # enough that most words have been seen before; few enough to bound memory


@app.command(
    epilog=options.examples(
        'tsqa compare "How do I reset my password?" "I forgot my password, how can I reset it?"',
        "tsqa compare --pairs pairs.csv --format csv",
    )
)
def compare(
    texts: Annotated[list[str] | None, typer.Argument(metavar="TEXT TEXT", hidden=True)] = None,
    pairs: Annotated[
        str | None,
        typer.Option(
            "--pairs", metavar="FILE", help="A sheet with the columns question1 and question2. - is standard input."
        ),
    ] = None,
    columns: Annotated[
        str | None, typer.Option("--columns", metavar="A,B", help="The columns of --pairs, by name or number.")
    ] = None,
    format: options.FormatOption = "table",
    method: pair_options.MethodOption = "smart",
    min_confidence: pair_options.MinConfidenceOption = None,
    lang: pair_options.LangOption = None,
    encoding: options.EncodingOption = None,
    vectors: options.VectorsOption = None,
    model: pair_options.ModelOption = None,
    no_cache: pair_options.NoCacheOption = False,
) -> Status:
    """Say whether two questions ask the same thing.

    Gives the verdict, its probability, and the TS-SS, cosine, Euclidean and Manhattan measures between the two.

    Exit status: 0 a pair is a duplicate, 1 none is, 2 an error.
    """
    texts = texts or []
    if len(texts) != (2 if pairs is None else 0):
        raise TsqaError('give two questions, each in quotes, or --pairs FILE. Try: tsqa compare "One?" "Another?"')
    if not all(map(str.strip, texts)):
        raise TsqaError("a question is empty.")
    use_one_blas_thread()
    from ts_ss_qa.duplicates.judge import Judge
    from ts_ss_qa.duplicates.pairs import read_pairs
    from ts_ss_qa.index.stored_vectors import open_vectors

    judge = Judge(model, method=method, vectors=open_vectors(vectors, use_cache=not no_cache), lang=lang)
    outcome = Outcome()
    records: Iterable[Record]
    if pairs is None:
        records = _judged(judge, [(texts[0], texts[1])], min_confidence, outcome)
    else:
        sheet = read_pairs(pairs, columns=pair_options.split_columns(columns, 2), encoding=encoding)
        records = _batch(judge, sheet, min_confidence, outcome)
    write_records(
        records,
        format,
        record=lambda record: record,
        table=_show_one if pairs is None else _show_many,
        columns=FIELDS if pairs is None else ("id", "line", "question1", "question2", *FIELDS, "error"),
        single=pairs is None,
    )
    return outcome.status


def _judged(judge: "Judge", pairs: list[tuple[str, str]], least: float | None, outcome: Outcome) -> Iterator[Record]:
    for found in judge.compare_many(pairs, min_confidence=least):
        outcome.found |= found.duplicate
        yield {"duplicate": found.duplicate} | {name: figure(getattr(found, name)) for name in FIELDS[1:]}


def _batch(judge: "Judge", sheet: "Sheet", least: float | None, outcome: Outcome) -> Iterator[Record]:
    for at in range(0, len(sheet.rows), ROWS_AT_ONCE):
        rows = sheet.rows[at : at + ROWS_AT_ONCE]
        judged = _judged(judge, [(row.cells[0], row.cells[1]) for row in rows if not row.fault], least, outcome)
        for row in rows:
            first, second, name = row.cells
            record: Record = {"id": name or None, "line": row.line, "question1": first, "question2": second}
            if row.fault:
                outcome.report(error := sheet.error(row, row.fault))
                yield record | dict.fromkeys(FIELDS) | {"error": str(error)}
            else:
                yield record | next(judged)


def _show_one(records: Iterable[Record]) -> None:
    from ts_ss_qa.cli.views.tables import show_figures

    rows = [_figures(record) for record in records]
    show_figures(("Verdict", "Probability", *DISTANCES.values()), rows)


def _show_many(records: Iterable[Record]) -> None:
    """Plain lines, since laying out a table takes longer than judging it."""
    from ts_ss_qa.cli.terminal import safe

    for record in records:
        if "error" not in record:
            verdict, probability, *distances = _figures(record)
            measures = ", ".join(map(" ".join, zip(DISTANCES.values(), distances, strict=True)))
            label = safe(record["id"] or f"line {record['line']}")
            print(f"{label}: {verdict}, probability {probability}; {measures}")
            print(f"  {safe(record['question1'])}\n  {safe(record['question2'])}\n")


def _figures(record: Record) -> list[str]:
    from ts_ss_qa.cli.views.tables import number

    verdict = "Duplicate" if record["duplicate"] else "Different"
    return [verdict, f"{record['probability']:.0%}", *(number(record[name]) for name in DISTANCES)]
