"""Run the learned reader over a shortlist."""

import functools
import os
from typing import NamedTuple

import numpy as np

from ts_ss_qa.answering.features import describe
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Flags, Floats, Ints
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.models import SHIPPED, Model
from ts_ss_qa.parallel import in_threads
from ts_ss_qa.vectors import Vectors, default_vectors

KIND = "reader"
SHIPPED_READER = SHIPPED / "reader.tsqa"
WORDS_AT_ONCE = 2000
LONGEST_PHRASE = 20  # words


class Readings(NamedTuple):
    logits: Floats  # (pairs,) against "no sentence answers", which stands at 0
    phrases: Ints  # (pairs, 2) first and last word, counted in the sentence
    english: Flags  # (pairs,) whether it was read by its words' meanings, and not by their matches alone


class Reader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._session = model.start_session()  # ready by the time that there is a shortlist

    def read(self, queries: Queries, listed: Shortlist) -> Readings:
        vectors = self._vectors(queries.corpus.vectors)
        pairs = describe(queries, listed, vectors)
        count, session = len(listed.questions), self._session()
        logits, phrases = np.zeros(count, np.float32), np.zeros((count, 2), np.int64)

        def read_group(group: Ints) -> None:
            logits[group], starts, ends = session.run(None, pairs.inputs(group, vectors))
            phrases[group] = _likeliest_words(starts, ends)

        in_threads(read_group, list(pairs.groups(np.arange(count), WORDS_AT_ONCE)))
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
    return Reader(Model.load(path, KIND, weights=False))


def _likeliest_words(starts: Floats, ends: Floats) -> Ints:
    """(pairs, 2) the first and last word of the likeliest run that is not too long."""
    lasts = np.minimum(np.arange(ends.shape[1])[:, None] + np.arange(LONGEST_PHRASE), ends.shape[1] - 1)
    totals = starts[:, :, None] + ends[:, lasts]
    firsts, extra = np.divmod(totals.reshape(len(totals), -1).argmax(1), LONGEST_PHRASE)
    return np.stack((firsts, lasts[firsts, extra]), 1)
