"""Whether two questions ask the same thing."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ts_ss_qa.arrays import Flags, Floats, Ints
from ts_ss_qa.duplicates.features import Pairs, features
from ts_ss_qa.duplicates.questions import Questions
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index.stored_vectors import open_vectors
from ts_ss_qa.metrics import Geometry, manhattan
from ts_ss_qa.models import SHIPPED, Model
from ts_ss_qa.text.languages import ENGLISH, language_code
from ts_ss_qa.vectors import Vectors

PairMethod = Literal["smart", "deep"]
OnProgress = Callable[[int, int], None]

KIND = "pairs"
NETWORKS = ("overlap", "bag", "bilstm")
DEFAULT_NETWORK = "bilstm"
SURE = 9.0  # a logit beyond what any labelled set can vouch for: one in 8,000
# `deep` is a logistic regression on the model's logit and MiniLM's cosine, fitted on pairs held out of Quora's.
DEEP_LOGIT, DEEP_COSINE, DEEP_BIAS = 0.82, 5.0, -3.8
PAIRS_AT_ONCE = 2048  # bounds the matrices of sentence vectors


@dataclass(frozen=True)
class Comparison:
    """The distances are between the means of the words' vectors, and None where a question has no vector."""

    duplicate: bool
    probability: float
    tsss: float | None
    cosine: float | None
    euclidean: float | None
    manhattan: float | None


def load_model(name: str | os.PathLike[str] | None) -> Model:
    """A shipped model by its name, or a file from `tsqa train`."""
    name = name or DEFAULT_NETWORK
    return Model.load(SHIPPED / f"pairs-{name}.tsqa" if name in NETWORKS else name, KIND)


def logistic(logits: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(logits, -SURE, SURE)))


class Judge:
    def __init__(
        self,
        model: Model | str | os.PathLike[str] | None = None,
        *,
        method: PairMethod = "smart",
        vectors: Vectors | str | os.PathLike[str] | None = None,
        lang: str | None = None,
    ) -> None:
        if method not in ("smart", "deep"):
            raise TsqaError(f"unknown method {method!r}. Choose smart or deep.")
        model = model if isinstance(model, Model) else load_model(model)
        self.deep = method == "deep"
        self.vectors = vectors if isinstance(vectors, Vectors) else open_vectors(vectors)
        self._language = language_code(lang) if lang else ENGLISH
        self._session = model.start_session()()
        self._inputs = [given.name for given in self._session.get_inputs()]  # a graph drops those that it ignores
        if "vectors" in self._inputs and model.vectors != self.vectors.name:
            raise TsqaError(
                f"the model needs the vectors {model.vectors}, not {self.vectors.name}. Give those, train one with"
                " `tsqa train --vectors`, or use --model overlap."
            )

    def compare(self, question1: str, question2: str, *, min_confidence: float | None = None) -> Comparison:
        return self.compare_many([(question1, question2)], min_confidence=min_confidence)[0]

    def compare_many(
        self, pairs: Iterable[tuple[str, str]], *, min_confidence: float | None = None
    ) -> list[Comparison]:
        least = 0.5 if min_confidence is None else min_confidence
        paired = self.pair(pairs)
        probabilities = logistic(self.logits(paired)).tolist()
        return [Comparison(p >= least, p, *row) for p, row in zip(probabilities, distances(paired), strict=True)]

    def read(self, texts: Sequence[str]) -> Questions:
        return Questions(texts, self.vectors, self._language)

    def pair(self, pairs: Iterable[tuple[str, str]]) -> Pairs:
        return Pairs.from_texts(pairs, self.read)

    def logits(self, pairs: Pairs, on_progress: OnProgress | None = None) -> Floats:
        """(pairs,) the log odds that each is a duplicate."""
        logits, done = np.zeros(len(pairs.firsts)), 0
        for places in pairs.batches():
            batch = pairs.take(places)
            logits[places] = self._run(batch)
            if self.deep:
                cosines = np.vecdot(batch.left.meanings(batch.firsts), batch.right.meanings(batch.seconds))
                logits[places] = DEEP_LOGIT * logits[places] + DEEP_COSINE * cosines + DEEP_BIAS
            if on_progress:
                on_progress(done := done + len(places), len(logits))
        # No model is needed for the same words, and none has anything to go on without words.
        logits[_either_is_wordless(pairs)] = -SURE
        logits[pairs.left.wordings[pairs.firsts] == pairs.right.wordings[pairs.seconds]] = SURE
        return logits

    def _run(self, batch: Pairs) -> Floats:
        given = features(batch)
        try:
            return self._session.run(None, {name: given[name] for name in self._inputs})[0].reshape(len(batch.firsts))
        except Exception:  # onnxruntime's errors share no narrower class
            raise TsqaError("the model does not fit a pair of questions. Train it again.") from None


def distances(pairs: Pairs) -> list[tuple[float | None, ...]]:
    """TS-SS, cosine, Euclidean and Manhattan for each pair."""
    rows: list[tuple[float | None, ...]] = []
    for at in range(0, len(pairs.firsts), PAIRS_AT_ONCE):
        some: Ints = np.arange(at, min(at + PAIRS_AT_ONCE, len(pairs.firsts)))
        a = pairs.left.means(pairs.firsts[some]).astype(np.float64)
        b = pairs.right.means(pairs.seconds[some]).astype(np.float64)
        geometry = Geometry.paired(a, b)
        values = np.column_stack((geometry.ts_ss, geometry.cosine, np.linalg.norm(a - b, axis=1), manhattan(a, b)))
        rows += map(tuple, np.where(geometry.empty[:, None], None, values).tolist())  # type: ignore[call-overload]
    return rows


def _either_is_wordless(pairs: Pairs) -> Flags:
    return pairs.left.lengths[pairs.firsts] * pairs.right.lengths[pairs.seconds] == 0
