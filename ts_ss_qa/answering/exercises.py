"""One question's way through the pipeline: what is asked for it, and how its gaps and choices shape the result."""

from ts_ss_qa.answering import choices, confidence, terms
from ts_ss_qa.answering.filling import fill
from ts_ss_qa.answering.gaps import complete, find_gaps
from ts_ss_qa.answering.heap import Candidate
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.results import Answer, Question, Result

CONSIDERED = 10  # sentences for a gap or a choice, whatever `top` is, so that it never changes the first answer


class Exercise:
    """Rank sentences for `queries`, pass them through `rerank`, and give their answers to `result`.

    There is a query for each gap, or else for each claim, or else the question itself. Choices are for the first gap.
    """

    def __init__(self, corpus: Corpus, question: Question) -> None:
        self._corpus, self._question = corpus, question
        self._gaps = find_gaps(question.text, corpus.language)
        self._claims = not self._gaps and choices.are_claims(question, corpus.language)
        self._choice: str | None = None
        self._choice_probability = 0.0
        self._lead = 0  # the query whose sentences are shown
        self.ordinary = not self._gaps and not question.choices
        asked = question.choices if self._claims else [question.text]
        self.queries = [gap.question(corpus.language) for gap in self._gaps] or list(asked)

    def rerank(self, ranked: list[list[Candidate]]) -> list[list[Candidate]]:
        if self.ordinary:
            return ranked
        corpus, question = self._corpus, self._question
        read = [own[:CONSIDERED] for own in ranked]
        aligned: list[set[int]] = [set() for _ in read]
        for at, gap in enumerate(self._gaps):
            read[at], aligned[at] = fill(corpus, gap, terms.of_texts(gap.pieces, corpus.language), read[at])
        if question.choices:
            pool = list({each.sentence: each for own in read for each in own}.values()) if self._claims else read[0]
            self._choice, self._choice_probability, chosen = choices.choose(
                corpus, question, pool, aligned[0], claims=self._claims
            )
            self._lead = question.choices.index(self._choice) if self._claims and self._choice else 0
            read[self._lead] = chosen
        return [own + _below(own, all_read[CONSIDERED:]) for own, all_read in zip(read, ranked, strict=True)]

    def result(self, answers: list[tuple[Answer, ...]], min_confidence: float | None) -> Result:
        text, gaps = self._question.text, self._gaps
        for at, gap in enumerate(gaps):
            answers[at] = tuple(map(gap.trim, answers[at]))
        least = confidence.DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence
        found = [bool(own) and (own[0].confidence is None or own[0].confidence >= least) for own in answers]
        fillings = [own[0].phrase if good else None for own, good in zip(answers, found, strict=True)]
        answered, choice = found[0], None
        if self._question.choices:
            least = choices.DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence
            fillings[0] = choice = self._choice if self._choice_probability >= least else None
            answered = choice is not None
        completed = complete(text, [gap.span for gap in gaps], fillings) if gaps and any(fillings) else None
        return Result(text, answered, answers[self._lead], completed, choice)


def _below(kept: list[Candidate], rest: list[Candidate]) -> list[Candidate]:
    """The rest of a long list, none of it surer than the last that was kept."""
    seen, last = {candidate.sentence for candidate in kept}, kept[-1].confidence if kept else None
    return [
        candidate if last is None else candidate._replace(confidence=min(candidate.confidence or 0, last))
        for candidate in rest
        if candidate.sentence not in seen
    ]
