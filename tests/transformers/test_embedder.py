import numpy as np
import pytest

from ts_ss_qa.transformers import encoder
from ts_ss_qa.transformers.embedder import embed

TEXTS = ["How do I get my money back?", "What is the way to obtain a refund?", "How do I get my hair to grow back?"]


def test_a_rewording_is_closer_than_a_text_with_the_same_words():
    question, rewording, lookalike = embed(TEXTS)
    assert question @ rewording > question @ lookalike


def test_any_text_gets_a_unit_vector():
    vectors = embed(["", "\x00", "caf\udce9", "保修期多长？🙂", "word " * 100_000])
    assert (vectors.shape, vectors.dtype) == ((5, 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_a_vector_does_not_depend_on_the_other_texts(monkeypatch):
    monkeypatch.setattr(encoder, "TEXTS_IN_FLIGHT", 2)
    assert np.array_equal(embed(TEXTS), [embed([text])[0] for text in TEXTS])


def test_no_texts_give_no_vectors():
    assert embed([]).shape == (0, 384)
