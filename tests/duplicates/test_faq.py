from pathlib import Path

import pytest

from ts_ss_qa.duplicates import Faq, Judge

SHEET = Path(__file__).parents[2] / "sample_docs" / "faq.csv"


@pytest.fixture(scope="module")
def faq():
    return Faq.from_path(SHEET)


def test_a_question_in_other_words_gets_the_stored_answer(faq):
    result = faq.ask("I forgot my password")
    assert result.answered
    assert (result.answers[0].question, result.answers[0].line) == ("How do I reset my password?", 2)


def test_a_typo_does_not_hide_a_question(faq):
    assert faq.ask("studnet discuont").answers[0].question == "Is there a discount for students?"


def test_the_words_of_the_answer_are_evidence_too(faq):
    assert faq.ask("Is LaTeX supported?").answers[0].question == "How do I write maths formulas?"


@pytest.mark.parametrize("question", ["How tall is the Eiffel Tower?", "???"])
def test_a_new_question_was_not_asked_before(faq, question):
    result = faq.ask(question)
    assert not result.answered
    assert len(result.answers) == 3


def test_every_stored_question_finds_itself(faq):
    results = faq.ask_many([entry.question for entry in faq.entries], top=1)
    assert all(result.answered and result.answers[0].question == result.question for result in results)


def test_a_decisive_word_chooses_between_twin_entries():
    faq = Faq([("How do I get from Oslo to Rome?", "Fly."), ("How do I get from Rome to Oslo?", "Fly.")])
    assert faq.ask("How can I get to Oslo from Rome?").answers[0].question == "How do I get from Rome to Oslo?"
    assert faq.ask("How can I get to Rome from Oslo?").answers[0].question == "How do I get from Oslo to Rome?"


def test_one_entry_is_enough():
    faq = Faq([("How do I renew my passport?", "At the town hall.")])
    assert [result.answered for result in faq.ask_many(["How can I renew a passport?", "Is tea hot?"])] == [True, False]


def test_deep_finds_a_question_that_shares_no_word():
    faq = Faq.from_path(SHEET, Judge(method="deep"))
    assert faq.ask("I want my money back").answers[0].question == "Can I get a refund?"
