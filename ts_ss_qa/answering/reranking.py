"""`--method deep`: a cross-encoder's second opinion on the reader's best sentences."""

import numpy as np

from ts_ss_qa.answering.confidence import are_casual
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Flags, Floats
from ts_ss_qa.transformers.cross_encoder import relevance

RERANKED = 10
HOPELESS = 7.0  # a logit this far behind the best is not made up
IRRELEVANT = -11.0  # the cross-encoder's lowest logit, which the sentences that it does not see are given
# It reads each sentence twice: after the one before it, and before the one after it.
READER_WEIGHT, WINDOW_WEIGHTS = 0.95, (0.18, 0.1)
SHORTLIST_WEIGHT = -0.5  # both models reward words in common, which would otherwise count twice
DOUBT = 0.4
CASUAL = 1.5  # it scores the answers to casual questions low


def reranked(queries: Queries, listed: Shortlist, logits: Floats, english: Flags) -> Floats:
    """It knows only English, so other languages keep the reader's logits."""
    corpus = queries.corpus
    order = np.lexsort((-logits, listed.spare, listed.questions))
    hopeful = logits[order] > logits[order][listed.firsts] - HOPELESS
    chosen = order[(np.arange(len(order)) - listed.firsts < RERANKED) & hopeful & ~listed.spare[order] & english[order]]

    def passage(heading: int, *sentences: int) -> str:
        title = f"{corpus.sentence(heading)}: " if heading < corpus.size else ""
        return title + " ".join(corpus.sentence(sentence) for sentence in sentences if sentence < corpus.size)

    pairs = [
        (queries.texts[question], passage(corpus.heading[sentence], *window))
        for question, sentence in zip(listed.questions[chosen], listed.sentences[chosen], strict=True)
        for window in ((corpus.previous[sentence], sentence), (sentence, corpus.next[sentence]))
    ]
    distinct = list(dict.fromkeys(pairs))
    judged = dict(zip(distinct, relevance(distinct), strict=True))
    opinions = np.full((len(logits), 2), IRRELEVANT)
    opinions[chosen] = np.reshape([judged[pair] for pair in pairs], (-1, 2))
    fused = READER_WEIGHT * logits + opinions @ WINDOW_WEIGHTS + SHORTLIST_WEIGHT * listed.behind - DOUBT
    return np.where(english, fused + CASUAL * are_casual(queries)[listed.questions], logits)
