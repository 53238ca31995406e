"""`compare`, `faq` and `dupes`, and `eval` and `train` on pairs, through the real command."""

import csv
import importlib.util
import json
from pathlib import Path

import pytest

FAQ = Path(__file__).parents[2] / "sample_docs" / "faq.csv"
SAME = ("How do I renew my passport?", "How can I renew my passport?")
DIFFERENT = ("How do I renew my passport?", "Is the canteen open?")
HOSTILE = "=cmd() \x1b[31m[bold]red"
THINGS = [
    "router",
    "printer",
    "laptop",
    "kettle",
    "camera",
    "phone",
    "watch",
    "tablet",
    "speaker",
    "monitor",
    "keyboard",
    "fridge",
    "oven",
    "drill",
]

needs_torch = pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs the train extra")


def sheet(name, *rows):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return name


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def labelled():
    """A house rule that the shipped model cannot know: to zap is to reset."""
    same = [(f"How do I reset my {thing}?", f"How do I zap my {thing}?", 1) for thing in THINGS]
    other = [(f"How do I reset my {thing}?", f"How do I sell my {thing}?", 0) for thing in THINGS]
    return sheet("labelled.csv", ("question1", "question2", "is_duplicate"), *(same + other) * 3)


def test_compare_gives_the_verdict_and_every_distance(tsqa):
    done = tsqa("compare", *SAME, "--format", "json")
    assert list(json.loads(done.stdout)) == ["duplicate", "probability", "tsss", "cosine", "euclidean", "manhattan"]
    assert done.returncode == 0
    done = tsqa("compare", *DIFFERENT)
    assert (done.returncode, "Different" in done.stdout, "TS-SS" in done.stdout) == (1, True, True)


def test_a_bad_pair_is_reported_and_the_rest_are_judged(tsqa):
    rows = ("id", "question1", "question2"), ("a", *SAME), ("b", "Why?", ""), ("c", *DIFFERENT)
    done = tsqa("compare", "--pairs", sheet("pairs.csv", *rows), "--format", "jsonl")
    assert [(record["id"], record["duplicate"]) for record in lines(done)] == [("a", True), ("b", None), ("c", False)]
    assert (done.returncode, done.stderr) == (2, "tsqa: pairs.csv:3: a question is missing.\n")


def test_faq_shows_the_stored_answer_or_says_not_asked_before(tsqa):
    done = tsqa("faq", FAQ, "I forgot my password")
    assert (done.returncode, "We email you a link" in " ".join(done.stdout.split())) == (0, True)
    done = tsqa("faq", FAQ, "How tall is the Eiffel Tower?")
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "Not asked before. Near misses:")


def test_faq_answers_each_question_of_a_pipe_before_the_next(start):
    talk = start("faq", str(FAQ), "--questions", "-", "--format", "jsonl")
    talk.say('{"id": 7, "question": "How can I cancel my subscription?"}\n')
    record = json.loads(talk.hear("\n"))
    assert (record["id"], record["answers"][0]["question"]) == (7, "How do I cancel my subscription?")


def test_dupes_lists_groups_and_charts_their_words(tsqa):
    text = "\n".join([*SAME, DIFFERENT[1]])
    done = tsqa("dupes", "-", stdin=text)
    assert "2 of 3 questions are in 1 group" in done.stdout
    assert any(line.startswith("passport") and "█" in line for line in done.stdout.splitlines())
    [group] = lines(tsqa("dupes", "-", "--format", "jsonl", "--method", "deep", stdin=text))
    assert sorted(member["line"] for member in group["members"]) == [1, 2]
    assert tsqa("dupes", "-", stdin="\n".join(DIFFERENT)).returncode == 1


@pytest.mark.parametrize(
    "command_line", [("faq", "s.csv", HOSTILE), ("dupes", "s.csv"), ("compare", "--pairs", "p.csv")]
)
def test_text_from_a_sheet_cannot_act_on_a_terminal_or_a_spreadsheet(tsqa, command_line):
    sheet("s.csv", ("question", "answer"), *[(HOSTILE, HOSTILE)] * 2)
    sheet("p.csv", ("q1", "q2"), (HOSTILE, HOSTILE))
    table = tsqa(*command_line).stdout
    assert "\x1b" not in table
    assert "[bold]red" in table
    cells = [cell for row in csv.reader(tsqa(*command_line, "--format", "csv").stdout.splitlines()) for cell in row]
    assert {cell[:2] for cell in cells if "cmd" in cell} == {"'="}


