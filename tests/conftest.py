"""Fixtures that every test may use: the real command, and the Python API on a small file."""

import signal
import subprocess
import sys

import pytest

# Long enough for a loaded machine; it is only here so that a hang fails the test.
TIMEOUT = 300


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test has a cache of its own, outside `tmp_path`, and a terminal that the user's settings don't change."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("TSQA_CACHE_DIR", str(folder))
    monkeypatch.setenv("COLUMNS", "100")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """Where the tests run as a background job, every command that they start would inherit its deafness."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def command():
    """The start of a command line, for tests that drive the process themselves."""
    return [sys.executable, "-m", "ts_ss_qa"]


@pytest.fixture
def tsqa(command):
    """Run the command. `stdin` is text or bytes; the output comes back as text."""

    def run(*args, stdin=None):
        data = stdin.encode() if isinstance(stdin, str) else stdin or b""
        done = subprocess.run([*command, *map(str, args)], input=data, capture_output=True, timeout=TIMEOUT)
        return subprocess.CompletedProcess(done.args, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture
def ask(tmp_path):
    """Write text or bytes to a file, and ask it through the Python API. Options go to whichever call takes them."""
    from ts_ss_qa import Index

    def run(text, question, name="doc.txt", **options):
        path = tmp_path / name
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        reading = {key: options.pop(key) for key in ("encoding", "lang", "splitter", "vectors") if key in options}
        return Index.from_paths([path], **reading).ask(question, **options)

    return run
