"""Questions on documents, in SQuAD's JSON format."""

import gzip
import json
import zlib
from typing import Any, NamedTuple

from ts_ss_qa import documents
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.results import Question, Span


class Labelled(NamedTuple):
    question: str
    spans: tuple[Span, ...]  # of its answers in the article's text; none where the article has no answer


class Article(NamedTuple):
    text: str
    questions: list[Labelled]


def read_articles(path: str, encoding: str | None = None) -> list[Article]:
    """An article is one document: its paragraphs, with a blank line after each."""
    data = documents.read_file(path)
    try:
        text = documents.decode(gzip.decompress(data) if path.lower().endswith(".gz") else data, encoding)
        articles = [_article(entry["paragraphs"]) for entry in json.loads(text)["data"]]
    except KeyError as error:
        raise TsqaError(f"{path}: not in SQuAD's format: {error} is missing.") from None
    except (TsqaError, ValueError, TypeError, AttributeError, OSError, EOFError, zlib.error) as error:
        raise TsqaError(f"{path}: not in SQuAD's format: {error}") from None
    if not any(question.spans for article in articles for question in article.questions):
        raise TsqaError(f"{path}: no question has an answer.")
    return [article for article in articles if article.questions]


def _article(paragraphs: list[dict[str, Any]]) -> Article:
    text, questions = "", []
    for paragraph in paragraphs:
        for entry in paragraph["qas"]:
            spans = (_span(paragraph["context"], answer) for answer in entry["answers"])
            shifted = tuple((len(text) + start, len(text) + end) for start, end in spans)
            questions.append(Labelled(Question(entry["question"]).text, shifted))
        text += paragraph["context"] + "\n\n"
    return Article(text, questions)


def _span(context: str, answer: dict[str, Any]) -> Span:
    start, end = answer["answer_start"], answer["answer_start"] + len(answer["text"])
    if context[start:end] != answer["text"]:
        raise TsqaError(f"the answer {answer['text'][:40]!r} does not stand at its answer_start, {start}.")
    return start, end
