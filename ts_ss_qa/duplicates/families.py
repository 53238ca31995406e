"""The default word vectors, tuned for finding a question that is put in other words."""

from collections import defaultdict
from functools import cache

import numpy as np

from ts_ss_qa.arrays import Floats, sum_rows
from ts_ss_qa.metrics import length, unit
from ts_ss_qa.text.cleaning import stem
from ts_ss_qa.text.languages import ENGLISH
from ts_ss_qa.vectors import Vectors, default_vectors
from ts_ss_qa.vectors.wordllama import WORD_START, piece_numbers

# WordLlama is trained so that its first dimensions stand alone: they hold the broad meaning that synonyms share.
FIRST_WEIGHT, LAST_WEIGHT = 1.3, 0.7


@cache
def family_vectors() -> Vectors:
    """Each word is drawn halfway to its family, as "deleting" is to "delete", "Delete" and "deleted".

    That averages out the noise in each, and gives meaning to a form that would be cut into pieces.
    """
    plain = default_vectors()
    whole = [piece[1:] for piece in piece_numbers() if piece[0] == WORD_START]
    families = defaultdict(list)
    for term, word in zip(stem([word.lower() for word in whole], ENGLISH), whole, strict=True):
        families[term].append(word)
    taper = np.linspace(FIRST_WEIGHT, LAST_WEIGHT, plain.width, dtype=np.float32)

    def compute(words: list[str]) -> Floats:
        kin = [families.get(term, ()) for term in stem(words, ENGLISH)]
        owners = np.repeat(np.arange(len(words)), list(map(len, kin)))
        directions = unit(plain.of([word for family in kin for word in family]))
        centres = sum_rows(directions, np.arange(len(owners)), owners, len(words))
        own = plain.of(words)
        return unit((unit(own) + unit(centres)) * taper) * length(own)[:, None]

    return Vectors(f"{plain.name} by family", plain.width, compute)
