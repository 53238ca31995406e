"""The default vectors: WordLlama's, of word pieces, so that every word has one.

Its files are opened by path, because its own loader is slow and tries the network.
"""

import functools
import importlib.util
import json
from pathlib import Path

from ts_ss_qa.arrays import Floats, map_file, sum_rows, view_safetensors
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.vectors.pieces import NO_PIECE, Pieces, tabulate
from ts_ss_qa.vectors.pieces import WORD_START as WORD_START
from ts_ss_qa.vectors.table import Vectors

NAME = "wordllama/l2_supercat_256"
TOKENIZER = "tokenizers/l2_supercat_tokenizer_config.json"
WEIGHTS = "weights/l2_supercat_256.safetensors"
PIECE_TABLE = Path(__file__).with_name("wordllama-pieces.safetensors")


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


def write_piece_table(path: Path = PIECE_TABLE) -> None:
    """`make pieces` runs this, which is needed only when the tokenizer or the hash changes."""
    from safetensors.numpy import save

    path.write_bytes(save(tabulate(list(piece_numbers()))))


@functools.cache
def default_pieces() -> Pieces:
    return Pieces(view_safetensors(map_file(PIECE_TABLE)))


def is_common(word: str) -> bool:
    """Whether the word is frequent enough to be a piece of its own."""
    return default_pieces().whole([word])[0] != NO_PIECE


@functools.cache
def default_vectors() -> Vectors:
    table = view_safetensors(map_file(package_file(WEIGHTS)))["embedding.weight"]

    def compute(words: list[str]) -> Floats:
        return sum_rows(table, *default_pieces().split(words), len(words))

    return Vectors(NAME, table.shape[1], compute)
