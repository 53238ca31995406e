"""Words as written to the forms that are compared: folded for vectors, and stemmed into terms for matching."""

import re
import unicodedata

import numpy as np
import Stemmer

from ts_ss_qa.text.languages import STEMMERS, stop_words
from ts_ss_qa.text.words import HYPHENS

_INVISIBLE = re.compile("[\xad\u200c\u200d]")
_THOUSANDS = re.compile(r",(?=\d{3}\b)")
_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(words: list[str]) -> list[str]:
    """Without case, ligatures or thousands separators. An option keeps its case: -R is not -r."""
    # One long string takes each step far faster than many short ones.
    text = _THOUSANDS.sub("", _INVISIBLE.sub("", "\n".join(words)))
    folded = unicodedata.normalize("NFKC", text).lower().split("\n")
    return ["-" + word[1:] if word[0] in HYPHENS else low for word, low in zip(words, folded, strict=False)]


def stem(folded: list[str], language: str) -> list[str]:
    """The term of each folded word: its stem, without accents."""
    stems = Stemmer.Stemmer(STEMMERS[language], 0).stemWords(folded) if language in STEMMERS else folded
    return [term if term.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", term)) for term in stems]


def are_stop_words(folded: list[str], language: str) -> np.ndarray:
    return np.fromiter(map(stop_words(language).__contains__, folded), bool, len(folded))
