"""What fills a gap: align the statement with each sentence that was read, and fall back on the reader's phrase."""

from ts_ss_qa.answering import terms
from ts_ss_qa.answering.gaps import Gap
from ts_ss_qa.answering.heap import Candidate
from ts_ss_qa.index.corpus import Corpus
from ts_ss_qa.results import Span
from ts_ss_qa.text.words import Mark

CERTAINTY = 0.99  # that a sentence which says the statement word for word answers it
USUAL_FILLING = 8  # words; a short statement that matches across more has probably matched by chance
SHORTEST_CLAUSE = 6  # words; fewer after a filling are more likely part of it than left out of the statement
_PAUSES = {mark.value for mark in (Mark.COMMA, Mark.COLON, Mark.OPEN, Mark.CLOSE, Mark.DASH)}


def fill(
    corpus: Corpus, gap: Gap, pieces: list[terms.Terms], read: list[Candidate]
) -> tuple[list[Candidate], set[int]]:
    """The candidates ranked anew, with the gap's words as their phrase; and the sentences that match word for word."""
    aligners = [_Aligner(corpus, pieces, gap.place, candidate) for candidate in read]
    exact = [aligner.word_for_word() for aligner in aligners]
    # Sentences that fill it differently share the certainty, and those that agree all have it.
    fillings = [span and tuple(aligner.terms[slice(*span)]) for aligner, span in zip(aligners, exact, strict=True)]
    rivals = len(set(filter(None, fillings)))
    filled = []
    for rank, (candidate, aligner, span) in enumerate(zip(read, aligners, exact, strict=True)):
        confidence = candidate.confidence
        if confidence is not None and rivals:
            confidence = (1 - CERTAINTY) * confidence + (CERTAINTY / rivals if span else 0)
        merit = bool(span) - rank / len(read) if confidence is None else confidence
        span = span or aligner.by_reader()
        phrase = span and (aligner.first + span[0], aligner.first + span[1] - 1)
        filled.append(candidate._replace(merit=merit, confidence=confidence, phrase=phrase))
    aligned = {candidate.sentence for candidate, span in zip(read, exact, strict=True) if span}
    return sorted(filled, key=lambda candidate: -candidate.merit), aligned


class _Aligner:
    """One statement beside one sentence. Spans count the sentence's words, with the end left out."""

    def __init__(self, corpus: Corpus, pieces: list[terms.Terms], place: int, candidate: Candidate) -> None:
        self.runs, self.place = [piece.every for piece in pieces], place
        self.content = frozenset[str]().union(*(piece.content for piece in pieces))
        self.terms = terms.of_sentence(corpus, candidate.sentence)
        self.first = corpus.postings.bounds.item(candidate.sentence)
        self.marks = corpus.postings.token_marks[self.first : self.first + len(self.terms)].tolist()
        self.read = candidate.phrase and (candidate.phrase[0] - self.first, candidate.phrase[1] - self.first + 1)

    def word_for_word(self) -> Span | None:
        """The gap's words, where the sentence holds all the rest of the statement in order."""
        starts = self._starts() if self.content else None
        if starts is None:
            return None
        start, end = starts[self.place] + len(self.runs[self.place]), starts[self.place + 1]
        whole = starts[0] == 0 and starts[-1] + len(self.runs[-1]) == len(self.terms)
        shown = sum(map(len, self.runs))
        if self.runs[self.place] and self.runs[self.place + 1]:
            return (start, end) if whole or end - start <= max(shown, USUAL_FILLING) else None
        if not self.runs[self.place]:
            return (start, end) if whole else (self._opening(start, end), end)
        edge = self._closing(start, end)
        # A statement is often cut short after its gap, so it needs more than reaching the end to be the whole sentence.
        return (start, end) if whole and end - start <= shown and end - edge < SHORTEST_CLAUSE else (start, edge)

    def _starts(self) -> list[int] | None:
        """Where each piece stands, with at least a word for each gap. An empty outer piece is the sentence's edge."""
        *inner, last = self.runs
        ending = len(self.terms) - len(last)
        starts, reached = [], 0
        for run in inner:
            start = next(terms.places(run, self.terms, reached), None)
            if start is None:
                return None
            starts.append(start)
            reached = start + len(run) + 1
        lasts = list(terms.places(last, self.terms, reached))
        if not lasts:
            return None
        # A statement that opens and closes with the sentence is that sentence. Any other is the tightest fit.
        if lasts[-1] == ending and (starts[0] == 0 or not last):
            return [*starts, ending]
        starts.append(lasts[0])
        if self.runs[0]:
            starts[0] = max(terms.places(self.runs[0], self.terms[: starts[1] - 1]))
        return starts

    def _opening(self, start: int, end: int) -> int:
        """Where a gap that opens the statement starts: where the reader's phrase does, or else at the last pause."""
        pause = max(self._pauses(start, end), default=start)
        return max(self.read[0], start) if self.read and self.read[0] < end and self.read[1] > pause else pause

    def _closing(self, start: int, end: int) -> int:
        """The same for a gap that closes it."""
        pause = min(self._pauses(start, end), default=end)
        return min(self.read[1], end) if self.read and self.read[1] > start and self.read[0] < pause else pause

    def _pauses(self, start: int, end: int) -> list[int]:
        return [at + 1 for at in range(start, end - 1) if self.marks[at] in _PAUSES]

    def by_reader(self) -> Span | None:
        """The reader's phrase, less the words that the statement has on either side of the gap already."""
        if self.read is None:
            return None
        before, after = self.runs[self.place : self.place + 2]
        start, end = self.read
        start += max((n for n in range(1, end - start) if before[-n:] == self.terms[start : start + n]), default=0)
        end -= max((n for n in range(1, end - start) if after[:n] == self.terms[end - n : end]), default=0)
        return start, end
