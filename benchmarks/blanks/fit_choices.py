"""Fit the weights in ts_ss_qa/answering/choices.py to the shipped reader, on a training set in SQuAD's format.

python benchmarks/blanks/fit_choices.py SET
"""

import sys

import numpy as np
from exercises import CHOICES, NONE_RIGHT_EVERY, choices, read_items
from scipy.optimize import minimize

from ts_ss_qa import Index
from ts_ss_qa.answering.choices import WEIGHTS, Support, describe
from ts_ss_qa.answering.exercises import CONSIDERED
from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.ranking import by_reading
from ts_ss_qa.answering.reader import open_reader

ARTICLES, PER_ARTICLE = 60, 20
# The set's right answers are always the text's own words, and are seldom denied. Left free, the fit would reject any
# reworded choice and ignore negation, so these two keep their values.
FREE = [name not in ("missing", "denied") for name in Support._fields]


def examples(path):
    """Every question with the right answer among its choices, and some without. The label 0 is "none"."""
    for text, items in read_items(path, PER_ARTICLE, ARTICLES):
        corpus = Index.from_text(text).corpus
        ranked = by_reading(Queries(corpus, [item.question for item in items]), open_reader(), CONSIDERED)
        for at, (item, read) in enumerate(zip(items, ranked, strict=True)):
            if len(item.wrong) < CHOICES or len(read) < CONSIDERED:
                continue
            for right in (True,) if at % NONE_RIGHT_EVERY else (True, False):
                options = list(choices(item, right=right))
                label = options.index(item.answers[0]) + 1 if right else 0
                yield *describe(corpus, item.question, options, read)[:2], label


def main(path):
    supports, possible, labels = map(np.array, zip(*examples(path), strict=True))

    def loss(weights):
        odds = (np.exp(supports @ np.where(FREE, weights, WEIGHTS)) * possible).max(axis=2)
        odds = np.column_stack((np.ones(len(odds)), odds))
        return -np.log(odds[np.arange(len(odds)), labels] / odds.sum(axis=1) + 1e-4).mean()

    fitted = minimize(loss, WEIGHTS)
    print(Support(*fitted.x.round(1).tolist()), f"log loss {loss(WEIGHTS):.3f} to {fitted.fun:.3f}")


if __name__ == "__main__":
    main(sys.argv[1])
