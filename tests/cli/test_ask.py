"""One question: where the document comes from, and the forms that the answer takes."""

import csv
import json
import os
import sys
from pathlib import Path

import pytest

from ts_ss_qa import Index

MOTOR = "How long is the motor covered?"
ANSWER = "The warranty covers the motor for five years."
HOSTILE = "=cmd|x [bold]motor[/x] is covered :smile: \x1b]0;title\x07 for \u202efive\x9b2J years."


def test_the_record_holds_what_the_python_api_gives(records, manual):
    [record], done = records("manual.md", "office.txt", MOTOR, "-k", "2")
    expected = Index.from_paths(["manual.md", "office.txt"]).ask(MOTOR, top=2)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(record) == ["id", "question", "answered", "answers"]
    assert len(record["answers"]) == 2
    for answer, wanted in zip(record["answers"], expected.answers, strict=True):
        assert (answer["text"], answer["phrase"], answer["start"]) == (wanted.text, wanted.phrase, wanted.start)
        assert (answer["confidence"], answer["tsss"]) == pytest.approx((wanted.confidence, wanted.tsss), rel=1e-4)
    first = record["answers"][0]
    assert set(first) == {
        *("rank", "text", "phrase", "confidence", "score", "tsss"),
        *("source", "page", "line", "time", "start", "end", "heading"),
    }
    assert (manual[first["start"] : first["end"]], first["line"], first["heading"]) == (ANSWER, 3, "Warranty")


@pytest.mark.parametrize("paths", [[], ["office.txt", "-"]])
def test_standard_input_is_a_document(records, paths):
    [record], _ = records(*paths, MOTOR, stdin=ANSWER)
    assert (record["answers"][0]["text"], record["answers"][0]["source"]) == (ANSWER, "-")


def test_a_glob_narrows_a_folder(records):
    [record], _ = records(".", MOTOR, "--glob", "*.txt")
    assert {Path(answer["source"]).name for answer in record["answers"]} == {"office.txt"}


def test_an_empty_document_is_no_answer(tsqa):
    done = tsqa("ask", MOTOR, stdin="")
    assert (done.returncode, done.stdout, done.stderr) == (1, "Nothing here answers that.\n", "")


def test_one_bad_file_is_reported_and_the_rest_is_searched(records):
    Path("blob.bin").write_bytes(bytes(range(256)) * 8)
    [record], done = records("blob.bin", "manual.md", MOTOR)
    assert (done.returncode, record["answers"][0]["text"]) == (2, ANSWER)
    assert done.stderr.startswith("tsqa: blob.bin: ")
    assert done.stderr.count("\n") == 1


def test_json_is_one_object_with_the_context_and_explanation_asked_for(tsqa):
    done = tsqa("ask", "manual.md", MOTOR, "-C", "1", "--explain", "--method", "bm25", "--format", "json")
    first = json.loads(done.stdout)["answers"][0]
    assert (first["before"], first["after"]) == (["Keep your receipt."], ["Claims go to the shop."])
    assert first["confidence"] is None
    assert first["score"] == pytest.approx(first["explanation"]["bm25"], rel=1e-4)


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_a_sheet_has_a_row_an_answer(tsqa, format, delimiter):
    done = tsqa("ask", "manual.md", MOTOR, "--format", format, "--explain")
    rows = list(csv.DictReader(done.stdout.splitlines(), delimiter=delimiter))
    assert [row["rank"] for row in rows] == ["1", "2", "3"]
    assert (rows[0]["text"], rows[0]["answered"], rows[0]["page"]) == (ANSWER, "true", "")
    assert "motor" in rows[0]["terms"]


def test_a_choice_is_picked(records):
    [record], _ = records("manual.md", MOTOR, "--choice", "two weeks", "--choice", "five years")
    assert record["choice"] == "five years"


def test_a_gap_is_filled(records):
    [record], _ = records("manual.md", "The warranty covers the motor for ___.")
    assert record["completed"] == ANSWER


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a file name")
@pytest.mark.parametrize("format", ["table", "jsonl", "csv"])
def test_nothing_in_a_document_its_name_or_a_question_acts_on_the_terminal(tsqa, format):
    name = os.fsdecode(b"a\x1b[31m\xff.txt")
    Path(name).write_text(HOSTILE, encoding="utf-8")
    done = tsqa("ask", name, "gone\x1b[2J.txt", "--questions", "-", "--format", format, stdin=HOSTILE)
    assert "[bold]motor[/x]" in done.stdout
    assert ":smile:" in done.stdout
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()
    if format == "jsonl":
        assert json.loads(done.stdout)["answers"][0]["source"] == name
    if format == "csv":
        assert not any(cell.startswith("=") for row in csv.reader(done.stdout.splitlines()) for cell in row)


def test_records_are_utf_8_in_any_locale_and_the_table_keeps_to_the_locale(tsqa, records, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    sentence = "The café ticket costs 40 €."
    [record], _ = records("What does the café ticket cost?", stdin=sentence)
    assert (record["question"], record["answers"][0]["text"]) == ("What does the café ticket cost?", sentence)
    assert "The caf? ticket costs 40 ?." in tsqa("ask", "What does the ticket cost?", stdin=sentence).stdout


@pytest.mark.parametrize(("options", "cause"), [((".", "--glob", "*.pfd"), "matches --glob *.pfd"), (("new",), "new")])
def test_finding_no_document_is_an_error_and_not_a_missing_answer(tsqa, options, cause):
    Path("new").mkdir()
    done = tsqa("ask", *options, MOTOR)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "holds no document" in done.stderr and cause in done.stderr


@pytest.mark.parametrize(("start", "name"), [("%!PS-Adobe-3.0\n", "PostScript"), ("{\\rtf1\\ansi ", "RTF")])
def test_typesetting_code_is_refused_by_name_and_skipped_in_a_folder(records, start, name):
    Path("print.out").write_text(start + ANSWER)
    _, done = records("print.out", MOTOR)
    assert (done.returncode, name in done.stderr) == (2, True)
    [record], done = records(".", MOTOR, "-k", "20")
    assert (done.stderr, any("print" in answer["source"] for answer in record["answers"])) == ("", False)


@pytest.mark.parametrize(
    "entries",
    [
        ["Motor " + "." * 50 + " 9", *(f"motor_{n} " + "." * 48 + f" {n % 7 + 1}" for n in range(40))],
        ["The motor " + "." * 40 + " iv", "Its cover " + "." * 40 + " clxxviii"],
    ],
    ids=["index", "roman"],
)
def test_no_entry_of_an_index_or_of_front_matter_is_an_answer(records, entries):
    [record], _ = records(MOTOR, stdin="\n".join([ANSWER, "", *entries]))
    assert [answer["text"] for answer in record["answers"]] == [ANSWER]


def test_a_heading_within_the_context_is_shown_once(tsqa):
    shown = tsqa("ask", "manual.md", MOTOR, "-k", "1", "-C", "2").stdout
    assert (shown.count("Warranty"), shown.count("[Warranty]")) == (1, 1)
