"""Labelled articles to the reader's own features, with the right sentences and phrases marked."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ts_ss_qa.answering.features import Pairs, Ragged, describe, words_read
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import Shortlist, shortlist
from ts_ss_qa.arrays import Flags, Ints, offsets
from ts_ss_qa.documents import parse_text
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.evaluation.squad import Article, Labelled
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.index.sources import Source
from ts_ss_qa.training import roughening
from ts_ss_qa.vectors import Vectors

NO_PHRASE = -1
# An answer that is most of its sentence marks the sentence, not a phrase.
LARGEST_PHRASE_SHARE = 0.8

# How often each change is made. Of articles:
IN_PIECES, WITH_HEADINGS, WITH_FAQ = 0.2, 0.3, 0.25
# Of paragraphs:
CUT = 0.13
# Of questions:
AS_KEYWORDS, REWORDED, FOREIGN, UNSIGHTED = 0.1, 0.22, 0.05, 0.06


class Examples(NamedTuple):
    pairs: Pairs
    right: Flags  # (pairs,)
    phrases: Ints  # (pairs, 2) the phrase's first and last word in the sentence, or NO_PHRASE


class Posed(NamedTuple):
    """One document's questions, with their shortlists."""

    queries: Queries
    listed: Shortlist
    right: Flags
    phrases: Ints


def make_examples(
    articles: Sequence[Article], vectors: Vectors, random: Random, on_article: Callable[[], None]
) -> Examples:
    parts = [_examples(posed, vectors, random) for posed in one_pass(articles, vectors, random, on_article)]
    if not parts:
        raise TsqaError("the labelled documents hold no sentences.")
    return _joined(parts)


def one_pass(
    articles: Sequence[Article], vectors: Vectors, random: Random, on_article: Callable[[], None]
) -> Iterator[Posed]:
    """The articles are changed at random, so that no two passes are alike."""
    for article in articles:
        for variant in _variants(article, articles, random):
            if posed := _posed(variant, vectors, random):
                yield posed
        on_article()


def _variants(article: Article, articles: Sequence[Article], random: Random) -> Iterator[Article]:
    article = roughening.with_definitions(article, random)
    whole = article.text.count("\n\n") > 2
    if whole and random.random() < WITH_HEADINGS:
        article = roughening.with_headings(article, random)
    elif whole and random.random() < IN_PIECES / (1 - WITH_HEADINGS):
        for piece in roughening.in_pieces(article, random):
            yield _with_strangers(piece, article, articles, random)
        return
    if whole:
        article = roughening.with_paragraphs_cut(article, CUT, random)
        if random.random() < WITH_FAQ:
            article = roughening.with_faq(article, random)
    yield _with_strangers(article, article, articles, random)


def _with_strangers(article: Article, home: Article, articles: Sequence[Article], random: Random) -> Article:
    """Add questions that were asked of other documents."""
    others = [random.choice(articles) for _ in article.questions if random.random() < FOREIGN]
    asked = {labelled.question for labelled in home.questions}
    strangers = [random.choice(other.questions).question for other in others if other.questions]
    return Article(article.text, article.questions + [Labelled(text, ()) for text in strangers if text not in asked])


def _posed(article: Article, vectors: Vectors, random: Random) -> Posed | None:
    document = parse_text(article.text)
    corpus = Corpus([Source.from_document(None, document)], vectors)
    if not article.questions or not corpus.answerable.any():
        return None
    chances = [random.random() for _ in article.questions]
    questions = [
        roughening.as_keywords(text, random) if chance < AS_KEYWORDS
        else roughening.reworded(text, random) if chance > 1 - REWORDED
        else text
        for (text, _), chance in zip(article.questions, chances, strict=True)
    ]  # fmt: skip
    queries = Queries(corpus, questions)
    listed = shortlist(queries)
    if not len(listed.questions):
        return None

    anchors, postings = document.anchors, corpus.postings
    anchors = anchors[np.searchsorted(anchors[:, 0], postings.token_starts, "right") - 1]
    token_offsets = anchors[:, 1] + postings.token_starts - anchors[:, 0]
    token_ends = token_offsets + np.array([len(word) for word in postings.words])[postings.token_words]
    firsts, read = postings.bounds[listed.sentences], words_read(queries, listed)
    right, phrases = np.zeros(len(firsts), bool), np.full((len(firsts), 2), NO_PHRASE)
    bounds = np.searchsorted(listed.questions, np.arange(len(questions) + 1))
    for number, (_, spans) in enumerate(article.questions):
        own = slice(bounds[number], bounds[number + 1])
        for start, end in reversed(spans):
            first = token_ends.searchsorted(start, "right") - firsts[own]
            last = token_offsets.searchsorted(end) - 1 - firsts[own]
            right[own] |= (last >= 0) & (first < postings.lengths[listed.sentences[own]])
            if chances[number] >= AS_KEYWORDS:
                inside = (first >= 0) & (first <= last) & (last < read[own])
                inside &= last - first < LARGEST_PHRASE_SHARE * read[own]
                phrases[own][inside] = np.stack((first, last), 1)[inside]
    return Posed(queries, listed, right, phrases)


def _examples(posed: Posed, vectors: Vectors, random: Random) -> Examples:
    pairs = describe(posed.queries, posed.listed, vectors)
    # Some are read as another language would be: by their matches alone.
    sighted = np.array([random.random() > UNSIGHTED for _ in range(posed.queries.count)])
    pairs.question_words.values["features"][:, 0] *= np.repeat(sighted, np.diff(pairs.question_words.bounds))
    for run in pairs[2:]:
        run.values["features"] = run.values["features"].astype(np.float16)  # halves the memory
    return Examples(pairs, posed.right, posed.phrases)


def _joined(parts: list[Examples]) -> Examples:
    all_pairs = [part.pairs for part in parts]
    firsts = offsets([len(pairs.question_words.bounds) - 1 for pairs in all_pairs])
    pairs = Pairs(
        np.concatenate([pairs.questions + first for pairs, first in zip(all_pairs, firsts, strict=False)]),
        np.concatenate([pairs.summary for pairs in all_pairs]),
        Ragged.joined([pairs.question_words for pairs in all_pairs]),
        Ragged.joined([pairs.sentence_words for pairs in all_pairs]),
        Ragged.joined([pairs.coverage for pairs in all_pairs]),
    )
    return Examples(pairs, *(np.concatenate([part[field] for part in parts]) for field in (1, 2)))
