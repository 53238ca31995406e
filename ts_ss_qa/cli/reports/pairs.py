"""`tsqa eval` on labelled pairs: the models side by side, or the labels that look wrong."""

from collections.abc import Iterable, Sequence

from ts_ss_qa.cli.inputs.options import Format
from ts_ss_qa.cli.outcome import Status
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.views.records import Record, figure, write_records
from ts_ss_qa.duplicates.judge import DEFAULT_NETWORK, NETWORKS, Judge
from ts_ss_qa.duplicates.pairs import LabelledPair
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.evaluation import pairs as evaluation
from ts_ss_qa.evaluation.pairs import LENGTH_BANDS, Scores

FIGURES = ("accuracy", "log_loss", "f1")


def report_on_pairs(
    pairs: Sequence[LabelledPair],
    methods: Sequence[str],
    *,
    model: str | None,
    vectors: str | None,
    suspects: int | None,
    format: Format,
) -> Status:
    """`smart` and `deep` use `model` and `vectors`. The shipped models, by name, keep their own vectors."""
    judges = {}
    for method in methods or [*NETWORKS, *(["smart"] if model or vectors else [])]:
        if method in NETWORKS:
            judges[method] = Judge(method)
        elif method in ("smart", "deep"):
            name = method if method == "deep" else model or DEFAULT_NETWORK
            judges[name] = Judge(model, method="deep" if method == "deep" else "smart", vectors=vectors)
        else:
            raise TsqaError(f"--method {method} does not judge pairs. Choose from {', '.join(NETWORKS)}, smart, deep.")
    if suspects is None:
        write_scores(judges, pairs, format)
        return Status.FOUND
    with progress("Judging") as update:
        found = evaluation.suspects([*judges.values()][-1], pairs, suspects, update)
    write_records(
        (pair._asdict() | {"probability": figure(probability)} for pair, probability in found),
        format,
        record=lambda record: record,
        table=_show_suspects,
        columns=(*LabelledPair._fields, "probability"),
    )
    return Status.FOUND if found else Status.NOT_FOUND


def write_scores(judges: dict[str, Judge], pairs: Sequence[LabelledPair], format: Format) -> None:
    scores = [evaluation.majority(pairs)]
    for name, judge in judges.items():
        with progress(f"Judging with {name}") as update:
            scores.append(evaluation.evaluate(name, judge, pairs, update))
    write_records(
        scores,
        format,
        record=_record,
        table=_show_scores,
        columns=("method", "pairs", *FIGURES, *LENGTH_BANDS, "seconds"),
        rows=lambda record: [record | record["by_length"]],
    )


def _record(scores: Scores) -> Record:
    figures = {name: figure(getattr(scores, name)) for name in (*FIGURES, "seconds")}
    return vars(scores) | figures | {"by_length": {band: figure(value) for band, value in scores.by_length.items()}}


def _show_scores(scores: Iterable[Scores]) -> None:
    from ts_ss_qa.cli.views.tables import fill, show_figures

    rows = []
    for each in scores:
        figures = (each.accuracy, each.log_loss, each.f1, *each.by_length.values())
        seconds = "-" if each.seconds is None else f"{each.seconds:.1f}"
        rows.append((each.method, *("-" if value is None else f"{value:.3f}" for value in figures), seconds))
    show_figures(("Method", "Accuracy", "Log loss", "F1", *LENGTH_BANDS, "Seconds"), rows)
    print()
    print(fill(f"{each.pairs:,} pairs. The ranges give the accuracy by the number of words in the longer question."))


def _show_suspects(records: Iterable[Record]) -> None:
    from ts_ss_qa.cli.views.tables import show_table

    rows: list[tuple[str, ...]] = []
    for record in records:
        label = "duplicate" if record["duplicate"] else "different"
        place = f"{record['source']}:{record['line']}"
        rows += [(record["question1"], label, f"{record['probability']:.0%}", place), (record["question2"],), ()]
    if rows:
        show_table(("Questions", "Labelled", "Probability", "Place"), rows[:-1], prose=[0, 3])
    else:
        print("The model agrees with every label.")
