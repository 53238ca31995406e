"""Write a BERT classifier's weights as an int8 ONNX graph, so that running it needs no torch."""

from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from ts_ss_qa.arrays import Arrays

# Seven bits, not eight: x86 processors without VNNI add two products in 16 bits, which eight would overflow.
LARGEST_WEIGHT = 63
LARGEST_EMBEDDING = 127  # looked up and never multiplied as integers, so all eight bits are safe
LAYER_NORM_EPSILON = 1e-12  # BERT's own
# Fixed, since onnx's defaults can be newer than the installed onnxruntime reads.
IR_VERSION = 9
STANDARD_OPSET = 17
FUSED_DOMAIN = "com.microsoft"  # onnxruntime's own operators, each several standard ones in a single pass


def judging_graph(weights: Arrays, *, layers: int, heads: int) -> bytes:
    """A graph from `ids` and `roles` (1, tokens), unpadded, to a score (1, 1).

    `judged` (1, some) has the places of the first token and of those that the score is read from.
    """
    bert = _Bert(weights, heads)
    states = bert.embeddings("ids", "roles")
    for layer in range(layers - 1):
        states = bert.layer(layer, states, queries=states)
    # The last layer need not work out the other tokens.
    judged = bert.node("Gather", states, bert.node("Squeeze", "judged", np.array([0])), axis=1)
    return bert.serialised(bert.score(bert.layer(layers - 1, states, queries=judged)))


def _quantised(matrix: np.ndarray, largest: int, *, axis: int) -> tuple[np.ndarray, np.ndarray]:
    """Integers, and the scale that restores each line along `axis`."""
    scales = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True) / largest, np.finfo(np.float32).tiny)
    return np.rint(matrix / scales).astype(np.int8), scales


class _Bert:
    """A graph in the making. Each method adds a part of BERT, and returns the name of that part's output."""

    def __init__(self, weights: Arrays, heads: int) -> None:
        self.weights = weights
        self.heads = heads
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def embeddings(self, ids: str, types: str) -> str:
        words, segments, places = (
            self.weights[f"bert.embeddings.{table}_embeddings.weight"] for table in ("word", "token_type", "position")
        )
        integers, scales = _quantised(words, LARGEST_EMBEDDING, axis=1)
        rows = self.node("Cast", self.node("Gather", integers, ids), to=TensorProto.FLOAT)
        rows = self.node("Mul", rows, self.node("Gather", scales, ids))
        positions = self.node("Slice", places, np.array([0]), self.node("Shape", ids, start=1))
        return self.normalised_sum(
            "bert.embeddings", rows, self.node("Add", self.node("Gather", segments, types), positions)
        )

    def layer(self, number: int, states: str, *, queries: str) -> str:
        name = f"bert.encoder.layer.{number}"
        attended = self.node(
            "MultiHeadAttention",
            self.dense(f"{name}.attention.self.query", queries),
            self.dense(f"{name}.attention.self.key", states),
            self.dense(f"{name}.attention.self.value", states),
            num_heads=self.heads,
            domain=FUSED_DOMAIN,
        )
        attended = self.dense(f"{name}.attention.output.dense", attended)
        mixed = self.normalised_sum(f"{name}.attention.output", attended, queries)
        widened = self.node("Gelu", self.dense(f"{name}.intermediate.dense", mixed), domain=FUSED_DOMAIN)
        return self.normalised_sum(f"{name}.output", self.dense(f"{name}.output.dense", widened), mixed)

    def score(self, judged: str) -> str:
        # In floats: they cost next to nothing, and an error here would reach the score undamped.
        first = self.node("Gather", judged, np.array(0), axis=1)
        pooled = self.node("Gemm", first, *self.parameters("bert.pooler.dense"), transB=1)
        whole = self.node("Gemm", self.node("Tanh", pooled), *self.parameters("classifier"), transB=1)
        rest = self.node("Slice", judged, np.array([1]), self.node("Shape", judged, start=1, end=2), np.array([1]))
        deciding = self.node("MatMul", rest, self.weights["tokens.weight"][0])
        return self.node("Add", whole, self.node("ReduceLogSumExp", deciding, axes=[1]))

    def dense(self, name: str, states: str) -> str:
        matrix, bias = self.parameters(name)
        integers, scales = _quantised(matrix.T, LARGEST_WEIGHT, axis=0)
        no_zero_point = ""
        return self.node(
            "DynamicQuantizeMatMul", states, integers, scales.ravel(), no_zero_point, bias, domain=FUSED_DOMAIN
        )

    def normalised_sum(self, name: str, states: str, residual: str) -> str:
        gain, shift = self.parameters(f"{name}.LayerNorm")
        return self.node(
            "LayerNormalization", self.node("Add", states, residual), gain, shift, epsilon=LAYER_NORM_EPSILON
        )

    def parameters(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, value: np.ndarray) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def serialised(self, score: str) -> bytes:
        lengths = {"ids": "tokens", "roles": "tokens", "judged": "some"}
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, size]) for name, size in lengths.items()]
        output = helper.make_tensor_value_info(score, TensorProto.FLOAT, [1, 1])
        graph = helper.make_graph(self.nodes, "bert_classifier", inputs, [output], self.constants)
        opsets = [helper.make_opsetid("", STANDARD_OPSET), helper.make_opsetid(FUSED_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION).SerializeToString()
