"""Options of the commands that judge pairs of questions."""

from typing import Annotated, Literal

import typer

from ts_ss_qa.cli.inputs.options import probability
from ts_ss_qa.errors import TsqaError

MethodOption = Annotated[
    Literal["smart", "deep"],
    typer.Option(
        "--method",
        metavar="NAME",
        help="smart: a small learned model. deep: that, with a transformer that is downloaded on first use.",
    ),
]
ModelOption = Annotated[
    str | None,
    typer.Option("--model", metavar="MODEL", help="bilstm (the default), bag, overlap, or a file from 'tsqa train'."),
]
MinConfidenceOption = Annotated[
    float | None,
    typer.Option(
        "--min-confidence",
        min=0,
        max=1,
        metavar="P",
        callback=probability,
        help="The probability from which two questions are duplicates: by default 0.5 for a pair, 0.7 in a group.",
    ),
]
LangOption = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="The language, for stemming. By default, en.")
]
NoCacheOption = Annotated[
    bool, typer.Option("--no-cache", help="Neither read nor write the cache, where --vectors are kept converted.")
]
LabelledColumnsOption = Annotated[
    str | None,
    typer.Option("--columns", metavar="A,B,LABEL", help="For pairs: the columns to read, by name or number."),
]
NetworkOption = Annotated[
    Literal["overlap", "bag", "bilstm"] | None,
    typer.Option("--network", metavar="NAME", help="For pairs: bilstm (the default), bag or overlap."),
]
PoolingOption = Annotated[
    Literal["mean", "max", "sum"] | None,
    typer.Option("--pooling", metavar="NAME", help="For --network bag: max (the default), mean or sum."),
]


def split_columns(given: str | None, count: int) -> list[str] | None:
    if given is None:
        return None
    import csv

    names = next(csv.reader([" ".join(given.split())], skipinitialspace=True), [])
    if len(names) != count or not all(names):
        raise TsqaError(f"--columns takes {count} names or numbers here, with commas between them, not '{given}'.")
    return names


def refuse(given: dict[str, object]) -> None:
    """Stop if any of these options was given for a set that is not of pairs."""
    for option, value in given.items():
        if value:
            raise TsqaError(f"{option} applies only to a sheet of labelled pairs.")
