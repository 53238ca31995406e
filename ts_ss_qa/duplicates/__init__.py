"""Whether two questions ask the same thing: for a pair, against an FAQ, and within a list."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ts_ss_qa.duplicates.faq import Faq
    from ts_ss_qa.duplicates.groups import find_groups
    from ts_ss_qa.duplicates.judge import Judge

__all__ = ["Faq", "Judge", "find_groups"]

_HOMES = {"Faq": "faq", "Judge": "judge", "find_groups": "groups"}


def __getattr__(name: str) -> object:
    # On demand, so that reading a sheet does not load onnxruntime.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
