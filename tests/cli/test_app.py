"""The command as a whole: help, errors, signals and start-up."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ts_ss_qa import __version__

DOCS = Path(__file__).parents[2] / "docs"
MOTOR = "How long is the motor covered?"


def test_the_version_is_shown(tsqa):
    assert tsqa("--version").stdout == f"tsqa {__version__}\n"


def test_the_page_of_commands_matches_the_help(tmp_path):
    subprocess.run([sys.executable, DOCS / "write_commands.py", tmp_path / "page.md"], check=True)
    assert (DOCS / "commands.md").read_text() == (tmp_path / "page.md").read_text(), "run `make docs`"


def test_no_command_shows_the_help_and_fails(tsqa):
    done = tsqa()
    assert (done.returncode, done.stdout) == (2, "")
    assert "Commands:" in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["aks"], "Did you mean 'ask'?"),
        (["ask"], "no document and no question"),
        (["ask", "manual.md"], "no question"),
        (["ask", "manual.md", "office.txt"], "no question"),
        (["ask", MOTOR, "manual.md"], "put it last"),
        (["ask", "manual.md", "how", "long", "is", "it"], "how: no such file or folder. If it is part of the question"),
        (["ask", "manual.md", " "], "question"),
        (["ask", "manual.md", "why " * 20_000], "question"),
        (["ask", "missing.txt", MOTOR, "--format", "csv"], "missing.txt"),
        (["ask", "manual.md", MOTOR, "--topp", "1"], "--top"),
        (["ask", "manual.md", MOTOR, "-k", "0"], "--top"),
        (["ask", "manual.md", MOTOR, "--method", "x"], "bm25"),
        (["ask", "manual.md", MOTOR, "--min-confidence", "nan"], "0 to 1"),
        (["ask", "manual.md", MOTOR, "--encoding", "klingon"], "not an encoding"),
        (["ask", "manual.md", "--questions", "missing.txt"], "missing.txt"),
        (["ask", "-", "--questions", "-"], "both the document and the questions"),
        (["ask", "/dev/stdin", "--questions", "-"], "both the document and the questions"),
        (["ask", "-", "--questions", "/dev/stdin"], "both the document and the questions"),
        (["ask", "manual.md", MOTOR, "--vectors", "/dev/stdin"], "cannot come from a pipe"),
        (["eval", "/dev/stdin"], "cannot come from a pipe"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_bad_input_is_one_line_that_names_the_cause(tsqa, args, cause):
    done = tsqa(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("tsqa: ")
    assert done.stderr.count("\n") == 1
    assert cause in done.stderr


@pytest.mark.parametrize("format", ["table", "jsonl"])
def test_a_closed_pipe_is_quiet(start, format):
    run = start("ask", "manual.md", "--questions", "-", "--format", format)
    run.process.stdout.close()
    run.say(MOTOR + "\n")
    assert (run.status(), run.process.stderr.read()) == (141, b"")


def test_ctrl_c_is_quiet_and_ends_a_shell_loop_too(start):
    run = start("ask", "manual.md", "--questions", "-", "--format", "jsonl")
    run.say(MOTOR + "\n")
    run.hear("\n")
    run.process.send_signal(signal.SIGINT)
    assert (run.status(), run.process.stderr.read()) == (-signal.SIGINT, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*command, "ask", "manual.md", MOTOR], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "tsqa: no space left on device.\n")


@pytest.mark.parametrize(("typed", "offered"), [("tsqa as", "ask"), ("tsqa ask --method co", "cosine")])
def test_the_shell_completes_commands_and_values(command, typed, offered):
    asked = {"_TSQA_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert subprocess.check_output(command, env=os.environ | asked, text=True).split() == [offered]


@pytest.mark.parametrize(
    ("args", "unneeded"),
    [
        (["--help"], {"numpy", "rich"}),
        (["ask", "office.txt", "When does the canteen open?", "--format", "jsonl"], {"rich", "pydantic", "torch"}),
        (["ask", "office.txt", "When does the canteen open?"], {"rich.progress", "pygments", "gensim", "nltk"}),
    ],
)
def test_a_run_imports_nothing_that_it_does_not_need(tsqa, monkeypatch, args, unneeded):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.rpartition("|")[2].strip() for line in tsqa(*args).stderr.splitlines()}
    assert "typer" in imported
    assert not imported & unneeded
