"""Statements with gaps."""

import random

import pytest

from ts_ss_qa import Index
from ts_ss_qa.answering.gaps import find_gaps

MILL = """\
The warranty covers the motor for five years. The mill weighs 7.4 kg and stands 36 cm tall.
A new hopper costs $45 at any shop. The design dates from the 19th century.
Grain has jammed between the stones. Turn the collar fully to the right until the motor runs freely.
"""


@pytest.mark.parametrize("gap", ["___", "__", "________", "_ _ _", "[blank]", "(BLANK)", "......", "...", "…"])
def test_a_gap_is_filled_however_it_is_typed(ask, gap):
    result = ask(MILL, f"The warranty covers the {gap} for five years.")
    assert (result.phrase, result.completed) == ("motor", "The warranty covers the motor for five years.")
    assert result.answers[0].confidence > 0.9


@pytest.mark.parametrize(
    "text", ["__init__ sets it up", "a___b", "___x___ is bold", "What does __ mean?", "Why ...?", "Wait... what"]
)
def test_names_and_asides_are_not_gaps(text):
    assert find_gaps(text, "en") == []


@pytest.mark.parametrize(
    ("statement", "phrase"),
    [
        ("A new hopper costs ___ at any shop.", "$45"),
        ("A new hopper costs $___ at any shop.", "45"),
        ("The design dates from the ___th century.", "19"),
        ("3. ___ has jammed between the stones.", "Grain"),
        ("Grain has jammed between ___.", "the stones"),
        ("The motor is covered for ___.", "five years"),
    ],
)
def test_the_phrase_is_what_the_statement_lacks(ask, statement, phrase):
    result = ask(MILL, statement)
    assert (result.phrase, result.completed) == (phrase, statement.replace("___", phrase))


def test_every_gap_of_a_passage_is_filled(ask):
    result = ask(MILL, "The mill weighs ___ and stands ___ tall. Grain has jammed between the ___.")
    assert result.completed == "The mill weighs 7.4 kg and stands 36 cm tall. Grain has jammed between the stones."


def test_a_gap_in_a_script_without_spaces(ask):
    assert ask("这台机器的保修期是五年。它的外壳是木头做的。", "这台机器的保修期是___年。").phrase == "五"


@pytest.mark.parametrize("statement", ["The capital of Peru is ___.", "___"])
def test_a_statement_that_the_document_does_not_make_stays_open(ask, statement):
    result = ask(MILL, statement)
    assert (result.answered, result.completed) == (False, None)


def test_sentences_that_disagree_share_the_confidence(ask):
    assert ask("The lid is red today. The lid is blue today.", "The lid is ___ today.").answers[0].confidence < 0.6


def test_a_plain_measure_fills_word_for_word(ask):
    assert ask(MILL, "Grain has ___ between the stones.", method="bm25").phrase == "jammed"


def test_any_words_cut_from_inside_a_sentence_come_back():
    words = MILL[MILL.index("Turn") :].rstrip(".\n").split()
    chance = random.Random(0)
    cuts = [sorted(chance.sample(range(2, len(words)), 2)) for _ in range(30)]
    statements = [" ".join([*words[:start], "___", *words[end:]]) for start, end in cuts]
    results = Index.from_text(MILL).ask_many(statements)
    assert [result.completed for result in results] == [" ".join(words)] * len(cuts)


def test_no_mix_of_gaps_and_marks_fails():
    chance = random.Random(0)
    parts = ["___", "__", "...", "[blank]", "the", "motor", "mill", ".", "?", "$", "1.", " ", " ", "\n", "五", "-", "/"]
    statements = ["".join(chance.choices(parts, k=chance.randint(1, 12))) + "___" for _ in range(200)]
    for result in Index.from_text(MILL).ask_many(statements, top=12):
        assert all(answer.text[slice(*answer.phrase_span)] == answer.phrase for answer in result.answers)
