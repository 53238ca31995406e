"""A torch network to a model file's contents, and back."""

import io
import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import nn

from ts_ss_qa.arrays import Arrays
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.models import Model
from ts_ss_qa.runtime import optimise_graph
from ts_ss_qa.training.loop import tensors

OPSET = 17


def to_model(
    network: nn.Module, example: Arrays, outputs: list[str], *, kind: str, vectors: str, settings: dict[str, Any]
) -> Model:
    """`example` holds the arguments of `forward` in order. The graph takes them by name, at any size."""
    axes = {name: {axis: f"{name}_{axis}" for axis in range(min(array.ndim, 2))} for name, array in example.items()}
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter, which maps nn.LSTM to ONNX's own LSTM at any length.
        torch.onnx.export(
            network.eval(),
            tuple(tensors(example).values()),
            graph,  # type: ignore[arg-type]
            input_names=list(example),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=OPSET,
            dynamo=False,
        )
    with tempfile.TemporaryDirectory() as folder:
        optimised = optimise_graph(graph.getvalue(), Path(folder, "graph.onnx"))
    weights = {name: values.half().numpy() for name, values in network.state_dict().items()}
    return Model(kind, vectors, settings, optimised, weights)


def load_weights(network: nn.Module, model: Model) -> None:
    try:
        network.load_state_dict(tensors(model.weights))
    except RuntimeError:
        raise TsqaError(
            "the model's weights do not fit this kind of network, so it cannot be trained further."
        ) from None
