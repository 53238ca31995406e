"""Telling the paths from the question, and saying what is amiss before anything waits for input."""

import os
import sys
from os.path import lexists  # unlike Path.exists, it takes a question that is too long to be a name

from ts_ss_qa.errors import TsqaError

STDIN = "-"
NAMES_OF_STDIN = {STDIN, "/dev/stdin", "/dev/fd/0"}
USAGE = 'tsqa ask FILE "Your question?"'


def split_arguments(arguments: list[str]) -> tuple[list[str], str | None]:
    """Return the paths and the question, which is None where it is to be prompted for."""
    if not arguments:
        raise TsqaError(f"no document and no question. Try: {USAGE}")
    *paths, last = arguments
    if "" in paths:
        raise TsqaError("a path is empty. Is a shell variable unset?")
    if _is_path(last):
        return _paths_to_prompt_on(arguments), None
    if paths and paths[-1].isalnum() and not _is_path(paths[-1]) and " " not in last:
        first = next(path for path in paths if not _is_path(path))
        raise TsqaError(f"{first}: no such file or folder. If it is part of the question, put the question in quotes.")
    if not paths and sys.stdin.isatty():
        raise TsqaError(f"no document: '{last}' is not a file, and nothing is piped in. Try: {USAGE}")
    _refuse_to_wait(paths)
    return paths or [STDIN], as_text(last)


def check_batch_input(paths: list[str], questions: str) -> None:
    if questions in NAMES_OF_STDIN and not NAMES_OF_STDIN.isdisjoint(paths):
        raise TsqaError("standard input cannot hold both the document and the questions. Put one in a file.")
    _refuse_to_wait([*paths, questions])


def as_text(argument: str) -> str:
    """Python passes on bytes that the locale cannot decode as lone surrogates, which suit paths but match no word."""
    if not any("\udc80" <= character <= "\udcff" for character in argument):
        return argument
    from ts_ss_qa.documents import decode

    return decode(os.fsencode(argument))


def _paths_to_prompt_on(paths: list[str]) -> list[str]:
    for path in paths:
        if not _is_path(path) and (" " in path or path.endswith("?")):
            raise TsqaError(f"{path}: no such file or folder. If it is the question, put it last: {USAGE}")
    if not sys.stdin.isatty():
        raise TsqaError(
            f"no question: the last argument, {paths[-1]}, is a path. Add a question after it, or end it with '?'"
            " if it is one."
        )
    _refuse_to_wait(paths)
    return paths


def _refuse_to_wait(paths: list[str]) -> None:
    if STDIN in paths and sys.stdin.isatty():
        raise TsqaError("no input: - is standard input, and nothing is piped in. Pipe something in, or name a file.")


def _is_path(argument: str) -> bool:
    return argument == STDIN or lexists(argument)
