import os
import stat
import subprocess

import numpy as np
import pytest

from ts_ss_qa import Index, documents, parallel
from ts_ss_qa.index import cache

QUESTION = "How long is the motor covered?"
FILLER = "".join(f"Shelf {number} holds the spare parts of that year.\n\n" for number in range(2500))


@pytest.fixture
def manual(tmp_path):
    path = tmp_path / "manual.txt"
    path.write_text(FILLER + "The motor is covered for five years.\n")
    return path


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files that get parsed."""
    names, parse = [], documents.parse
    monkeypatch.setattr(
        documents, "parse", lambda data, name, **options: names.append(name) or parse(data, name, **options)
    )
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 1e9)
    return names


def ask(path, **options):
    return Index.from_paths([path], **options).ask(QUESTION)


def test_the_second_question_parses_nothing_and_gets_the_same_result(manual, parsed):
    assert ask(manual) == ask(manual)
    assert len(parsed) == 1


def test_an_edit_that_keeps_size_and_date_is_seen(manual):
    ask(manual)
    before = manual.stat()
    manual.write_text(manual.read_text().replace("five", "nine"))
    os.utime(manual, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert ask(manual).phrase == "nine years"


def test_only_the_changed_file_of_a_folder_is_parsed_again(tmp_path, parsed):
    for number in range(20):
        (tmp_path / f"{number}.txt").write_text(f"Note {number} is about shelves.")
    ask(tmp_path)
    parsed.clear()
    (tmp_path / "7.txt").write_text("The motor is covered for two years.")
    assert ask(tmp_path).phrase == "two years"
    assert parsed == [str(tmp_path / "7.txt")]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:100], lambda data: data.replace(b"five", b"nine")]
)
def test_a_damaged_entry_costs_time_only(manual, cache_folder, damage):
    expected = ask(manual)
    for entry in cache_folder.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert ask(manual) == expected


def test_a_cache_that_cannot_be_written_costs_time_only(manual, monkeypatch):
    monkeypatch.setenv("TSQA_CACHE_DIR", str(manual / "below a file"))
    assert ask(manual).phrase == "five years"


def test_only_the_owner_can_read_it(manual, cache_folder, monkeypatch):
    monkeypatch.setenv("TSQA_CACHE_DIR", str(cache_folder / "new"))
    ask(manual)
    assert {stat.S_IMODE(path.stat().st_mode) for path in cache_folder.rglob("*")} == {0o700, 0o600}


def test_streams_and_no_cache_store_nothing(tsqa, manual, cache_folder):
    assert tsqa("ask", QUESTION, stdin=manual.read_text()).returncode == 0
    assert tsqa("ask", "/dev/stdin", QUESTION, stdin=manual.read_text()).returncode == 0
    assert ask(manual, cache=False).answered
    assert not list(cache_folder.iterdir())


def test_the_least_recently_used_entries_go_and_other_files_stay(cache_folder, monkeypatch):
    monkeypatch.setattr(cache, "LIMIT", 4000)
    monkeypatch.setattr(cache, "TRIM_AFTER", 0)
    (cache_folder / "mine.txt").write_bytes(bytes(5000))
    for age, name in enumerate("abcde"):
        cache.store(name, {"values": np.zeros(1000, np.uint8)})
        os.utime(cache_folder / (name + cache.SUFFIX), (age, age))
    assert [name for name in "abcde" if cache.load(name)] == ["c", "d", "e"]
    cache.clear()
    assert [path.name for path in cache_folder.iterdir()] == ["mine.txt"]


def test_parallel_runs_agree(command, manual):
    runs = [subprocess.Popen([*command, "ask", manual, QUESTION], stdout=subprocess.PIPE) for _ in range(3)]
    (printed,) = {run.communicate()[0] for run in runs}
    assert b"five years" in printed


def test_reading_on_every_core_gives_the_same_result_and_reports_bad_files(tmp_path, monkeypatch):
    for number in range(8):
        (tmp_path / f"{number}.txt").write_text(f"The motor of pump {number} is covered for {number} years.")
    (tmp_path / "5.pdf").write_bytes(b"%PDF-1.4 cut short")
    errors = []
    expected = ask(tmp_path, cache=False, on_error=errors.append)
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 0)
    assert ask(tmp_path, cache=False, on_error=errors.append) == expected
    assert ["5.pdf" in str(error) for error in errors] == [True, True]
