"""Rebuild the adapter of `--method deep`: python -m ts_ss_qa.training.adapter SET..."""

import sys
from collections.abc import Sequence
from random import Random

import numpy as np
import safetensors.numpy
import torch
from torch import Tensor

from ts_ss_qa.arrays import Arrays, offsets, padded
from ts_ss_qa.evaluation.questions import hold_out
from ts_ss_qa.evaluation.squad import Article, read_articles
from ts_ss_qa.training.adapter_examples import Choice, Rival, hard_choices
from ts_ss_qa.training.adapter_network import AdapterNetwork
from ts_ss_qa.training.loop import fit, rounded
from ts_ss_qa.transformers.cross_encoder import ADAPTER, published_weights

SEED = 0  # the shipped reader's, so that the same questions are held out of both
QUESTIONS, QUESTIONS_A_STEP = 24_000, 8
LEARNING_RATE = 1.2e-3
READER_WEIGHT = 0.5  # its scores are added to the reader's, so that it learns what the reader lacks
PHRASE_WEIGHT = 0.3


def train_adapter(articles: Sequence[Article], questions: int = QUESTIONS) -> Arrays:
    torch.manual_seed(SEED)
    choices = hard_choices(articles, questions, Random(SEED))
    network = AdapterNetwork(published_weights())
    steps = [choices[first : first + QUESTIONS_A_STEP] for first in range(0, len(choices), QUESTIONS_A_STEP)]
    fit(network, [steps], lambda step: _loss(network, step), learning_rate=LEARNING_RATE)
    return network.adapter()


def padded_tokens(rivals: Sequence[Rival]) -> tuple[Tensor, ...]:
    bounds = offsets([len(rival.ids) for rival in rivals])
    cells, real = padded(bounds[:-1], bounds[1:])
    ids = np.concatenate([rival.ids for rival in rivals])[cells] * real
    roles = np.concatenate([rival.roles for rival in rivals])[cells] * real
    return tuple(rounded(torch.from_numpy(values), 1, 8) for values in (ids, roles, real))


def _loss(network: AdapterNetwork, choices: Sequence[Choice]) -> Tensor:
    """A softmax over each question's sentences and "none of them", and one each over the phrase's two ends."""
    rivals = [rival for choice in choices for rival in choice]
    scores, starts, ends = network(*padded_tokens(rivals))
    scores = scores + READER_WEIGHT * torch.tensor([rival.logit for rival in rivals])
    total = torch.zeros(())
    for choice, own in zip(choices, scores.split([len(choice) for choice in choices]), strict=True):
        right = [rival.right for rival in choice]
        own = torch.cat((own, torch.zeros(1)))
        total = total + own.logsumexp(0) - own[torch.tensor([*right, not any(right)])].logsumexp(0)
    for at, rival in enumerate(rivals):
        if rival.phrase:
            total = total - PHRASE_WEIGHT * (starts[at, rival.phrase[0]] + ends[at, rival.phrase[1]])
    return total / len(choices)


if __name__ == "__main__":
    learned = [article for path in sys.argv[1:] for article in hold_out(read_articles(path), SEED)[1]]
    ADAPTER.write_bytes(safetensors.numpy.save(train_adapter(learned)))
