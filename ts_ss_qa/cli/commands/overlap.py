"""`tsqa overlap`: the passages of documents that were copied or reworded from sources."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ts_ss_qa.cli import use_one_blas_thread
from ts_ss_qa.cli.inputs import options
from ts_ss_qa.cli.inputs.arguments import STDIN
from ts_ss_qa.cli.outcome import Outcome, Status
from ts_ss_qa.cli.progress import progress
from ts_ss_qa.cli.views.records import Record, figure, write_records
from ts_ss_qa.errors import TsqaError

if TYPE_CHECKING:
    from ts_ss_qa.index.loading import Settings
    from ts_ss_qa.index.sources import Source
    from ts_ss_qa.overlap import Excerpt, Finding, Passage

app = options.new_app()

PLACE_FIELDS = ("page", "line", "time", "start", "end")
COLUMNS = (
    *("document", "flagged", "share", "source", "source_share", "kind", "similarity"),
    *(prefix + name for prefix in ("", "source_") for name in ("text", *PLACE_FIELDS)),
)


@app.command(
    epilog=options.examples(
        "tsqa overlap essay.docx --against sources/",
        "tsqa overlap essays/ --against essays/ --against textbook.pdf --report overlap.html",
    )
)
def overlap(
    paths: Annotated[list[str], typer.Argument(metavar="DOC...", hidden=True)],
    against: Annotated[
        list[str], typer.Option("--against", metavar="PATH", help="A source, or a folder of them. May repeat.")
    ],
    min_share: Annotated[
        float | None,
        typer.Option(
            "--min-share",
            min=0,
            max=1,
            metavar="SHARE",
            callback=options.probability,
            help="Flag a document when this share of its words matches: by default 0.1.",
        ),
    ] = None,
    report: Annotated[
        str | None, typer.Option("--report", metavar="FILE.html", help="Also write the findings as one web page.")
    ] = None,
    format: options.FormatOption = "table",
    globs: options.GlobOption = None,
    lang: options.LangOption = None,
    encoding: options.EncodingOption = None,
    splitter: options.SplitterOption = "sentencex",
    vectors: options.VectorsOption = None,
    no_cache: options.NoCacheOption = False,
) -> Status:
    """Find passages that were copied or reworded from sources.

    Each DOC is a file or a folder, and - is standard input. Check a folder against itself to see who copied whom:
    no file matches itself.

    Exit status: 0 a document is flagged, 1 none is, 2 an error.
    """
    use_one_blas_thread()
    _check(paths + against, report)

    from ts_ss_qa.index.loading import Settings
    from ts_ss_qa.index.stored_vectors import open_vectors
    from ts_ss_qa.overlap import find_overlaps
    from ts_ss_qa.text.languages import language_code

    outcome = Outcome()
    settings = Settings(encoding, language_code(lang) if lang else None, splitter, not no_cache)
    opened = open_vectors(vectors, use_cache=not no_cache)
    documents = _read(paths, settings, globs or [], outcome)
    sources = documents if against == paths else _read(against, settings, globs or [], outcome)
    _check_files(documents, sources, report)
    with progress("Comparing") as update:
        findings = find_overlaps(documents, sources, min_share=min_share, vectors=opened, on_progress=update)
    outcome.found = any(finding.flagged for finding in findings)
    if report:
        from ts_ss_qa.cli.views.overlap_page import page

        Path(report).write_text(page(findings), encoding="utf-8")
    write_records(findings, format, record=_record, table=_show, columns=COLUMNS, rows=_rows)
    return outcome.status


def _check(paths: list[str], report: str | None) -> None:
    if "" in paths:
        raise TsqaError("a path is empty. Is a shell variable unset?")
    if STDIN in paths and sys.stdin.isatty():
        raise TsqaError("no input: - is standard input, and nothing is piped in. Pipe something in, or name a file.")
    if paths.count(STDIN) > 1:
        raise TsqaError("standard input can be read only once. Put the document or the source in a file.")
    # Otherwise `--report essays/*`, with the name forgotten, would overwrite an essay.
    if report is not None and not report.lower().endswith((".html", ".htm")):
        raise TsqaError(f"--report {report}: give a name that ends in .html.")


def _read(paths: list[str], settings: "Settings", globs: list[str], outcome: Outcome) -> list["Source"]:
    from ts_ss_qa.index.loading import load_paths

    errors: list[TsqaError] = []
    with progress("Reading") as update:
        read = load_paths(paths, settings, globs=globs, on_error=errors.append, on_progress=update)
    fatal = None if read else errors.pop()
    for error in errors:
        outcome.report(error)
    if fatal:
        raise fatal
    return read


def _check_files(documents: list["Source"], sources: list["Source"], report: str | None) -> None:
    files = {os.path.realpath(source.name or STDIN) for source in documents + sources}
    if len(files) == 1:
        raise TsqaError(f"{documents[0].name}: there is nothing but itself to check it against. Name other sources.")
    if report and os.path.realpath(report) in files:
        raise TsqaError(f"--report {report}: is among the files that are checked. Move it, or choose another name.")


def _record(finding: "Finding") -> Record:
    sources = [
        {"source": each.source, "share": figure(each.share), "passages": list(map(_passage, each.passages))}
        for each in finding.sources
    ]
    return {
        "document": finding.document,
        "flagged": finding.flagged,
        "share": figure(finding.share),
        "sources": sources,
    }


def _passage(passage: "Passage") -> Record:
    record = {"kind": passage.kind, "similarity": round(passage.similarity, 3)}
    return record | _excerpt(passage.own, "") | _excerpt(passage.original, "source_")


def _excerpt(excerpt: "Excerpt", prefix: str) -> Record:
    return {prefix + "text": excerpt.text} | {prefix + name: getattr(excerpt.place, name) for name in PLACE_FIELDS}


def _rows(record: Record) -> Iterator[Record]:
    """A row a passage, and one for a document that has none."""
    if not record["sources"]:
        yield record
    for source in record["sources"]:
        for passage in source["passages"]:
            yield record | {"source": source["source"], "source_share": source["share"]} | passage


def _show(findings: Iterable["Finding"]) -> None:
    from ts_ss_qa.cli.views.overlap_table import show_findings  # the other formats do without rich

    show_findings(list(findings))
