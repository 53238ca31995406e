"""Ask a document a question, offline."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ts_ss_qa.api import Index
    from ts_ss_qa.errors import TsqaError
    from ts_ss_qa.metrics import ts_ss
    from ts_ss_qa.results import Answer, Question, Result

__version__ = "0.1.0"
__all__ = ["Answer", "Index", "Question", "Result", "TsqaError", "ts_ss"]

_HOMES = {
    "Answer": "results",
    "Index": "api",
    "Question": "results",
    "Result": "results",
    "TsqaError": "errors",
    "ts_ss": "metrics",
}


def __getattr__(name: str) -> object:
    # On demand, so that `tsqa --help` does not wait for numpy.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
