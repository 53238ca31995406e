"""With a person at the terminal."""

import json
import signal
import subprocess
import sys

import pytest

from ts_ss_qa.cli import progress
from ts_ss_qa.cli.terminal import console

MOTOR = "How long is the motor covered?"
END_OF_INPUT = "\x04"
COLOURED_PLACE = "\x1b[35mmanual.md:3"


def test_paths_alone_prompt_for_one_question_after_another(start):
    run = start("ask", "manual.md", "office.txt", "-k", "1", terminal=True)
    run.hear("? ")
    run.say(f"\n{MOTOR}\n")
    run.hear(COLOURED_PLACE, "\n? ")
    run.say("When does the canteen open?\n")
    run.hear("office.txt:1", "\n? ")
    run.say(END_OF_INPUT)
    assert run.status() == 0


def test_the_prompt_stays_out_of_redirected_results(start):
    run = start("ask", "manual.md", "--format", "jsonl", terminal=True, stdout=subprocess.PIPE)
    run.hear("? ")
    run.say(f"{MOTOR}\n{END_OF_INPUT}")
    assert run.status() == 0
    assert json.loads(run.process.stdout.read())["question"] == MOTOR


@pytest.mark.parametrize("args", [[MOTOR], ["-", MOTOR], ["manual.md", "--questions", "-"]])
def test_no_input_is_an_error_and_never_a_silent_wait(start, args):
    run = start("ask", *args, terminal=True)
    assert "nothing is piped in" in run.hear("\n")
    assert run.status() == 2


@pytest.mark.parametrize("on_terminal", [True, False])
def test_long_work_shows_a_bar_on_a_terminal_only(monkeypatch, capsys, on_terminal):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "console", console.__wrapped__)
    monkeypatch.setattr("sys.stderr.isatty", lambda: on_terminal)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress("Reading") as update:
        update(1, 4)
    shown = capsys.readouterr()
    assert (shown.out, "Reading" in shown.err) == ("", on_terminal)


def test_ctrl_c_gives_back_the_cursor_that_a_bar_hid(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    script = """
import signal
from ts_ss_qa.cli import interrupts, progress
interrupts.end_at_once()
with progress._bar("Reading"):
    signal.raise_signal(signal.SIGINT)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, "\x1b[?25h" in done.stderr, "Traceback" in done.stderr) == (-signal.SIGINT, True, False)


def test_the_wait_for_vectors_is_explained_the_first_time_only(start, tmp_path):
    (tmp_path / "vectors.txt").write_text("motor 1 0\ncanteen 0 1\n")
    shown = [
        start("ask", "manual.md", MOTOR, "--vectors", "vectors.txt", terminal=True).hear(COLOURED_PLACE)
        for _ in range(2)
    ]
    assert ["tsqa: converting the vectors" in text for text in shown] == [True, False]
