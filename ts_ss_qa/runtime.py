"""onnxruntime, with its telemetry off."""

import os
from pathlib import Path
from typing import TypeAlias

# Read once, as the library loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

Session: TypeAlias = onnxruntime.InferenceSession
Level = onnxruntime.GraphOptimizationLevel
PROVIDERS = ["CPUExecutionProvider"]
FATAL_ONLY = 4


def open_session(model: bytes | str, *, threads: int = 1, optimise: bool = True) -> Session:
    """Load a graph from its bytes or its path. Zero threads means one a core."""
    options = _options(Level.ORT_ENABLE_ALL if optimise else Level.ORT_DISABLE_ALL)
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # it plans for inputs of the same shapes, which never come again
    return Session(model, options, providers=PROVIDERS)


def optimise_graph(graph: bytes, scratch: Path) -> bytes:
    """Do ahead of time those optimisations that suit every processor, so that loading need not."""
    options = _options(Level.ORT_ENABLE_BASIC)
    options.optimized_model_filepath = str(scratch)
    Session(graph, options, providers=PROVIDERS)
    return scratch.read_bytes()


def _options(level: onnxruntime.GraphOptimizationLevel) -> onnxruntime.SessionOptions:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = level
    options.log_severity_level = FATAL_ONLY
    return options
