"""How well a passage answers a question, by ms-marco-MiniLM-L6-v2."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ts_ss_qa.transformers.encoder import Encoder
from ts_ss_qa.transformers.hub import HubFile, fetch
from ts_ss_qa.transformers.store import stored

REPO = "cross-encoder/ms-marco-MiniLM-L6-v2"
COMMIT = "233902d25c440f23af6f7d6e94d2946bac0bee0a"
WEIGHTS = HubFile(REPO, COMMIT, "model.safetensors", "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae")
TOKENIZER = HubFile(REPO, COMMIT, "tokenizer.json", "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66")
LAYERS, HEADS = 6, 12  # from that commit's config.json
MAX_TOKENS = 256  # for question and passage together: room for any real sentence, and a bound on a run-on one's cost
FOLDER = "cross-encoder-1"  # raise the number when the commit or the graph changes, so that old copies are not used


def relevance(pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
    """A logit for each (question, passage), from about -11 to 11. Shape (pairs,)."""
    if not pairs:
        return np.empty(0, dtype=np.float32)
    return _encoder().run(pairs, pool=np.squeeze)


@cache
def _encoder() -> Encoder:
    tokenizer = stored(f"{FOLDER}/tokenizer", lambda: fetch(TOKENIZER))
    return Encoder(stored(f"{FOLDER}/graph", _build_graph), tokenizer, max_tokens=MAX_TOKENS)


def _build_graph() -> bytes:
    # Imported late: onnx is slow to load, and only the first run needs it.
    from ts_ss_qa.transformers.graph import classifier_graph

    return classifier_graph(fetch(WEIGHTS), layers=LAYERS, heads=HEADS)
