"""What the reader is shown of each shortlisted sentence. Training and asking both come through here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Arrays, Floats, Ints, offsets, padded, ranges
from ts_ss_qa.documents.model import Kind
from ts_ss_qa.text.languages import ENGLISH
from ts_ss_qa.text.words import Mark
from ts_ss_qa.vectors import Vectors

# Words past these are not read, though they still count in the shortlist's signals.
LONGEST_QUESTION = 48
LONGEST_SENTENCE = 160
USUAL_IDF = 5


class Ragged(NamedTuple):
    """Runs of different lengths, end to end."""

    bounds: Ints  # (runs + 1,)
    values: Arrays  # each (total length, ...)

    @classmethod
    def joined(cls, parts: Sequence["Ragged"]) -> "Ragged":
        values = {name: np.concatenate([part.values[name] for part in parts]) for name in parts[0].values}
        return cls(offsets(np.concatenate([np.diff(part.bounds) for part in parts])), values)

    def pad(self, runs: Ints) -> tuple[Arrays, np.ndarray]:
        cells, real = padded(self.bounds[runs], self.bounds[runs + 1])
        return {name: values.take(cells, 0) for name, values in self.values.items()}, real


class Pairs(NamedTuple):
    """Questions, each with the sentences of its shortlist."""

    questions: Ints  # (pairs,) the question of each, ascending
    summary: Floats  # (pairs, features)
    question_words: Ragged  # a run a question
    sentence_words: Ragged  # a run a pair
    coverage: Ragged  # a run a pair: where around the sentence each word of the question is found

    def groups(self, pairs: Ints, size: int) -> Iterator[Ints]:
        """The pairs in groups of about `size` words, with sentences of like length together to spare padding."""
        lengths = self.sentence_words.bounds[pairs + 1] - self.sentence_words.bounds[pairs]
        order = np.argsort(lengths, kind="stable")
        # Long sentences are few and differ the most, so they count for more than their words.
        load = np.cumsum(lengths[order] * (1 + lengths[order] / 64))
        return iter(np.split(pairs[order], np.flatnonzero(np.diff(load // size)) + 1))

    def inputs(self, pairs: Ints, vectors: Vectors) -> Arrays:
        """The network's arguments for some of the pairs."""
        questions, owners = np.unique(self.questions[pairs], return_inverse=True)
        asked, asked_real = self.question_words.pad(questions)
        words, real = self.sentence_words.pad(pairs)
        rows, local = np.unique(np.append(asked["rows"], words["rows"]), return_inverse=True)
        return {
            "directions": vectors.directions[rows],
            "lengths": vectors.lengths[rows, None],
            "question_words": local[: asked_real.size].reshape(asked_real.shape),
            "question_features": asked["features"].astype(np.float32, copy=False),
            "question_real": asked_real,
            "owners": owners,
            "words": local[asked_real.size :].reshape(real.shape),
            "marks": words["marks"].astype(np.int64),
            "features": words["features"].astype(np.float32, copy=False),
            "real": real,
            "coverage": self.coverage.pad(pairs)[0]["features"].astype(np.float32, copy=False),
            "summary": self.summary[pairs],
        }


def describe(queries: Queries, listed: Shortlist, vectors: Vectors) -> Pairs:
    english = [queries.corpus.sources[source].language == ENGLISH for source in _best_sources(queries, listed)]
    return Pairs(
        listed.questions,
        _summary(queries, listed, vectors),
        _question_words(queries, vectors, np.array(english)),
        _sentence_words(queries, listed, vectors),
        _coverage(queries, listed),
    )


def words_read(queries: Queries, listed: Shortlist) -> Ints:
    """(pairs,) how many of the sentence's words the reader is shown."""
    return np.minimum(queries.corpus.postings.lengths[listed.sentences], LONGEST_SENTENCE)


def _best_sources(queries: Queries, listed: Shortlist) -> list[int]:
    firsts = np.searchsorted(listed.questions, np.arange(queries.count))
    return queries.corpus.source_of[listed.sentences.take(firsts, mode="clip")].tolist()


def _columns(*columns: np.ndarray) -> Floats:
    return np.array(columns, np.float32).T.copy()


def _words_of(queries: Queries, questions: Ints) -> tuple[Ints, Ints, Ints]:
    starts = queries.bounds[questions]
    ends = np.minimum(queries.bounds[questions + 1], starts + LONGEST_QUESTION)
    return *ranges(starts, ends), offsets(ends - starts)


