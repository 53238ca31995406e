"""Where text stands, as a person reads it."""

from typing import TYPE_CHECKING

from ts_ss_qa.cli.inputs.arguments import STDIN
from ts_ss_qa.cli.terminal import safe

if TYPE_CHECKING:
    from ts_ss_qa.index.corpus import Place
    from ts_ss_qa.results import Answer


def source_name(source: str | None) -> str:
    return "stdin" if source is None or source == STDIN else safe(source)


def place_name(place: "Answer | Place") -> str:
    source = source_name(place.source)
    if place.time is not None:
        minutes, seconds = divmod(int(place.time), 60)
        return f"{source} {minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if place.page is not None:
        return f"{source} p. {place.page}"
    return source if place.line is None else f"{source}:{place.line}"
