"""Mend a question's typos from the words of an FAQ. A misspelt word's vector means nothing, to a transformer too."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ts_ss_qa.text.spelling import meant
from ts_ss_qa.vectors.wordllama import is_common

_WORD = re.compile(r"\b[^\W\d_]{5,}\b")  # a shorter word is one slip away from too many others


class Respeller:
    def __init__(self, words: Iterable[str]) -> None:
        """`words` are in lower case. Of two that fit a typo, the earlier is taken."""
        # By first letter, which `meant` holds fixed.
        self._known: dict[str, dict[str, None]] = defaultdict(dict)
        for word in filter(str.isalpha, words):
            self._known[word[0]][word] = None

    def respell(self, text: str) -> str:
        return _WORD.sub(self._mend, text)

    def _mend(self, found: re.Match[str]) -> str:
        word = found[0].lower()
        known = self._known.get(word[0], {})
        if word in known or is_common(word):
            return found[0]
        return meant(word, known.keys()) or found[0]
