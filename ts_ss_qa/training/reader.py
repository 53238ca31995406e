"""Fit a reader, or go on training one."""

from collections.abc import Sequence
from itertools import count
from random import Random

import numpy as np
import torch
from torch import Tensor

from ts_ss_qa.answering.features import LONGEST_SENTENCE
from ts_ss_qa.answering.reader import KIND, SHIPPED_READER
from ts_ss_qa.arrays import Ints, ranges
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.evaluation.squad import Article
from ts_ss_qa.index.stored_vectors import open_vectors
from ts_ss_qa.models import Model
from ts_ss_qa.training.export import load_weights, to_model
from ts_ss_qa.training.layers import MASKED
from ts_ss_qa.training.loop import OnProgress, fit, rounded, tensors
from ts_ss_qa.training.reader_examples import NO_PHRASE, Examples, make_examples
from ts_ss_qa.training.reader_network import OUTPUTS, ReaderNetwork
from ts_ss_qa.vectors import Vectors

QUESTIONS_A_STEP = 64
SENTENCE_LENGTHS = (20, 32, 48, 80, LONGEST_SENTENCE)
# Below the top of a shortlist a sample of the wrong sentences stands for them all, which halves the time.
ALWAYS_READ, ONE_IN = 3, 3
PHRASE_WEIGHT = 0.6
LEARNING_RATE, FINE_TUNING_RATE = 3e-3, 5e-4

FROM_NOTHING = "nothing"
FEWEST_QUESTIONS = 8
EPOCHS, FINE_TUNING_EPOCHS = 6, 5
MOST_PASSES = 4  # each is about a gigabyte for 100,000 questions; later epochs go over them again
PASS_COST = 0.3  # of making a pass, against training on it


def train_reader(
    articles: Sequence[Article],
    *,
    start: str | None = None,
    vectors: str | None = None,
    epochs: int | None = None,
    seed: int = 0,
    on_progress: OnProgress | None = None,
) -> Model:
    """`start` is a model file or "nothing". By default the shipped reader is fine-tuned, which needs far less data."""
    if (answerable := sum(bool(asked.spans) for article in articles for asked in article.questions)) < FEWEST_QUESTIONS:
        raise TsqaError(f"{answerable} answered questions are left to train on, and it takes {FEWEST_QUESTIONS}.")
    base = None if start == FROM_NOTHING else Model.load(start or SHIPPED_READER, KIND)
    epochs = epochs or (FINE_TUNING_EPOCHS if base else EPOCHS)
    table, random = open_vectors(vectors), Random(seed)
    report = on_progress or (lambda _done, _total: None)
    distinct, made = min(epochs, MOST_PASSES), count(1)
    total = round(len(articles) * (distinct + epochs / PASS_COST))
    passes = [make_examples(articles, table, random, lambda: report(next(made), total)) for _ in range(distinct)]
    before = distinct * len(articles)
    return fit_reader(
        [passes[epoch % distinct] for epoch in range(epochs)],
        table,
        seed=seed,
        base=base,
        on_progress=lambda step, steps: report(before + (total - before) * step // steps, total),
    )


def fit_reader(
    passes: Sequence[Examples],
    vectors: Vectors,
    *,
    seed: int,
    base: Model | None = None,
    on_progress: OnProgress | None = None,
) -> Model:
    torch.manual_seed(seed)
    generator = np.random.default_rng(seed)
    example = passes[0].pairs.inputs(np.arange(min(3, len(passes[0].right))), vectors)
    widths = [
        example[name].shape[-1] for name in ("directions", "question_features", "features", "coverage", "summary")
    ]
    network = ReaderNetwork(*widths)
    if base:
        # All that it knows carries over to other vectors but the first layer, which is learned afresh.
        fresh = {"project.weight": network.project.weight.detach().numpy() / 10} if base.vectors != vectors.name else {}
        load_weights(network, base._replace(weights=base.weights | fresh))
    epochs = []
    for examples in passes:
        questions = generator.permutation(np.unique(examples.pairs.questions))
        # Questions of like length share a step, which spares padding.
        lengths = np.diff(examples.pairs.question_words.bounds)[questions]
        questions = questions[np.argsort(np.maximum(lengths - 1, 11) // 4, kind="stable")]
        steps = np.array_split(questions, len(questions) // QUESTIONS_A_STEP + 1)
        epochs.append([(examples, steps[step]) for step in generator.permutation(len(steps))])
    fit(
        network,
        epochs,
        lambda batch: _loss(network, *batch, vectors),
        learning_rate=FINE_TUNING_RATE if base else LEARNING_RATE,
        on_progress=on_progress,
    )
    return to_model(network, example, OUTPUTS, kind=KIND, vectors=vectors.name, settings={})


def _loss(network: ReaderNetwork, examples: Examples, questions: Ints, vectors: Vectors) -> Tensor:
    """A softmax over each shortlist and "none of them", and one each over the phrase's first and last word."""
    questions = np.sort(questions)
    firsts = np.searchsorted(examples.pairs.questions, questions)
    pairs, rows = ranges(firsts, np.searchsorted(examples.pairs.questions, questions, "right"))
    ranks = pairs - firsts[rows]
    certain = (ranks < ALWAYS_READ) | examples.right[pairs]
    sampled = certain | (torch.rand(len(pairs)).numpy() < 1 / ONE_IN)
    pairs, rows, ranks, stands_for = (
        pairs[sampled],
        rows[sampled],
        ranks[sampled],
        np.where(certain, 1, ONE_IN)[sampled],
    )

    inputs = list(tensors(examples.pairs.inputs(pairs, vectors)).values())
    directions, lengths, *question, owners, words, marks, features, real, coverage, summary = inputs
    question = [rounded(rounded(values, 0, 8), 1, 4) for values in question]
    coverage = rounded(coverage, 1, 4)
    asked = network.ask(rounded(directions, 0, 512), rounded(lengths, 0, 512), *question)
    sizes = np.searchsorted(SENTENCE_LENGTHS, real.sum(1).numpy())
    groups, scores, phrase_loss = [], [], torch.zeros(())
    for size in np.unique(sizes):
        group, length = np.flatnonzero(sizes == size), SENTENCE_LENGTHS[size]
        filled = rounded(torch.from_numpy(group), 0, 16 if len(group) > 32 else 4)
        own = [rounded(values[filled, :length], 1, length) for values in (words, marks, features, real)]
        own += [coverage[filled], summary[filled]]
        group_scores, starts, ends = network.read(asked, owners[filled], *own)
        groups.append(group)
        scores.append(group_scores[: len(group)])
        marked = np.flatnonzero(examples.phrases[pairs[group], 0] != NO_PHRASE)
        first, last = examples.phrases[pairs[group[marked]]].T
        phrase_loss = phrase_loss - starts[marked, first].sum() - ends[marked, last].sum()

    read = np.concatenate(groups)
    cells = torch.from_numpy(rows[read]), torch.from_numpy(ranks[read] + 1)
    table = torch.full((len(questions), int(cells[1].max()) + 1), MASKED)
    table[:, 0] = 0
    table = table.index_put(cells, torch.cat(scores) + torch.from_numpy(stands_for[read]).log())
    right = torch.zeros(table.shape, dtype=torch.bool).index_put(cells, torch.from_numpy(examples.right[pairs[read]]))
    right[:, 0] = ~right.any(1)
    choice_loss = table.logsumexp(1) - table.masked_fill(~right, MASKED).logsumexp(1)
    return (choice_loss.sum() + PHRASE_WEIGHT * phrase_loss) / len(questions)
