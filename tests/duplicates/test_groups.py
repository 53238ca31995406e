from itertools import combinations, pairwise

import numpy as np

from ts_ss_qa.duplicates import Judge, find_groups
from ts_ss_qa.duplicates.neighbours import LARGEST_CELL, near_pairs
from ts_ss_qa.metrics import unit


def test_rewordings_and_copies_are_grouped_and_near_misses_are_not():
    questions = [
        "How do I renew my passport?",
        "What is the population of Kenya?",
        "how do i renew my passport",
        "What is the population of Ghana?",
        "How can I renew my passport?",
    ]
    [group] = find_groups(questions)
    assert [member.index for member in group.members] == [0, 2, 4]
    assert group.representative == questions[0]


def test_a_chain_of_near_misses_is_not_one_group():
    words = [
        "red",
        "green",
        "blue",
        "black",
        "white",
        "brown",
        "pink",
        "grey",
        "gold",
        "silver",
        "purple",
        "orange",
        "yellow",
        "violet",
        "amber",
    ]
    chain, judge = [" ".join(words[at : at + 6]) for at in range(10)], Judge("overlap")
    assert all(judge.compare(a, b).probability > 0.6 for a, b in pairwise(chain))
    groups = find_groups(chain, judge, min_confidence=0.6)
    assert len(groups) > 1
    for group in groups:
        assert all(judge.compare(a.question, b.question).duplicate for a, b in combinations(group.members[:3], 2))
        assert all(judge.compare(group.representative, each.question).probability >= 0.6 for each in group.members)


def test_nothing_and_one_question_have_no_groups():
    assert find_groups([]) == find_groups(["Why?"]) == []


def test_neighbours_are_found_among_more_vectors_than_are_compared_at_once():
    random = np.random.default_rng(0)
    originals = random.normal(size=(LARGEST_CELL, 64))
    vectors = unit(np.vstack((originals, originals + random.normal(0, 0.3, originals.shape))).astype(np.float32))
    pairs = near_pairs(vectors, 2, 0.8)
    assert (pairs[:, 1] - pairs[:, 0] == LARGEST_CELL).all()
    assert len(pairs) > 0.97 * LARGEST_CELL
