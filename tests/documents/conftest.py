"""Views of a parsed document that read well in an assertion."""

import numpy as np
import pytest

from ts_ss_qa.documents import Kind, parse


class Parsed:
    def __init__(self, source, name="doc.txt"):
        self.document = parse(source.encode() if isinstance(source, str) else source, name)
        self.texts = self.document.text.split("\n")[:-1]

    @property
    def blocks(self):
        """Each block's text after a mark: a # for each level of a heading, - item, | row, $ code."""
        marks = {Kind.PARAGRAPH: "", Kind.ITEM: "- ", Kind.ROW: "| ", Kind.CODE: "$ "}
        rows = zip(self.texts, self.document.kinds, self.document.levels, strict=True)
        return [("#" * level + " " if kind == Kind.HEADING else marks[kind]) + text for text, kind, level in rows]

    def place(self, words):
        """The start, end, line, page and time of the words, worked out as for an answer."""
        anchors = self.document.anchors
        first = self.document.text.index(words)
        last = first + len(words) - 1
        opening, closing = anchors[np.searchsorted(anchors[:, 0], [first, last], "right") - 1].tolist()
        start, end = opening[1] + first - opening[0], closing[1] + last - closing[0] + 1
        return dict(zip(("start", "end", "line", "page", "time"), (start, end, *opening[2:]), strict=True))

    def source_of(self, words, source):
        place = self.place(words)
        return source[place["start"] : place["end"]]


@pytest.fixture(scope="session")
def parsed():
    return Parsed


@pytest.fixture(scope="session")
def blocks():
    return lambda source, name="doc.txt": Parsed(source, name).blocks
