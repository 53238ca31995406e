import gzip
import os
from pathlib import Path

import pytest

from ts_ss_qa.documents import find_files
from ts_ss_qa.errors import TsqaError


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *paths, globs=(), on_error=pytest.fail):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        return list(find_files(paths or ["."], globs=globs, on_error=on_error))

    return run


def test_a_folder_is_walked_in_sorted_order(find):
    assert find({"d/b.txt": b"x", "d/a/z.md": b"x", "d/c": b"x"}, "d") == ["d/a/z.md", "d/b.txt", "d/c"]


def test_ignored_hidden_and_binary_files_are_skipped(find):
    skipped = {".gitignore": b"*.log\nout/", "a.log": b"x", "out/a.txt": b"x", ".git2/a": b"x", "a.png": b"\x89PNG\0"}
    skipped |= {"a.tar.gz": gzip.compress(b"a\0\0"), "~$a.docx": b"\0"}
    kept = {"a.pdf": b"%PDF\0", "a.txt": "x".encode("utf-16"), "b.txt.gz": gzip.compress(b"x")}
    assert find(skipped | kept) == list(kept)


def test_a_repository_s_gitignore_applies_in_its_subfolders(find):
    assert find({".git/HEAD": b"", ".gitignore": b"*.log", "d/a.log": b"x", "d/a.txt": b"x"}, "d") == ["d/a.txt"]


def test_named_files_are_taken_as_given_and_only_once(find):
    files = {".hidden": b"\0", "a.txt": b"x"}
    assert find(files, ".hidden", "gone", "./a.txt", ".", "a.txt", "-") == [".hidden", "gone", "./a.txt", "-"]


def test_globs_only_narrow(find):
    files = {".gitignore": b"old.md", "old.md": b"x", "d/a.md": b"x", "d/b.md": b"x", "a.txt": b"x"}
    assert find(files, globs=["*.md", "!b.*"]) == ["d/a.md"]


def test_a_bad_glob_is_named(find):
    with pytest.raises(TsqaError, match="--glob"):
        find({"a.txt": b"x"}, globs=["[a"])


def test_links_and_pipes_are_harmless(find):
    Path("loop").symlink_to(".")
    Path("self").symlink_to("self")
    Path("broken").symlink_to("gone")
    Path("twin.txt").symlink_to("a.txt")
    os.mkfifo("pipe")
    assert find({"a.txt": b"x"}) == ["a.txt"]


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read anything")
def test_an_unreadable_folder_is_reported_and_the_rest_is_found(find):
    Path("locked").mkdir(mode=0)
    errors = []
    assert find({"a.txt": b"x", "z.txt": b"x"}, on_error=errors.append) == ["a.txt", "z.txt"]
    assert [str(error) for error in errors if "locked" in str(error)]
