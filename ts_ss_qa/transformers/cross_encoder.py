"""How well a sentence answers a question, by ms-marco-MiniLM-L6-v2 with the adapter that ships in the package."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest

from ts_ss_qa.arrays import Arrays
from ts_ss_qa.models import SHIPPED
from ts_ss_qa.transformers.encoder import Encoder, Feed, WordPieces
from ts_ss_qa.transformers.hub import HubFile, fetch
from ts_ss_qa.transformers.store import stored

REPO = "cross-encoder/ms-marco-MiniLM-L6-v2"
COMMIT = "233902d25c440f23af6f7d6e94d2946bac0bee0a"
WEIGHTS = HubFile(REPO, COMMIT, "model.safetensors", "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae")
TOKENIZER = HubFile(REPO, COMMIT, "tokenizer.json", "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66")
LAYERS, HEADS = 6, 12  # from that commit's config.json
ADAPTER = SHIPPED / "adapter.safetensors"
FOLDER = "cross-encoder-1"  # raise the number when the commit or the graph changes, so that old copies are not used
# In tokens. They bound the cost of a run-on sentence, and of context, which tells less the further off it is.
LONGEST_QUESTION, LONGEST_HEADING, LONGEST_BEFORE, LONGEST_SENTENCE, LONGEST_AFTER = 64, 32, 40, 160, 24


class Passage(NamedTuple):
    question: str
    heading: str
    before: str
    sentence: str
    after: str


class Role(IntEnum):
    """BERT's two token types, and two that the adapter adds, so that it knows which sentence to judge."""

    QUESTION = 0
    SENTENCE = 1
    HEADING = 2
    CONTEXT = 3


def relevance(passages: Sequence[Passage]) -> NDArray[np.float32]:
    """(passages,) from about -6 to 6. They are trained to be added to the reader's logits, and say less alone."""
    if not passages:
        return np.empty(0, dtype=np.float32)
    return _encoder().run(map(tokens_of, passages), pool=np.squeeze)


def tokens_of(passage: Passage) -> Feed:
    """What the model is shown. Training and asking both come through here."""
    opening, separator = _tokenizer()("")
    question, heading, before, sentence, after = map(word_pieces, passage)
    parts = (
        (Role.QUESTION, [opening, *question[:LONGEST_QUESTION], separator]),
        (Role.HEADING, heading[:LONGEST_HEADING] + word_pieces(":" if heading else "")),
        (Role.CONTEXT, before[-LONGEST_BEFORE:]),
        (Role.SENTENCE, sentence[:LONGEST_SENTENCE] or word_pieces(".")),
        (Role.CONTEXT, [*after[:LONGEST_AFTER], separator]),
    )
    roles = [role.value for role, ids in parts for _ in ids]
    judged = [at for at, role in enumerate(roles) if role == Role.SENTENCE]
    return {"ids": [piece for _, ids in parts for piece in ids], "roles": roles, "judged": [0, *judged]}


@lru_cache(1024)  # a question and its sentences each stand in several passages
def word_pieces(text: str) -> list[int]:
    return _tokenizer()(text)[1:-1]


def published_weights() -> Arrays:
    return safetensors.numpy.load(fetch(WEIGHTS))


def adapted(weights: Arrays, adapter: Arrays) -> Arrays:
    """An adapter holds each matrix's change as a product of two thin ones, and a few small arrays whole."""
    changed = weights | {name: values.astype(np.float32) for name, values in adapter.items()}
    for name in (name.removesuffix(".up") for name in adapter if name.endswith(".up")):
        changed[f"{name}.weight"] = weights[f"{name}.weight"] + changed.pop(f"{name}.up") @ changed.pop(f"{name}.down")
    return changed


@cache
def _tokenizer() -> WordPieces:
    return WordPieces(stored(f"{FOLDER}/tokenizer", lambda: fetch(TOKENIZER)), max_tokens=2 * LONGEST_SENTENCE)


@cache
def _encoder() -> Encoder:
    adapter = ADAPTER.read_bytes()

    def build() -> bytes:
        # Imported late: onnx is slow to load, and only the first run needs it.
        from ts_ss_qa.transformers.graph import judging_graph

        return judging_graph(adapted(published_weights(), safetensors.numpy.load(adapter)), layers=LAYERS, heads=HEADS)

    return Encoder(stored(f"{FOLDER}/graph-{xxh3_64_hexdigest(adapter)}", build))
