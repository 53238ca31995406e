"""`tsqa eval` on labelled texts: the measures side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from ts_ss_qa.cli.inputs.options import Format
from ts_ss_qa.cli.outcome import Status
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.terminal import safe
from ts_ss_qa.cli.views.records import Record, figure, write_records
from ts_ss_qa.evaluation.clustering import MEASURES, SEEDS, evaluate, purity, read_topics
from ts_ss_qa.index.stored_vectors import open_vectors

FIGURES = ("purity", "purity_deviation", "neighbour_accuracy")
COLUMNS = ("set", "texts", "labels", "majority", "features", "method", *FIGURES)


def report_on_topics(
    paths: Sequence[str],
    methods: Sequence[str],
    *,
    limit: int | None,
    vectors: str | None,
    encoding: str | None,
    format: Format,
) -> Status:
    """Each set is measured by itself."""
    sets = {path: read_topics(path, limit=limit, encoding=encoding) for path in paths}

    def records() -> Iterator[Record]:
        for path, topics in sets.items():
            with progress(f"Clustering {path}") as update:
                scores = evaluate(topics, open_vectors(vectors), methods or MEASURES, update)
            labels = topics.labels
            facts = path, len(labels), int(labels.max()) + 1, figure(purity(labels * 0, labels))
            for features, measure, *figures in scores:
                yield dict(zip(COLUMNS, (*facts, features, measure, *map(figure, figures)), strict=True))

    write_records(records(), format, record=lambda record: record, table=_show, columns=COLUMNS)
    return Status.FOUND


def _show(records: Iterable[Record]) -> None:
    from ts_ss_qa.cli.views.tables import fill, show_figures

    for (path, texts, labels, majority), own in groupby(records, itemgetter("set", "texts", "labels", "majority")):
        rows = [(each["features"], each["method"], *(f"{each[name]:.3f}" for name in FIGURES)) for each in own]
        print(f"{safe(path)}: {texts:,} texts, {labels:,} labels, {majority:.0%} with the commonest")
        show_figures(("Features", "Method", "Purity", "Deviation", "Neighbour"), rows, names=2)
        print()
    print(
        fill(
            f"Purity is the mean of {SEEDS} runs of k-means. Neighbour: how often the nearest text has the same label."
        )
    )
