"""Text and lists of words as UTF-8, of which only the parts that are asked for become strings.

One emoji makes a whole Python string take four bytes a character, and a string cannot be mapped from the cache.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from ts_ss_qa.arrays import Ints, offsets, to_text, to_words

STRIDE = 1024  # characters between milestones, and so about the least that a slice decodes


class PackedText:
    """Is measured and sliced in characters, like the string that it was made from."""

    def __init__(self, data: np.ndarray, milestones: Ints) -> None:
        self.data = data
        self.milestones = milestones  # (2, strides + 1) places in characters, then the same places in bytes
        self._characters, self._bytes = milestones.tolist()

    @classmethod
    def from_text(cls, text: str) -> "PackedText":
        starts = range(0, len(text), STRIDE)
        strides = [text[at : at + STRIDE].encode(errors="surrogatepass") for at in starts]
        milestones = np.array([[*starts, len(text)], offsets(list(map(len, strides)))], np.int64)
        return cls(np.frombuffer(b"".join(strides), np.uint8), milestones)

    @classmethod
    def joined(cls, texts: Sequence["PackedText"]) -> "PackedText":
        if len(texts) <= 1:
            return texts[0] if texts else cls.from_text("")
        steps = np.hstack([np.zeros((2, 1), np.int64), *(np.diff(text.milestones) for text in texts)])
        return cls(np.concatenate([text.data for text in texts]), steps.cumsum(1))

    def __len__(self) -> int:
        return self._characters[-1]

    def __getitem__(self, span: slice) -> str:
        start, end, _ = span.indices(len(self))
        first, last = bisect_right(self._characters, start) - 1, bisect_left(self._characters, end)
        shift = self._characters[first]
        return to_text(self.data[self._bytes[first] : self._bytes[last]])[start - shift : end - shift]


class PackedWords:
    """A list of words, over the array that `arrays.from_words` makes."""

    def __init__(self, data: np.ndarray) -> None:
        self._data = data
        self._starts = np.append(0, np.flatnonzero(data == ord("\n")) + 1).data

    def __getitem__(self, number: int) -> str:
        return to_text(self._data[self._starts[number] : self._starts[number + 1] - 1])

    def __iter__(self) -> Iterator[str]:
        return iter(to_words(self._data))
