import csv
import gzip
import io
import json

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ts_ss_qa import TsqaError
from ts_ss_qa.duplicates.sheets import ANSWER, ID, QUESTION, read_sheet

ROWS = [["Is it free, or not?", "Yes; always"], ["Où est le café?", "Upstairs"]]
CSV = 'question,answer\n"Is it free, or not?",Yes; always\nOù est le café?,Upstairs\n'
TSV = "question\tanswer\n" + "".join("\t".join(row) + "\n" for row in ROWS)
quick = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


@pytest.fixture
def read(tmp_path):
    def run(data, wanted=(QUESTION, ANSWER), name="sheet.csv", **options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return [row.cells for row in read_sheet(tmp_path / name, wanted, **options).sound_rows(None)]

    return run


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        "Our questions,\n,\n" + CSV + ",\n",
        CSV + "question,answer\n",
        TSV.encode("utf-16"),
        gzip.compress(TSV.encode()),
        'Question ID;Reply;Customer question\n1;"Yes; always";Is it free, or not?\n2;Upstairs;Où est le café?',
        "".join(json.dumps({"A": answer, "Q": question}) + "\n" for question, answer in ROWS),
        json.dumps([{"question": question, "answer": answer} for question, answer in ROWS], indent=1),
    ],
    ids=["plain", "windows", "title", "header-twice", "utf-16", "gzip", "other-names", "json-lines", "json"],
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, data):
    assert read(data) == ROWS


def test_a_workbook_is_searched_for_the_table_and_a_merged_answer_serves_each_row(read):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in (["Question", "Answer"], ["How many?", 12], ["What number?"]):
        sheet.append(row)
    sheet.merge_cells("B2:B3")
    book.save(data)
    assert read(data.getvalue()) == [["How many?", "12"], ["What number?", "12"]]


def test_a_stray_quote_in_tsv_is_text(read):
    assert read('q\ta\n"Why\tSo\nHow?\t"Thus" and so\n') == [['"Why', "So"], ["How?", '"Thus" and so']]


@pytest.mark.parametrize("header", ["", "Question\n"])
def test_a_list_of_questions_is_not_split_at_its_commas(read, header):
    found = read(header + 'Hi, why?\n\n"Well, how?"\n', (QUESTION, ID), "list.txt")
    assert found == [["Hi, why?", ""], ["Well, how?", ""]]


@pytest.mark.parametrize(
    "lines", [["Quick question, why?", "How?"], ["Why?", "FAQ", "How?"], ["why", "one question, how", "who", "when"]]
)
def test_no_line_of_a_bare_list_is_taken_for_a_header(read, lines):
    assert [cells[0] for cells in read("\n".join(lines), (QUESTION, ID), "list.txt")] == lines


def test_columns_are_chosen_by_name_or_number(read):
    assert read("Frage;Notiz;Antwort\nWo?;x;Hier\n", columns=["frage", "3"]) == [["Wo?", "Hier"]]
    assert read("Hier,Wo?\nJetzt,Wann?\n", columns=["2", "1"]) == [["Wo?", "Hier"], ["Wann?", "Jetzt"]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Question EN,Question DE,Answer\na,b,c\n", "more than one.*1 'Question EN', 2 'Question DE', 3 'Answer'"),
        ("Frage,Antwort\nWo?,Hier\n", "no column is named question.*--columns.*1 'Frage', 2 'Antwort'"),
        ("q,a\nWell, why?,Because\n", r"sheet.csv:2: 3 cells where 2"),
        ('q,a\nWhy?,"Because\nHow?,So\n', "line 2 opens a quote"),
        ('{"q": "Why?", "a": "So"}\n{"q": \n', "sheet.csv:2: not a valid JSON object"),
        ("q,a\n", "no rows"),
        ("", "empty"),
        (b"PK\x03\x04broken", "damaged"),
    ],
)
def test_a_sheet_that_cannot_be_read_surely_says_why(read, data, message):
    with pytest.raises(TsqaError, match=message):
        read(data)


@quick
@given(
    st.lists(st.tuples(*[st.text('xy ,;|\t"\n', max_size=8).map("<{}>".format)] * 2), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
)
def test_what_a_csv_writer_wrote_is_read_back(read, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("question", "answer"), *rows])
    assert read(text.getvalue()) == [list(row) for row in rows]


@quick
@given(
    st.lists(st.sampled_from(["q", "a", "x", ",", "\t", '"', "\n", "\r", "{", "}", "[", ":", " ", "\0"])).map("".join),
    st.sampled_from([(QUESTION, ANSWER), (QUESTION, ID)]),
    st.sampled_from([None, ["1"], ["2", "x"]]),
)
def test_any_text_gives_rows_or_one_clear_line(read, text, wanted, columns):
    try:
        assert all(len(cells) == 2 for cells in read(text, wanted, columns=columns))
    except TsqaError as error:
        assert "sheet.csv" in str(error)
