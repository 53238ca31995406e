"""Each method, from questions to their best candidates."""

import numpy as np

from ts_ss_qa.answering.confidence import calibrated_logits, confidences
from ts_ss_qa.answering.heap import Candidate, keep_best
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.reader import Reader
from ts_ss_qa.answering.scoring import measure
from ts_ss_qa.answering.selection import best, rule_out
from ts_ss_qa.answering.shortlist import shortlist
from ts_ss_qa.results import Method


def by_measure(queries: Queries, method: Method, top: int) -> list[list[Candidate]]:
    values, merits = measure(queries, method)
    merits = rule_out(queries.corpus, merits)
    ranked = []
    for question, sentences in enumerate(best(merits, top)):
        sentences = sentences[np.isfinite(merits[question, sentences])]
        rows = zip(
            sentences.tolist(), merits[question, sentences].tolist(), values[question, sentences].tolist(), strict=True
        )
        ranked.append(keep_best((Candidate(sentence, merit, score=value) for sentence, merit, value in rows), top))
    return ranked


def by_reading(queries: Queries, reader: Reader, top: int, *, deep: bool = False) -> list[list[Candidate]]:
    listed = shortlist(queries, top)
    candidates: list[list[Candidate]] = [[] for _ in range(queries.count)]
    if len(listed.questions):
        readings = reader.read(queries, listed)
        logits = calibrated_logits(queries, listed, readings)
        if deep:
            from ts_ss_qa.answering.reranking import reranked

            logits = reranked(queries, listed, logits, readings.english)
        phrases = readings.phrases + queries.corpus.postings.bounds[listed.sentences, None]
        columns = listed.questions, listed.sentences, confidences(queries, listed, logits, readings.english), phrases
        for question, sentence, confidence, (first, last) in zip(*(column.tolist() for column in columns), strict=True):
            candidates[question].append(Candidate(sentence, confidence, confidence, phrase=(first, last)))
    return [keep_best(own, top) for own in candidates]
