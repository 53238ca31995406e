"""The files to read, given files and folders."""

import codecs
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ts_ss_qa.documents.formats import PACKED_FORMATS, UNREAD_MAGICS, format_of_name
from ts_ss_qa.documents.reading import GZIP_MAGIC, unreadable
from ts_ss_qa.errors import TsqaError

OnError = Callable[[TsqaError], None]

_SNIFF_BYTES = 8192  # as much as git looks at to call a file binary
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_WORD_LOCK_PREFIX = "~$"  # hidden by an attribute on Windows, which a copy loses


def find_files(paths: Iterable[str], *, globs: Sequence[str] = (), on_error: OnError) -> Iterator[str]:
    """Named files as they are given, and the documents under named folders in sorted order; none twice."""
    for glob in globs:
        # The walker would pass over it in silence, and so narrow nothing.
        if re.search(r"[\[{}]", re.sub(r"\\.|\[.+?\]|\{.*\}", "", glob)):
            raise TsqaError(f"--glob {glob}: a bracket is not closed. Close it, or put a backslash before it.")
    seen: set[str] = set()
    path = None
    for path in paths:
        is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on a name too long, and takes "" for "."
        for file in _documents(Path(path), globs, on_error) if is_folder and path != "-" else [path]:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file
    # Otherwise a mistyped glob would look like documents that lack the answer.
    if path is not None and not seen:
        cause = f" that matches --glob {' '.join(globs)}" if globs else ". Hidden, ignored and binary files are skipped"
        on_error(TsqaError(f"{path}: holds no document{cause}."))


def _documents(folder: Path, globs: Sequence[str], on_error: OnError) -> Iterator[str]:
    files = set(_walk(folder, (), on_error))
    if globs:
        # Alone, a glob would also bring back hidden and ignored files.
        files &= set(_walk(folder, globs, lambda _: None))
    for file in sorted(files):
        try:
            if file.is_file() and _is_document(file):
                yield str(file)
        except OSError as error:
            on_error(unreadable(str(file), error))


def _walk(folder: Path, globs: Sequence[str], on_error: OnError) -> Iterator[Path]:
    import rignore

    # Outside a repository a .gitignore still counts, but not one above the folder that was asked for.
    real = folder.resolve()
    in_repository = any(os.access(parent / ".git", os.F_OK) for parent in (real, *real.parents))
    walker = rignore.walk(
        folder, require_git=in_repository, read_parents_ignores=in_repository, overrides=list(globs) or None
    )
    while True:
        try:
            yield from walker
            return
        except (OSError, ValueError) as error:
            on_error(TsqaError(re.sub(r"IO error for operation on .*?: | \(os error \d+\)", "", str(error)) + "."))


def _is_document(file: Path) -> bool:
    if format_of_name(file.name) in PACKED_FORMATS:
        return not file.name.startswith(_WORD_LOCK_PREFIX)
    with file.open("rb") as stream:
        head = stream.read(_SNIFF_BYTES)
    if head.startswith(GZIP_MAGIC):
        try:
            head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, _SNIFF_BYTES)
        except zlib.error:
            return True  # so that the damage is reported when it is read
    return not head.startswith(UNREAD_MAGICS) and (b"\0" not in head or head.startswith(_WIDE_MARKS))
