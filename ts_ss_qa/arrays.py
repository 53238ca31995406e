"""Flat arrays: their types, ragged rows, and mapping them from a file."""

import ctypes
import json
import mmap
import sys
from collections.abc import Callable, Iterable
from os import PathLike

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]
Arrays = dict[str, np.ndarray]

_HASH_BASE = 0x9E3779B97F4A7C15
_TYPES = {"BOOL": "?", "U8": "u1", "I32": "<i4", "I64": "<i8", "F16": "<f2", "F32": "<f4"}


def offsets(lengths: Ints | list[int]) -> Ints:
    """Where each of some rows starts when they are laid end to end, and then their total length."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, end to end, and for each the range that it came from."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(owners)) + (starts - offsets(lengths)[:-1])[owners], owners


def padded(starts: Ints, ends: Ints) -> tuple[Ints, Flags]:
    """The ranges as the rows of a (ranges, longest) matrix, and which of its cells are real. The rest hold 0."""
    cells = starts[:, None] + np.arange((ends - starts).max(initial=1))
    real = cells < ends[:, None]
    return cells * real, real


def sum_rows(table: Floats, rows: Ints, owners: Ints, count: int, weights: Floats | None = None) -> Floats:
    """Add up some rows of the table, times their weights, by their sorted owners, into (count, width)."""
    sums = np.zeros((count, table.shape[1]), np.float32)
    bounds = np.searchsorted(owners, np.arange(count + 1))
    lengths = np.diff(bounds)
    # A step for each place in a group, over all the groups at once: several times faster than add.reduceat.
    order = np.argsort(-lengths, kind="stable")
    firsts = bounds[order]
    for place, active in enumerate(count - np.cumsum(np.bincount(lengths))[:-1]):
        at = firsts[:active] + place
        sums[:active] += table[rows[at]] if weights is None else table[rows[at]] * weights[at, None]
    return sums[np.argsort(order)]


def look_up(keys: Ints, values: np.ndarray, wanted: Ints) -> np.ndarray:
    """The value of each wanted key among the sorted keys, or zero."""
    if not len(keys):
        return np.zeros(wanted.shape, values.dtype)
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return values[at] * (keys[at] == wanted)


def hash_powers(count: int) -> NDArray[np.uint64]:
    powers = np.full(count, _HASH_BASE, np.uint64)
    return np.cumprod(powers, out=powers)


def span_hasher(codes: Ints, powers: NDArray[np.uint64]) -> Callable[[Ints, Ints], Ints]:
    """A function from starts (above 0) and ends to hashes, which are equal for equal spans under the same `powers`."""
    # A polynomial hash of any span is a difference of two running sums, scaled to a common power.
    sums = codes * powers[: len(codes)]
    np.cumsum(sums, out=sums)
    return lambda starts, ends: ((sums[ends - 1] - sums[starts - 1]) * powers[-starts]).view(np.int64)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_text(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)


def to_text(array: np.ndarray) -> str:
    return str(array.data, "utf-8", "surrogatepass")


def from_words(words: Iterable[str]) -> NDArray[np.uint8]:
    return from_text("\n".join([*words, ""]))


def to_words(array: np.ndarray) -> list[str]:
    return to_text(array).split("\n")[:-1]


def release_memory() -> None:
    """Hand freed arrays back to the system. glibc keeps them, and those that threads made are never used again."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def map_file(path: str | PathLike[str]) -> memoryview:
    with open(path, "rb") as file:  # noqa: PTH123
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def safetensors_parts(arrays: Arrays) -> list[memoryview]:
    """A safetensors file in parts, which are views of the arrays. Its own library makes two copies of them all."""
    names = {np.dtype(code): name for name, code in _TYPES.items()}
    header, parts, size = {}, [], 0
    for label, array in sorted(arrays.items(), key=lambda item: -item[1].itemsize):  # so that each is aligned
        header[label] = {"dtype": names[array.dtype], "shape": array.shape, "data_offsets": (size, size + array.nbytes)}
        parts.append(array.ravel().view(np.uint8).data)
        size += array.nbytes
    head = json.dumps(header).encode()
    head += b" " * (-len(head) % 8)
    return [memoryview(len(head).to_bytes(8, "little") + head), *parts]


def view_safetensors(data: memoryview) -> Arrays:
    """The arrays of a trusted safetensors file, as views. Its own library copies them, which reads every page."""
    body = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(bytes(data[8:body]))
    header.pop("__metadata__", None)
    return {
        name: np.frombuffer(data[body:][slice(*entry["data_offsets"])], _TYPES[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in header.items()
    }
