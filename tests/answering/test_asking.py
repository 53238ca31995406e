import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ts_ss_qa import Index, TsqaError
from ts_ss_qa.answering.shortlist import EMBED_ALL_UP_TO

OTHER = "\n\nThe canteen opens at noon. Visitors sign in at the front desk. Parking is free on weekends.\n"
WARRANTY = "The warranty covers the motor for five years."
PLAIN = ["tsss", "cosine", "euclidean", "manhattan", "bm25"]
SAMPLES = Path(__file__).parents[2] / "sample_docs"


@pytest.mark.parametrize("method", ["smart", "deep", *PLAIN])
def test_every_method_finds_an_easy_answer(ask, method):
    best = ask(WARRANTY + OTHER, "How long is the motor covered?", method=method).answers[0]
    assert (best.text, best.start, best.end, best.line) == (WARRANTY, 0, len(WARRANTY), 1)
    assert (best.confidence is None, best.score is None) == (method in PLAIN, method not in PLAIN)


@pytest.mark.parametrize(
    ("text", "question", "phrase"),
    [
        (WARRANTY, "How long is the motor covered?", "five years"),
        (WARRANTY, "how long is the waranty", "five years"),
        ("A season ticket costs $40.", "How much is a season ticket?", "$40"),
        ("Refunds\nMoney is returned within 14 days.", "How long do refunds take?", "14 days"),
        (
            "Ilse Brandt ran the mill. She was born in 1871.\n\nOtto Vogel ran the shop. He was born in 1880.",
            "When was Otto Vogel born?",
            "1880",
        ),
    ],
)
def test_the_phrase_is_the_words_that_answer(ask, text, question, phrase):
    assert ask(text + OTHER, question).phrase.endswith(phrase)


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Physicians are on duty all night.", "Is a doctor available?", "Physicians"),
        ("Release 2026.4.1 fixed the login. Release 2026.4.10 fixed the export.", "What did 2026.4.10 fix?", "export"),
        ("  -r  reverse the order\n  -R  descend into folders", "What does -R do?", "descend"),
        ("  -r  reverse the order\n  -R  descend into folders", "What does -r do?", "reverse"),
        ("Set max_connections to 40. Set idle_timeout to 9.", "How many connections?", "40"),
        ("To be or not to be, that is what he said.", "to be or not to be", "he said"),
        ("The o\ufb03ce is on the third \ufb02oor.", "Where is the office?", "third"),
    ],
)
def test_the_right_sentence_comes_first(ask, text, question, expected):
    assert expected in ask(text + OTHER, question).answers[0].text


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Die Kantine öffnet um zwölf. Die Motorgarantie gilt für fünf Jahre.", "Wie lange gilt die Garantie?", "fünf"),
        ("图书馆每天九点开门。食堂在二楼。停车场周末免费。", "食堂在哪里？", "二楼"),
        ("図書館は九時に開きます。食堂は二階にあります。", "食堂はどこにありますか？", "二階"),
        ("Столовая открыта с полудня. Гарантия на мотор длится пять лет.", "Какая гарантия у мотора?", "пять"),
    ],
)
def test_other_languages_need_no_flag(ask, text, question, expected):
    result = ask(text, question)
    assert result.answered
    assert expected in result.answers[0].text


@pytest.mark.parametrize("method", ["smart", "deep"])
def test_an_off_topic_question_gets_near_misses_and_no_answer(ask, method):
    result = ask(WARRANTY + OTHER, "Who composed the Goldberg Variations?", method=method)
    assert (result.answered, result.phrase, len(result.answers)) == (False, None, 3)


@pytest.mark.parametrize(("option", "does"), [("-S", "sort by size"), ("-s", "print the blocks used")])
def test_deep_tells_options_apart_by_case(ask, option, does):
    usage = "Options:\n  -s, --blocks  print the blocks used\n  -S, --size    sort by size\n  -t  newest first\n"
    assert does in ask(usage, f"What does {option} do?", method="deep").answers[0].text


