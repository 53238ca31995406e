from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ts_ss_qa.documents import parse_text
from ts_ss_qa.text.splitting import LONGEST_SENTENCE, split


def sentences(text, splitter="sentencex"):
    document = parse_text(text)
    return [document.text[start:end].rstrip() for start, end in pairwise(split(document, "en", splitter))]


@pytest.mark.parametrize(
    "expected",
    [
        ["Okoye et al. measured metals, e.g. tin, at approx. 40 sites.", "Zinc was rare."],
        ['She wrote, "A permit is required."', "The ferry leaves at nine."],
        ['"Who is there?" she asked.', "Nobody spoke."],
        ["it is all in lower case.", "so is this one."],
        ["See Fig. 3 for the wiring.", "12 screws hold it."],
        ["图书馆九点开门。", "食堂在二楼。"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_long_quotation_is_opened_up():
    assert len(sentences('He said, "' + "The river rose above the bridge that winter. " * 12 + 'We left."')) == 13


@pytest.mark.parametrize("unit", ["word ", "x", "one, two; "])
def test_an_endless_sentence_is_cut_short(unit):
    assert max(map(len, sentences(unit * 30_000))) <= LONGEST_SENTENCE


def test_punkt_needs_no_downloaded_data(monkeypatch):
    monkeypatch.setattr("nltk.data.path", [])
    assert sentences("The pump runs. The fan stops.", "punkt") == ["The pump runs.", "The fan stops."]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(["a", "Bc", " ", ". ", ".", '"', "[1]", "。", "😀", "!", "(", ")", "\n", "…", "1"])))
def test_splitting_loses_nothing_and_leaves_no_blank_sentence(parts):
    text = "".join(parts)
    found = sentences(text)
    assert "".join("".join(found).split()) == "".join(parse_text(text).text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in found)
