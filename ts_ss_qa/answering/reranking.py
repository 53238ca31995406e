"""`--method deep`: a cross-encoder's second opinion on the reader's best sentences."""

import numpy as np

from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Flags, Floats
from ts_ss_qa.transformers.cross_encoder import relevance

RERANKED = 10
IRRELEVANT = -11.0  # the cross-encoder's lowest logit, which the sentences that it does not see are given
# It reads each sentence alone, which suits manuals, and after the one before it, which suits prose.
READER_WEIGHT, ALONE_WEIGHT, IN_CONTEXT_WEIGHT = 0.8, 0.08, 0.2
DOUBT = 0.2


def reranked(queries: Queries, listed: Shortlist, logits: Floats, english: Flags) -> Floats:
    """It knows only English, so other languages keep the reader's logits."""
    corpus = queries.corpus
    order = np.lexsort((-logits, listed.spare, listed.questions))
    ranks = np.arange(len(order)) - np.searchsorted(listed.questions, listed.questions)
    chosen = order[(ranks < RERANKED) & ~listed.spare[order] & english[order]]

    def passage(heading: int, *sentences: int) -> str:
        title = f"{corpus.sentence(heading)}: " if heading < corpus.size else ""
        return title + " ".join(corpus.sentence(sentence) for sentence in sentences if sentence < corpus.size)

    pairs = [
        (queries.texts[question], passage(corpus.heading[sentence], *before, sentence))
        for question, sentence in zip(listed.questions[chosen], listed.sentences[chosen], strict=True)
        for before in ((), (corpus.previous[sentence],))
    ]
    distinct = list(dict.fromkeys(pairs))
    judged = dict(zip(distinct, relevance(distinct), strict=True))
    opinions = np.full((len(logits), 2), IRRELEVANT)
    opinions[chosen] = np.reshape([judged[pair] for pair in pairs], (-1, 2))
    return np.where(english, READER_WEIGHT * logits + opinions @ (ALONE_WEIGHT, IN_CONTEXT_WEIGHT) - DOUBT, logits)
