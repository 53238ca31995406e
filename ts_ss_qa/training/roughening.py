"""Well-formed questions on whole articles, made to look like what people ask of the documents that they have."""

import functools
import re
from random import Random

import numpy as np

from ts_ss_qa.answering.selection import best
from ts_ss_qa.evaluation.squad import Article, Labelled
from ts_ss_qa.results import Span
from ts_ss_qa.text.languages import ENGLISH, stop_words
from ts_ss_qa.vectors.wordllama import WORD_START, default_vectors, piece_numbers

Edit = tuple[int, int, str]  # the span to replace, and what with

_OPENINGS = ("", "", "", "", "can i ", "how do i ", "how to ", "is there ", "does it ", "what about ")
_WORD = re.compile(r"\w+(?:['’.,]\w+)*")
_PARAGRAPH = re.compile(r"(?s).+?(?:\n\n|$)")
_DEFINITION = re.compile(
    r"(?m)^(?P<article>(?:The |An? )?)(?P<thing>\w+(?: \w+){0,3}?)(?: \([^)\n]*\))?,? "
    r"(?P<verb>is|are|was|were) (?:an?|the) [^.\n]{30,}"
)
_DEFINITION_FORMS = (
    "what {verb} {article}{thing}",
    "what {verb} {article}{thing}",
    "what does {thing} mean",
    "{thing}",
)
NEAR_WORDS = 5
LEAST_COSINE = 0.4


def content_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.lower() not in stop_words(ENGLISH)]


def as_keywords(question: str, random: Random) -> str:
    """With no question word, so that it no longer says what kind of phrase it wants."""
    words = content_words(question)
    kept = sorted(random.sample(range(len(words)), min(len(words), random.randint(1, 6))))
    return random.choice(_OPENINGS) + " ".join(words[at] for at in kept) if kept else question


def reworded(question: str, random: Random) -> str:
    """With some words left out, mistyped, or swapped for others of like meaning."""

    def change(match: re.Match[str]) -> str:
        word, chance = match[0], random.random()
        if word.lower() in stop_words(ENGLISH) or not word.isalpha():
            return word
        if chance < 0.35 and word in _near_words():
            return random.choice(_near_words()[word])
        if 0.35 <= chance < 0.47:
            return ""
        if 0.47 <= chance < 0.54 and len(word) > 4:
            at = random.randrange(1, len(word) - 1)
            return (
                word[:at]
                + random.choice((word[at + 1] + word[at], word[at + 1], word[at] + word[at : at + 2]))
                + word[at + 2 :]
            )
        return word

    changed = _WORD.sub(change, question)
    return changed if content_words(changed) else question


@functools.cache
def _near_words() -> dict[str, list[str]]:
    words = [piece[1:] for piece in piece_numbers() if re.fullmatch(WORD_START + "[a-z]{4,}", piece)]
    vectors = default_vectors()
    rows = vectors.rows(words)
    cosines = vectors.directions[rows] @ vectors.directions[rows].T
    beginnings = np.unique([word[:3] for word in words], return_inverse=True)[1]
    cosines[beginnings[:, None] == beginnings] = 0  # forms of the same word
    near = {
        word: [words[other] for other in others if cosines[at, other] > LEAST_COSINE]
        for at, (word, others) in enumerate(zip(words, best(cosines, NEAR_WORDS), strict=True))
    }
    return {word: others for word, others in near.items() if others}


def paragraphs(article: Article) -> list[tuple[Span, list[Labelled]]]:
    """Each paragraph, with the questions whose first answer starts in it."""
    spans = [match.span() for match in _PARAGRAPH.finditer(article.text)]
    return [
        ((start, end), [asked for asked in article.questions if asked.spans and start <= asked.spans[0][0] < end])
        for start, end in spans
    ]


