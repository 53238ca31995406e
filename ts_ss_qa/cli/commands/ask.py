"""`tsqa ask`: one question, a batch, or a prompt."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated

import typer

from ts_ss_qa.cli import use_one_blas_thread
from ts_ss_qa.cli.inputs import options
from ts_ss_qa.cli.inputs.arguments import as_text, check_batch_input, split_arguments
from ts_ss_qa.cli.outcome import Outcome, Status
from ts_ss_qa.cli.views.records import write_records
from ts_ss_qa.cli.views.replies import Reply, reply_columns, reply_record, reply_rows
from ts_ss_qa.results import Question

app = options.new_app()


@app.command(
    epilog=options.examples(
        'tsqa ask manual.pdf "How long is the motor covered?"',
        "tsqa ask notes/ --glob '*.md' \"When is the launch?\" -C 1",
        'man tar | tsqa ask "How do I list an archive?"',
        'tsqa ask manual.pdf "The motor is covered for ___."',
        "tsqa ask manual.pdf --questions questions.txt --format csv",
        "tsqa ask manual.pdf",
    )
)
def ask(
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[PATH]... QUESTION", hidden=True)] = None,
    top: options.TopOption = options.DEFAULT_TOP,
    context: options.ContextOption = 0,
    format: options.FormatOption = "table",
    questions: options.QuestionsOption = None,
    choices: Annotated[
        list[str] | None,
        typer.Option("--choice", metavar="TEXT", help="A possible answer. Repeat it, and the supported one is picked."),
    ] = None,
    method: options.MethodOption = "smart",
    min_confidence: options.MinConfidenceOption = None,
    explain: options.ExplainOption = False,
    globs: options.GlobOption = None,
    lang: options.LangOption = None,
    encoding: options.EncodingOption = None,
    splitter: options.SplitterOption = "sentencex",
    vectors: options.VectorsOption = None,
    model: options.ModelOption = None,
    no_cache: options.NoCacheOption = False,
) -> Status:
    """Find the sentences that answer a question.

    Each PATH is a file or a folder. No path, or -, is standard input. The question comes last, in quotes, and
    after -- if it starts with a dash. On a terminal, leave it out to be prompted for one question after another.

    A JSON row of --questions holds "question", and may hold "id", "path" and "choices".

    Exit status: 0 a question was answered, 1 none was, 2 an error.
    """
    use_one_blas_thread()
    if questions is None:
        paths, text = split_arguments(arguments or [])
    else:
        paths, text = arguments or [], None
        check_batch_input(paths, questions)
    given = tuple(map(as_text, choices or ()))
    question = None if text is None else Question(text, given)  # refused before any document is read

    from ts_ss_qa.cli.asking import Asker

    outcome = Outcome()
    asker = Asker(
        outcome,
        reading={"encoding": encoding, "lang": lang, "splitter": splitter, "vectors": vectors}
        | {"globs": globs or (), "cache": not no_cache},
        asking={"top": top, "context": context, "method": method, "min_confidence": min_confidence}
        | {"model": model, "explain": explain},
        prepare_view=_table_view if format == "table" else lambda: None,
    )
    if question is not None:
        replies = asker.one(paths, question)
    elif questions is not None:
        replies = asker.batch(paths, questions, given)
    else:
        replies = asker.prompt(paths, given)
    write_records(
        replies,
        format,
        record=partial(reply_record, context=context > 0),
        table=partial(_show, titled=questions is not None),
        columns=reply_columns(context=context > 0, explain=explain),
        rows=reply_rows,
        single=question is not None,
    )
    return outcome.status


def _show(replies: Iterable[Reply], *, titled: bool) -> None:
    for reply in replies:
        _table_view()([reply], titled=titled)


def _table_view() -> Callable[..., None]:
    from ts_ss_qa.cli.terminal import console
    from ts_ss_qa.cli.views.answer_table import show_replies  # the other formats do without rich

    console()
    return show_replies