def _question_words(queries: Queries, vectors: Vectors, english: np.ndarray) -> Ragged:
    words, owners, bounds = _words_of(queries, np.arange(queries.count))
    found = np.bincount(queries.hit_words, queries.hit_strengths, len(queries.words))[words]
    features = _columns(
        english[owners],  # first: the network shuts its eyes to what words mean where this is 0
        queries.content[words],
        queries.weights[words] / USUAL_IDF,
        queries.weights[words] / queries.totals[owners],
        np.minimum(found, 1),
        np.log1p(found) / 3,
    )
    return Ragged(bounds, {"rows": vectors.rows(queries.words)[words], "features": features})


def _sentence_words(queries: Queries, listed: Shortlist, vectors: Vectors) -> Ragged:
    postings = queries.corpus.postings
    starts = postings.bounds[listed.sentences]
    lengths = words_read(queries, listed)
    tokens, pairs = ranges(starts, starts + lengths)
    words = postings.token_words[tokens]
    terms = postings.word_terms[words]
    questions = listed.questions[pairs]
    strengths, matched = queries.match(questions, terms)
    features = _columns(
        strengths,
        strengths * queries.weights[matched] / USUAL_IDF,
        strengths * queries.weights[matched] / queries.totals[questions],
        postings.idf[terms] / USUAL_IDF,
        postings.stops[words],
        postings.capitals[words],
        postings.numerals[words],
    )
    rows = queries.corpus.embedding_in(vectors).rows(words)
    return Ragged(offsets(lengths), {"rows": rows, "marks": postings.token_marks[tokens], "features": features})


def _coverage(queries: Queries, listed: Shortlist) -> Ragged:
    corpus = queries.corpus
    words, pairs, bounds = _words_of(queries, listed.questions)
    content = np.flatnonzero(queries.content[words])
    words, own = words[content], listed.sentences[pairs[content]]
    previous, following, heading = corpus.previous[own], corpus.next[own], corpus.heading[own]
    places = [own, previous, corpus.previous[previous], following, corpus.next[following]]
    places += [heading, corpus.heading[heading], corpus.block_bounds[corpus.block_of[own]]]
    features = np.zeros((len(pairs), len(places) + 1), np.float32)
    features[content, :-1] = queries.strength_in(words, np.array(places)).T
    features[content, -1] = queries.strength_in_block(words, corpus.block_of[own])
    return Ragged(bounds, {"features": features})


def _summary(queries: Queries, listed: Shortlist, vectors: Vectors) -> Floats:
    corpus, postings = queries.corpus, queries.corpus.postings
    questions, own = listed.questions, listed.sentences
    firsts = listed.firsts
    rivals = np.where(firsts == np.arange(len(own)), firsts + 1, firsts).clip(max=len(own) - 1)
    lead = np.where(questions[rivals] == questions, listed.scores - listed.scores[rivals], 0)
    previous, following, heading = corpus.previous[own], corpus.next[own], corpus.heading[own]
    around = corpus.embedding_in(vectors).weighted(np.array([own, previous, following, heading]))
    block = corpus.block_of[own]
    asks = postings.token_marks[postings.bounds[1:] - 1] == Mark.QUESTION.value
    totals = queries.totals[questions]
    heading_lengths = np.append(postings.lengths, 0)[heading]
    return _columns(
        *listed.signals.T / 3,
        *listed.signals[:, 1:8].T / np.sqrt(totals),
        *np.vecdot(around, queries.weighted_vectors(vectors)[questions]) * 2,
        np.clip(lead, -8, 8) / 4,
        np.log1p(np.arange(len(own)) - firsts) / 2,
        np.log1p(totals) / 3,
        np.full(len(own), np.log(min(corpus.size, 1000)) / 5),
        1 / (1 + own - corpus.source_bounds[corpus.source_of[own]]),
        1 / (1 + own - corpus.block_bounds[block]),
        1 / (corpus.block_bounds[block + 1] - own),
        np.where(heading < corpus.size, 1 / np.maximum(own - heading, 1), 0),
        np.log1p(heading_lengths) / 2,
        corpus.kinds[own] != Kind.PARAGRAPH.value,
        asks[own],
        np.append(asks, False)[previous],
    )
