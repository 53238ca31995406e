"""The list of commands, and the one place where an error becomes a line and an exit status."""

import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ts_ss_qa import __version__
from ts_ss_qa.cli.inputs.options import examples
from ts_ss_qa.cli.outcome import Status, complain
from ts_ss_qa.cli.terminal import prepare_streams
from ts_ss_qa.errors import TsqaError

# Each names a module of `commands` whose `app` comes from `options.new_app()` and whose function returns a
# `Status`. Listing the commands imports them all, so a module imports the library inside its function.
COMMANDS = (
    "ask",
    "faq",
    "dupes",
    "compare",
    "overlap",
    "eval",
    "train",
    "cache",
)


class LazyGroup(TyperGroup):
    """Imports a command's module only when that command is run or listed."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For an unknown name all are loaded, since typer suggests the nearest of those that it holds.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(typer.main.get_command(import_module(f"{__package__}.commands.{name}").app), name)
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: Any) -> Any:
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # typer would exit with 1, which here means "nothing found"
            return Status.PIPE_CLOSED
        return status


app = typer.Typer(cls=LazyGroup, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})


def show_version(wanted: bool) -> None:
    if wanted:
        print(f"tsqa {__version__}", flush=True)
        raise typer.Exit


@app.callback(
    invoke_without_command=True,
    epilog=examples(
        'tsqa ask manual.pdf "How long is the motor covered?"',
        'man tar | tsqa ask "How do I list an archive?"',
        "tsqa ask --help",
    ),
)
def tsqa(
    ctx: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Ask a document a question, offline.

    Exit status, as in grep: 0 something was found, 1 nothing was, 2 an error.
    """
    if ctx.invoked_subcommand is None:
        print(ctx.get_help(), file=sys.stderr)
        raise typer.Exit(Status.ERROR)


def run() -> int:
    """Run the command line in `sys.argv` and return its exit status."""
    prepare_streams()
    try:
        return typer.main.get_command(app).main(prog_name="tsqa", standalone_mode=False) or Status.FOUND
    except TsqaError as error:
        complain(str(error))
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        cause = " ".join(error.format_message().split())
        stop = "" if cause.endswith((".", "?", ".)")) else "."
        complain(f"{cause}{stop} See '{context.command_path if context else 'tsqa'} --help'.")
    except OSError as error:
        cause = f"{error.strerror.lower()}." if error.strerror else str(error)
        complain(f"{error.filename}: {cause}" if error.filename else cause)
    except MemoryError:
        complain("out of memory. Split the input by path across several runs.")
    except Exception:
        # A fault of ours keeps its traceback, but not Python's status of 1, which means "nothing found".
        sys.__excepthook__(*sys.exc_info())
    finally:
        drop_unwritable_output()
    return Status.ERROR


def drop_unwritable_output() -> None:
    """Otherwise Python tries a closed pipe or a full disk once more at shutdown, and prints the failure."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
