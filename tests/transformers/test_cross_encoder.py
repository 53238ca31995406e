import numpy as np
import pytest

from ts_ss_qa.transformers.cross_encoder import Passage, relevance

QUESTION = "How long is the motor covered?"
ANSWER = "The warranty covers the motor for five years."
NEIGHBOUR = "Unplug the motor before you clean it."


def alone(sentence, question=QUESTION):
    return Passage(question, "", "", sentence, "")


def test_the_answer_beats_a_sentence_on_its_topic_and_a_foreign_one():
    scores = relevance([alone(ANSWER), alone(NEIGHBOUR), alone("Bananas ripen faster in a paper bag.")])
    assert (scores.shape, scores.dtype) == ((3,), np.float32)
    assert scores[0] > scores[1:].max() + 1


def test_a_sentence_gets_no_credit_for_an_answer_beside_it():
    own, beside = relevance(
        [Passage(QUESTION, "", NEIGHBOUR, ANSWER, ""), Passage(QUESTION, "", "", NEIGHBOUR, ANSWER)]
    )
    assert own > beside + 1


def test_a_heading_and_the_sentence_before_say_what_it_is_about():
    vague = "It is covered for five years."
    titled, mistitled = relevance([Passage(QUESTION, title, "", vague, "") for title in ("The motor", "The roof")])
    led, misled = relevance([Passage(QUESTION, "", f"Now to the {part}.", vague, "") for part in ("motor", "roof")])
    assert titled > mistitled and led > misled


def test_a_score_does_not_depend_on_the_other_passages():
    passages = [alone(ANSWER), alone(NEIGHBOUR), alone("Money is returned within 14 days.", "refund policy")] * 2
    assert relevance(passages).tolist() == [relevance([passage])[0] for passage in passages]


def test_huge_surroundings_are_cut_and_the_question_and_sentence_kept():
    def amid(words, question=QUESTION):
        return Passage(question, "", "And so on. " * words, ANSWER, "More words follow. " * words)

    long, huge, foreign = relevance([amid(100), amid(50_000), amid(100, "Who won the cup?")])
    assert long == huge > foreign


@pytest.mark.parametrize("text", ["", " \n", "\x00", "caf\udce9", "保修期多长？🙂", "why " * 5000], ids=range(6))
def test_any_text_gets_a_score(text):
    assert np.isfinite(relevance([alone("Five years.", text), alone(text), Passage(*[text] * 5)])).all()


def test_no_passages_give_no_scores():
    assert relevance([]).shape == (0,)
