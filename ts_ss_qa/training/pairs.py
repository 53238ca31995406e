"""Train a model that judges pairs of questions."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ts_ss_qa.arrays import Ints
from ts_ss_qa.duplicates.features import Pairs, features
from ts_ss_qa.duplicates.judge import DEFAULT_NETWORK, KIND, NETWORKS
from ts_ss_qa.duplicates.pairs import LabelledPair
from ts_ss_qa.duplicates.questions import Questions
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.evaluation.pairs import labels
from ts_ss_qa.models import Model
from ts_ss_qa.training.export import load_weights, to_model
from ts_ss_qa.training.loop import OnProgress, fit, rounded, tensors
from ts_ss_qa.training.pair_augmenting import Augmenter
from ts_ss_qa.training.pair_networks import Committee, build
from ts_ss_qa.vectors import Vectors, default_vectors

FEWEST_PAIRS = 20
HELD_OUT_SHARE, MOST_HELD_OUT = 0.2, 4000  # 4,000 pairs measure accuracy to about half a point
BATCH = 128
FEWEST_BATCHES = 16  # an epoch, so that a small set still takes enough steps
LONGEST_IN_FULL_BATCH = 128  # words; the memory of a pair grows with their square
EPOCHS = {"overlap": 2, "bag": 5, "bilstm": 5}
LEARNING_RATES = {"overlap": 0.3, "bag": 3e-3, "bilstm": 3e-3}
WEIGHT_DECAYS = {"overlap": 0.0, "bag": 0.15, "bilstm": 0.15}
FINE_TUNING_RATE = 0.2  # of the learning rate, so that what the model knew is not lost
MADE_UP_SHARE = 0.25  # for each real pair, drawn anew each epoch
MADE_UP_DOUBT = 0.02  # some of their labels are wrong, and certainty about them would spread to real pairs
SCALES = np.geomspace(0.25, 4, 57)
SCALE_PRIOR = 10.0  # a few held-out pairs should barely move the scale from 1


def hold_out(pairs: Sequence[LabelledPair], seed: int = 0) -> tuple[list[LabelledPair], list[LabelledPair]]:
    """The pairs to learn from, and those to calibrate and measure on."""
    if len(pairs) < FEWEST_PAIRS or len({pair.duplicate for pair in pairs}) < 2:
        raise TsqaError(f"training needs at least {FEWEST_PAIRS} pairs, some of them duplicates and some not.")
    shuffled = [pairs[at] for at in np.random.default_rng(seed).permutation(len(pairs))]
    held = min(int(HELD_OUT_SHARE * len(pairs)), MOST_HELD_OUT)
    return shuffled[held:], shuffled[:held]


def train_pairs(
    pairs: Sequence[LabelledPair],
    held: Sequence[LabelledPair],
    *,
    network: str | None = None,
    pooling: str | None = None,
    start: Model | None = None,
    vectors: Vectors | None = None,
    epochs: int | None = None,
    seed: int = 0,
    on_progress: OnProgress | None = None,
) -> Model:
    """Learn from `pairs`, from scratch or on from `start`, then calibrate the probabilities on `held`."""
    vectors = vectors or default_vectors()
    settings = _settings(network, pooling, start, vectors)
    name = settings["network"]
    epochs = epochs or EPOCHS[name]
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    net = build(settings, vectors.width)
    if start:
        load_weights(net, start)

    # The two baselines cannot see a decisive word, so pairs that turn on one would only be noise to them.
    made_up = Augmenter(pairs, seed).make(int(MADE_UP_SHARE * len(pairs)) * epochs) if name == "bilstm" else []
    everything = [*pairs, *made_up]
    paired, truth = _paired(everything, vectors), torch.tensor(labels(everything), dtype=torch.float32)
    truth[len(pairs) :] = truth[len(pairs) :].clamp(MADE_UP_DOUBT, 1 - MADE_UP_DOUBT)
    extras = np.array_split(np.arange(len(pairs), len(everything)), epochs)
    batches = [_batches(np.append(np.arange(len(pairs)), extra), paired.longer, random) for extra in extras]

    def loss(places: Ints) -> Tensor:
        given = tensors(features(paired.take(places)))
        given["vectors"] = rounded(given["vectors"], 0, BATCH)
        votes = net.votes(*given.values()).float()
        return binary_cross_entropy_with_logits(votes, truth[places].expand_as(votes))

    rate = LEARNING_RATES[name] * (FINE_TUNING_RATE if start else 1)
    fit(net, batches, loss, learning_rate=rate, weight_decay=WEIGHT_DECAYS[name], on_progress=on_progress)
    _calibrate(net, held, vectors)
    example = features(paired.take(np.arange(2)))
    return to_model(net, example, ["logits"], kind=KIND, vectors=vectors.name, settings=settings)


def _settings(network: str | None, pooling: str | None, start: Model | None, vectors: Vectors) -> dict[str, str]:
    if start and (network or pooling):
        raise TsqaError("--from keeps the model's own network and pooling. Leave out --network and --pooling.")
    if start and start.vectors != vectors.name:
        raise TsqaError(f"the model to start from needs the vectors {start.vectors}, not {vectors.name}.")
    if pooling and network != "bag":
        raise TsqaError("--pooling applies only to --network bag.")
    settings = start.settings if start else {"network": network or DEFAULT_NETWORK}
    if not isinstance(settings, dict) or settings.get("network") not in NETWORKS:
        raise TsqaError(f"unknown network. Choose from {', '.join(NETWORKS)}.")
    return {"pooling": pooling or "max"} | settings if settings["network"] == "bag" else settings


def _paired(pairs: Sequence[LabelledPair], vectors: Vectors) -> Pairs:
    return Pairs.from_texts((pair[:2] for pair in pairs), lambda texts: Questions(texts, vectors))


def _batches(places: Ints, lengths: Ints, random: np.random.Generator) -> list[Ints]:
    """Of pairs of roughly one length, in a random order."""
    size = min(BATCH, len(places) // FEWEST_BATCHES + 1)
    order = places[np.argsort(lengths[places] * random.uniform(0.85, 1.15, len(places)))]
    batches = []
    for batch in np.split(order, range(size, len(order), size)):
        parts = max((int(lengths[batch].max()) // LONGEST_IN_FULL_BATCH) ** 2, 1)
        batches += np.array_split(batch, min(parts, len(batch)))
    return [batches[at] for at in random.permutation(len(batches))]


@torch.no_grad()
def _calibrate(net: Committee, held: Sequence[LabelledPair], vectors: Vectors) -> None:
    """Scale the logits by the factor that gives the held-out pairs the least log loss."""
    paired, margins = _paired(held, vectors), 2.0 * labels(held) - 1
    for places in paired.batches():
        margins[places] *= net(**tensors(features(paired.take(places)))).numpy()
    losses = np.logaddexp(0, -SCALES[:, None] * margins).sum(1) + SCALE_PRIOR * np.log(SCALES) ** 2
    net.scale *= float(SCALES[losses.argmin()])
