"""A vector for the meaning of a whole text, by all-MiniLM-L6-v2."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ts_ss_qa.transformers.encoder import Encoder, Feed, WordPieces
from ts_ss_qa.transformers.hub import HubFile, fetch
from ts_ss_qa.transformers.store import stored

REPO = "Xenova/all-MiniLM-L6-v2"
COMMIT = "751bff37182d3f1213fa05d7196b954e230abad9"
GRAPH = HubFile(
    REPO, COMMIT, "onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
)
TOKENIZER = HubFile(REPO, COMMIT, "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0")
DIMENSIONS = 384  # the model's width
MAX_TOKENS = 256  # where the model's authors cut its input
FOLDER = "embedder-1"  # raise the number when the commit changes, so that old copies are not used


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """A unit vector for each text. Shape (texts, DIMENSIONS)."""
    if not texts:
        return np.empty((0, DIMENSIONS), dtype=np.float32)
    means = _encoder().run(map(_feed, texts), pool=lambda tokens: tokens.mean(axis=0))
    return means / np.linalg.norm(means, axis=1, keepdims=True)


def _feed(text: str) -> Feed:
    ids = _tokenizer()(text)
    return {"input_ids": ids, "token_type_ids": [0] * len(ids), "attention_mask": [1] * len(ids)}


@cache
def _tokenizer() -> WordPieces:
    return WordPieces(stored(f"{FOLDER}/tokenizer", lambda: fetch(TOKENIZER)), max_tokens=MAX_TOKENS)


@cache
def _encoder() -> Encoder:
    return Encoder(stored(f"{FOLDER}/graph", lambda: fetch(GRAPH)))
