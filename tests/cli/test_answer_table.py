"""The table, drawn from results made by hand."""

from dataclasses import replace

import pytest

from ts_ss_qa.cli.terminal import console
from ts_ss_qa.cli.views import answer_table
from ts_ss_qa.cli.views.replies import Reply
from ts_ss_qa.results import Answer, Explanation, Result

TEXT = "The warranty covers the motor for five years from the date of purchase, in normal use at home."
ANSWER = Answer(1, TEXT, "five years", 0.93, None, 0.041, "manual.md", None, 12, None, 0, len(TEXT), "Warranty")


@pytest.fixture
def show(monkeypatch, capsys):
    monkeypatch.setattr(answer_table, "console", console.__wrapped__)  # a new console reads the width anew

    def run(*answers, width=200, answered=True, **fields):
        monkeypatch.setenv("COLUMNS", str(width))
        answer_table.show_replies([Reply("Why?", Result("Why?", answered, answers, **fields))], titled=False)
        return capsys.readouterr().out

    return run


def test_a_wide_terminal_has_the_figures_beside_the_sentence(show):
    assert [" ".join(line.split()) for line in show(ANSWER).splitlines()] == [
        "# Answer Confidence TS-SS Place",
        "[Warranty]",
        f"1 {TEXT} 93% 0.0410 manual.md:12",
    ]


def test_a_narrow_terminal_has_them_below_and_loses_nothing(show):
    path = "a-long-folder/" * 8 + "manual.md"
    shown = show(replace(ANSWER, source=path), width=60)
    assert max(map(len, shown.splitlines())) <= 60
    assert " \n" not in shown
    assert f"1 {TEXT} confidence 93%, TS-SS 0.0410," in " ".join(shown.split())
    assert f"{path}:12" in "".join(shown.split())


@pytest.mark.parametrize(
    ("fields", "place"),
    [({"page": 4}, "manual.md p. 4"), ({"time": 3723.5}, "manual.md 1:02:03"), ({"source": "-"}, "stdin:12")],
)
def test_the_place_suits_the_document(show, fields, place):
    assert show(replace(ANSWER, **fields)).rstrip().endswith(place)


def test_near_misses_are_marked(show):
    assert show(ANSWER, answered=False, width=60).startswith("Nothing here answers that. Near misses:\n")


def test_the_completed_sentence_and_the_choice_come_first(show):
    assert show(ANSWER, completed="It is five.", choice="five").startswith("Completed: It is five.\nChoice: five\n")


def test_context_and_explanation_surround_the_answer(show):
    why = Explanation(41.0, 2.0, 3.0, 1.5, 0.25, 7.0, ("motor",))
    shown = show(replace(ANSWER, before=("Before.",), after=("After.",), explanation=why))
    parts = ["Before.", TEXT, "After.", "angle 41.0", "triangle 1.50, sector 0.250", "terms matched: motor"]
    assert sorted(parts, key=shown.index) == parts


def test_matched_words_are_highlighted_and_the_phrase_more_strongly(show, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    shown = show(replace(ANSWER, matches=((24, 29),), phrase_span=(34, 44)))
    assert "\x1b[36mmotor\x1b[0m for \x1b[1;4;32mfive years\x1b[0m" in shown


def test_a_place_that_fits_on_a_line_is_not_broken(show):
    assert "   a-long-folder/manual.pdf p. 4\n" in show(
        replace(ANSWER, source="a-long-folder/manual.pdf", page=4), width=60
    )
