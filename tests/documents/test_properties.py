"""What holds of every document, on texts put together from the pieces that the parsers look for."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ts_ss_qa.documents import Kind, parse
from ts_ss_qa.errors import TsqaError

# Ж occurs nowhere else and means nothing to any parser, so it can be followed from the source into the text.
COMMON = [
    *("Ж", "Ж", "word", "Title", "the", " ", " ", "    ", "\t", "\n", "\n", "\n\n", "\r\n", "\r", "\f", ".", ". ", "?"),
    *(":", ",", "-", "- ", "--x", "1. ", "2.1. ", "Q: ", "\xad", "\ufb03", "食", "😀", "\x1b[1m", "x\b", "\0", "|"),
    *("===", ".... 3", "Contents", "A line of prose that is long enough to have been wrapped"),
]
TAGS = [
    "p",
    "h1",
    "ul",
    "li",
    "dl",
    "dt",
    "dd",
    "pre",
    "b",
    "br",
    "table",
    "tr",
    "td",
    "th",
    "nav",
    "div",
    "td rowspan=2",
]
HTML = [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "&amp;", "&", "<", "<!--", "-->"]
PIECES = {
    "a.txt": COMMON,
    "a.html": COMMON + HTML * 2,
    "a.md": [
        *COMMON,
        "# ",
        "`",
        "```",
        "*",
        "**",
        "> ",
        "\\",
        "[",
        "](u)",
        "\n|-|-|\n",
        "\n: ",
        "&amp;",
        "<div>",
        "<br>",
        "<table><td>",
    ],
    "a.csv": [*COMMON, '"', '""', ",", ",", ";"],
    "a.vtt": [*COMMON, *["\n\n00:01.000 --> 00:02.000\n"] * 6, "<v Ann>", "<i>", "&amp;", "-->"],
}


def check(source, name):
    try:
        text, starts, kinds, levels, anchors = parse(source.encode(), name, encoding="utf-8")
    except TsqaError:
        return
    blocks = text.split("\n")[:-1]
    assert text == "".join(block + "\n" for block in blocks)
    assert all(block and block == " ".join(block.split()) and block.isprintable() for block in blocks)
    assert np.diff(starts).tolist() == [len(block) + 1 for block in blocks]
    assert len(kinds) == len(blocks)
    assert ((levels > 0) == (kinds == Kind.HEADING)).all()
    if not blocks:
        return
    assert kinds[-1] != Kind.HEADING
    assert anchors[0, 0] == 0
    assert (np.diff(anchors[:, 0]) > 0).all()

    def place(position):
        start, offset, line, *_ = anchors[np.searchsorted(anchors[:, 0], position, "right") - 1]
        return offset + position - start, line

    lines = source.replace("\r\r\n", "  \n").replace("\r\n", " \n").replace("\r", "\n")
    for start, block, kind in zip(starts, blocks, kinds, strict=False):
        assert 0 <= place(start)[0] <= place(start + len(block) - 1)[0] < len(source)
        # The column names in a row have no place of their own.
        for at in (at for at, character in enumerate(block) if character == "Ж" and kind != Kind.ROW):
            offset, line = place(start + at)
            assert (source[offset], line) == ("Ж", lines.count("\n", 0, offset) + 1)


@pytest.mark.parametrize("name", PIECES)
@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(data=st.data())
def test_blocks_are_clean_and_lead_back_to_the_source(name, data):
    pieces = data.draw(st.lists(st.sampled_from(PIECES[name]), max_size=60))
    check("WEBVTT\n" * name.endswith("vtt") + "".join(pieces), name)


@pytest.mark.parametrize("name", PIECES)
@pytest.mark.parametrize("unit", ["a", "a-\n", ". ", "a  ", "a | ", "<", "<script ", "[", "1.", "\n", "\x1b]", "<!--"])
def test_a_long_run_of_one_thing_does_not_hang(name, unit):
    check(unit * 20_000, name)
