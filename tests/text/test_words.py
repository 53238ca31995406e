import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ts_ss_qa.text import words
from ts_ss_qa.text.cleaning import fold, stem
from ts_ss_qa.text.languages import detect, language_code


def found(*texts):
    result = words.find_words_in_each(list(texts))
    return [result.distinct[word] for word in result.ids]


def test_identifiers_stay_whole():
    text = "Use -R (or -r), C++, C#, foo_bar, 2026.4.10 and 1,000 --all well-known ___."
    assert fold(found(text)) == [
        "use",
        "-R",
        "or",
        "-r",
        "c++",
        "c#",
        "foo_bar",
        "2026.4.10",
        "and",
        "1000",
        "all",
        "well",
        "known",
    ]


@pytest.mark.parametrize("written", ["Café", "Cafe\u0301", "CAFE", "ca\xadfés", "ｃａｆｅ"])
def test_case_accents_and_soft_hyphens_do_not_change_a_term(written):
    assert stem(fold(found(written)), "en")[0].startswith("cafe")


def test_each_chinese_character_is_a_word():
    assert found("食堂在2楼") == ["食", "堂", "在", "2", "楼"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("abcé9 ;!", max_size=30), min_size=1, max_size=20))
def test_plain_words_are_those_of_a_regular_expression_at_any_chunk_size(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(words, "CHUNK", 16)
        assert found(*texts) == re.findall(r"\w+", " ".join(texts))


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=60))
def test_any_text_gives_words_that_stand_where_they_are_said_to(text):
    result = words.find_words_in_each([text])
    assert all(text.startswith(result.distinct[word], at) for word, at in zip(result.ids, result.starts, strict=True))
    assert len(stem(fold(result.distinct), "en")) == len(result.distinct)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The pump is covered by the warranty.", "en"),
        ("ERROR 2026-01-02 disk full /dev/sda1", "en"),
        ("Die Garantie gilt für den Motor und die Pumpe.", "de"),
        ("La garantie couvre le moteur et les pièces pour cinq ans.", "fr"),
        ("Гарантия на мотор и на насос действует пять лет.", "ru"),
        ("图书馆在二楼。这是食堂的门。", "zh"),
    ],
)
def test_the_language_is_detected(text, language):
    assert detect(text) == language


def test_a_language_can_be_named_in_the_usual_ways():
    assert {language_code(name) for name in ("de", "DE", "de-AT", "de_DE.UTF-8", "German")} == {"de"}


def test_quotes_emphasis_and_spacing_do_not_make_another_sentence():
    alike = [
        'Don\'t run "make" (yet).',
        "Don’t run “make” ( yet ) .",
        "Don't run `make` (*yet*).",
        "Don't run make (yet).",
    ]
    unlike = ["Set x < 15.", "Set x > 15.", "Set x < 1 5.", "Set x < -15.", "Set X < 15."]
    fingerprints = words.find_words_in_each(alike + unlike).fingerprints.tolist()
    assert (len(set(fingerprints[: len(alike)])), len(set(fingerprints))) == (1, 1 + len(unlike))