def test_deep_answers_with_an_item_of_a_list(ask):
    result = ask(
        "In the box:\n- Cable of 2 metres\n- Stand in oak\n- Spare fuse", "How long is the cable?", method="deep"
    )
    assert (result.answered, result.answers[0].text) == (True, "Cable of 2 metres")


def test_several_sentences_can_each_be_a_likely_answer_to_keywords(ask):
    parts = ("motor", "stones", "hopper", "cable", "switch", "casing")
    covered = " ".join(f"The warranty covers the {part} for {years} years." for years, part in enumerate(parts, 2))
    result = ask(f"Keep the mill dry. Brush it out weekly.\n\n{covered}", "warranty", top=6)
    assert result.answered and sum(answer.confidence for answer in result.answers) > 1


def test_the_least_confidence_decides_what_is_answered(ask):
    assert not ask(WARRANTY + OTHER, "How long is the motor covered?", min_confidence=1).answered
    assert ask(OTHER, "Who composed the Goldberg Variations?", min_confidence=0).answered


@pytest.mark.parametrize("method", ["smart", "tsss", "bm25"])
def test_a_repeated_sentence_takes_one_place(ask, method):
    answers = ask(f"{WARRANTY} The motor is quiet.\n\n" * 50, "How long is the motor covered?", method=method).answers
    assert [answer.text for answer in answers] == [WARRANTY, "The motor is quiet."]


def test_an_answer_is_found_among_more_sentences_than_are_embedded(ask):
    filler = " ".join(f"Shelf {number} holds spare parts." for number in range(EMBED_ALL_UP_TO + 500))
    assert ask(f"{filler}\n\n{WARRANTY}\n\n{filler}", "How long is the engine covered?").phrase == "five years"


def test_context_stays_inside_the_answers_file(tmp_path):
    for name, text in {"a.txt": "Not this.", "b.txt": f"{WARRANTY} Keep the receipt.", "c.txt": "Nor this."}.items():
        (tmp_path / name).write_text(text)
    best = Index.from_paths(tmp_path).ask("How long is the motor covered?", context=2).answers[0]
    assert (best.before, best.after) == ((), ("Keep the receipt.",))


def test_the_explanation_multiplies_out_to_the_distance(ask):
    best = ask(WARRANTY + OTHER, "How long is the motor covered?", explain=True).answers[0]
    assert best.explanation.triangle * best.explanation.sector == pytest.approx(best.tsss, rel=1e-4)
    assert best.explanation.terms == ("motor", "covered")


def test_a_batch_and_a_longer_list_change_no_answer():
    index = Index.from_paths(SAMPLES / "manual.md")
    questions = (SAMPLES / "questions.txt").read_text().splitlines()
    for question, together in zip(questions, index.ask_many(questions, top=50), strict=True):
        alone = index.ask(question).answers
        assert [(a.start, a.phrase) for a in alone] == [(a.start, a.phrase) for a in together.answers[:3]]
        assert [a.confidence for a in alone] == pytest.approx([a.confidence for a in together.answers[:3]], abs=1e-3)


@pytest.mark.parametrize(
    "options", [{"top": 0}, {"method": "magic"}, {"min_confidence": 2}, {"method": "bm25", "min_confidence": 0.5}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(TsqaError):
        Index.from_text(WARRANTY).ask("How long?", **options)


pieces = st.lists(st.sampled_from(["the", "motor", "-R", "?", ". ", "\n", "\n\n", " ", "食", "9", "é", "=====", "😀"]))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(pieces.map("".join), pieces.map("".join).filter(str.strip), st.sampled_from(["smart", *PLAIN]))
def test_any_text_and_question_give_a_sound_result(text, question, method):
    result = Index.from_text(text).ask(question, method=method, explain=True)
    bounded = [1, *(answer.confidence or 0 for answer in result.answers), 0]
    assert bounded == sorted(bounded, reverse=True)
    for answer in result.answers:
        assert all(math.isfinite(value or 0) for value in (answer.confidence, answer.score, answer.tsss))
        assert (text[answer.start], text[answer.end - 1]) == (answer.text[0], answer.text[-1])
        assert (answer.phrase or "") in answer.text
