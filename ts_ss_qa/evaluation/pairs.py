"""How well a judge agrees with labelled pairs."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ts_ss_qa.arrays import Flags, Floats
from ts_ss_qa.duplicates.judge import Judge, OnProgress, logistic
from ts_ss_qa.duplicates.pairs import LabelledPair

# By the words in a pair's longer question. The last band is what `bag` cuts short.
LENGTH_BANDS = {"1-8": 8, "9-14": 14, "15-25": 25, "26+": np.inf}
SMALLEST_PROBABILITY = 1e-7  # keeps the loss of a set with one label finite


@dataclass(frozen=True)
class Scores:
    method: str
    pairs: int
    accuracy: float
    log_loss: float
    f1: float  # of finding the duplicates
    by_length: dict[str, float | None]  # accuracy; None for a band without pairs
    seconds: float | None


def probabilities(judge: Judge, pairs: Sequence[LabelledPair], on_progress: OnProgress | None = None) -> Floats:
    return logistic(judge.logits(judge.pair(pair[:2] for pair in pairs), on_progress))


def evaluate(name: str, judge: Judge, pairs: Sequence[LabelledPair], on_progress: OnProgress | None = None) -> Scores:
    started = time.perf_counter()
    found = probabilities(judge, pairs, on_progress)
    return _scores(name, found, pairs, time.perf_counter() - started)


def majority(pairs: Sequence[LabelledPair]) -> Scores:
    """The baseline that gives every pair the share of duplicates as its probability."""
    return _scores("majority", np.full(len(pairs), labels(pairs).mean()), pairs, None)


def suspects(
    judge: Judge, pairs: Sequence[LabelledPair], count: int, on_progress: OnProgress | None = None
) -> list[tuple[LabelledPair, float]]:
    """The pairs whose label the judge most firmly disputes, each with its probability of being a duplicate."""
    found = probabilities(judge, pairs, on_progress)
    doubts = np.abs(found - labels(pairs))
    return [(pairs[at], float(found[at])) for at in np.argsort(-doubts, kind="stable")[:count] if doubts[at] > 0.5]


def labels(pairs: Sequence[LabelledPair]) -> Flags:
    return np.array([pair.duplicate for pair in pairs])


def _scores(name: str, found: Floats, pairs: Sequence[LabelledPair], seconds: float | None) -> Scores:
    truth, said = labels(pairs), found > 0.5
    right = said == truth
    loss = -np.log(np.maximum(np.where(truth, found, 1 - found), SMALLEST_PROBABILITY)).mean()
    f1 = 2 * (said & truth).sum() / max(said.sum() + truth.sum(), 1)
    lengths = [max(len(pair.question1.split()), len(pair.question2.split())) for pair in pairs]
    bands = np.searchsorted(list(LENGTH_BANDS.values()), lengths)
    by_length = {
        band: float(right[bands == at].mean()) if at in bands else None for at, band in enumerate(LENGTH_BANDS)
    }
    return Scores(name, len(pairs), float(right.mean()), float(loss), float(f1), by_length, seconds)
