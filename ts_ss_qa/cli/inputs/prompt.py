"""Questions typed at a terminal, one after another."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from ts_ss_qa.cli.interrupts import unwinding_first

PROMPT = "? "


def typed_questions() -> Iterator[str]:
    with suppress(ImportError):  # absent on Windows
        import readline  # noqa: F401  (gives `input` its history and editing keys)

    print("Type a question. Ctrl-D ends.", file=sys.stderr)
    try:
        while True:
            if line := _read_line().strip():
                yield line
                print(file=sys.stderr)
    except EOFError:
        print(file=sys.stderr)


def _read_line() -> str:
    if sys.stdout.isatty():
        with unwinding_first():
            return input(PROMPT)
    print(PROMPT, end="", file=sys.stderr, flush=True)  # `input` would put it among the results
    return input()