@pytest.mark.parametrize(
    ("command_line", "cause"),
    [
        (("compare", "only one"), "two questions"),
        (("compare", *SAME, "--model", "office.txt"), "not a model"),
        (("faq", "office.txt", "Why?"), "too few columns"),
        (("faq", "missing.csv", "Why?"), "missing.csv"),
        (("eval", "bad.csv"), "bad.csv:2: the label is 'maybe'"),
    ],
)
def test_bad_input_is_one_line_and_status_2(tsqa, command_line, cause):
    sheet("bad.csv", ("q1", "q2", "label"), (*SAME, "maybe"))
    done = tsqa(*command_line)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_eval_puts_the_models_beside_the_majority_and_finds_a_wrong_label(tsqa):
    sheet("set.csv", ("q1", "q2", "label"), (*SAME, "yes"), (*DIFFERENT, "no"), (*DIFFERENT, "no"), (*SAME[::-1], "no"))
    scores = {record["method"]: record for record in lines(tsqa("eval", "set.csv", "--format", "jsonl"))}
    assert list(scores) == ["majority", "overlap", "bag", "bilstm"]
    assert (scores["majority"]["accuracy"], scores["majority"]["f1"]) == (0.75, 0)
    assert scores["majority"]["log_loss"] == pytest.approx(0.5623, abs=1e-4)
    assert scores["bilstm"]["f1"] == pytest.approx(2 / 3)
    assert scores["bilstm"]["by_length"] == {"1-8": 0.75, "9-14": None, "15-25": None, "26+": None}
    assert [record["line"] for record in lines(tsqa("eval", "set.csv", "--suspects", 3, "--format", "jsonl"))] == [5]


@needs_torch
@pytest.mark.parametrize("options", [("--from", "bilstm"), ("--network", "bag", "--pooling", "max")])
def test_a_model_trained_on_a_users_pairs_learns_their_rule(tsqa, labelled, options):
    done = tsqa("train", labelled, "-o", "mine.tsqa", *options)
    assert (done.returncode, done.stderr) == (0, "")
    sheet(
        "new.csv",
        ("q1", "q2"),
        *(("How do I reset my scanner?", f"How do I {do} my scanner?") for do in ("zap", "sell")),
    )
    found = lines(tsqa("compare", "--pairs", "new.csv", "--model", "mine.tsqa", "--format", "jsonl"))
    assert [record["duplicate"] for record in found] == [True, False]


@needs_torch
def test_the_same_seed_gives_the_same_model(tsqa, labelled):
    for name in "ab":
        tsqa("train", labelled, "-o", name, "--epochs", 1, "--seed", 3)
    assert Path("a").read_bytes() == Path("b").read_bytes()


@pytest.mark.parametrize(
    ("name", "rows", "count"),
    [
        ("a.csv", ["Ticket", *DIFFERENT], 2),
        ("a.csv", ["Why?", *DIFFERENT], 3),
        ("a.csv", ["opening hours", "lost passport", "Is tea hot?"], 3),
        ("a.txt", ["opening hours", *DIFFERENT], 3),
    ],
)
def test_a_short_label_above_a_sheet_s_questions_is_its_header(tsqa, name, rows, count):
    done = tsqa("dupes", sheet(name, *zip(rows)))
    assert (done.stdout, done.stderr) == (f"No duplicates among {count} questions.\n", "")


def test_a_document_in_place_of_a_sheet_is_told_the_columns_it_lacks(tsqa):
    done = tsqa("faq", "manual.md", "Why?")
    assert (done.returncode, done.stderr.endswith("with these: question, answer.\n")) == (2, True)


def test_nothing_but_errors_goes_to_stderr(tsqa):
    assert [tsqa(*command).stderr for command in (("compare", *SAME), ("faq", FAQ, SAME[0]))] == ["", ""]
