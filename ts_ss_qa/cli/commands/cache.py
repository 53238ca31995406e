"""`tsqa cache`: show or clear the cache."""

from collections.abc import Iterable
from typing import Annotated

import typer

from ts_ss_qa.cli import use_one_blas_thread
from ts_ss_qa.cli.inputs.options import FormatOption, examples, new_app
from ts_ss_qa.cli.outcome import Status
from ts_ss_qa.cli.terminal import safe
from ts_ss_qa.cli.views.records import Record, write_records

app = new_app()


@app.command(epilog=examples("tsqa cache", "tsqa cache --clear"))
def cache(
    clear: Annotated[bool, typer.Option("--clear", help="Delete every entry first.")] = False,
    format: FormatOption = "table",
) -> Status:
    """Show or clear the cache of indexed documents.

    The variable TSQA_CACHE_DIR moves it to another folder.
    """
    use_one_blas_thread()
    from ts_ss_qa.index import cache as store

    if clear:
        store.clear()
    entries, size = store.usage()
    state = {"folder": str(store.folder()), "entries": entries, "bytes": size, "limit": store.LIMIT}
    write_records([state], format, record=dict, table=_show, columns=list(state), single=True)
    return Status.FOUND


def _show(states: Iterable[Record]) -> None:
    from rich.filesize import decimal

    for state in states:
        print(f"Folder   {safe(state['folder'])}")
        print(f"Entries  {state['entries']:,}")
        print(f"Size     {decimal(state['bytes'])} of at most {decimal(state['limit'])}")
