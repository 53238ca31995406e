"""Fixtures for driving the command as a person or another program does."""

import json
import os
import re
import select
import subprocess

import pytest

PATIENCE = 120  # seconds; only so that a hang fails the test

MANUAL = """\
# Warranty

Keep your receipt. The warranty covers the motor for five years. Claims go to the shop.

# Cleaning

The hopper can go in the dishwasher. Never wash the stones.
"""


@pytest.fixture(autouse=True)
def manual(tmp_path, monkeypatch):
    """Every test runs in a folder that holds manual.md and office.txt."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "manual.md").write_text(MANUAL)
    (tmp_path / "office.txt").write_text("The canteen opens at noon. Parking is free on weekends.\n")
    return MANUAL


@pytest.fixture
def records(tsqa):
    """Run `tsqa ask` for JSON Lines. Returns the records and the finished process."""

    def run(*args, stdin=None):
        done = tsqa("ask", *args, "--format", "jsonl", stdin=stdin)
        return [json.loads(line) for line in done.stdout.splitlines()], done

    return run


class Conversation:
    """A running command, and the two file descriptors through which we talk to it."""

    def __init__(self, process, writing, reading):
        self.process, self._writing, self._reading = process, writing, reading

    def say(self, text):
        os.write(self._writing, text.encode())

    def hear(self, *wanted):
        """Read until these have come, in this order, and return all that was read."""
        pattern = re.compile(".*".join(map(re.escape, wanted)).encode(), re.DOTALL)
        heard = b""
        while not pattern.search(heard):
            assert select.select([self._reading], [], [], PATIENCE)[0], heard
            more = os.read(self._reading, 1 << 16)
            assert more, heard
            heard += more
        return heard.decode(errors="replace")

    def status(self):
        return self.process.wait(PATIENCE)


@pytest.fixture
def start(command, monkeypatch):
    """Start the command on pipes, or on a pseudo-terminal, and return the `Conversation`."""
    processes, descriptors = [], []

    def run(*args, terminal=False, **streams):
        ours, theirs = os.openpty() if terminal else (None, subprocess.PIPE)
        monkeypatch.setenv("TERM", "xterm")
        process = subprocess.Popen([*command, *args], **dict.fromkeys(("stdin", "stdout", "stderr"), theirs) | streams)
        processes.append(process)
        if not terminal:
            return Conversation(process, process.stdin.fileno(), process.stdout.fileno())
        os.close(theirs)
        descriptors.append(ours)
        return Conversation(process, ours, ours)

    yield run
    for process in processes:
        with process:
            process.kill()
    for descriptor in descriptors:
        os.close(descriptor)
