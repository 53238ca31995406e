"""The three networks that judge a pair. Each takes `duplicates.features`, and is symmetric by construction."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout1d, embedding, normalize, relu

from ts_ss_qa.duplicates.features import PAIR_FEATURES, TOKEN_FEATURES
from ts_ss_qa.training.layers import BiLSTM, masked_softmax

BAG_WORDS = 25  # all of nineteen Quora questions in twenty
BAG_WIDTH = 128
MEMBERS = 2  # a second BiLSTM gains more than longer training or a teacher does; a third would pass 4 MB
TOKEN_WIDTH = 96
HIDDEN = 64
SIDE_WIDTH = 96
CLASSIFIER_WIDTH = 96
WORD_DROPOUT = 0.1  # a dropped word keeps its features, so that the network must learn from those too
DROPOUT = 0.2
COSINE_SHARPNESS = 8.0  # attention starts out as an alignment of like words


class Committee(nn.Module):
    """Networks that are trained side by side, each on its own loss, and whose logits are averaged."""

    scale: Tensor  # set after training, so that the probabilities are calibrated

    def __init__(self, members: list[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self.register_buffer("scale", torch.ones(1))

    def votes(self, *given: Tensor) -> Tensor:
        """(members, n)"""
        return torch.stack([member(*given) for member in self.members])

    def forward(self, vectors: Tensor, words: Tensor, tokens: Tensor, cosines: Tensor, pair: Tensor) -> Tensor:
        return self.votes(vectors, words, tokens, cosines, pair).mean(0) * self.scale


class Overlap(nn.Module):
    """Logistic regression on the share of words in common."""

    def __init__(self) -> None:
        super().__init__()
        self.line = nn.Linear(1, 1)

    def forward(self, vectors: Tensor, words: Tensor, tokens: Tensor, cosines: Tensor, pair: Tensor) -> Tensor:
        return self.line(pair[:, :1])[:, 0]


class Bag(nn.Module):
    """A dense layer on every word's vector, pooled, then a classifier on the pair."""

    def __init__(self, width: int, pooling: str) -> None:
        super().__init__()
        self.pooling = pooling
        self.dense = nn.Linear(width, BAG_WIDTH)
        self.classifier = _classifier(3 * BAG_WIDTH)

    def forward(self, vectors: Tensor, words: Tensor, tokens: Tensor, cosines: Tensor, pair: Tensor) -> Tensor:
        words = words[:, :BAG_WORDS]
        real = (words > 0)[:, :, None].to(vectors.dtype)
        each = embedding(words, relu(self.dense(vectors))) * real
        pooled = each.amax(1) if self.pooling == "max" else each.sum(1)
        if self.pooling == "mean":
            pooled = pooled / real.sum(1).clamp(min=1)
        return self.classifier(_symmetric(pooled, pair.shape[0]))[:, 0]


class Attentive(nn.Module):
    """A BiLSTM over each question; each word is compared with those that it attends to in the other."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, TOKEN_WIDTH)
        self.describe = nn.Linear(TOKEN_FEATURES, TOKEN_WIDTH, bias=False)
        self.context = BiLSTM(TOKEN_WIDTH, HIDDEN)
        self.skip = nn.Linear(TOKEN_WIDTH, 2 * HIDDEN)
        self.sharpness = nn.Parameter(torch.tensor([COSINE_SHARPNESS]))
        self.compare = nn.Linear(6 * HIDDEN, SIDE_WIDTH)
        self.importance = nn.Linear(2 * HIDDEN, 1)
        self.summarise = nn.Linear(2 * SIDE_WIDTH, SIDE_WIDTH)
        self.measures = nn.Linear(PAIR_FEATURES, SIDE_WIDTH)
        self.classifier = _classifier(4 * SIDE_WIDTH + 2 * HIDDEN)

    def forward(self, vectors: Tensor, words: Tensor, tokens: Tensor, cosines: Tensor, pair: Tensor) -> Tensor:
        count, real = pair.shape[0], words > 0

        def other(sides: Tensor) -> Tensor:
            return torch.cat((sides[count:], sides[:count]))

        meanings = embedding(words, self.project(normalize(vectors) * self.project.in_features**0.5))
        if self.training:
            meanings = dropout1d(meanings, WORD_DROPOUT)
        given = meanings + 2 * self.describe(tokens)
        own = self.context(given, real) + self.skip(given)
        theirs = other(own)
        scores = own @ theirs.transpose(1, 2) / (2 * HIDDEN) ** 0.5
        scores = scores + self.sharpness * cosines.reshape(scores.shape)
        aligned = masked_softmax(scores, other(real)[:, None]).to(own.dtype) @ theirs
        compared = relu(self.compare(torch.cat((own, own - aligned, own * aligned), 2)))
        attention = masked_softmax(self.importance(own).transpose(1, 2), real[:, None]).to(own.dtype)
        attention = attention * real[:, None]
        gists = (attention @ own)[:, 0]
        strongest = (compared * real[:, :, None]).max(1).values
        sides = relu(self.summarise(torch.cat(((attention @ compared)[:, 0], strongest), 1)))
        evidence = (_symmetric(sides, count), (gists[:count] - gists[count:]).abs(), relu(self.measures(pair)))
        return self.classifier(torch.cat(evidence, 1))[:, 0]


def build(settings: dict[str, Any], width: int) -> Committee:
    if settings["network"] == "bilstm":
        return Committee([Attentive(width) for _ in range(MEMBERS)])
    return Committee([Bag(width, settings["pooling"]) if settings["network"] == "bag" else Overlap()])


def _symmetric(sides: Tensor, count: int) -> Tensor:
    a, b = sides[:count], sides[count:]
    return torch.cat((a + b, (a - b).abs(), a * b), 1)


def _classifier(width: int) -> nn.Module:
    return nn.Sequential(
        nn.Dropout(DROPOUT), nn.Linear(width, CLASSIFIER_WIDTH), nn.ReLU(), nn.Linear(CLASSIFIER_WIDTH, 1)
    )
