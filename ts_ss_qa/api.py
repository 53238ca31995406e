"""The Python interface: an index of some documents, to ask questions of."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, get_args

from ts_ss_qa.documents import parse_text
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.index.loading import STDIN, Meanwhile, OnError, OnProgress, Settings, load_bytes, load_paths
from ts_ss_qa.index.sources import Source
from ts_ss_qa.index.stored_vectors import open_vectors
from ts_ss_qa.results import Method, Question, Result, Splitter
from ts_ss_qa.text.languages import language_code
from ts_ss_qa.vectors import Vectors

# This and the pipeline are imported when they are used, which lets a document be read on another core meanwhile.
if TYPE_CHECKING:
    from ts_ss_qa.index.corpus import Corpus

File = str | os.PathLike[str]


class Index:
    """Build one with a `from_` method. Its length is the number of documents that it holds."""

    def __init__(self, corpus: "Corpus") -> None:
        self.corpus = corpus

    def __len__(self) -> int:
        return len(self.corpus.sources)

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        source: str | None = None,
        lang: str | None = None,
        splitter: Splitter = "sentencex",
        vectors: File | None = None,
    ) -> "Index":
        """Plain text. `source` is the name that its answers carry."""
        settings = _settings(None, lang, splitter)
        read = Source.from_document(source, parse_text(text), settings.language, splitter)
        return cls(_corpus([read], open_vectors(vectors)))

    @classmethod
    def from_bytes(
        cls,
        data: bytes,
        *,
        source: str = STDIN,
        encoding: str | None = None,
        lang: str | None = None,
        splitter: Splitter = "sentencex",
        vectors: File | None = None,
    ) -> "Index":
        """A document in any format, which is told from the suffix of `source` or from the bytes. Never cached."""
        return cls(_corpus([load_bytes(data, source, _settings(encoding, lang, splitter))], open_vectors(vectors)))

    @classmethod
    def from_paths(
        cls,
        paths: File | Iterable[File],
        *,
        encoding: str | None = None,
        lang: str | None = None,
        splitter: Splitter = "sentencex",
        vectors: File | None = None,
        globs: Sequence[str] = (),
        cache: bool = True,
        on_error: OnError | None = None,
        on_progress: OnProgress | None = None,
        meanwhile: Meanwhile | None = None,
    ) -> "Index":
        """Files and folders; "-" is standard input. A file that cannot be read raises, unless `on_error` takes it."""
        settings, opened = _settings(encoding, lang, splitter, cache), open_vectors(vectors, use_cache=cache)
        named = [paths] if isinstance(paths, str | os.PathLike) else paths
        read = load_paths(named, settings, globs=globs, on_error=on_error, on_progress=on_progress, meanwhile=meanwhile)
        return cls(_corpus(read, opened))

    def ask(
        self,
        question: str,
        *,
        top: int = 3,
        context: int = 0,
        method: Method = "smart",
        min_confidence: float | None = None,
        model: File | None = None,
        explain: bool = False,
        choices: Sequence[str] = (),
    ) -> Result:
        return self.ask_many(
            [Question(question, tuple(choices))],
            top=top,
            context=context,
            method=method,
            min_confidence=min_confidence,
            model=model,
            explain=explain,
        )[0]

    def ask_many(
        self,
        questions: Iterable[str | Question],
        *,
        top: int = 3,
        context: int = 0,
        method: Method = "smart",
        min_confidence: float | None = None,
        model: File | None = None,
        explain: bool = False,
    ) -> list[Result]:
        """The results of `ask`, in order, several times faster."""
        from ts_ss_qa.answering.pipeline import Options, answer

        asked = [question if isinstance(question, Question) else Question(question) for question in questions]
        return answer(self.corpus, asked, Options(top, context, method, min_confidence, model, explain))


def _corpus(sources: list[Source], vectors: Vectors) -> "Corpus":
    from ts_ss_qa.index.corpus import Corpus

    return Corpus(sources, vectors)


def _settings(encoding: str | None, lang: str | None, splitter: Splitter, cache: bool = False) -> Settings:
    if splitter not in get_args(Splitter):
        raise TsqaError(f"unknown splitter {splitter!r}. Choose from {', '.join(get_args(Splitter))}.")
    return Settings(encoding, language_code(lang) if lang else None, splitter, cache)
