"""Ctrl-C ends the command by the signal itself, which is how a shell knows to leave its loop too."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


def end_at_once() -> None:
    """Python's KeyboardInterrupt waits for threads, and is lost if it is raised in a finaliser or in some imports."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it, and should
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def unwinding_first() -> Iterator[None]:
    """For code that has changed the terminal: on Ctrl-C it gets to change it back."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        end_at_once()
        signal.raise_signal(signal.SIGINT)
    finally:
        end_at_once()
