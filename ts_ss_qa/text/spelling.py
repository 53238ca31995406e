"""The word that a typo was meant to be."""

from collections.abc import Collection


def meant(typed: str, known: Collection[str], slips: int = 1) -> str | None:
    """The nearest known word within so many slips: a letter added, dropped, changed, or swapped with the next."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    nearest = extractOne(typed, known, scorer=OSA.distance, score_cutoff=slips)
    # The first letter is seldom the one mistyped, and often all that parts two words.
    return nearest[0] if nearest and nearest[0][0] == typed[0] else None
