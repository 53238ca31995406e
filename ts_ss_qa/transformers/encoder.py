"""Run a BERT graph over texts."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from ts_ss_qa.parallel import in_threads
from ts_ss_qa.runtime import open_session

Feed = dict[str, Sequence[int]]

# Far more than real text has, so that a megabyte-long line is not tokenised only to be cut.
MOST_CHARACTERS_PER_TOKEN = 32
TEXTS_IN_FLIGHT = 256  # enough to keep every core busy, without a pending task for each text of a corpus


class WordPieces:
    """A text's token ids, from [CLS] to [SEP]."""

    def __init__(self, description: bytes, *, max_tokens: int) -> None:
        # Set in the JSON, because tokenizers 0.x and 1.x agree on that and not on the methods. Only 1.x compiles.
        truncation = {"direction": "Right", "max_length": max_tokens, "strategy": "LongestFirst", "stride": 0}
        settings = json.loads(description) | {"padding": None, "truncation": truncation}
        tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._max_characters = max_tokens * MOST_CHARACTERS_PER_TOKEN

    def __call__(self, text: str) -> list[int]:
        # The tokenizer rejects lone surrogates, which is what undecodable bytes in an argument become.
        [tokens] = self._tokenizer.encode_batch([text[: self._max_characters].encode(errors="replace").decode()])
        return list(tokens.ids)


class Encoder:
    """Each text goes through the graph alone, and the cores share the texts between them.

    An int8 graph scales its activations by the largest one in the batch. In length-sorted batches of 32 that moved a
    logit by up to 0.7, and an embedding to a cosine of 0.98 with itself, and saved time only on very short texts.
    """

    def __init__(self, graph: bytes) -> None:
        self._session = open_session(graph)

    def run(self, feeds: Iterable[Feed], pool: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """The graph's output for each text, reduced by `pool` and stacked."""

        def run_one(feed: Feed) -> np.ndarray:
            return pool(self._session.run(None, {name: np.array([row], np.int64) for name, row in feed.items()})[0][0])

        pooled: list[np.ndarray] = []
        waiting = iter(feeds)
        while some := list(islice(waiting, TEXTS_IN_FLIGHT)):
            pooled += in_threads(run_one, some)
        return np.stack(pooled)
