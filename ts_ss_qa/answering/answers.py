"""Candidates to answers: the text, its place, its phrase and the reasons for its rank."""

import math
import re

import numpy as np

from ts_ss_qa.answering.heap import Candidate
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.scoring import bm25
from ts_ss_qa.arrays import Ints
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.index.variants import RELATED, RESPELLED
from ts_ss_qa.metrics import Geometry
from ts_ss_qa.results import Answer, Explanation, Span

DIGITS = 6  # significant; float32 holds no more
# What is written up against a word and changes it: $40, -5, --all, ~/.config.
_SIGN = re.compile(r"[$€£¥₹]$|(?<![\w.)])[-−./~]+$")
LONGEST_SIGN = 4
_CLOSERS = {"(": ")", "[": "]", "“": "”", "（": "）", "《": "》"}


def present(
    queries: Queries, ranked: list[list[Candidate]], *, plain: bool, context: int, explain: bool
) -> list[tuple[Answer, ...]]:
    """`plain` says that they were ranked by mean vectors, not by weighted ones."""
    corpus = queries.corpus
    flat = [(question, rank, kept) for question, own in enumerate(ranked) for rank, kept in enumerate(own, 1)]
    questions = np.array([question for question, _, _ in flat], np.int64)
    sentences = np.array([kept.sentence for _, _, kept in flat], np.int64)
    if plain:
        geometry = Geometry.paired(queries.mean_vectors(corpus.vectors)[questions], corpus.embedding.mean(sentences))
    else:
        asked = queries.weighted_vectors(corpus.vectors)[questions]
        geometry = Geometry.paired(asked, corpus.embedding.weighted(sentences))
    distances = np.where(geometry.empty, np.nan, geometry.ts_ss).tolist()
    matches = _matches(queries, questions, sentences)
    explanations = _explain(queries, questions, sentences, geometry) if explain else [None] * len(flat)

    answers: list[list[Answer]] = [[] for _ in ranked]
    for (question, rank, kept), distance, spans, explanation in zip(
        flat, distances, matches, explanations, strict=True
    ):
        text, heading = corpus.sentence(kept.sentence), corpus.heading.item(kept.sentence)
        phrase = phrase_span(corpus, kept.sentence, *kept.phrase) if kept.phrase else None
        answers[question].append(
            Answer(
                rank,
                text,
                text[slice(*phrase)] if phrase else None,
                _tidy(kept.confidence),
                _tidy(kept.score),
                _tidy(distance),
                *corpus.place(kept.sentence),
                heading=corpus.sentence(heading) if heading < corpus.size else None,
                matches=tuple(spans),
                phrase_span=phrase,
                before=_walk(corpus, kept.sentence, corpus.previous, context)[::-1],
                after=_walk(corpus, kept.sentence, corpus.next, context),
                explanation=explanation,
            )
        )
    return [tuple(own) for own in answers]


def phrase_span(corpus: Corpus, sentence: int, first: int, last: int) -> Span:
    """Where a run of tokens stands in its sentence, with the signs and the closing bracket that belong to it."""
    text, shift = corpus.sentence(sentence), corpus.starts.item(sentence)
    start, end = corpus.postings.token_starts.item(first) - shift, corpus.postings.token_end(last) - shift
    if sign := _SIGN.search(text, max(start - LONGEST_SIGN, 0), start):
        start = sign.start()
    if end < len(text) and text[end] in "%°":
        end += 1
    phrase = text[start:end]
    closers = [closer for opener, closer in _CLOSERS.items() if phrase.count(opener) > phrase.count(closer)]
    if text[end : end + 1] in closers + ['"'] * (phrase.count('"') % 2):
        end += 1
    return start, end


def _tidy(value: float | None) -> float | None:
    return None if value is None or math.isnan(value) else float(f"{value:.{DIGITS}g}")


def _walk(corpus: Corpus, sentence: int, neighbours: Ints, count: int) -> tuple[str, ...]:
    """Up to `count` sentences from beside this one in its section, nearest first."""
    found: list[str] = []
    while len(found) < count and (sentence := neighbours.item(sentence)) < corpus.size:
        found.append(corpus.sentence(sentence))
    return tuple(found)


def _matches(queries: Queries, questions: Ints, sentences: Ints) -> list[list[Span]]:
    corpus, postings = queries.corpus, queries.corpus.postings
    tokens, owners = postings.tokens_of(sentences)
    found = queries.match(questions[owners], postings.word_terms[postings.token_words[tokens]])[0] >= RELATED
    tokens, owners = tokens[found], owners[found]
    starts = postings.token_starts[tokens] - corpus.starts[sentences[owners]]
    spans: list[list[Span]] = [[] for _ in sentences]
    for owner, start, word in zip(owners.tolist(), starts.tolist(), postings.token_words[tokens].tolist(), strict=True):
        spans[owner].append((start, start + len(postings.words[word])))
    return spans


def _explain(queries: Queries, questions: Ints, sentences: Ints, geometry: Geometry) -> list[Explanation]:
    shape = np.where(geometry.empty, np.nan, (np.degrees(geometry.angle), geometry.triangle, geometry.sector))
    figures = np.stack((*shape, geometry.length_a, geometry.length_b, bm25(queries)[questions, sentences]), 1)
    explanations = []
    for question, sentence, row in zip(questions, sentences, figures.tolist(), strict=True):
        angle, triangle, sector = map(_tidy, row[:3])
        question_length, sentence_length, score = (round(value, DIGITS) for value in row[3:])
        words = np.arange(*queries.bounds[question : question + 2])
        terms = dict.fromkeys(queries.words[word] for word in words[queries.strength_in(words, sentence) >= RESPELLED])
        explanations.append(Explanation(angle, question_length, sentence_length, triangle, sector, score, tuple(terms)))
    return explanations
