"""How alike two sentences are: in their words, in the order of those words, and in their vectors."""

from typing import NamedTuple

import numpy as np

from ts_ss_qa.arrays import Flags, Floats, Ints
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.index.embedding import weighted_vectors

# Sentences that share less than this of their words are too far apart for vectors to matter, and are not embedded.
FEWEST_SHARED = 0.2
PAIRS_AT_ONCE = 2048  # bounds the matrices of tokens


class Shared(NamedTuple):
    """The tokens of some sentences, each sentence beside another."""

    tokens: Ints
    owners: Ints  # (tokens,) the pair of each
    content: Flags  # (tokens,) not a stop word
    held: Flags  # (tokens,) the other sentence holds its term
    in_run: Flags  # (tokens,) and holds it with the same neighbour


def shared(corpus: Corpus, own: Ints, theirs: Ints) -> Shared:
    postings = corpus.postings

    def keys(sentences: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        tokens, owners = postings.tokens_of(sentences)
        terms = postings.word_terms[postings.token_words[tokens]]
        singles = owners * len(postings.idf) + terms
        return tokens, owners, singles, np.where(np.diff(owners), -1, singles[:-1] * len(postings.idf) + terms[1:])

    tokens, owners, singles, doubles = keys(own)
    *_, their_singles, their_doubles = keys(theirs)
    content = ~postings.stops[postings.token_words[tokens]]
    joined = _among(doubles, their_doubles) & (doubles >= 0)
    in_run = (np.append(joined, False) | np.append(False, joined))[: len(tokens)]
    # In a script without spaces a token is one character, which any sentence may hold. It takes two to make a word.
    starts = postings.token_starts.take([tokens - 1, tokens, tokens + 1], mode="clip")
    unspaced = (np.diff(starts, axis=0) == 1).any(axis=0)
    return Shared(tokens, owners, content, np.where(unspaced, in_run, _among(singles, their_singles)), in_run)


def likeness(corpus: Corpus, own: Ints, theirs: Ints) -> Floats:
    """(pairs, 3) the share of words in common, the share in common runs, and the cosine. All 1 for a copy.

    No word is weighted by idf, which would make the verdict on two texts depend on what else is being checked.
    """
    parts = [slice(at, at + PAIRS_AT_ONCE) for at in range(0, len(own), PAIRS_AT_ONCE)]
    return np.concatenate([np.zeros((0, 3)), *(_likeness(corpus, own[part], theirs[part]) for part in parts)])


def _likeness(corpus: Corpus, own: Ints, theirs: Ints) -> Floats:
    count, lengths = len(own), corpus.postings.lengths
    _, owners, content, held, in_run = shared(corpus, own, theirs)
    counted = content | (np.bincount(owners, content, count) == 0)[owners]
    words = np.bincount(owners, held & counted, count) / np.maximum(np.bincount(owners, counted, count), 1)
    runs = np.bincount(owners, in_run, count) / np.maximum(lengths[own], 1)
    # A sentence stitched from two shorter ones can share only part of itself with each.
    stretch = np.sqrt(np.maximum(lengths[own] / np.maximum(lengths[theirs], 1), 1))
    near = np.flatnonzero(words >= FEWEST_SHARED)
    sentences, places = np.unique([own[near], theirs[near]], return_inverse=True)
    cosines = np.zeros(count)
    cosines[near] = np.vecdot(*_vectors(corpus, sentences)[places.reshape(2, -1)])
    cosines[corpus.postings.fingerprints[own] == corpus.postings.fingerprints[theirs]] = 1
    return np.clip(np.stack((words * stretch, runs * stretch, cosines), 1), 0, 1)


def _vectors(corpus: Corpus, sentences: Ints) -> Floats:
    tokens, owners = corpus.postings.tokens_of(sentences)
    words = corpus.postings.token_words[tokens]
    content = ~corpus.postings.stops[words]
    rows = corpus.embedding.rows(words[content])
    return weighted_vectors(corpus.vectors, rows, np.ones(len(rows), np.float32), owners[content], len(sentences))


def _among(keys: Ints, others: Ints) -> Flags:
    """Several times faster than isin."""
    others = np.sort(np.append(others, -1))
    return others.take(np.searchsorted(others, keys), mode="clip") == keys
