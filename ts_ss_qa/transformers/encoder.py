"""Run a BERT graph over texts."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from ts_ss_qa.parallel import in_threads
from ts_ss_qa.runtime import open_session

# Far more than real text has, so that a megabyte-long line is not tokenised only to be cut.
MOST_CHARACTERS_PER_TOKEN = 32
TEXTS_IN_FLIGHT = 256  # enough to keep every core busy, without a pending task for each text of a corpus


class Encoder:
    """Each text goes through the graph alone, and the cores share the texts between them.

    An int8 graph scales its activations by the largest one in the batch. In length-sorted batches of 32 that moved a
    logit by up to 0.7, and an embedding to a cosine of 0.98 with itself, and saved time only on very short texts.
    """

    def __init__(self, graph: bytes, tokenizer: bytes, *, max_tokens: int) -> None:
        self._session = open_session(graph)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._tokenizer = _open_tokenizer(tokenizer, max_tokens)
        self._max_characters = max_tokens * MOST_CHARACTERS_PER_TOKEN

    def run(self, rows: Sequence[Sequence[str]], pool: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """The graph's output for each row, which is one text or a pair, reduced by `pool` and stacked."""
        pooled: list[np.ndarray] = []
        for start in range(0, len(rows), TEXTS_IN_FLIGHT):
            feeds = [self._feed(row) for row in rows[start : start + TEXTS_IN_FLIGHT]]
            pooled += in_threads(lambda feed: pool(self._session.run(None, feed)[0][0]), feeds)
        return np.stack(pooled)

    def _feed(self, row: Sequence[str]) -> dict[str, np.ndarray]:
        # The tokenizer rejects lone surrogates, which is what undecodable bytes in an argument become.
        texts = [text[: self._max_characters].encode(errors="replace").decode() for text in row]
        [tokens] = self._tokenizer.encode_batch([texts[0] if len(texts) == 1 else tuple(texts)])
        columns = {"input_ids": tokens.ids, "token_type_ids": tokens.type_ids, "attention_mask": tokens.attention_mask}
        return {name: np.array([columns[name]], dtype=np.int64) for name in self._inputs}


def _open_tokenizer(description: bytes, max_tokens: int) -> Any:
    # Set in the JSON, because tokenizers 0.x and 1.x agree on that and not on the methods. Only 1.x compiles.
    truncation = {"direction": "Right", "max_length": max_tokens, "strategy": "LongestFirst", "stride": 0}
    tokenizer = Tokenizer.from_str(json.dumps(json.loads(description) | {"padding": None, "truncation": truncation}))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
