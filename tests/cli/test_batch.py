"""`--questions`: a record a question, in order, as soon as it can be had."""

import json
import os
from pathlib import Path

import pytest

from ts_ss_qa.cli.inputs.batch import ROWS_AT_ONCE, read_batch
from ts_ss_qa.errors import TsqaError

MOTOR = "How long is the motor covered?"
CANTEEN = "When does the canteen open?"
TYPED = ["Where is the café’s entrance?", "Does a crème brûlée cost £4 – or more?"]


def lines(*rows):
    return "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows)


def test_rows_on_different_documents_come_back_in_order(records):
    rows = [{"id": 0, "question": CANTEEN, "path": "office.txt"}, MOTOR, {"id": "b", "question": MOTOR}]
    found, done = records("manual.md", "--questions", "-", stdin=lines(*rows, *rows))
    assert done.returncode == 0
    assert [(record["id"], record["answers"][0]["source"]) for record in found] == [
        (0, "office.txt"),
        (None, "manual.md"),
        ("b", "manual.md"),
    ] * 2


def test_a_bad_row_has_an_error_and_the_rest_are_answered(records):
    bad = [
        {"id": 1, "question": MOTOR, "path": "missing.txt"},
        {"id": 2, "question": " ", "path": "manual.md"},
        {"id": 3, "question": MOTOR},
        '{"id": 4, "question"',
    ]
    found, done = records("--questions", "-", stdin=lines(*bad, {"id": 5, "question": MOTOR, "path": "manual.md"}))
    assert done.returncode == 2
    assert [record["id"] for record in found] == [1, 2, 3, None, 5]
    assert [record["answered"] for record in found] == [False] * 4 + [True]
    assert done.stderr.splitlines() == [f"tsqa: {record['error']}" for record in found[:4]]
    assert found[0]["error"].startswith("standard input:1: missing.txt: ")


def test_a_program_gets_each_record_before_it_writes_the_next_question(start):
    run = start("ask", "manual.md", "office.txt", "--questions", "-", "--format", "jsonl")
    for question in (MOTOR, CANTEEN):
        run.say(lines(question))
        assert json.loads(run.hear("\n"))["question"] == question
    run.process.stdin.close()
    assert run.status() == 0


def test_the_document_may_be_piped_in_and_json_is_an_array(tsqa, manual):
    Path("questions.txt").write_text(lines(MOTOR, MOTOR))
    done = tsqa("ask", "--questions", "questions.txt", "--format", "json", stdin=manual)
    assert [record["answers"][0]["source"] for record in json.loads(done.stdout)] == ["-", "-"]


def test_an_empty_batch_finds_nothing(tsqa):
    done = tsqa("ask", "manual.md", "--questions", "-", "--format", "json")
    assert (done.returncode, done.stdout) == (1, "[]\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("piped", [False, True])
def test_a_batch_is_read_as_people_save_it(encoding, line_end, piped, monkeypatch):
    data = line_end.join([TYPED[0], "", " \t", f" {TYPED[1]} "]).encode(encoding)
    Path("batch").write_bytes(data)
    reading, writing = os.pipe()
    os.write(writing, data)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        monkeypatch.setattr("sys.stdin", pipe)
        rows = [row for rows in read_batch("-" if piped else "batch") for row in rows]
    assert [(row.question, row.place[-2:]) for row in rows] == [(TYPED[0], ":1"), (TYPED[1], ":4")]


def test_rows_that_are_at_hand_come_together_up_to_a_bound():
    Path("batch").write_text(lines(MOTOR) * (ROWS_AT_ONCE + 1))
    assert [len(rows) for rows in read_batch("batch")] == [ROWS_AT_ONCE, 1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"query": "Why?"}', '"question"'),
        ('{"question": 7}', '"question"'),
        ('{"question": "Why?", "id": NaN}', '"id"'),
        ('{"question": "Why?", "path": 3}', '"path"'),
        ('{"question": "Why?", "path": "-"}', '"path"'),
        ('{"question": "Why?", "path": "\\ud800"}', '"path"'),
        ('{"question": "Why?", "choices": "a"}', '"choices"'),
        ('[{"question": "Why?"}]', "an array"),
        ('{"question": ' + "[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value[:40],
)
def test_a_malformed_row_names_its_line_and_its_fault(line, cause):
    Path("batch").write_text(lines("[urgent] Why?", line))
    [[good, bad]] = read_batch("batch")
    assert good.error is None
    assert str(bad.error).startswith("batch:2: ")
    assert cause in str(bad.error)


def test_a_stray_line_in_a_json_lines_file_is_not_asked():
    Path("batch.jsonl").write_text(lines("// exported today", {"question": MOTOR}))
    [[stray, row]] = read_batch("batch.jsonl")
    assert ("not valid JSON" in str(stray.error), row.question) == (True, MOTOR)


def test_an_indented_array_is_refused_as_a_whole():
    Path("batch").write_text(json.dumps([{"question": MOTOR}], indent=2))
    with pytest.raises(TsqaError, match="Convert an array"):
        list(read_batch("batch"))
