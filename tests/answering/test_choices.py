"""Picking among choices."""

import json

import pytest

MILL = """\
The warranty covers the motor for five years. The mill weighs 7.4 kg and stands 36 cm tall.
The mill grinds wheat, rye and barley. Do not grind coffee. The hopper can go in the dishwasher.
Never wash the stones, as they absorb water and may crack.
"""


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("How long is the motor covered?", "5 years", ["two weeks", "ten years"]),
        ("What can the mill grind?", "rye", ["coffee", "maize"]),
        ("Why must the stones not be washed?", "They could absorb water and crack", ["They rust"]),
        ("Which of these is true?", "The hopper can go in a dishwasher", ["Wash the stones", "The mill weighs 9 kg"]),
    ],
)
def test_the_supported_choice_is_picked_in_any_order(ask, question, right, wrong):
    for choices in ([right, *wrong], [*wrong, right]):
        assert ask(MILL, question, choices=choices).choice == right


@pytest.mark.parametrize(
    ("question", "choices"),
    [
        ("How long is the motor covered?", ["two years", "ten years"]),
        ("The mill weighs ___ and stands", ["36 cm", "9 kg"]),
        ("Who won the cup final?", ["rye", "barley"]),
        ("How long is the motor covered?", ["", "?"]),
    ],
)
def test_without_support_nothing_is_picked(ask, question, choices):
    result = ask(MILL, question, choices=choices)
    assert (result.answered, result.choice, result.completed) == (False, None, None)


def test_an_exercise_sheet_is_one_batch(tsqa, tmp_path):
    (tmp_path / "mill.txt").write_text(MILL)
    rows = [
        {"question": "The motor is covered for ___.", "choices": ["1 year", "5 years"]},
        {"question": "How much does the mill weigh?"},
        {"question": "The ___ can go in the ___."},
    ]
    sheet = "\n".join(map(json.dumps, rows))
    done = tsqa("ask", tmp_path / "mill.txt", "--questions", "-", "--format", "json", stdin=sheet)
    chosen, asked, filled = json.loads(done.stdout)
    assert (chosen["choice"], chosen["completed"]) == ("5 years", "The motor is covered for 5 years.")
    assert chosen["answers"][0]["phrase"] == "five years"
    assert "completed" not in asked and "weighs" in asked["answers"][0]["text"]
    assert filled["completed"] == "The hopper can go in the dishwasher."
