"""A line of text as it was laid out, and the lines that belong to the page and not to the text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ts_ss_qa.documents.wording import LONGEST_TITLE, ends_sentence

PAGE_NUMBER = re.compile(r"[-–] ?\d{1,4} ?[-–]|\[?[Pp]age \d+(?: (?:of|/) \d+)?\]?")
_RULE_CHARACTERS = "-=~*_^#+`\"'.:| ─━═│┃┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬"
_SHORTEST_RULE = 3
_EDGE_LINES = 3  # a running head or foot has at most this many
_NEAR_PAGES = 2  # left and right pages may have different heads
_FEWEST_REPEATS = 3


class Line(NamedTuple):
    text: str  # stripped, and not empty
    offset: int
    left: int  # edges, in columns
    right: int


def is_rule(text: str) -> bool:
    return len(text) >= _SHORTEST_RULE and not text.strip(_RULE_CHARACTERS)


def find_furniture(pages: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """Running heads, feet and page numbers as (page, line), given each page's lines from top to bottom.

    Such a line is at an edge, and comes back on nearby pages: the same, or with a number that counts the pages.
    """
    sightings: dict[object, list[tuple[int, int]]] = defaultdict(list)
    for page, lines in enumerate(pages):
        for at in {*range(len(lines))[:_EDGE_LINES], *range(len(lines))[-_EDGE_LINES:]}:
            for likeness in _likenesses(" ".join(lines[at].split()), page, outermost=at in (0, len(lines) - 1)):
                sightings[likeness, at < len(lines) / 2].append((page, at))
    repeated: set[tuple[int, int]] = set()
    for places in sightings.values():
        seen = {page for page, _ in places}
        if len(seen) >= max(min(_FEWEST_REPEATS, len(pages)), 2):
            near = {page + step * side for page in seen for step in range(1, _NEAR_PAGES + 1) for side in (-1, 1)}
            repeated.update(place for place in places if place[0] in near)
    furniture = set()
    for page, lines in enumerate(pages):
        for inwards in (range(len(lines)), range(len(lines))[::-1]):
            for at in inwards:
                if (page, at) not in repeated:
                    break
                furniture.add((page, at))
    # Pages that hold nothing else are copies of one another.
    return furniture if len(furniture) < sum(map(len, pages)) else set()


def _likenesses(text: str, page: int, *, outermost: bool) -> list[object]:
    if len(text) > 2 * LONGEST_TITLE:
        return []
    found: list[object] = ["roman" if re.fullmatch("[ivxl]+|[IVXL]+", text) else text]
    for number in re.finditer(r"\b\d{1,4}\b", text):
        first_page = int(number[0]) - page
        if not ends_sentence(text) or "©" in text:
            found.append((first_page, text[: number.start()], text[number.end() :]))
        # Beside the page number, the words may change with every section.
        if outermost and (number.start() == 0 or number.end() == len(text)) and not ends_sentence(text):
            found.append(first_page)
    return found
