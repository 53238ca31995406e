"""`tsqa eval`: hand a labelled set to the report for its kind."""

from typing import Annotated

import typer

from ts_ss_qa.cli.inputs import options, pair_options
from ts_ss_qa.cli.outcome import Status
from ts_ss_qa.errors import TsqaError

app = options.new_app()


@app.command(
    epilog=options.examples(
        "tsqa eval questions.json --method smart --method bm25",
        "tsqa eval pairs.csv",
        "tsqa eval pairs.csv --model mine.tsqa --method smart --method deep",
        "tsqa eval pairs.csv --suspects 20",
    )
)
def evaluate(
    sets: Annotated[list[str], typer.Argument(metavar="SET...", hidden=True)],
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method",
            metavar="NAME",
            help="A method to measure. May repeat. For pairs: overlap, bag, bilstm, smart or deep.",
        ),
    ] = None,
    model: options.ModelOption = None,
    limit: Annotated[
        int | None, typer.Option("--limit", min=1, metavar="N", help="Measure on no more than N items.")
    ] = None,
    format: options.FormatOption = "table",
    vectors: options.VectorsOption = None,
    encoding: options.EncodingOption = None,
    suspects: Annotated[
        int | None,
        typer.Option("--suspects", min=1, metavar="N", help="For pairs: list the N whose label is most likely wrong."),
    ] = None,
    columns: pair_options.LabelledColumnsOption = None,
) -> Status:
    """Measure accuracy on labelled data, methods side by side.

    A SET is questions on documents in SQuAD's JSON format, for any method of `tsqa ask`.

    Or it is a sheet of pairs with the columns question1, question2 and is_duplicate. It may be gzipped.

    JSON Lines of "label" and "text" are clustered by topic, with tsss, tsss-guarded, cosine, euclidean and manhattan.
    """
    from ts_ss_qa.evaluation.kinds import kind_of

    kind = kind_of(sets)
    if kind == "pairs":
        from ts_ss_qa.cli.reports.pairs import report_on_pairs
        from ts_ss_qa.duplicates.pairs import read_labelled

        pairs = read_labelled(sets, columns=pair_options.split_columns(columns, 3), encoding=encoding)[:limit]
        return report_on_pairs(pairs, methods or [], model=model, vectors=vectors, suspects=suspects, format=format)
    pair_options.refuse({"--suspects": suspects, "--columns": columns})
    if kind == "topics":
        from ts_ss_qa.cli.reports.topics import report_on_topics

        if model:
            raise TsqaError("--model does not apply to labelled texts, which are clustered by plain measures.")
        return report_on_topics(sets, methods or [], limit=limit, vectors=vectors, encoding=encoding, format=format)
    from ts_ss_qa.cli.reports.questions import report_on_questions

    return report_on_questions(
        sets, methods or [], model=model, vectors=vectors, encoding=encoding, limit=limit, format=format
    )
