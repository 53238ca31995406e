"""`tsqa eval` and `tsqa train` on questions about documents."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from ts_ss_qa.cli.inputs.options import Format
from ts_ss_qa.cli.outcome import Status
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.terminal import safe
from ts_ss_qa.cli.views.records import figure, write_records
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.evaluation.questions import Scores, evaluate, hold_out, sample
from ts_ss_qa.evaluation.squad import Article, read_articles
from ts_ss_qa.results import Method

# Not deep, which downloads a model.
DEFAULT_METHODS = ("smart", "tsss", "cosine", "euclidean", "manhattan", "bm25")


def report_on_questions(
    sets: Sequence[str],
    methods: Sequence[str],
    *,
    model: str | None,
    vectors: str | None,
    encoding: str | None,
    limit: int | None,
    format: Format,
) -> Status:
    if unknown := [method for method in methods if method not in get_args(Method)]:
        raise TsqaError(f"--method {unknown[0]} does not answer questions. Choose from {', '.join(get_args(Method))}.")
    articles = [article for path in sets for article in read_articles(path, encoding)]
    runs = {
        method: {"method": method, "vectors": vectors, "model": model if method in ("smart", "deep") else None}
        for method in methods or DEFAULT_METHODS
    }
    _write_scores(runs, sample(articles, limit)[0] if limit else articles, format)
    return Status.FOUND


def train_on_questions(
    sets: Sequence[str],
    out: str,
    *,
    start: str | None,
    vectors: str | None,
    encoding: str | None,
    epochs: int | None,
    seed: int,
) -> Status:
    from ts_ss_qa.training.reader import train_reader

    parts = {path: hold_out(read_articles(path, encoding), seed) for path in sets}
    held = [article for own, _ in parts.values() for article in own]
    learned = [article for path in sets for article in parts[path][1]]
    with progress("Training") as update:
        model = train_reader(learned, start=start, vectors=vectors, epochs=epochs, seed=seed, on_progress=update)
    model.save(out)
    count = sum(len(article.questions) for _, own in parts.values() for article in own)
    print(f"Wrote {safe(out)}, trained on {count:,} questions. On the questions that were held out:\n")
    _write_scores({"shipped": {}, "new": {"model": out, "vectors": vectors}}, held, "table")
    return Status.FOUND


def _write_scores(runs: dict[str, dict[str, Any]], articles: Sequence[Article], format: Format) -> None:
    scores = []
    for name, options in runs.items():
        with progress(f"Asking with {name}") as update:
            scores.append(evaluate(name, articles, on_progress=update, **options))
    write_records(
        scores,
        format,
        record=lambda each: each._asdict() | {name: figure(getattr(each, name)) for name in Scores._fields[2:]},
        table=_show,
        columns=Scores._fields,
    )


def _show(scores: Iterable[Scores]) -> None:
    from ts_ss_qa.cli.views.tables import fill, show_figures

    rows = []
    for each in scores:
        shares = ("-" if value is None else f"{value:.3f}" for value in each[2:-1])
        rows.append((each.method, *shares, f"{each.seconds:.1f}"))
    show_figures(("Method", "P@1", "R@3", "MRR", "Phrase F1", "Refused", "Rightly", "Seconds"), rows)
    print()
    print(fill(f"{each.questions:,} questions. Refused: of those with an answer. Rightly: of those without."))
