"""Options that have the same name and meaning in every command that takes them."""

import codecs
import math
import sys
from typing import Annotated, Literal

import typer

from ts_ss_qa.results import Method, Splitter

Format = Literal["table", "json", "jsonl", "csv", "tsv"]
DEFAULT_TOP = 3  # the right sentence is nearly always among three, and three fit on a screen


def new_app() -> typer.Typer:
    """The `app` of a command's module. Its help is plain text, which needs no import of rich."""
    return typer.Typer(add_completion=False, rich_markup_mode=None)


def examples(*commands: str) -> str:
    """An epilog for `--help`. The backspace line tells typer not to refill the paragraph."""
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)


def probability(value: float | None) -> float | None:
    if value is not None and math.isnan(value):  # NaN passes typer's range check
        raise typer.BadParameter("give a number from 0 to 1")
    return value


def text_encoding(name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except (LookupError, ValueError):
        raise typer.BadParameter(f"{name!r} is not an encoding; try utf-8, utf-16 or cp1252") from None


def explain_waits(path: str | None) -> str | None:
    """Converting vectors takes up to minutes and cannot be measured, so a terminal gets the library's note on it."""
    if path and sys.stderr.isatty():
        import logging

        handler, log = logging.StreamHandler(), logging.getLogger("ts_ss_qa")
        handler.setFormatter(logging.Formatter("tsqa: %(message)s"))
        log.addHandler(handler)
        log.setLevel(logging.INFO)
    return path


TopOption = Annotated[int, typer.Option("-k", "--top", min=1, metavar="N", help="How many answers to list.")]
ContextOption = Annotated[
    int, typer.Option("-C", "--context", min=0, metavar="N", help="Show N sentences before and after each answer.")
]
MethodOption = Annotated[
    Method,
    typer.Option(
        "--method",
        metavar="NAME",
        help="smart: a shortlist, then a small learned reader. deep: smart, then a transformer that is downloaded"
        " on first use. tsss, cosine, euclidean, manhattan, bm25: that measure alone.",
    ),
]
MinConfidenceOption = Annotated[
    float | None,
    typer.Option(
        "--min-confidence",
        min=0,
        max=1,
        metavar="P",
        callback=probability,
        help="Below this probability, say that nothing answers. By default, the model's own threshold.",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", metavar="NAME", help="table, json, jsonl, csv or tsv.")]
ExplainOption = Annotated[bool, typer.Option("--explain", help="Show why each answer ranks where it does.")]
QuestionsOption = Annotated[
    str | None,
    typer.Option(
        "--questions",
        metavar="FILE",
        help="Answer a batch: a question a line, or JSON Lines. - is standard input.",
    ),
]
GlobOption = Annotated[
    list[str] | None,
    typer.Option("--glob", metavar="PATTERN", help="In folders, read only the files that match. May repeat."),
]
LangOption = Annotated[
    str | None,
    typer.Option("--lang", metavar="CODE", help="The language, such as en or de, for stemming and splitting."),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", callback=text_encoding, help="The documents' encoding. By default, detected."
    ),
]
VectorsOption = Annotated[
    str | None,
    typer.Option(
        "--vectors", metavar="FILE", callback=explain_waits, help="Your own word vectors: word2vec, GloVe or fastText."
    ),
]
SplitterOption = Annotated[
    Splitter, typer.Option("--splitter", metavar="NAME", help="What finds the sentences: sentencex or punkt.")
]
ModelOption = Annotated[str | None, typer.Option("--model", metavar="FILE", help="A model from 'tsqa train'.")]
NoCacheOption = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
