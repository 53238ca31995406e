"""Run the learned reader over a shortlist."""

import functools
import os
from typing import NamedTuple

import numpy as np

from ts_ss_qa.answering.features import describe
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Floats, Ints
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.models import SHIPPED, Model
from ts_ss_qa.vectors import Vectors, default_vectors

KIND = "reader"
SHIPPED_READER = SHIPPED / "reader.tsqa"
WORDS_AT_ONCE = 2000
# A word joins the phrase when it is at least this likely, beside the likeliest word, to belong there.
PHRASE_SHARE = 0.5


class Readings(NamedTuple):
    logits: Floats  # (pairs,) against "no sentence answers", which stands at 0
    phrases: Ints  # (pairs, 2) first and last word, counted in the sentence
    english: np.ndarray  # (pairs,)


class Reader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._session = model.session()

    def read(self, queries: Queries, listed: Shortlist) -> Readings:
        vectors = self._vectors(queries.corpus.vectors)
        pairs = describe(queries, listed, vectors)
        count = len(listed.questions)
        logits, phrases = np.zeros(count, np.float32), np.zeros((count, 2), np.int64)
        for group in pairs.groups(np.arange(count), WORDS_AT_ONCE):
            logits[group], starts, ends = self._session.run(None, pairs.inputs(group, vectors))
            phrases[group] = _likeliest_words(starts, ends)
        asked = pairs.question_words
        return Readings(logits, phrases, asked.values["features"][asked.bounds[listed.questions], 0] > 0)

    def _vectors(self, chosen: Vectors) -> Vectors:
        """A reader understands only the vectors that it learned from. Others still make its shortlist."""
        for vectors in (chosen, default_vectors()):
            if vectors.name == self.model.vectors:
                return vectors
        raise TsqaError(f"the model was trained on the vectors {self.model.vectors}. Give that file with --vectors.")


def open_reader(path: str | os.PathLike[str] | None = None) -> Reader:
    path = os.fspath(path or SHIPPED_READER)
    return _open(path, os.stat(path).st_ctime_ns if os.path.isfile(path) else None)  # noqa: PTH113, PTH116


@functools.lru_cache(4)
def _open(path: str, _changed: int | None) -> Reader:
    return Reader(Model.load(path, KIND))


def _likeliest_words(starts: Floats, ends: Floats) -> Ints:
    """The run of words that are likely to be in the phrase, which is nearer on average than the likeliest run."""
    inside = np.exp(starts).cumsum(1) * np.exp(ends)[:, ::-1].cumsum(1)[:, ::-1]
    # Both sums only grow towards the middle of a run, so words between two rival runs look likely too. Keep to one.
    totals = starts[:, :, None] + ends[:, None, :]
    gap = np.arange(starts.shape[1]) - np.arange(starts.shape[1])[:, None]
    totals = np.where((gap >= 0) & (gap < 40), totals, -1e9)
    return np.stack(np.divmod(totals.reshape(len(totals), -1).argmax(1), starts.shape[1]), 1)
