"""Passages beside their originals, as a person reads them."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.segment import Segments
from rich.text import Text

from ts_ss_qa.cli.terminal import console
from ts_ss_qa.cli.views.overlap_words import likeness, percent, safe_text, summary, verdict
from ts_ss_qa.cli.views.places import place_name, source_name
from ts_ss_qa.cli.views.tables import ASIDE_STYLE, GAP, MATCH_STYLE, PLACE_STYLE, WIDEST_SENTENCE, wrap
from ts_ss_qa.overlap import Excerpt, Finding, Passage

NARROWEST_SIDE = 28  # columns; with less, the original goes below the passage
FLAG_STYLE = "bold red"
RULE = " | "


def show_findings(findings: Sequence[Finding]) -> None:
    out = console()
    for finding in findings:
        lines = _finding(finding, out.width)
        out.print(Segments(segment for line in lines for segment in line.render(out, end="\n")))
    if len(findings) > 1:
        print("\n" * (not findings[-1].sources) + summary(findings))


def _finding(finding: Finding, width: int) -> Iterator[Text]:
    name = source_name(finding.document)
    yield from wrap(Text.assemble((name, "bold"), ": ", (verdict(finding), FLAG_STYLE * finding.flagged)), width)
    for share in finding.sources:
        lines = list(wrap(Text(f"{percent(share.share)} matches {source_name(share.source)}", "bold"), width - GAP))
        for passage in share.passages:
            lines += [Text(), *_passage(passage, width - GAP)]
        yield from (Text.assemble(" " * GAP * bool(line), line) for line in lines)
        yield Text()


def _passage(passage: Passage, width: int) -> Iterator[Text]:
    yield Text.assemble((likeness(passage), ASIDE_STYLE))
    side = min((width - len(RULE)) // 2, WIDEST_SENTENCE)
    if side < NARROWEST_SIDE:
        for excerpt in passage.own, passage.original:
            yield from _side(excerpt, width)
        return
    for left, right in zip_longest(_side(passage.own, side), _side(passage.original, side), fillvalue=Text()):
        line = Text.assemble(left, " " * (side - left.cell_len), (RULE, ASIDE_STYLE), right)
        line.rstrip()
        yield line


def _side(excerpt: Excerpt, width: int) -> list[Text]:
    text = Text(safe_text(excerpt))
    for start, end in excerpt.common:
        text.stylize(MATCH_STYLE, start, end)
    blocks = Text(place_name(excerpt.place), PLACE_STYLE), *text.split()
    return [line for block in blocks for line in wrap(block, width)]
