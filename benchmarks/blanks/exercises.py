"""Exercises made by rule from a set in SQuAD's format."""

import random
import re
from typing import NamedTuple

from ts_ss_qa.evaluation.squad import read_articles

GAP = "___"
CHOICES = 4
NONE_RIGHT_EVERY = 3  # one item in so many is also asked without its right choice
# Not the product's own splitter, so that a disagreement over where a sentence ends counts against it.
SENTENCE_END = re.compile(r"""(?:(?<=[a-z0-9)\]]{2}[.!?])|(?<=[.!?]["”]))\s+(?=["“]?[A-Z])|\n+""")
DO, BE = "(?:did|does|do)", "(is|was|are|were)"
# The set's questions were worded by people. These turn the commonest forms into statements, and the rest are skipped.
STATEMENTS = [
    (rf"(?:when|where|(?:in )?(?:what|which) year) {DO} (.+)", r"\1 in ___"),
    (rf"(?:when|where|(?:in )?(?:what|which) year) {BE} (.+) (\w+(?:ed|en|lt|rn|ld|de))", r"\2 \1 \3 in ___"),
    (rf"(?:what|who|whom|how long|how much) {DO} (.+)", r"\1 ___"),
    (rf"why {DO} (.+)", r"\1 because ___"),
    (rf"(?:what|who) {BE} (.+) (called|named|\w+ed (?:as|by|for|to|of|in|on|with)|known as)", r"\2 \1 \3 ___"),
    (rf"(?:what|who) {BE} ((?:the|an?|one) .+)", r"\2 \1 ___"),
    (rf"how many (\w+(?: \w+)?) {DO} (.+)", r"\2 ___ \1"),
    (r"how many (.+)", r"___ \1"),
    (rf"(?:what|which) (\w+(?: \w+){{0,2}}) {DO} (.+)", r"the \1 that \2 is ___"),
    (r"(?:who|what) ((?:\w+ed|was|is|has|had) .+)", r"___ \1"),
    (rf"(?:what|which) (\w+(?: \w+){{0,2}}) ((?:\w+ed|{BE}|has|had) .+)", r"the \1 that \2 is ___"),
    (r"(.+) (?:what|whom|who)", r"\1 ___"),
]


class Item(NamedTuple):
    question: str
    answers: list[str]  # any is right; the first is the one that was cut out
    spans: tuple[tuple[int, int], ...]
    word_for_word: str | None  # the answer's sentence, with a gap; none where the answer is all of it
    cut_short: str | None  # the same, stopping at the gap
    reworded: str | None  # the question as a statement
    wrong: list[str]  # the answers of the nearest other questions


def read_items(path, per_article, articles=None):
    """Each article's text, with a seeded sample of its items."""
    chance = random.Random(0)
    every = read_articles(path)
    for text, questions in chance.sample(every, min(articles or len(every), len(every))):
        answered = [question for question in questions if question.spans]
        sample = chance.sample(answered, min(per_article, len(answered)))
        yield text, [_item(text, question, answered) for question in sample]


def _item(text, question, others):
    answers = [text[start:end] for start, end in question.spans]
    start, end = question.spans[0]
    before = SENTENCE_END.split(text[max(start - 2000, 0) : start + 1])[-1][:-1]
    rest = SENTENCE_END.split(text[max(end - 4, start) : end + 2000])
    after = rest[0][min(4, end - start) :]
    short = f"{before}{GAP}." if len(before.split()) >= 3 and len(after.split()) >= 2 else None
    wrong, taken = [], set(normal(" ".join(answers)).split())
    for other in sorted(others, key=lambda other: abs(other.spans[0][0] - start)):
        words = normal(answer := text[slice(*other.spans[0])]).split()
        if words and taken.isdisjoint(words) and len(wrong) < CHOICES:
            wrong.append(answer)
            taken.update(words)
    whole = before + GAP + after if normal(before + after) else None
    return Item(question.question, answers, question.spans, whole, short, _statement(question.question), wrong)


def _statement(question):
    for pattern, template in STATEMENTS:
        if found := re.fullmatch(pattern, question.strip().rstrip("?. "), re.IGNORECASE):
            statement = found.expand(template)
            return statement[0].upper() + statement[1:] + "."
    return None


def choices(item, *, right):
    """In a seeded order. Without the right one, nothing should be picked."""
    options = [item.answers[0], *item.wrong[: CHOICES - 1]] if right else item.wrong[:]
    random.Random(item.question).shuffle(options)
    return tuple(options)


def normal(text):
    """As SQuAD compares answers: without case, punctuation and articles."""
    words = re.sub(r"[^\w\s]", "", (text or "").lower()).split()
    return " ".join(word for word in words if word not in ("a", "an", "the"))
