"""`tsqa eval` on labelled texts."""

import json
import random

import numpy as np
import pytest
from scipy import sparse

from ts_ss_qa.evaluation.clustering import MEASURES, Space, purity

TOPICS = {
    "food": "bread flour oven butter yeast dough sugar salt",
    "space": "planet orbit rocket comet galaxy telescope moon asteroid",
}


def write(path, rows):
    path.write_text("".join(json.dumps({"label": label, "text": text}) + "\n" for label, text in rows))
    return path


def test_clear_topics_are_found(tsqa, tmp_path):
    chance = random.Random(0)
    rows = [(label, " ".join(chance.sample(words.split(), 6))) for label, words in TOPICS.items() for _ in range(15)]
    records = json.loads(tsqa("eval", write(tmp_path / "set.jsonl", rows), "--format", "json").stdout)
    assert len(records) == 2 * len(MEASURES)
    assert all(record["purity"] > 0.8 and record["neighbour_accuracy"] == 1 for record in records)


def test_texts_without_words_are_measured_too(tsqa, tmp_path):
    done = tsqa("eval", write(tmp_path / "set.jsonl", [(1, ""), (1, "the"), (2, "?"), (2, "")]))
    assert (done.returncode, done.stderr) == (0, "")
    assert "4 texts, 2 labels" in done.stdout


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [("aaa", [], "two labels"), (["a", "", "b"], [], "set.jsonl:2"), ("aab", ["--method", "bm25"], "Choose from")],
)
def test_bad_input_is_one_line(tsqa, tmp_path, labels, options, cause):
    done = tsqa("eval", write(tmp_path / "set.jsonl", [(label, "Some text") for label in labels]), *options)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr


def test_purity_counts_each_clusters_commonest_label():
    assert purity(np.array([0, 0, 0, 1, 1]), np.array([0, 0, 1, 1, 1])) == 0.8


@pytest.mark.parametrize("measure", MEASURES)
def test_sparse_and_dense_points_give_the_same_result(measure):
    chance = np.random.default_rng(0)
    points = chance.random((40, 12)) * (chance.random((40, 12)) < 0.6)
    dense, thin = Space(points, measure), Space(sparse.csr_array(points), measure)
    assert np.array_equal(dense.neighbours(np.arange(40)), thin.neighbours(np.arange(40)))
    assert np.array_equal(dense.clusters(3, 0), thin.clusters(3, 0))
