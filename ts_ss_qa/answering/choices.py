"""Which of some choices the sentences that were read support."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ts_ss_qa.answering import terms
from ts_ss_qa.answering.heap import Candidate
from ts_ss_qa.arrays import Floats
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.results import Question
from ts_ss_qa.text.cleaning import stem
from ts_ss_qa.text.languages import ENGLISH

# A pick is made only when it is more likely than all the other choices and "none of them" together.
DEFAULT_MIN_CONFIDENCE = 0.5


class Support(NamedTuple):
    """What one sentence says for one choice."""

    relevance: float  # the log of the probability that the sentence answers; for a claim, of the share of it held
    missing: float  # the share of the choice's words that the sentence lacks
    phrase: float  # how far the choice and the sentence's phrase are the same words
    echo: float  # the share of the choice's words that only repeat the question
    denied: float  # 1 where the sentence negates it and the question and the choice do not, or the other way round
    constant: float = 1


# Log odds against "none of them", from benchmarks/blanks/fit_choices.py.
WEIGHTS = Support(relevance=1.0, missing=-10.0, phrase=4.1, echo=-0.5, denied=-2.0, constant=0.0)
# A claim needs most of its words in one sentence, all of those that set it apart from its rivals, and no denial.
CLAIM_WEIGHTS = Support(relevance=4.0, missing=-10.0, phrase=0.0, echo=0.0, denied=-5.0, constant=2.5)
LEAST_RELEVANCE = 1e-6  # keeps the logarithm finite
NEGATION_REACH = 6  # words before a choice

_PHRASE = Support._fields.index("phrase")
_NEGATIONS = frozenset(stem(["not", "no", "never", "cannot", "t", "neither", "nor", "without"], ENGLISH))
_EXERCISE_WORDS = """true correct right accurate following statement sentence claim option choice answer best according
    text passage document article supported choose pick select 1"""
_ABOUT_THE_CHOICES = frozenset(stem(_EXERCISE_WORDS.split(), ENGLISH))


def are_claims(question: Question, language: str) -> bool:
    """Whether the question is only "Which of these is true?", so that each choice must be looked for by itself."""
    return bool(question.choices) and terms.of_texts([question.text], language)[0].content <= _ABOUT_THE_CHOICES


def choose(
    corpus: Corpus, question: Question, read: list[Candidate], aligned: Collection[int], *, claims: bool
) -> tuple[str | None, float, list[Candidate]]:
    """The likeliest choice, its probability, and the candidates with its evidence first.

    In the `aligned` sentences the phrase is certain, so they support no choice that stands elsewhere in them.
    """
    choices = [choice for choice in dict.fromkeys(question.choices) if choice.strip()]
    if not choices or not read:
        return None, 0, read
    supports, possible, phrases = describe(corpus, question.text, choices, read, claims=claims)
    possible *= (supports[..., _PHRASE] > 0) | np.array([each.sentence not in aligned for each in read])
    odds = np.exp(supports @ (CLAIM_WEIGHTS if claims else WEIGHTS)) * possible  # (choices, candidates)
    shares = odds / (1 + odds.max(axis=1).sum())
    ranked = [
        candidate._replace(
            merit=share,
            confidence=None if candidate.confidence is None else share,
            phrase=phrases.get((choice, at), candidate.phrase),
        )
        for at, (candidate, choice, share) in enumerate(
            zip(read, shares.argmax(axis=0).tolist(), shares.max(axis=0).tolist(), strict=True)
        )
    ]
    best = choices[shares.max(axis=1).argmax()] if shares.any() else None
    return best, float(shares.max()), sorted(ranked, key=lambda candidate: -candidate.merit)


def describe(
    corpus: Corpus, question: str, choices: list[str], read: list[Candidate], *, claims: bool = False
) -> tuple[Floats, Floats, dict[tuple[int, int], tuple[int, int]]]:
    """For (choices, candidates): the `Support`, whether there is any, and the tokens where a choice stands whole."""
    asked, *options = terms.of_texts([question, *choices], corpus.language)
    supports = np.zeros((len(choices), len(read), len(WEIGHTS)))
    common = frozenset.intersection(*(option.content for option in options)) if claims else frozenset()
    possible, phrases = np.zeros(supports.shape[:2]), {}
    for at, candidate in enumerate(read):
        said, first = terms.of_sentence(corpus, candidate.sentence), corpus.postings.bounds.item(candidate.sentence)
        phrase = set(said[candidate.phrase[0] - first : candidate.phrase[1] - first + 1] if candidate.phrase else ())
        # A plain measure has only its order to go by.
        relevance = (at + 1) ** -2 if candidate.confidence is None else max(candidate.confidence, LEAST_RELEVANCE)
        for number, option in enumerate(options):
            words = option.content or frozenset(option.every)
            lacking, telling = words.difference(said), words - common or words
            # "Ten years" is not half of "five years".
            if lacking == words or any(term[0].isdigit() for term in lacking):
                continue
            start = next(terms.places(option.every, said), None)
            if start is not None:
                phrases[number, at] = first + start, first + start + len(option.every) - 1
            start = min(map(said.index, words - lacking)) if start is None else start
            near = said if claims else said[max(start - NEGATION_REACH, 0) : start + len(option.every)]
            ours = _negates(asked.every + option.every)
            possible[number, at] = 1
            supports[number, at] = Support(
                relevance=np.log(1 - len(lacking) / len(words) if claims else relevance),
                missing=len(lacking & telling) / len(telling),
                phrase=2 * len(phrase.intersection(option.every)) / (len(phrase) + len(set(option.every))),
                echo=len(words & asked.content) / len(words),
                denied=corpus.language == ENGLISH and (not _negates(said) if ours else _negates(near)),
            )
    return supports, possible, phrases


def _negates(run: list[str]) -> bool:
    return not _NEGATIONS.isdisjoint(run)
