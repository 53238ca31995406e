"""The user's own vectors: word2vec (text or binary), GloVe or fastText, read by gensim."""

import gzip
import re
import warnings
from pathlib import Path

import numpy as np
import xxhash

from ts_ss_qa.arrays import Arrays, Floats, Ints, from_text, look_up, to_text
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.vectors.table import Vectors

FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
HEAD_BYTES = 1 << 16
_HEADER = re.compile(rb"\d+ \d+ *\r?\n")
_TEXT_ROW = re.compile(rb"\S+(?: [-+.\deE]+)+ *\r?(?:\n|$)")


def convert(path: str) -> Arrays:
    """The file as arrays that can be used straight from disk: the words' sorted hashes, and a row for each."""
    words, matrix = _read(path)
    if not np.isfinite(matrix).all():
        raise TsqaError(f"{path}: some of its vectors hold NaN or infinity.")
    # Words are looked up in lower case. Of "Apple" and "apple", the one written that way is kept, or else the first.
    order = np.argsort([not word.islower() for word in words], kind="stable")
    keys, first = np.unique(_hashes([word.lower() for word in words])[order], return_index=True)
    matrix = matrix[order[first]]
    return {
        "name": from_text(xxhash.xxh3_64_hexdigest(keys.tobytes() + matrix.tobytes())),
        "keys": keys,
        "matrix": matrix,
    }


def from_arrays(arrays: Arrays) -> Vectors:
    keys, matrix = arrays["keys"], arrays["matrix"]
    numbers = np.arange(1, len(keys) + 1)

    def compute(words: list[str]) -> Floats:
        found = look_up(keys, numbers, _hashes(words))
        return matrix[found - 1] * (found > 0)[:, None]

    # Named by content, so that a model knows its vectors wherever the file is moved.
    return Vectors(f"{len(keys)}x{matrix.shape[1]}/{to_text(arrays['name'])}", matrix.shape[1], compute)


def _hashes(words: list[str]) -> Ints:
    return np.array([xxhash.xxh3_64_intdigest(word.encode(errors="replace")) >> 1 for word in words], np.int64)


def _read(path: str) -> tuple[list[str], Floats]:
    # Absolute, because gensim would take a name like "http://..." for an address.
    local = str(Path(path).absolute())
    try:
        with (gzip.open if path.endswith(".gz") else open)(local, "rb") as file:
            head = file.read(HEAD_BYTES)
        header = _HEADER.match(head)
        textual = _TEXT_ROW.match(head, header.end() if header else 0)
        if not (header or textual or head.startswith(FASTTEXT_MAGIC)):
            raise ValueError(
                "it starts with neither a header nor a word and its numbers. If it is an archive, unpack it."
            )

        import logging

        logging.getLogger(__name__).info("converting the vectors, which for a large file takes minutes.")

        from gensim.models import KeyedVectors, fasttext

        with warnings.catch_warnings(action="ignore"):
            if head.startswith(FASTTEXT_MAGIC):
                loaded = fasttext.load_facebook_vectors(local)
            else:
                loaded = KeyedVectors.load_word2vec_format(
                    local, binary=not textual, no_header=not header, unicode_errors="replace"
                )
    except OSError as error:
        raise TsqaError(f"{path}: cannot be read: {error.strerror or error}.") from None
    except (ValueError, EOFError, AssertionError, MemoryError) as error:
        raise TsqaError(f"{path}: not word2vec, GloVe or fastText vectors: {error}") from None
    # gensim leaves a gap for each repeated word.
    rows = [row for row, word in enumerate(loaded.index_to_key) if word is not None]
    if not rows:
        raise TsqaError(f"{path}: holds no vectors.")
    return [loaded.index_to_key[row] for row in rows], loaded.vectors[rows]
