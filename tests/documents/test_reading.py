"""From a file or stream to text in the right format."""

import gzip
import io
import os
import threading

import pytest

from ts_ss_qa.documents import decode, parse, read_file, read_stream, reading
from ts_ss_qa.errors import TsqaError

TICKET = "The café’s season ticket costs £40 – payable in advance."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((TICKET, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        ("Plain words. " * 30_000 + "Café.", "utf-8"),
        ("Библиотека открывается в девять часов утра.", "cp1251"),
        ("図書館は毎日九時に開きます。食堂は二階にあります。", "shift_jis"),
        ("", "utf-8"),
    ],
    ids=lambda value: value[:10],
)
def test_the_encoding_is_detected(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_named_encoding_is_obeyed():
    assert decode(TICKET.encode("mac_roman"), "mac_roman") == TICKET


@pytest.mark.parametrize("encoding", ["klingon", "base64", "a\0"])
def test_a_bad_encoding_name_is_refused(encoding):
    with pytest.raises(TsqaError, match="unknown encoding"):
        decode(b"words", encoding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(bytes(range(256)) * 4, "binary data"), (gzip.compress(b"words")[:-6], "damaged gzip")],
    ids=["binary", "gzip"],
)
def test_bad_bytes_are_refused_by_name(data, cause):
    with pytest.raises(TsqaError, match=rf"^a\.txt: {cause}"):
        parse(data, "a.txt")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (gzip.compress(b"# Pump\n\nIt *runs*."), "notes.d/A.MD.GZ"),
        ("# Pump\n\nIt *runs*.", "-"),
        ("<!-- c -->\n<!DOCTYPE html><h1>Pump</h1>It runs.", "-"),
        ("<html><h1>Pump</h1>It runs.", "page.php"),
        ("<h1>Pump</h1>It runs.", "-"),
    ],
    ids=lambda value: value if isinstance(value, str) else "gzip",
)
def test_the_format_comes_from_the_name_or_else_the_content(blocks, source, name):
    assert blocks(source, name) == ["# Pump", "It runs."]


def test_a_comment_in_a_script_is_not_a_markdown_heading(blocks):
    assert blocks("# Starts the pump.\n\npump --start", "run.sh") == ["# Starts the pump.", "pump --start"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TsqaError, match=r"gone\.txt: no such file"):
        read_file(str(tmp_path / "gone.txt"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_read_like_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[b"words"], daemon=True).start()
    assert read_file(str(pipe)) == b"words"


def test_files_streams_and_gzip_stop_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 2**20)
    (tmp_path / "big").write_bytes(data := b"a" * (2**20 + 1))
    for read in (
        lambda: read_file(str(tmp_path / "big")),
        lambda: read_stream(io.BytesIO(data), "big"),
        lambda: parse(gzip.compress(data), "big"),
    ):
        with pytest.raises(TsqaError, match=r"big: .*larger than the limit of 1 MiB"):
            read()
