"""The standard streams, and text that cannot act on a terminal."""

import io
import os
import re
import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# C0 and C1 controls, line separators, the codes that reorder text, and the lone surrogates that stand for
# undecodable bytes in a file name.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """One inert line. Each character is replaced by exactly one, so spans into the text still hold."""
    return UNSAFE.sub(lambda found: " " if found[0].isspace() else "\N{REPLACEMENT CHARACTER}", text)


def prepare_streams() -> None:
    """Make a closed stream an empty one, and a character that the locale lacks a `?` and not a crash."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape" if mode == "r" else "replace")


@cache
def console(*, stderr: bool = False) -> "Console":
    """A console that takes no markup or emoji codes from strings. Pass outside text through `safe` first."""
    from rich.console import Console

    class PlainConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with 1, which here means "nothing found"

    return PlainConsole(stderr=stderr, markup=False, emoji=False, highlight=False)
