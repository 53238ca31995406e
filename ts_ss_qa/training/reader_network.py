"""The reader: a BiLSTM over a sentence, whose words attend to the question's."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, relu

from ts_ss_qa.text.words import Mark
from ts_ss_qa.training.layers import MASKED, BiLSTM, masked_softmax

OUTPUTS = ["scores", "starts", "ends"]


class Asked(NamedTuple):
    directions: Tensor  # (distinct words, vector width)
    meanings: Tensor  # (distinct words, width)
    # The rest have a row a question.
    real: Tensor  # (1, question length)
    features: Tensor  # (question length, features)
    word_directions: Tensor  # (vector width, question length)
    shares: Tensor  # (2, question length) how much each word matters: as learned, and by idf
    keys: Tensor  # (width, question length)
    values: Tensor  # (question length, width)
    coverage: Tensor  # (question length, width / 2)
    gist: Tensor  # (width,) what is asked for
    steering: Tensor  # (1, 4 * width) scales and shifts for the sentence's words, before and after the LSTM


class ReaderNetwork(nn.Module):
    """Scores each pair alone. A score is a logit against "no sentence answers", which stands at 0."""

    def __init__(
        self,
        vector_width: int,
        question_features: int,
        word_features: int,
        coverage_features: int,
        summary_features: int,
        width: int = 80,
        hidden: int = 64,
        dropout: float = 0.1,
    ) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.word_dropout = nn.Dropout1d(dropout)  # so that it learns to read around words that it does not know
        self.project = nn.Linear(vector_width + 1, width, bias=False)

        self.question_features = nn.Linear(question_features, width)
        self.question_lstm = BiLSTM(width, width // 2)
        self.question_weights = nn.Linear(width, 2)  # what is asked for; which words must be found
        self.keys = nn.Linear(width, width)
        self.values = nn.Linear(width, width)
        self.sharpness = nn.Parameter(torch.tensor(1.0))
        self.steer = nn.Linear(width, 4 * width)

        self.marks = nn.Embedding(len(Mark), width)
        nn.init.normal_(self.marks.weight, std=0.2)
        self.word_features = nn.Linear(word_features + 4, width)
        self.lstm = BiLSTM(width, hidden)
        self.narrow = nn.Linear(2 * hidden, width)
        self.heads = nn.Linear(width, 3)  # attention, start, end

        self.coverage = nn.Linear(coverage_features + question_features + 2, width // 2)
        self.coverage_question = nn.Linear(width, width // 2)
        self.coverage_mix = nn.Linear(width // 2, width // 2)
        self.summary = nn.Linear(summary_features, width)
        self.judge = nn.Sequential(nn.Linear(5 * width + 2, 128), nn.ReLU(), nn.Linear(128, 1))
        self.shortcut = nn.Linear(summary_features, 1)

    def forward(
        self,
        directions: Tensor,  # (distinct words, vector width)
        lengths: Tensor,  # (distinct words, 1)
        question_words: Tensor,  # (questions, question length) into `directions`
        question_features: Tensor,  # (questions, question length, features)
        question_real: Tensor,  # (questions, question length)
        owners: Tensor,  # (pairs,) the question of each
        words: Tensor,  # (pairs, length) into `directions`
        marks: Tensor,  # (pairs, length)
        features: Tensor,  # (pairs, length, features)
        real: Tensor,  # (pairs, length)
        coverage: Tensor,  # (pairs, question length, features)
        summary: Tensor,  # (pairs, features)
    ) -> tuple[Tensor, Tensor, Tensor]:
        """(pairs,) scores, and the (pairs, length) log-probabilities of the phrase's first and last word."""
        asked = self.ask(directions, lengths, question_words, question_features, question_real)
        return self.read(asked, owners, words, marks, features, real, coverage, summary)

    def ask(self, directions: Tensor, lengths: Tensor, words: Tensor, features: Tensor, real: Tensor) -> Asked:
        """The work that does not depend on the sentence."""
        meanings = self.dropout(self.project(torch.cat((directions * 12, torch.log1p(lengths) - 2), 1)))
        meanings = self.word_dropout(meanings)
        kind = meanings.dtype
        directions, features = directions.to(kind), features.to(kind)
        question = embedding(words, meanings) * features[:, :1, :1] + self.question_features(features)
        question = question + self.question_lstm(question, real)
        weights = masked_softmax(self.question_weights(question).transpose(1, 2), real[:, None]).to(kind)
        gist = (weights[:, :1] @ question)[:, 0]
        mask = real[:, :, None].to(kind)
        return Asked(
            directions,
            meanings,
            real[:, None],
            features,
            (embedding(words, directions) * mask).transpose(1, 2),
            torch.cat((weights[:, 1:], (features[:, :, 3:4] * mask).transpose(1, 2)), 1),
            self.keys(question).transpose(1, 2) / 16,
            self.values(question),
            self.coverage_question(question),
            gist,
            self.steer(gist)[:, None],
        )

    def read(
        self,
        asked: Asked,
        owners: Tensor,
        words: Tensor,
        marks: Tensor,
        features: Tensor,
        real: Tensor,
        coverage: Tensor,
        summary: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        own = Asked(*asked[:2], *(values.index_select(0, owners) for values in asked[2:]))
        kind = own.meanings.dtype
        cosines = embedding(words, own.directions) @ own.word_directions
        cosines = relu(cosines) * real[:, :, None].to(kind)  # (pairs, length, question length)
        squares = cosines * cosines
        nearness = (
            cosines.amax(2, keepdim=True),
            (cosines * own.features[:, :, 1:2].transpose(1, 2)).amax(2, keepdim=True),
            squares @ own.shares.transpose(1, 2) * 3,
        )

        tokens = embedding(words, own.meanings) * own.features[:, :1, :1]
        aligned = masked_softmax(tokens @ own.keys + squares * (self.sharpness * 8).to(kind), own.real) @ own.values
        scale, shift, late_scale, late_shift = own.steering.chunk(4, 2)
        tokens = tokens + self.word_features(torch.cat((features.to(kind), *nearness), 2))
        tokens = (tokens + embedding(marks, self.marks.weight.to(kind))) * (1 + scale) + shift + aligned

        states = relu(self.narrow(self.lstm(tokens, real)) * (1 + late_scale) + late_shift)
        logits = self.heads(states).transpose(1, 2).float() + (~real)[:, None].float() * MASKED
        logs = torch.log_softmax(logits, 2)
        pooled = (torch.exp(logs[:, :2]).to(kind) @ states).flatten(1)
        evidence = (logits[:, 1:, 0] - logs[:, 1:, 0]) / 4

        found = (coverage.to(kind), own.features, cosines.amax(1)[:, :, None], squares.sum(1)[:, :, None] / 2)
        covered = relu(self.coverage(torch.cat(found, 2)) + own.coverage)
        covered = (own.shares @ relu(self.coverage_mix(covered))).flatten(1) * 2

        parts = (pooled, covered, own.gist, relu(self.summary(summary)), evidence.to(kind))
        scores = self.judge(self.dropout(torch.cat(parts, 1))).float() + self.shortcut(summary).float()
        return scores[:, 0], logs[:, 1], logs[:, 2]
