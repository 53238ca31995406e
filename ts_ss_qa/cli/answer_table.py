"""Answers as a person reads them."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from ts_ss_qa.cli.arguments import STDIN
from ts_ss_qa.cli.replies import Reply
from ts_ss_qa.cli.terminal import console, print_trimmed, safe
from ts_ss_qa.results import Answer, Explanation, Result

# Prose reads well between these widths. With less room than the first, the figures move below the sentence.
NARROWEST_SENTENCE = 50
WIDEST_SENTENCE = 110
GAP = 2  # between columns

MATCH_STYLE = "cyan"
PHRASE_STYLE = "bold underline green"
ASIDE_STYLE = "dim"
PLACE_STYLE = "magenta"


def show_replies(replies: Iterable[Reply], *, titled: bool) -> None:
    """`titled` puts each question above its answers. An error is on stderr already."""
    for reply in replies:
        if reply.result is None:
            continue
        with console() as out:  # one write a question
            if titled:
                label = "" if reply.id is None else f"{reply.id}: "
                out.print(Text(safe(f"{label}{reply.question}"), "bold"))
            for line in _verdict(reply.result):
                out.print(line)
            if reply.result.answers:
                print_trimmed(_table(reply.result, out.width), out)
            if titled:
                out.print()


def _verdict(result: Result) -> Iterable[Text]:
    if not result.answered:
        yield Text("Nothing here answers that." + (" Near misses:" if result.answers else ""))
    if result.completed is not None:
        yield Text.assemble("Completed: ", (safe(result.completed), "bold"))
    if result.choice is not None:
        yield Text.assemble("Choice: ", (safe(result.choice), PHRASE_STYLE))


def _table(result: Result, width: int) -> Table:
    answers = result.answers
    measure = "Score" if answers[0].confidence is None else "Confidence"
    facts = {
        measure: [_measure(answer) for answer in answers],
        "TS-SS": [_number(answer.tsss) for answer in answers],
        "Place": [_place(answer) for answer in answers],
    }
    taken = len(str(answers[-1].rank)) + GAP
    taken += sum(max(Text(cell).cell_len for cell in (name, *cells)) + GAP for name, cells in facts.items())
    beside = width - taken >= NARROWEST_SENTENCE

    table = Table(box=None, show_header=beside, header_style=ASIDE_STYLE, padding=(0, GAP, 0, 0), pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Answer" if result.answered else "Near miss", max_width=WIDEST_SENTENCE, overflow="fold")
    if beside:
        table.add_column(measure, justify="right", no_wrap=True)
        table.add_column("TS-SS", justify="right", no_wrap=True)
        table.add_column("Place", style=PLACE_STYLE, no_wrap=True)
    for answer, value, tsss, place in zip(answers, *facts.values(), strict=True):
        if answer is not answers[0]:
            table.add_row()
        _add_asides(table, [f"[{answer.heading}]"] if answer.heading else [], answer.before)
        table.add_row(str(answer.rank), _sentence(answer, result.answered), *((value, tsss, place) if beside else ()))
        _add_asides(table, answer.after)
        if not beside:
            figures = f"{measure.lower()} {value}, TS-SS {tsss}, "
            table.add_row("", Text.assemble((figures, ASIDE_STYLE), (place, PLACE_STYLE)))
        if answer.explanation is not None:
            _add_asides(table, _explain(answer.explanation))
    return table


def _add_asides(table: Table, *groups: Sequence[str]) -> None:
    """On rows without a rank, so that they are told from the answer even without colour."""
    for lines in groups:
        for line in lines:
            table.add_row("", Text(safe(line), ASIDE_STYLE))


def _sentence(answer: Answer, answered: bool) -> Text:
    text = Text(safe(answer.text))
    for start, end in answer.matches:
        text.stylize(MATCH_STYLE, start, end)
    if answered and answer.phrase_span is not None:  # a near miss has no words that answer
        text.stylize(PHRASE_STYLE, *answer.phrase_span)
    return text


def _measure(answer: Answer) -> str:
    return _number(answer.score) if answer.confidence is None else f"{answer.confidence:.0%}"


def _number(value: float | None) -> str:
    """Three significant digits, but whole numbers in full: TS-SS runs from millionths to millions."""
    if value is None:
        return "-"
    return f"{value:.0f}" if abs(value) >= 99.5 else f"{value:#.3g}"


def _place(answer: Answer) -> str:
    source = "stdin" if answer.source in (None, STDIN) else safe(str(answer.source))
    if answer.time is not None:
        minutes, seconds = divmod(int(answer.time), 60)
        return f"{source} {minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if answer.page is not None:
        return f"{source} p. {answer.page}"
    return source if answer.line is None else f"{source}:{answer.line}"


def _explain(why: Explanation) -> list[str]:
    angle = "-" if why.angle is None else f"{why.angle:.1f} degrees"
    return [
        f"angle {angle}, lengths {_number(why.question_length)} (question) and {_number(why.sentence_length)}",
        f"triangle {_number(why.triangle)}, sector {_number(why.sector)}, BM25 {_number(why.bm25)}",
        f"terms matched: {', '.join(why.terms) or 'none'}",
    ]
