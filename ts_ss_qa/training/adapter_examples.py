"""Labelled articles to the choices that the reader finds hard, as the cross-encoder is shown them."""

import heapq
import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ts_ss_qa.answering.answers import phrase_span
from ts_ss_qa.answering.confidence import calibrated_logits
from ts_ss_qa.answering.reader import open_reader
from ts_ss_qa.answering.reranking import passage_of
from ts_ss_qa.arrays import Floats, Ints
from ts_ss_qa.evaluation.squad import Article
from ts_ss_qa.training.reader_examples import NO_PHRASE, Posed, one_pass
from ts_ss_qa.transformers.cross_encoder import tokens_of, word_pieces
from ts_ss_qa.vectors import default_vectors

FEWEST_RIVALS, MOST_RIVALS = 2, 4
FAR_BEHIND = 4.5  # in logits: below this a sentence is shown only if it is right, or to make up the fewest
# A question is drawn in proportion to the chance that the reader gives itself of being wrong, within these bounds.
LEAST_DOUBT, MOST_DOUBT = 0.025, 0.25


class Rival(NamedTuple):
    ids: Sequence[int]
    roles: Sequence[int]
    logit: float  # the reader's
    right: bool
    phrase: tuple[int, int] | None  # its first and last token


Choice = list[Rival]


def hard_choices(articles: Sequence[Article], count: int, random: Random) -> list[Choice]:
    """For some questions, the sentences that the reader likes best, and the right one."""

    def luck(question: tuple[Posed, Floats, Ints]) -> float:
        _, logits, pairs = question
        odds = np.exp(np.append(logits[pairs], 0))
        doubt = np.clip(1 - odds.max() / odds.sum(), LEAST_DOUBT, MOST_DOUBT)
        return math.log(1 - random.random()) / doubt

    drawn = heapq.nlargest(count, _questions(articles, random), key=luck)
    random.shuffle(drawn)
    return [[_rival(posed, logits, pair) for pair in pairs] for posed, logits, pairs in drawn]


def _questions(articles: Sequence[Article], random: Random) -> Iterator[tuple[Posed, Floats, Ints]]:
    reader = open_reader()
    for posed in one_pass(articles, default_vectors(), random, lambda: None):
        queries, listed, right, _ = posed
        logits = calibrated_logits(queries, listed, reader.read(queries, listed))
        for pairs in np.split(np.arange(len(logits)), np.flatnonzero(np.diff(listed.questions)) + 1):
            pairs = pairs[np.argsort(-logits[pairs])]
            near = np.count_nonzero(logits[pairs] > max(logits[pairs[0]], 0) - FAR_BEHIND)
            shown = pairs[: np.clip(near, FEWEST_RIVALS, MOST_RIVALS)]
            yield posed, logits, shown if right[shown].any() else np.append(shown, pairs[right[pairs]][:1])


def _rival(posed: Posed, logits: Floats, pair: int) -> Rival:
    queries, listed, right, phrases = posed
    passage = passage_of(queries, listed, pair)
    tokens, phrase = tokens_of(passage), None
    if phrases[pair, 0] != NO_PHRASE:
        sentence = listed.sentences.item(pair)
        span = phrase_span(queries.corpus, sentence, *(phrases[pair] + queries.corpus.postings.bounds[sentence]))
        first, end = (len(word_pieces(passage.sentence[:at])) for at in span)
        if first < end < len(places := tokens["judged"]):
            phrase = places[1 + first], places[end]
    return Rival(tokens["ids"], tokens["roles"], logits.item(pair), right.item(pair), phrase)
