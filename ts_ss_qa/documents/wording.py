"""What a line's wording says about it: a sentence, a title or a question."""

import re

_STOPS = frozenset(".!?…。！？।؟")
LONGEST_TITLE = 100
_CLOSERS = "\"'”’»)]」』）*_"
_LONGEST_QUESTION = 200
# In words. Without capitals or a number to mark it, a longer line is more often a remark that lacks its stop.
_LONGEST_PLAIN_TITLE, _LONGEST_MARKED_TITLE = 5, 12
_LONGEST_UNSPACED_TITLE = 12  # characters

SECTION_NUMBER = re.compile(
    r"(?:(?i:chapter|section|article|part|appendix|annex|§) ?(?:\d+(?:\.\d+)*|[IVX]+|[A-Z])\b ?[.:—–-]?"
    r"|(?:\d\d?|[A-Z])(?:\.\d\d?)+\.?|\d\d?\.|[IVX]+\.)(?: +|$)"
)
_SUBSECTION = re.compile(r"\d\d?(?:\.\d\d?)+\. ")
SPEAKER = re.compile(r"(?:[QA]|Question|Answer) ?\d*:(?: |$)")
# Signs that a line states a fact, and so may be an answer.
_FACT = re.compile(r"[=@$£€%|{<]|[:;：，]|//|(?<!\w)\d|[.!?] |\b(?:is|are|was|were|has|have|had|will|must|can)\b")
_SENTENCE_BREAK = re.compile(r"[.!?][\"”’)]? |[。！？].")
_LEADER = re.compile(r"[.·…](?: ?[.·…]){2} ?(\d{1,4}|[ivxlc]{1,9})(?:, \d+)*$")
_QUESTION_MARKER = re.compile(r"(?:Q|Question) ?\d*[:.)] ")
_ANSWER_MARKER = re.compile(r"(?:A|Answer) ?\d*[:.)](?: |$)")
# They label one paragraph, and would pass for the heading of the rest of its section.
_ASIDES = ("note", "tip", "hint", "warning", "caution", "important")
_LINKING_WORDS = frozenset("a an and are as at by for from in into is of on or than that the to was with your".split())  # noqa: SIM905


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in _STOPS


def has_sentence(text: str) -> bool:
    return ends_sentence(text) or _SENTENCE_BREAK.search(text) is not None


def has_leader(text: str) -> bool:
    """Whether the text has the dots that lead from an entry to its page or its price."""
    return "...." in text or ". . . ." in text


def page_led_to(text: str) -> str:
    """The page number that follows dots at the end of the text, if any."""
    leader = _LEADER.search(text) if ".." in text or ". ." in text or "…" in text or "··" in text else None
    return leader[1] if leader else ""


def dangles(text: str) -> bool:
    """Whether the text can't end here."""
    return text[-1] in ",，、‐\xad" or text.rpartition(" ")[2] in _LINKING_WORDS


def states_fact(text: str) -> bool:
    """Whether the text gives an amount, an address or a full statement, however large its type."""
    return re.search(r"[$£€%@]|//|\d{4}|\d:\d\d|^(?!Wh|How)\w.* (?:is|are|was|were) ", text) is not None


def is_capitalised(words: list[str]) -> bool:
    return not any(word.islower() and word not in _LINKING_WORDS for word in words)


def is_title(text: str) -> bool:
    """Whether the text names a subject and states nothing. In doubt it doesn't, as a heading is never an answer."""
    if len(text) > LONGEST_TITLE or text[-1] in _STOPS:
        return False
    number = SECTION_NUMBER.match(text)
    name = text[number.end() :] if number else text
    if not name:
        return text[0].isalpha()
    if name.lower() in _ASIDES or name.lower() in _LINKING_WORDS:
        return False
    if is_subsection(text) and " " not in name:
        return True
    if not name[0].isalpha() or name[0].islower() or ends_sentence(name) or dangles(name) or _FACT.search(name):
        return False
    words = name.split()
    if not name[0].isupper() and len(words) == 1:
        return len(name) <= _LONGEST_UNSPACED_TITLE
    marked = number or is_capitalised(words)
    return len(words) <= (_LONGEST_MARKED_TITLE if marked else _LONGEST_PLAIN_TITLE)


def is_question(text: str) -> bool:
    """Whether the text asks one question and says nothing else."""
    if len(text) > _LONGEST_QUESTION:
        return False
    if is_marked_question(text):
        return True
    if text[-1] not in "?？؟":
        return False
    number = SECTION_NUMBER.match(text)
    return is_subsection(text) or not _SENTENCE_BREAK.search(text, number.end() if number else 0)


def is_marked_question(text: str) -> bool:
    return text[0] == "Q" and _QUESTION_MARKER.match(text) is not None


def is_marked_answer(text: str) -> bool:
    return _ANSWER_MARKER.match(text) is not None


def is_subsection(text: str) -> bool:
    """Whether the text starts with a number such as "3.1.", which no amount or step has."""
    return _SUBSECTION.match(text) is not None
