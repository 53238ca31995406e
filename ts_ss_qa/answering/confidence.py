"""From the reader's scores to the probability that each sentence answers."""

import numpy as np

from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.reader import Readings
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Floats

DEFAULT_MIN_CONFIDENCE = 0.2


def confidences(queries: Queries, listed: Shortlist, readings: Readings, *, deep: bool) -> Floats:
    """A softmax over each shortlist and "none of them"."""
    logits = readings.logits.astype(np.float64)
    odds = np.exp(np.clip(logits, -60, 60))
    shares = odds / (1 + np.bincount(listed.questions, odds * ~listed.spare, queries.count))[listed.questions]
    # Sentences that are read only to fill a long list stay below the rest, so that -k never changes the first answers.
    least = np.ones(queries.count)
    np.minimum.at(least, listed.questions[~listed.spare], shares[~listed.spare])
    return np.where(listed.spare, np.minimum(shares, least[listed.questions]), shares)
