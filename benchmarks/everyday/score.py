"""Score tsqa on everyday questions about documents that Debian installs. README.md describes the set."""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, get_args

from rich.console import Console
from rich.table import Table

from ts_ss_qa import Index, Result, TsqaError
from ts_ss_qa.results import Method

QUESTIONS = Path(__file__).with_name("questions.jsonl")
DEFAULT_METHODS: list[Method] = ["smart", "tsss", "bm25"]  # not deep, which downloads a model
RUN_LENGTHS = range(3, 11)  # words in a locator: fewer are not distinctive, and more were never needed
LOCATOR_DIGITS = 12  # 48 bits, so that no run of words in these documents matches by chance
TOP = 3  # as many answers as `tsqa ask` shows
# Where man breaks and hyphenates its lines depends on these, and so do the words that the locators were made from.
FIXED_LAYOUT = {"LC_ALL": "C.UTF-8", "MANWIDTH": "80"}


class Document(NamedTuple):
    package: str
    path: str = ""
    command: str = ""  # prints the document, where it has no path


class Question(NamedTuple):
    text: str
    groups: tuple[str, ...]  # its kind, and "typos" if it has any
    locators: frozenset[str]  # empty where the document has no answer


@dataclass(frozen=True)
class Outcome:
    document: Document
    question: Question
    result: Result

    def is_right(self, text: str) -> bool:
        return not self.question.locators.isdisjoint(locators(text))

    def right_within(self, top: int) -> bool:
        return any(self.is_right(answer.text) for answer in self.result.answers[:top])

    @property
    def confidence(self) -> float | None:
        return self.result.answers[0].confidence if self.result.answers else None

    @property
    def failure(self) -> str | None:
        if not self.question.locators:
            return "not refused" if self.result.answered and self.confidence is not None else None
        if not self.right_within(1):
            return "wrong"
        return None if self.result.answered else "right, but refused"


def locator(words: Sequence[str]) -> str:
    """Stands for a run of words without quoting them."""
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:LOCATOR_DIGITS]


def locators(text: str) -> set[str]:
    words = re.findall(r"[a-z0-9]+", text.lower())
    return {locator(words[start : start + size]) for size in RUN_LENGTHS for start in range(len(words) - size + 1)}


def read_questions() -> dict[Document, list[Question]]:
    questions = defaultdict(list)
    for row in map(json.loads, QUESTIONS.read_text(encoding="utf-8").splitlines()):
        groups = (row["kind"], "typos") if row["typo"] else (row["kind"],)
        questions[Document(**row["document"])].append(Question(row["question"], groups, frozenset(row["answers"])))
    return questions


def open_document(document: Document) -> Index | None:
    """None where it is not installed."""
    if document.path:
        return Index.from_paths([document.path], cache=False) if Path(document.path).exists() else None
    environment = {"PATH": os.environ["PATH"], **FIXED_LAYOUT}
    try:
        printed = subprocess.run(document.command.split(), env=environment, capture_output=True, check=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None
    return Index.from_bytes(printed.stdout)


def open_documents(documents: Iterable[Document]) -> dict[Document, Index]:
    """All or none, since figures on part of the set could not be compared with any others."""
    indexes, missing = {}, set()
    for document in documents:
        if (index := open_document(document)) is not None:
            indexes[document] = index
        else:
            missing |= {document.package, "man-db"} if document.command.startswith("man ") else {document.package}
    if missing:
        raise TsqaError(f"documents are missing. On Debian 12: apt-get install --reinstall {' '.join(sorted(missing))}")
    return indexes


def mean(values: Iterable[float]) -> str:
    listed = list(values)
    return f"{fmean(listed):.3f}" if listed else "-"


def figures(outcomes: Sequence[Outcome]) -> dict[str, str]:
    answerable = [outcome for outcome in outcomes if outcome.question.locators]
    groups = sorted({group for outcome in answerable for group in outcome.question.groups})
    # A plain measure has no confidence, so it has nothing to refuse by.
    has_confidence = any(outcome.confidence is not None for outcome in outcomes)
    judged = outcomes if has_confidence else []
    return {
        "P@1": mean(o.right_within(1) for o in answerable),
        f"R@{TOP}": mean(o.right_within(TOP) for o in answerable),
        "right first answers kept": mean(o.result.answered for o in judged if o.right_within(1)),
        "unanswerable refused": mean(not o.result.answered for o in judged if not o.question.locators),
        "mean confidence, all questions": mean(o.confidence or 0 for o in judged),
        "accuracy, all questions": mean(o.right_within(1) for o in judged),
    } | {f"P@1, {g}": mean(o.right_within(1) for o in answerable if g in o.question.groups) for g in groups}


def print_failures(method: Method, outcomes: Sequence[Outcome]) -> None:
    for outcome in outcomes:
        if not outcome.failure:
            continue
        print(f"{method}: {outcome.failure}: {outcome.question.text}")
        print(f"  in {outcome.document.path or outcome.document.command}")
        for answer in outcome.result.answers:
            mark = "+" if outcome.is_right(answer.text) else "-"
            confidence = "" if answer.confidence is None else f"{answer.confidence:.2f} "
            print(f"  {mark} {confidence}[{answer.heading or ''}] {answer.text}")
        print()


def print_figures(columns: dict[Method, dict[str, str]]) -> None:
    table = Table("", *columns, box=None)
    for name in next(iter(columns.values())):
        table.add_row(name, *(column[name] for column in columns.values()))
    Console().print(table)


def score(methods: Sequence[Method], *, model: Path | None, failures: bool) -> None:
    questions = read_questions()
    indexes = open_documents(questions)
    columns = {}
    for method in methods:
        outcomes = []
        for document, asked in questions.items():
            texts = [question.text for question in asked]
            results = indexes[document].ask_many(texts, top=TOP, method=method, model=model)
            outcomes += [Outcome(document, *pair) for pair in zip(asked, results, strict=True)]
        if failures:
            print_failures(method, outcomes)
        columns[method] = figures(outcomes)
    print_figures(columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", nargs="+", action="extend", choices=get_args(Method), help="methods to compare")
    parser.add_argument("--model", type=Path, metavar="FILE", help="a reader written by `tsqa train`")
    parser.add_argument("--failures", action="store_true", help="show each miss with its top answers")
    options = parser.parse_args()
    try:
        score(options.method or DEFAULT_METHODS, model=options.model, failures=options.failures)
    except TsqaError as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
