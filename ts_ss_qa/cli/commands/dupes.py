"""`tsqa dupes`: the groups of questions in a list that ask the same thing."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from ts_ss_qa.cli.inputs import options, pair_options
from ts_ss_qa.cli.outcome import Outcome, Status
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.terminal import console, safe
from ts_ss_qa.cli.views.records import Record, figure, write_records

if TYPE_CHECKING:
    from ts_ss_qa.duplicates.groups import Group
    from ts_ss_qa.duplicates.tables import Row

app = options.new_app()

COLUMNS = ("group", "size", "representative", "id", "line", "question", "probability")
LONGEST_BAR = 30


@app.command(
    epilog=options.examples(
        "tsqa dupes questions.txt",
        "tsqa dupes tickets.xlsx --columns Subject --min-confidence 0.9 --format csv",
    )
)
def dupes(
    file: Annotated[str, typer.Argument(metavar="FILE", hidden=True)],
    columns: Annotated[
        str | None, typer.Option("--columns", metavar="QUESTION", help="The column of questions, by name or number.")
    ] = None,
    format: options.FormatOption = "table",
    method: pair_options.MethodOption = "smart",
    min_confidence: pair_options.MinConfidenceOption = None,
    lang: pair_options.LangOption = None,
    encoding: options.EncodingOption = None,
    vectors: options.VectorsOption = None,
    model: pair_options.ModelOption = None,
    no_cache: pair_options.NoCacheOption = False,
) -> Status:
    """Group the questions that ask the same thing.

    FILE holds a question a line, or is a sheet (CSV, TSV, XLSX or JSON Lines) with a column of questions. - is
    standard input. Every member of a group is a duplicate of its representative.

    Exit status: 0 there are duplicates, 1 there are none, 2 an error.
    """
    from ts_ss_qa.duplicates.groups import common_words, find_groups
    from ts_ss_qa.duplicates.judge import Judge
    from ts_ss_qa.duplicates.sheets import ID, QUESTION, read_sheet
    from ts_ss_qa.index.stored_vectors import open_vectors

    outcome = Outcome()
    sheet = read_sheet(file, (QUESTION, ID), columns=pair_options.split_columns(columns, 1), encoding=encoding)
    rows = [row for row in sheet.sound_rows(outcome.report) if row.cells[0]]
    judge = Judge(model, method=method, vectors=open_vectors(vectors, use_cache=not no_cache), lang=lang)
    with progress("Comparing") as update:
        groups = find_groups([row.cells[0] for row in rows], judge, min_confidence=min_confidence, on_progress=update)
    outcome.found = bool(groups)
    write_records(
        _records(groups, rows),
        format,
        record=lambda record: record,
        table=lambda records: _show(list(records), len(rows), common_words(groups, judge)),
        columns=COLUMNS,
        rows=lambda record: (record | member for member in record["members"]),
    )
    return outcome.status


def _records(groups: Iterable["Group"], rows: list["Row"]) -> Iterator[Record]:
    for number, group in enumerate(groups, 1):
        members = [
            {"id": rows[member.index].cells[1] or None, "line": rows[member.index].line}
            | {"question": member.question, "probability": figure(member.probability)}
            for member in group.members
        ]
        yield {"group": number, "size": len(members), "representative": group.representative, "members": members}


def _show(groups: list[Record], total: int, words: list[tuple[str, int]]) -> None:
    """Plain lines, since laying out a table of thousands of groups takes longer than finding them."""
    from rich.text import Text

    from ts_ss_qa.cli.views.tables import fill, show_table

    if not groups:
        print(f"No duplicates among {total:,} question{'s' * (total != 1)}.")
        return
    width = max(len(_place(member)) for group in groups for member in group["members"])
    for group in groups:
        lines = [f"Group {group['group']}, {group['size']:,} questions"]
        for at, member in enumerate(group["members"]):
            mark = f"{member['probability']:.0%}" if at else "*"
            lines.append(fill(safe(member["question"]), f"  {_place(member):>{width}}  {mark:>4}  "))
        print("\n".join(lines), end="\n\n")
    grouped = sum(group["size"] for group in groups)
    plural = "s" * (len(groups) > 1)
    print(fill(f"{grouped:,} of {total:,} questions are in {len(groups):,} group{plural}; * marks a representative."))
    if words:
        print("\nMost common words among them")
        block = "#" if console().options.ascii_only else "█"
        bars = [Text(block * max(round(LONGEST_BAR * count / words[0][1]), 1), "cyan") for _, count in words]
        rows = [(word, f"{count:,}", bar) for (word, count), bar in zip(words, bars, strict=True)]
        show_table(("", "", ""), rows, prose=[0, 2])


def _place(member: Record) -> str:
    return safe(member["id"] or f"line {member['line']}")
