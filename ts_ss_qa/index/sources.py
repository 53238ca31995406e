"""A document that is ready to index: parsed, its language known, split into sentences."""

from typing import NamedTuple

from ts_ss_qa.arrays import Arrays, Ints, from_text, to_text
from ts_ss_qa.documents.model import Document
from ts_ss_qa.results import Splitter
from ts_ss_qa.text.languages import detect
from ts_ss_qa.text.splitting import split


class Source(NamedTuple):
    name: str | None
    document: Document
    language: str
    starts: Ints  # (sentences + 1,) in the document's text
    key: str | None = None  # in the cache; None for what must never be stored

    @classmethod
    def from_document(
        cls, name: str | None, document: Document, language: str | None = None, splitter: Splitter = "sentencex"
    ) -> "Source":
        language = language or detect(document.text)
        return cls(name, document, language, split(document, language, splitter))

    @classmethod
    def from_arrays(cls, name: str, key: str, arrays: Arrays) -> "Source":
        document = Document(to_text(arrays["text"]), *(arrays[field] for field in Document._fields[1:]))
        return cls(name, document, to_text(arrays["language"]), arrays["sentences"], key)

    def to_arrays(self) -> Arrays:
        texts = {"text": from_text(self.document.text), "language": from_text(self.language)}
        return self.document._asdict() | texts | {"sentences": self.starts}