def edited(article: Article, edits: list[Edit]) -> Article:
    """Apply edits that are in order and do not overlap. An answer that one of them cuts into is gone."""
    pieces, at = [], 0
    for start, end, text in edits:
        pieces += [article.text[at:start], text]
        at = end
    starts, ends = np.array([edit[:2] for edit in edits], int).reshape(-1, 2).T
    shifts = np.cumsum([0] + [len(text) - (end - start) for start, end, text in edits]).tolist()

    def moved(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        found = []
        for start, end in spans:
            before = int(np.searchsorted(ends, start, "right"))
            if before == len(edits) or starts[before] >= end:
                found.append((start + shifts[before], end + shifts[before]))
        return tuple(found)

    questions = [asked._replace(spans=moved(asked.spans)) for asked in article.questions]
    return Article("".join(pieces) + article.text[at:], questions)


def with_paragraphs_cut(article: Article, share: float, random: Random) -> Article:
    """Their questions stay, as ones that are on the subject and have no answer."""
    return edited(article, [(*span, "") for span, _ in paragraphs(article) if random.random() < share])


def with_headings(article: Article, random: Random) -> Article:
    """Sections named for a subject, which their sentences then often leave unsaid."""
    edits: list[Edit] = []
    answers = [span for asked in article.questions for span in asked.spans]
    for (start, end), questions in paragraphs(article):
        paragraph = article.text[start:end]
        words = content_words(random.choice(questions).question if questions else paragraph[:200])
        shared = [word for word in words if word.lower() in paragraph.lower()] or words
        if not shared or random.random() < 0.3:
            continue
        first = random.randrange(len(shared))
        title = shared[first : first + random.randint(1, 3)]
        edits.append((start, start, _heading(" ".join(title))))
        if random.random() < 0.5:
            unsaid = re.compile(rf"(?i) (?:{'|'.join(map(re.escape, title))})\b")
            spans = (match.span() for match in unsaid.finditer(article.text, start, end))
            edits += [(a, b, "") for a, b in spans if not any(a < last and first < b for first, last in answers)]
    return edited(article, edits)


def with_definitions(article: Article, random: Random) -> Article:
    """Ask what a thing is wherever a paragraph opens by saying so. People ask that often, and the sets seldom."""
    asked = [
        Labelled(random.choice(_DEFINITION_FORMS).format(**match.groupdict()), (match.span(),))
        for match in _DEFINITION.finditer(article.text)
        if len(content_words(match["thing"])) == len(match["thing"].split())
    ]
    return Article(article.text, article.questions + asked)


def with_faq(article: Article, random: Random) -> Article:
    """Some paragraphs give way to their own questions, each followed by little more than its answer."""
    entries, cuts = [], []
    for span, questions in paragraphs(article):
        if questions and random.random() < 0.15:
            cuts.append((*span, ""))
            entries += [(asked, article.text[slice(*asked.spans[0])]) for asked in questions]
    text, questions = edited(article, cuts)
    replaced = {asked.question for asked, _ in entries}
    questions = [asked for asked in questions if asked.question not in replaced]
    for asked, answer in entries:
        printed = (reworded(asked.question, random) if random.random() < 0.5 else asked.question).strip(" ?.") + "?"
        text += _heading(printed) if random.random() < 0.7 else f"Many ask this. {printed} "
        answer = " ".join(answer.split()).rstrip(".")
        questions.append(Labelled(asked.question, ((len(text), len(text) + len(answer)),)))
        text += f"{answer[:1].upper()}{answer[1:]}.\n\n"
    return Article(text, questions)


def in_pieces(article: Article, random: Random) -> list[Article]:
    """Each paragraph as a document of its own, now and then with a question from elsewhere in the article."""
    pieces = []
    for (start, end), questions in paragraphs(article):
        if questions:
            strangers = [random.choice(article.questions)] if random.random() < 0.6 else []
            asked = list(dict.fromkeys(questions + strangers))
            pieces.append(edited(Article(article.text, asked), [(0, start, ""), (end, len(article.text), "")]))
    return pieces


def _heading(title: str) -> str:
    return f"{title[:1].upper()}{title[1:]}\n{'=' * max(len(title), 3)}\n\n"
