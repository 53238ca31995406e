"""How well new questions match the entries of an FAQ: shortlist by vector, then gather the evidence."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ts_ss_qa.arrays import Floats, Ints, look_up
from ts_ss_qa.duplicates.families import family_vectors
from ts_ss_qa.duplicates.features import LONGEST, Pairs
from ts_ss_qa.duplicates.judge import Judge, logistic
from ts_ss_qa.duplicates.questions import Questions
from ts_ss_qa.duplicates.respelling import Respeller
from ts_ss_qa.index.postings import idf
from ts_ss_qa.metrics import unit
from ts_ss_qa.vectors import default_vectors

SHORTLIST = 20  # on benchmarks/faq it all but always holds the right entry
JUDGED = 4  # of the shortlist; the judge is slow, and says no to the rest
ANSWER_LETTERS = 2000  # an answer names its subject early, and the rest only adds chance matches
OPENING_LETTERS = 150  # of an answer, for the transformer: more is slow, and drowns the question
CROWD = 5  # the neighbours that say how crowded an entry's subject is
# These were chosen on benchmarks/faq.
IMPORTANCE_POWER = 0.75
STOP_WORD_WEIGHT = 0.5
NEW_WORD_WEIGHT = 1.4  # a word that no stored question has is most often the rewording of what tells them apart
ANSWER_SHARE = 0.5  # of an entry's vector, against 1 for its question
ANSWER_TRUST = 0.8  # a like word in the answer, against one in the question
SYNONYM_COSINE = 0.7  # closer than this is as good as the same word
TEMPERATURE, SMOOTHING = 0.15, 0.3  # of `preferred`
RIDGE = 0.5


class Evidence(NamedTuple):
    """A (questions, shortlist) array of each kind, or the weight of each kind."""

    question: Floats | float  # cosine with the stored question
    answer: Floats | float  # cosine with the stored answer
    covered: Floats | float  # how well each word asked is matched by one in the stored question
    on_topic: Floats | float  # how near each word asked is to the entry as a whole
    preferred: Floats | float  # how much better each word asked is matched here than in the rest of the shortlist
    crowding: Floats | float  # an entry that resembles many others resembles many questions by chance
    verbosity: Floats | float  # and so does a long answer
    duplicate: Floats | float  # the judge's probability
    twin: Floats | float  # nearly the same words, yet no duplicate: one of them is decisive
    deep_question: Floats | float = 0.0  # the transformer's cosine with the stored question
    deep_entry: Floats | float = 0.0  # the same, with the question and the opening of its answer
    deep_share: Floats | float = 0.0  # the entry's part when the question is made up of the shortlist's meanings


class Matcher:
    def __init__(self, questions: Sequence[str], answers: Sequence[str], judge: Judge) -> None:
        self._judge = judge
        self._table = family_vectors() if judge.vectors is default_vectors() else judge.vectors
        self.questions = judge.read(questions)
        words, owners = self.questions.tokens_of(np.arange(len(questions)))
        self._terms, numbers = np.unique(self.questions.terms[words], return_inverse=True)
        self._frequencies = np.bincount(np.unique(numbers * len(questions) + owners) // len(questions))
        self._questions = self.questions.with_vectors(self._table)
        self._answers = judge.read([answer[:ANSWER_LETTERS] for answer in answers]).with_vectors(self._table)
        self._question_vectors, self._answer_vectors = self._vectors(self._questions), self._vectors(self._answers)
        self._entry_vectors = unit(self._question_vectors + ANSWER_SHARE * self._answer_vectors)
        self._respeller = Respeller([*self.questions.folded, *self._answers.folded])

    def read(self, questions: Sequence[str]) -> Questions:
        return self._judge.read([self._respeller.respell(question) for question in questions])

    def match(self, asked: Questions) -> tuple[Ints, Evidence]:
        """Each question's shortlist of entries, and their evidence."""
        everyone, entries = np.arange(len(asked)), np.arange(len(self.questions))
        tuned = asked.with_vectors(self._table)
        vectors = self._vectors(tuned)
        question, answer = vectors @ self._question_vectors.T, vectors @ self._answer_vectors.T
        meant = asked.meanings(everyone) @ self.questions.meanings(entries).T if self._judge.deep else 0 * question
        rough = question + ANSWER_SHARE * answer + 2 * meant
        rough[asked.wordings[:, None] == self.questions.wordings] = np.inf
        shortlist = np.argpartition(-rough, min(SHORTLIST, len(entries)) - 1)[:, :SHORTLIST]
        shortlist = np.take_along_axis(shortlist, np.lexsort((shortlist, -np.take_along_axis(rough, shortlist, 1))), 1)
        question, answer, meant = (np.take_along_axis(each, shortlist, 1) for each in (question, answer, meant))

        judged = shortlist[:, :JUDGED]
        pairs = Pairs(asked, self.questions, np.repeat(everyone, judged.shape[1]), judged.ravel())
        duplicate = np.zeros(shortlist.shape)
        duplicate[:, :JUDGED] = logistic(self._judge.logits(pairs)).reshape(judged.shape)
        importance, weights = self._importance(tuned), self._weights(tuned)
        by_word = [self._by_word(tuned, at, importance, weights, entries) for at, entries in enumerate(shortlist)]
        covered, on_topic, preferred, shared = np.stack(by_word, axis=1)
        crowding, verbosity = self._crowding(shortlist), np.log1p(self._answers.lengths[shortlist])
        twin = shared**4 * (1 - duplicate)
        found = question, answer, covered, on_topic, preferred, crowding, verbosity, duplicate, twin
        return shortlist, Evidence(*found, *((meant, *self._deep(asked, shortlist)) if self._judge.deep else ()))

    def _deep(self, asked: Questions, shortlist: Ints) -> tuple[Floats, Floats]:
        meant = asked.meanings(np.arange(len(asked)))[:, None]
        questions, entries = (
            stored.meanings(shortlist.ravel()).reshape(*shortlist.shape, -1)
            for stored in (self.questions, self._entries)
        )
        # Ridge regression gives no entry credit for what they all have in common, such as a product's name.
        both = unit(questions + entries)
        gram = both @ both.swapaxes(1, 2) + RIDGE * np.eye(shortlist.shape[1])
        return np.vecdot(meant, entries), (1 + RIDGE) * np.linalg.solve(gram, np.vecdot(meant, both)[..., None])[..., 0]

    @cached_property
    def _entries(self) -> Questions:
        both = zip(self.questions.texts, self._answers.texts, strict=True)
        return self._judge.read([f"{question} {answer[:OPENING_LETTERS]}" for question, answer in both])

    def _weights(self, texts: Questions) -> Floats:
        """(words + 1,) how much each word says in the language at large."""
        return texts.weights**IMPORTANCE_POWER * np.where(texts.stops, STOP_WORD_WEIGHT, 1)

    def _importance(self, texts: Questions) -> Floats:
        """(words + 1,) that, and how well it tells these entries apart."""
        frequencies = look_up(self._terms, self._frequencies, texts.terms)
        rarity = idf(frequencies, len(self.questions)) ** IMPORTANCE_POWER
        return self._weights(texts) * rarity * np.where(frequencies, 1, NEW_WORD_WEIGHT)

    def _vectors(self, texts: Questions) -> Floats:
        return unit(texts.sums(np.arange(len(texts)), self._importance(texts)))

    def _crowding(self, shortlist: Ints) -> Floats:
        entries, places = np.unique(shortlist, return_inverse=True)
        vectors, crowding = self._question_vectors, np.zeros(len(entries))
        for some in np.array_split(np.arange(len(entries)), len(shortlist) // SHORTLIST + 1):
            nearest = np.sort(vectors[entries[some]] @ vectors.T)[:, -CROWD - 1 : -1]  # the last is the entry itself
            crowding[some] = nearest.sum(1) / CROWD
        return crowding[places]

    def _by_word(self, asked: Questions, at: int, importance: Floats, weights: Floats, entries: Ints) -> Floats:
        """(4, entries) `covered`, `on_topic`, `preferred`, and the share of words in common."""
        own = asked.words[asked.bounds[at] : asked.bounds[at + 1]][:LONGEST]
        directions = self._table.directions[asked.rows[own]]
        in_question, in_answer = closest = np.zeros((2, len(entries), len(own)), np.float32)
        for side, stored in zip(closest, (self._questions, self._answers), strict=True):
            words, owners = stored.tokens_of(entries)
            cosines = self._table.directions[stored.rows[words]] @ directions.T
            cosines[stored.terms[words, None] == asked.terms[own]] = 1
            worded, starts = np.unique(owners, return_index=True)
            side[worded] = np.maximum.reduceat(cosines, starts).clip(0)
        likelihoods = np.exp(np.maximum(in_question, ANSWER_TRUST * in_answer).clip(max=SYNONYM_COSINE) / TEMPERATURE)
        preferred = np.log(likelihoods / likelihoods.mean(0) + SMOOTHING)
        # The roots let several loose matches count for more than one exact one.
        covered, on_topic = np.sqrt(in_question), np.sqrt((self._entry_vectors[entries] @ directions.T).clip(0))
        longer = np.maximum(self.questions.lengths[entries], len(own)).clip(1)
        important, weighty = (each[own] / (each[own].sum() or 1) for each in (importance, weights))
        shared = (in_question == 1).sum(1) / longer
        return np.stack((covered @ important, on_topic @ important, preferred @ weighty, shared))
