import math

import numpy as np
import pytest
import safetensors.numpy

from ts_ss_qa.transformers import cross_encoder
from ts_ss_qa.transformers.cross_encoder import relevance
from ts_ss_qa.transformers.hub import fetch

QUESTION = "How long is the motor covered?"
PAIRS = [
    (QUESTION, "The warranty covers the motor for five years."),
    (QUESTION, "Unplug the motor before you clean it."),
    (QUESTION, "Bananas ripen faster in a paper bag."),
    ("can I sell this?", "You may charge any price for copies, provided that you keep this notice in each of them."),
    ("refund policy", "Money is returned within 14 days."),
]
INT8_TOLERANCE = 0.7  # the worst of 187 WikiQA pairs was 0.53, on logits that span 22


def float_logit(weights, ids, types):
    """BERT as the paper gives it, with nothing fused, rounded or skipped."""

    def dense(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(axis=-1, keepdims=True)) / x.std(axis=-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    lookups = {"word": ids, "token_type": types, "position": np.arange(len(ids))}
    x = norm("bert.embeddings", sum(weights[f"bert.embeddings.{t}_embeddings.weight"][i] for t, i in lookups.items()))
    for number in range(cross_encoder.LAYERS):
        layer = f"bert.encoder.layer.{number}"
        query, key, value = (
            dense(f"{layer}.attention.self.{part}", x).reshape(len(ids), cross_encoder.HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = np.exp(query @ key.mT / math.sqrt(key.shape[-1]), dtype=np.float64)
        attended = (attention / attention.sum(axis=-1, keepdims=True) @ value).swapaxes(0, 1).reshape(x.shape)
        x = norm(f"{layer}.attention.output", x + dense(f"{layer}.attention.output.dense", attended))
        wide = dense(f"{layer}.intermediate.dense", x)
        wide *= (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
        x = norm(f"{layer}.output", x + dense(f"{layer}.output.dense", wide))
    return dense("classifier", np.tanh(dense("bert.pooler.dense", x[0])))[0]


def test_the_answer_beats_a_sentence_on_its_topic_which_beats_a_foreign_one():
    logits = relevance(PAIRS[:3])
    assert (logits.shape, logits.dtype) == ((3,), np.float32)
    assert logits[0] > 0 > logits[1] > logits[2]


def test_the_int8_graph_agrees_with_the_float_model():
    weights = safetensors.numpy.load(fetch(cross_encoder.WEIGHTS))
    feeds = map(cross_encoder._encoder()._feed, PAIRS)
    expected = [float_logit(weights, feed["input_ids"][0], feed["token_type_ids"][0]) for feed in feeds]
    assert relevance(PAIRS) == pytest.approx(expected, abs=INT8_TOLERANCE)


def test_a_logit_does_not_depend_on_the_other_pairs():
    assert relevance(PAIRS).tolist() == [relevance([pair])[0] for pair in PAIRS]


def test_a_huge_passage_is_cut_and_the_question_kept():
    passage = PAIRS[0][1] + " More words follow." * 100
    long, huge, foreign = relevance([(QUESTION, passage), (QUESTION, passage * 500), ("Who won the cup?", passage)])
    assert long == huge > foreign


@pytest.mark.parametrize("text", ["", " \n", "\x00", "caf\udce9", "保修期多长？🙂", "why " * 5000], ids=range(6))
def test_any_text_gets_a_logit(text):
    assert np.isfinite(relevance([(text, "Five years."), (QUESTION, text), (text, text)])).all()


def test_no_pairs_give_no_logits():
    assert relevance([]).shape == (0,)
