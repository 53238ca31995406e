"""The pairs of sentences worth comparing, found through the postings."""

import numpy as np

from ts_ss_qa.arrays import Flags, Ints, ranges
from ts_ss_qa.index.corpus import Corpus

# A sentence is sought by its rarest terms. These two bound its cost, however large the sources are.
RARE_TERMS = 12
MOST_HOLDERS = 1000
# Common terms are dropped, unless a sentence has hardly any others.
FEWEST_TERMS = 4
LEAST_SHARE = 0.2  # of the sought terms' weight; even a heavy rewording keeps more
PER_SOURCE = 3  # a sentence may be stitched together from two or three
PER_SENTENCE = 100  # a whole class may have copied it


def candidates(corpus: Corpus, sentences: Ints, searched: Flags) -> tuple[Ints, Ints]:
    """Pairs of one of `sentences` and a sentence from a `searched` source that holds its rarest terms."""
    postings = corpus.postings
    owners, terms = _rare_terms(corpus, sentences)
    weights = postings.idf[terms]
    distinct, term_places = np.unique(terms, return_inverse=True)
    tokens, places = postings.occurrences_of(distinct)
    holders = postings.token_sentences[tokens]
    new = (np.diff(holders, prepend=-1) | np.diff(places, prepend=-1)) != 0
    kept = new & searched[corpus.source_of[holders]]
    holders, bounds = holders[kept], np.searchsorted(places[kept], np.arange(len(distinct) + 1))

    starts = bounds[term_places]
    at, sought = ranges(starts, np.minimum(bounds[term_places + 1], starts + FEWEST_TERMS * MOST_HOLDERS))
    keys, pairs = np.unique(owners[sought] * corpus.size + holders[at], return_inverse=True)
    own, theirs = np.divmod(keys, corpus.size)
    # A term that no source holds says nothing of which sentence is nearest.
    totals = np.bincount(owners, weights * (bounds[term_places + 1] > starts))
    shares = np.bincount(pairs, weights[sought]) / totals[own]

    order = np.flatnonzero(shares >= LEAST_SHARE)
    # Of two that hold the same terms, the one nearer in length is more likely the original.
    misfit = np.abs(postings.lengths[theirs[order]] - postings.lengths[sentences[own[order]]])
    order = order[np.lexsort((misfit, -shares[order]))]
    order = order[_ranks(own[order] * len(corpus.sources) + corpus.source_of[theirs[order]]) < PER_SOURCE]
    order = order[_ranks(own[order]) < PER_SENTENCE]
    return sentences[own[order]], theirs[order]


def _rare_terms(corpus: Corpus, sentences: Ints) -> tuple[Ints, Ints]:
    """Places in `sentences`, and a term of each."""
    postings = corpus.postings
    tokens, owners = postings.tokens_of(sentences)
    words = postings.token_words[tokens]
    content = ~postings.stops[words]
    usable = content | (np.bincount(owners, content)[owners] == 0)
    keys = np.unique((owners * len(postings.idf) + postings.word_terms[words])[usable])
    owners, terms = np.divmod(keys, len(postings.idf))
    order = np.argsort(postings.frequencies[terms], kind="stable")
    order = order[postings.frequencies[terms[order]] > 1]
    ranks = _ranks(owners[order])
    order = order[(ranks < FEWEST_TERMS) | (ranks < RARE_TERMS) & (postings.frequencies[terms[order]] <= MOST_HOLDERS)]
    return owners[order], terms[order]


def _ranks(groups: Ints) -> Ints:
    """How many before each are of its group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
