import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ts_ss_qa import ts_ss
from ts_ss_qa.metrics import Geometry

seeded = settings(derandomize=True, max_examples=200, deadline=None)
vectors = st.lists(st.integers(-1000, 1000), min_size=3, max_size=3).map(lambda values: np.array(values) / 10)
LENGTHS = {"A": 0.307462, "B": 0.10935, "C": 0.138702, "D": 0.26872}


@pytest.mark.parametrize(
    ("pair", "value"),
    [("AB", 4.00e-5), ("AC", 3.68e-5), ("AD", 3.76e-6), ("BC", 3.96e-7), ("BD", 2.26e-5), ("CD", 1.91e-5)],
)
def test_the_papers_worked_example(pair, value):
    assert ts_ss(*([LENGTHS[name], 0] for name in pair)) == pytest.approx(value, rel=0.003)


def test_the_angle_is_turned_into_radians_once():
    assert ts_ss([1, 2], [2, 4]) == pytest.approx(1.515366, rel=1e-6)


def test_it_separates_what_cosine_cannot():
    assert ts_ss([1, 2, 3], [10, 20, 30]) < ts_ss([1, 2, 3], [100, 200, 300])


def test_it_orders_what_euclidean_distance_gets_wrong():
    assert ts_ss([1, 0, 0], [[0, -2, -2], [10, 0, 0]]) == pytest.approx([28.3, 24.5], abs=0.05)


@seeded
@given(vectors, vectors)
def test_it_is_symmetric_finite_and_scales_with_the_fourth_power(a, b):
    assert np.isfinite(ts_ss(a, b))
    assert ts_ss(a, b) == pytest.approx(ts_ss(b, a))
    assert ts_ss(2 * a, 2 * b) == pytest.approx(16 * ts_ss(a, b))


@seeded
@given(vectors.filter(np.any), vectors, st.sampled_from([0, 1e-9, 1e-3, 1, 50]))
def test_no_empty_tiny_or_opposite_vector_beats_a_near_one(question, other, scale):
    near = question * 0.9 + np.roll(question, 1) * 0.05
    traps = np.array([other * 0, other * 1e-9, question * 1e-6, -question * scale])
    distances = Geometry.paired(question, np.vstack((near, traps))).ranking_ts_ss
    assert not np.isnan(distances).any()
    assert (distances[0] < distances[1:]).all()


def test_the_ranking_distance_grows_all_the_way_round():
    angles = np.radians(np.arange(181))
    turned = np.stack((np.cos(angles), np.sin(angles)), 1)
    assert (np.diff(Geometry.paired(turned[0], turned).ranking_ts_ss) > 0).all()
