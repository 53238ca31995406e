"""`--method deep`: a cross-encoder's second opinion on the reader's best sentences."""

import re

import numpy as np

from ts_ss_qa.answering.confidence import are_casual
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Flags, Floats
from ts_ss_qa.transformers.cross_encoder import Passage, relevance

RERANKED = 10
HOPELESS = 7.0  # a logit this far behind the best is not made up
IRRELEVANT = -6.0  # about the cross-encoder's lowest score, which the sentences that it does not see are given
# A logistic regression on the same questions as the constants of `confidence`.
READER_WEIGHT, OPINION_WEIGHT, DOUBT = 0.6, 0.87, 1.1
CASUAL = 0.8  # it scores the answers to casual questions low
_SHORT_OPTION = re.compile("-[A-Za-z]")


def reranked(queries: Queries, listed: Shortlist, logits: Floats, english: Flags) -> Floats:
    """It knows only English, and cannot tell -R from -r. Other questions keep the reader's logits."""
    flags = queries.tally([bool(_SHORT_OPTION.fullmatch(word)) for word in queries.words])
    legible = english & (flags == 0)[listed.questions]
    order = np.lexsort((-logits, listed.spare, listed.questions))
    hopeful = logits[order] > logits[order][listed.firsts] - HOPELESS
    chosen = order[(np.arange(len(order)) - listed.firsts < RERANKED) & hopeful & ~listed.spare[order] & legible[order]]
    opinions = np.full(len(logits), IRRELEVANT)
    opinions[chosen] = relevance([_as_prose(passage_of(queries, listed, pair)) for pair in chosen])
    fused = READER_WEIGHT * logits + OPINION_WEIGHT * opinions + CASUAL * are_casual(queries)[listed.questions] - DOUBT
    return np.where(legible, fused, logits)


def passage_of(queries: Queries, listed: Shortlist, pair: int) -> Passage:
    corpus, own = queries.corpus, listed.sentences[pair]
    around = corpus.heading[own], corpus.previous[own], own, corpus.next[own]
    texts = (corpus.sentence(sentence) if sentence < corpus.size else "" for sentence in around)
    return Passage(queries.texts[listed.questions[pair]], *texts)


def _as_prose(passage: Passage) -> Passage:
    """The adapter learned from prose. Without full stops it reads the items of a list as one run-on sentence."""
    before, sentence = (text + "." * text[-1:].isalnum() for text in (passage.before, passage.sentence))
    return passage._replace(before=before, sentence=sentence)
