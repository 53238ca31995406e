"""`tsqa train` on labelled pairs."""

from collections.abc import Sequence
from typing import Any

from ts_ss_qa.cli.outcome import Status
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.reports.pairs import write_scores
from ts_ss_qa.cli.terminal import safe
from ts_ss_qa.duplicates.judge import Judge, load_model
from ts_ss_qa.duplicates.pairs import LabelledPair
from ts_ss_qa.index.stored_vectors import open_vectors
from ts_ss_qa.training.pairs import hold_out, train_pairs


def train_on_pairs(
    pairs: Sequence[LabelledPair], out: str, *, start: str | None, vectors: str | None, recipe: dict[str, Any]
) -> Status:
    """`recipe` holds the options of `train_pairs`."""
    table = open_vectors(vectors)
    learned, held = hold_out(pairs, recipe["seed"])
    with progress("Training") as update:
        first = load_model(start) if start else None
        model = train_pairs(learned, held, start=first, vectors=table, on_progress=update, **recipe)
    model.save(out)
    print(f"Wrote {safe(out)}, trained on {len(learned):,} pairs. On the pairs that were held out:\n")
    write_scores({"shipped": Judge(), "new": Judge(out, vectors=table)}, held, "table")
    return Status.FOUND
