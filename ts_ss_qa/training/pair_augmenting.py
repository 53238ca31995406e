"""Made-up pairs, for what labelled sets seldom show: one decisive word, a trivial rewording, no relation at all."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial

from ts_ss_qa.duplicates.pairs import LabelledPair
from ts_ss_qa.duplicates.questions import NUMERALS
from ts_ss_qa.text.languages import ENGLISH, stop_words

Edit = Callable[[str], str]  # gives the question unchanged where it does not apply

TRIES = 300  # at finding a question that an edit applies to; "from ... to" is in about one of a hundred
_PHRASE = r"(?:(?:an?|the|my) )?(?:[A-Z]\w+(?: [A-Z]\w+)*|\w+)"
_DIRECTED = re.compile(rf"\b(from|convert|change|transfer) ({_PHRASE}) (to|into) ({_PHRASE})")
_ROUTE = re.compile(rf"\b(from {_PHRASE}) (to {_PHRASE})")
_RANKED = re.compile(rf"^(.*?(?:[Ii]s|[Aa]re)) ({_PHRASE}) ((?:more \w+|\w+er) than) ({_PHRASE})")
_LISTED = re.compile(rf"\b(between|:|,) ({_PHRASE}) (and|or) ({_PHRASE})(?=\?)")
_QUALIFIED = re.compile(r"\b(\w{4,}) (?:of|for|in|on) (?:(?:an?|the|my) )?(\w{4,})\b")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]+\b")
_NUMBER = re.compile(rf"\d+|\b(?:{'|'.join(word for word in NUMERALS if word != 'one')})\b")
_NEGATION = re.compile(r" not\b| never\b|(?<=with)out\b|(?<=ca[n])'t|(?<!ca)(?<!wo)n't")
_VERB = re.compile(r"\b(?:do|does|did|is|are|was|should|would|can)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"\b(?:do|does|did|is|are|should|would|can|will|if|when) (?:I|you|we|it|people|(?:my|the) \w+)\b")
_WORD = re.compile(r"\b[a-z]{4,}\b")
# Word vectors put opposites close together.
_OPPOSED = """
    best/worst good/bad start/stop add/remove increase/decrease gain/lose buy/sell before/after enable/disable
    open/close on/off install/uninstall upload/download import/export lock/unlock block/unblock create/delete
    hide/show love/hate high/low highest/lowest most/least more/less men/women boy/girl advantages/disadvantages
    win/lose send/receive first/last maximum/minimum easy/hard legal/illegal join/leave inside/outside old/new
    hot/cold connect/disconnect activate/deactivate upgrade/downgrade public/private long/short big/small
    when/where why/when who/why
