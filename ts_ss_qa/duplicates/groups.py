"""Groups of questions that ask the same thing: shortlist by vector, judge, then join without chaining."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ts_ss_qa.duplicates.features import Pairs
from ts_ss_qa.duplicates.judge import Judge, OnProgress, logistic
from ts_ss_qa.duplicates.neighbours import near_pairs
from ts_ss_qa.metrics import unit

Link = tuple[int, int]  # two questions, the lower first

NEIGHBOURS = 3  # a large group is reached through its members, so each needs few
LEAST_COSINE = 0.65  # few duplicates lie further apart, and each pair above it costs a judgement
# Among thousands of questions a near miss is far likelier than in a labelled set, and a wrong merge hides a question.
MIN_CONFIDENCE = 0.7
WITNESSES = 3  # the members of a group that a newcomer must match, the representative first
CHARTED_WORDS = 10


@dataclass(frozen=True)
class Member:
    index: int  # in the questions given
    question: str
    probability: float  # that it asks what the representative does


@dataclass(frozen=True)
class Group:
    members: tuple[Member, ...]  # the representative, then the others in their given order

    @property
    def representative(self) -> str:
        return self.members[0].question


def find_groups(
    texts: Sequence[str],
    judge: Judge | None = None,
    *,
    min_confidence: float | None = None,
    on_progress: OnProgress | None = None,
) -> list[Group]:
    """The groups of two or more, largest first."""
    judge = judge or Judge()
    questions = judge.read(texts)
    copies = defaultdict(list)
    for index, wording in enumerate(questions.wordings.tolist()):
        copies[wording].append(index)
    copies_of = {indexes[0]: indexes for indexes in copies.values()}
    distinct = np.array(list(copies_of), np.int64)
    vectors = questions.meanings(distinct) if judge.deep else unit(questions.sums(distinct, questions.weights))
    shortlist = list(map(tuple, distinct[near_pairs(vectors, NEIGHBOURS, LEAST_COSINE)].tolist()))
    del vectors

    known: dict[Link, float] = {}

    def weigh(links: Iterable[Link], on_progress: OnProgress | None = None) -> None:
        if new := [link for link in dict.fromkeys(links) if link not in known]:
            logits = judge.logits(Pairs(questions, questions, *np.array(new).T), on_progress)
            known.update(zip(new, logistic(logits).tolist(), strict=True))

    weigh(shortlist, on_progress)
    least = MIN_CONFIDENCE if min_confidence is None else min_confidence
    joined = _join({first: len(indexes) for first, indexes in copies_of.items()}, known, weigh, least)
    certain = float(logistic(np.array(np.inf)))
    groups = []
    for leader, firsts in joined.items():
        if len(firsts) > 1 or len(copies_of[leader]) > 1:
            found = [
                (index, known.get(_link(first, leader), certain)) for first in firsts for index in copies_of[first]
            ]
            groups.append(Group(tuple(Member(index, texts[index], p) for index, p in [found[0], *sorted(found[1:])])))
    return sorted(groups, key=lambda group: (-len(group.members), group.members[0].index))


def common_words(groups: Iterable[Group], judge: Judge, count: int = CHARTED_WORDS) -> list[tuple[str, int]]:
    """The words, other than stop words, that most of the grouped questions hold, and how many hold each."""
    questions = judge.read([member.question for group in groups for member in group.members])
    words, owners = questions.tokens_of(np.arange(len(questions)))
    content = ~(questions.stops | questions.negations)[words]
    held = dict.fromkeys(zip(owners[content].tolist(), map(questions.folded.__getitem__, words[content]), strict=True))
    return Counter(word for _, word in held).most_common(count)


def _link(a: int, b: int) -> Link:
    return (a, b) if a < b else (b, a)


def _join(
    copies: dict[int, int], known: dict[Link, float], weigh: Callable[[Iterable[Link]], None], least: float
) -> dict[int, list[int]]:
    """Each group's members by its representative. `weigh` adds the probabilities of more links to `known`.

    A link between two groups only proposes that the smaller join the larger. Every one of its members must then
    match the larger one's witnesses, so a chain of near misses breaks. A round judges many proposals as one batch.
    """
    links = sorted((link for link, p in known.items() if p >= least), key=known.__getitem__, reverse=True)
    # The most asked and best linked question represents its group.
    support = {question: float(count) for question, count in copies.items()}
    for link in links:
        for question in link:
            support[question] += known[link]
    members = {question: [question] for question in copies}
    leaders = {question: question for question in copies}
    refused: set[Link] = set()
    while links:
        proposals, waiting, involved, closed = {}, [], set(), set()
        for link in links:
            mover, host = sorted(map(leaders.__getitem__, link), key=lambda at: (len(members[at]), support[at], -at))
            if mover == host or _link(mover, host) in refused:
                continue
            if mover in involved or host in closed:
                waiting.append(link)
                continue
            involved |= {mover, host}
            # Until a group has all its witnesses it takes one newcomer a round, who is a witness for the next.
            closed |= {mover, host} if len(members[host]) < WITNESSES else {mover}
            proposals[mover, host] = [[_link(a, b) for a in members[mover]] for b in members[host][:WITNESSES]]
        weigh(link for tests in proposals.values() for test in tests for link in test)
        for (mover, host), tests in proposals.items():
            weakest = [min(map(known.__getitem__, test)) for test in tests]
            if weakest[0] >= least and min(weakest) >= min(least, 0.5):
                leaders.update(dict.fromkeys(members[mover], host))
                members[host] += members.pop(mover)
            else:
                refused.add(_link(mover, host))
        links = waiting
    return members
