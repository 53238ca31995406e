"""The default vectors: WordLlama's, of word pieces, so that every word has one.

Its files are opened by path, because its own loader is slow and tries the network.
"""

import functools
import importlib.util
import json
import operator
from itertools import chain
from pathlib import Path

import numpy as np

from ts_ss_qa.arrays import Floats, map_file, sum_rows, view_safetensors
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.vectors.table import Vectors

NAME = "wordllama/l2_supercat_256"
TOKENIZER = "tokenizers/l2_supercat_tokenizer_config.json"
WEIGHTS = "weights/l2_supercat_256.safetensors"
WORD_START = "▁"
FIRST_BYTE_PIECE = 3
NO_PIECE = 1 << 20
# Merging is quadratic in a word's length, and a longer run of letters is a hash or a blob.
LONGEST_WORD = 40


def package_file(name: str) -> Path:
    spec = importlib.util.find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise TsqaError("the wordllama package, which holds the word vectors, is missing. Install tsqa again.")
    return Path(spec.origin).parent / name


@functools.cache
def piece_numbers() -> dict[str, int]:
    data = package_file(TOKENIZER).read_bytes()
    start = data.index(b"{", data.index(b'"vocab"'))
    return json.JSONDecoder().raw_decode(data[start : data.index(b'"merges"', start)].decode())[0]


def is_common(word: str) -> bool:
    """Whether the word is frequent enough to be a piece of its own."""
    return WORD_START + word in piece_numbers()


def pieces(word: str) -> list[int]:
    """The word's pieces, as WordLlama's tokenizer gives them.

    Loading that tokenizer takes longer than a whole small question. Pieces are numbered in the order that they
    merge, so their numbers alone give the same result.
    """
    number = piece_numbers().get
    # Many names are whole pieces only with their capital.
    if whole := number(WORD_START + word) or number(WORD_START + word.capitalize()):
        return [whole]
    parts = [WORD_START, *word[:LONGEST_WORD]]
    merges = [number(pair, NO_PIECE) for pair in map(operator.add, parts, parts[1:])]
    while merges and (first := min(merges)) != NO_PIECE:
        at = merges.index(first)
        parts[at] += parts.pop(at + 1)
        del merges[at]
        if at:
            merges[at - 1] = number(parts[at - 1] + parts[at], NO_PIECE)
        if at < len(merges):
            merges[at] = number(parts[at] + parts[at + 1], NO_PIECE)
    found = []
    for part in parts:
        found += [known] if (known := number(part)) else [FIRST_BYTE_PIECE + byte for byte in part.encode()]
    return found


@functools.cache
def default_vectors() -> Vectors:
    table = view_safetensors(map_file(package_file(WEIGHTS)))["embedding.weight"]

    def compute(words: list[str]) -> Floats:
        found = [pieces(word) for word in words]
        owners = np.repeat(np.arange(len(words)), [len(numbers) for numbers in found])
        return sum_rows(table[list(chain.from_iterable(found))].astype(np.float32), owners, len(words))

    return Vectors(NAME, table.shape[1], compute)