"""
OPPOSITES = {a: b for both in _OPPOSED.split() for a, b in (both.split("/"), both.split("/")[::-1])}
_OPPOSITE = re.compile(rf"\b(?:{'|'.join(OPPOSITES)})\b", re.IGNORECASE)
_HOW_TO = (
    *("How do I", "How can I", "How to", "How do you", "How should I", "Is there a way to", "Can I", "I want to"),
    *("Is it possible to", "I need to", "What is the way to", "Where do I", "Help me", "I would like to", ""),
)
_ASKS_HOW = re.compile(r"^How (?:do I|can I|to|do you|should I)\b")
_COURTESIES = ("Hi, {}", "Hello. {}", "{} Thanks!", "{} Please help.", "Quick question: {}", "{} Thank you.")


class Augmenter:
    def __init__(self, pairs: Sequence[LabelledPair], seed: int) -> None:
        self._random = random.Random(seed)
        self._pairs = pairs
        self._questions = [question for pair in pairs for question in pair[:2]]
        self._names = [name for question in self._questions for name in _NAME.findall(question)]
        words = (word for question in self._questions for word in _WORD.findall(question))
        self._words = [word for word in words if word not in stop_words(ENGLISH)]

    def make(self, count: int) -> list[LabelledPair]:
        decisive: list[Edit] = [self._renumber, self._rename, self._negate, self._reverse, self._oppose, self._replace]
        trivial: list[Edit] = [self._reword, self._reword, self._mistype, self._reorder, self._roughen, self._compound]
        makers: list[Callable[[], LabelledPair | None]] = [
            *(partial(self._edited, edit, False) for edit in decisive),
            *(partial(self._edited, edit, True) for edit in trivial),
            self._routed,
            self._routed,
            self._unrelated,
            self._lengthened,
        ]
        made = (self._random.choice(makers)() for _ in range(count))
        return [self._recased(pair) for pair in made if pair]

    def _edited(self, edit: Edit, duplicate: bool) -> LabelledPair | None:
        for _ in range(TRIES):
            question = self._random.choice(self._questions)
            if (edited := edit(question)) != question:
                # Half of either label are reworded too, so that rewording tells nothing of the label.
                if self._random.random() < 0.5:
                    question = self._random.choice((self._reword, self._roughen))(question)
                return LabelledPair(question, edited, duplicate)
        return None

    def _routed(self) -> LabelledPair:
        """Questions with a route are too few to learn direction from, so give some questions one."""
        first, second, duplicate, *_ = self._random.choice(self._pairs)
        if not duplicate or self._random.random() < 0.5:
            second = first
        names = self._random.random() < 0.4
        article = "" if names else self._random.choice(("", "a ", "the ", "my "))
        a, b = (article + word for word in self._random.choices((names and self._names) or self._words or "xy", k=2))
        route, same, opposite = self._random.choice(
            (
                (f"from {a} to {b}", [f"to {b} from {a}"], [f"from {b} to {a}", f"to {a} from {b}"]),
                (f"to {b} from {a}", [f"from {a} to {b}"], [f"from {b} to {a}", f"to {a} from {b}"]),
                (f"{a} to {b}", [f"{a} into {b}"], [f"{b} to {a}"]),
                (f"to {a}", [], [f"from {a}"]),
                (f"{a} and {b}", [f"{b} and {a}"], [f"{a} and {self._random.choice(self._words or 'z')}"]),
            )
        )
        duplicate = self._random.random() < 0.5
        other = self._random.choice([route, *same, *same] if duplicate else opposite)
        return LabelledPair(f"{first.rstrip('?.')} {route}?", f"{second.rstrip('?.')} {other}?", duplicate)

    def _unrelated(self) -> LabelledPair | None:
        first, second = self._random.choices(self._questions, k=2)
        if self._random.random() < 0.3:  # as short as a search
            first = " ".join(first.split()[-self._random.randint(1, 3) :])
        return LabelledPair(first, second, False) if first not in second else None

    def _lengthened(self) -> LabelledPair:
        """The same story before both questions changes nothing."""
        first, second, duplicate, *_ = self._random.choice(self._pairs)
        story = " ".join(self._random.choices(self._questions, k=2)).replace("?", ".")
        return LabelledPair(f"{story} {first}", f"{story} {second}", duplicate)

    def _recased(self, pair: LabelledPair) -> LabelledPair:
        first, second = (text.lower().rstrip("?") if self._random.random() < 0.2 else text for text in pair[:2])
        return LabelledPair(first, second, pair.duplicate)

    def _one(self, pattern: re.Pattern[str], question: str, change: Callable[[str], str]) -> str:
        """Change one match, chosen at random."""
        if not (matches := list(pattern.finditer(question))):
            return question
        found = self._random.choice(matches)
        return question[: found.start()] + change(found[0]) + question[found.end() :]

    def _renumber(self, question: str) -> str:
        def change(number: str) -> str:
            if number in NUMERALS:
                return self._random.choice(list(NUMERALS))
            value = int(number[:9])
            return str(self._random.choice((value + 1, abs(value - 1), value + 2, value * 2, value * 10, value // 2)))

        return self._one(_NUMBER, question, change)

    def _rename(self, question: str) -> str:
        return self._one(_NAME, question, lambda _: self._random.choice(self._names))

    def _replace(self, question: str) -> str:
        def change(word: str) -> str:
            return word if word in stop_words(ENGLISH) else self._random.choice(self._words)

        return self._one(_WORD, question, change) if len(question.split()) <= 10 else question

    def _oppose(self, question: str) -> str:
        return self._one(_OPPOSITE, question, lambda word: OPPOSITES.get(word.lower(), word))

    def _negate(self, question: str) -> str:
        if _NEGATION.search(question):
            return self._one(_NEGATION, question, lambda _: "")
        if " with " in question:
            return question.replace(" with ", " without ", 1)
        if self._random.random() < 0.5:
            return self._one(_SUBJECT, question, lambda words: words + self._random.choice((" not", " not", " never")))
        return self._one(_VERB, question, lambda verb: f"{verb} not")

    def _reverse(self, question: str) -> str:
        if _ROUTE.search(question) and self._random.random() < 0.4:
            return _ROUTE.sub(lambda found: f"to{found[1][4:]} from{found[2][2:]}", question)
        return _RANKED.sub(r"\1 \4 \3 \2", _DIRECTED.sub(r"\1 \4 \3 \2", question))

    def _reorder(self, question: str) -> str:
        return _LISTED.sub(r"\1 \4 \3 \2", _ROUTE.sub(r"\2 \1", question))

    def _compound(self, question: str) -> str:
        """From "discount for students" to "students discount": most changes of order change nothing."""
        return self._one(_QUALIFIED, question, lambda words: _QUALIFIED.sub(r"\2 \1", words))

    def _reword(self, question: str) -> str:
        return _ASKS_HOW.sub(self._random.choice(_HOW_TO), question).strip()

    def _mistype(self, question: str) -> str:
        def change(word: str) -> str:
            at = self._random.randrange(1, len(word) - 1)
            head, a, b, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
            return head + self._random.choice((b + a, b, a + a + b)) + tail if len(word) > 4 else word

        return self._one(_WORD, question, change)

    def _roughen(self, question: str) -> str:
        if self._random.random() < 0.5:
            return self._random.choice(_COURTESIES).format(question)
        return re.sub(r"\b(?:an?|the|my) ", lambda _: self._random.choice(("", "the ", "a ")), question)
