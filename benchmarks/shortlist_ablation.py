"""What TS-SS adds to the shortlist: refit its weights with TS-SS, with cosine in its place, and with neither.

python benchmarks/shortlist_ablation.py --train SET... --test SET...

Sets are in SQuAD's format.
"""

import argparse
import random

import numpy as np
from scipy.optimize import minimize

from ts_ss_qa import Index
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.shortlist import shortlist
from ts_ss_qa.evaluation.squad import read_articles

QUESTIONS, PER_ARTICLE = 2000, 50
POOL = 100  # sentences a question; so many that it hardly matters which variant chose them
TSSS = -2  # its column among the shortlist's signals
VARIANTS = ("TS-SS", "cosine", "neither")


def examples(path):
    """The (questions, POOL, signals) of each variant, and (questions, POOL) labels: 1 answers, 0 not, -1 padding."""
    chance, parts, count = random.Random(0), [], 0
    articles = read_articles(path)
    for text, questions in chance.sample(articles, len(articles)):
        questions = [question for question in questions if question.spans]
        if questions and count < QUESTIONS:
            parts.append(_article(text, chance.sample(questions, min(len(questions), PER_ARTICLE))))
            count += len(parts[-1][0])
    signals, cosines, labels = map(np.concatenate, zip(*parts, strict=True))
    others = np.delete(signals, TSSS, axis=2)
    return dict(zip(VARIANTS, (signals, np.dstack((others, cosines)), others), strict=True)), labels


def _article(text, questions):
    corpus = Index.from_text(text).corpus
    queries = Queries(corpus, [question.question for question in questions])
    listed = shortlist(queries, POOL)
    places = np.array([(place.start, place.end) for place in map(corpus.place, range(corpus.size))])
    answers = np.array(
        [np.any([(places[:, 0] < end) & (start < places[:, 1]) for start, end in own.spans], 0) for own in questions]
    )
    cosine = queries.weighted_vectors(corpus.vectors) @ corpus.embedding.weighted(np.arange(corpus.size)).T
    shape, pairs = (len(questions), POOL), (listed.questions, listed.sentences)
    cells = listed.questions, np.arange(len(listed.questions)) - np.searchsorted(listed.questions, listed.questions)
    signals, cosines, labels = np.zeros((*shape, listed.signals.shape[1])), np.zeros(shape), np.full(shape, -1)
    signals[cells], cosines[cells], labels[cells] = listed.signals, cosine[pairs], answers[pairs]
    return signals, cosines, labels


def fit(signals, labels):
    """A softmax regression."""
    signals, labels = signals[(labels == 1).any(1)], labels[(labels == 1).any(1)]

    def loss(weights):
        scores = signals @ weights
        odds = np.exp(scores - scores.max(1, keepdims=True)) * (labels >= 0)
        every, right = odds.sum(1, keepdims=True), (odds * (labels == 1)).sum(1, keepdims=True)
        slope = np.tensordot(odds / every - odds * (labels == 1) / right, signals) / len(labels)
        return np.log(every / right).mean(), slope

    return minimize(loss, np.zeros(signals.shape[2]), jac=True, method="L-BFGS-B").x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--train", "--test"):
        parser.add_argument(name, nargs="+", required=True, metavar="SET")
    given = parser.parse_args()
    variants, labels = zip(*map(examples, given.train), strict=True)
    weights = {name: fit(np.concatenate([own[name] for own in variants]), np.concatenate(labels)) for name in VARIANTS}
    for path in given.test:
        signals, labels = examples(path)
        print(f"{path}: {len(labels):,} questions")
        for name in VARIANTS:
            order = np.argsort(np.where(labels < 0, np.inf, -signals[name] @ weights[name]), axis=1)
            hits = np.take_along_axis(labels, order, 1) == 1
            print(f"  {name:8} first {hits[:, 0].mean():.3f}, in five {hits[:, :5].any(1).mean():.3f}")


if __name__ == "__main__":
    main()
