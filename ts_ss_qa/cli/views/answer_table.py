"""Answers as a person reads them."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.segment import Segments
from rich.text import Text

from ts_ss_qa.cli.terminal import console, safe
from ts_ss_qa.cli.views.places import place_name
from ts_ss_qa.cli.views.replies import Reply
from ts_ss_qa.cli.views.tables import (
    ASIDE_STYLE,
    GAP,
    MATCH_STYLE,
    PHRASE_STYLE,
    PLACE_STYLE,
    WIDEST_SENTENCE,
    number,
    wrap,
)
from ts_ss_qa.results import Answer, Explanation, Result

# With less room than this, the figures move below the sentence.
NARROWEST_SENTENCE = 50
SNUG_SENTENCE = 60  # the figures move this close to short sentences; a line of --explain still fits


def show_replies(replies: Iterable[Reply], *, titled: bool) -> None:
    """`titled` puts each question above its answers. An error is on stderr already."""
    for reply in replies:
        if reply.result is None:
            continue
        out = console()
        lines = [line for text in _preamble(reply, reply.result, titled) for line in wrap(text, out.width)]
        if reply.result.answers:
            lines += _table(reply.result, out.width)
        if titled:
            lines.append(Text())
        out.print(Segments(segment for line in lines for segment in line.render(out, end="\n")))


def _preamble(reply: Reply, result: Result, titled: bool) -> Iterator[Text]:
    if titled:
        yield Text.assemble((safe(result.question if reply.id is None else f"{reply.id}: {result.question}"), "bold"))
    if not result.answered:
        yield Text("Nothing here answers that." + (" Near misses:" if result.answers else ""))
    if result.completed is not None:
        yield Text.assemble("Completed: ", (safe(result.completed), "bold"))
    if result.choice is not None:
        yield Text.assemble("Choice: ", (safe(result.choice), PHRASE_STYLE))


def _table(result: Result, width: int) -> Iterator[Text]:
    """Laid out here, since rich's Table pads every line and takes longer to draw than a question takes to answer."""
    answers = result.answers
    measure = "Score" if answers[0].confidence is None else "Confidence"
    header = (measure, "TS-SS", "Place")
    facts = [(_measure(answer), number(answer.tsss), place_name(answer)) for answer in answers]
    widths = [max(map(cell_len, column)) for column in zip(header, *facts, strict=True)]
    margin = len(str(answers[-1].rank)) + GAP
    room = width - margin - sum(widths) - GAP * len(widths)
    beside = room >= NARROWEST_SENTENCE
    longest = max(cell_len(text) for answer in answers for text in (answer.text, *answer.before, *answer.after))
    room = min(room, max(longest, SNUG_SENTENCE)) if beside else width - margin
    room = min(room, WIDEST_SENTENCE)

    def row(text: Text, rank: object = "", cells: Sequence[str] = ()) -> Iterator[Text]:
        first, *rest = wrap(text, room)
        line = Text.assemble(f"{rank:>{margin - GAP}}" + " " * GAP, first)
        if cells:
            line.pad_right(room - first.cell_len)
            line.append(f"{cells[0]:>{widths[0] + GAP}}{cells[1]:>{widths[1] + GAP}}" + " " * GAP)
            line.append(cells[2], None if cells is header else PLACE_STYLE)
        yield line
        yield from (Text.assemble(" " * margin, more) for more in rest)

    def asides(*texts: str) -> Iterator[Text]:
        # On rows without a rank, so that they are told from the answer even without colour.
        return (line for text in texts for line in row(Text(safe(text), ASIDE_STYLE)))

    if beside:
        [line] = row(Text("Answer" if result.answered else "Near miss"), "#", header)
        line.stylize(ASIDE_STYLE)
        yield line
    for answer, (value, tsss, place) in zip(answers, facts, strict=True):
        if answer is not answers[0]:
            yield Text()
        yield from asides(*_lead_in(answer))
        yield from row(_sentence(answer, result.answered), answer.rank, (value, tsss, place) if beside else ())
        yield from asides(*answer.after)
        if not beside:
            figures = Text(f"{measure.lower()} {value}, TS-SS {tsss},", ASIDE_STYLE), Text(place, PLACE_STYLE)
            together = Text(" ").join(figures)
            # Left to wrapping, a place would break between "p." and its number.
            for part in [together] if together.cell_len <= room else figures:
                yield from row(part)
        if answer.explanation is not None:
            yield from asides(*_explain(answer.explanation))


def _lead_in(answer: Answer) -> list[str]:
    """The heading and the context above. Where the context reaches the heading, that is shown once, in its place."""
    if not answer.heading:
        return list(answer.before)
    texts = answer.before if answer.heading in answer.before else (answer.heading, *answer.before)
    return [f"[{text}]" if text == answer.heading else text for text in texts]


def _sentence(answer: Answer, answered: bool) -> Text:
    text = Text(safe(answer.text))
    for start, end in answer.matches:
        text.stylize(MATCH_STYLE, start, end)
    if answered and answer.phrase_span is not None:  # a near miss has no words that answer
        text.stylize(PHRASE_STYLE, *answer.phrase_span)
    return text


def _measure(answer: Answer) -> str:
    return number(answer.score) if answer.confidence is None else f"{answer.confidence:.0%}"


def _explain(why: Explanation) -> list[str]:
    angle = "-" if why.angle is None else f"{why.angle:.1f} degrees"
    return [
        f"angle {angle}, lengths {number(why.question_length)} (question) and {number(why.sentence_length)}",
        f"triangle {number(why.triangle)}, sector {number(why.sector)}, BM25 {number(why.bm25)}",
        f"terms matched: {', '.join(why.terms) or 'none'}",
    ]
