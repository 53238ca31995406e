"""A document that is ready to index: parsed, its language known, split into sentences."""

from typing import NamedTuple

from ts_ss_qa.arrays import Arrays, Ints, from_text, to_text
from ts_ss_qa.documents.model import Document
from ts_ss_qa.results import Splitter
from ts_ss_qa.text.languages import detect
from ts_ss_qa.text.packed import PackedText

_ARRAYS = ("starts", "block_starts", "kinds", "levels", "anchors")


class Source(NamedTuple):
    name: str | None
    text: PackedText
    language: str
    starts: Ints  # (sentences + 1,) in the text
    # These four are the document's.
    block_starts: Ints
    kinds: Ints
    levels: Ints
    anchors: Ints
    key: str | None = None  # in the cache; None for what must never be stored

    @classmethod
    def from_document(
        cls, name: str | None, document: Document, language: str | None = None, splitter: Splitter = "sentencex"
    ) -> "Source":
        from ts_ss_qa.text.splitting import split

        language = language or detect(document.text)
        starts, text = split(document, language, splitter), PackedText.from_text(document.text)
        return cls(name, text, language, starts, document.starts, document.kinds, document.levels, document.anchors)

    @classmethod
    def from_arrays(cls, name: str, key: str, arrays: Arrays) -> "Source":
        text = PackedText(arrays["text"], arrays["milestones"])
        return cls(name, text, to_text(arrays["language"]), key=key, **{field: arrays[field] for field in _ARRAYS})

    def to_arrays(self) -> Arrays:
        texts = {"text": self.text.data, "milestones": self.text.milestones, "language": from_text(self.language)}
        return texts | {field: getattr(self, field) for field in _ARRAYS}
