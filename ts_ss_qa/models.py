"""The file that holds a trained model: safetensors, so that opening one cannot run code.

It holds an ONNX graph to run and the same weights by name, for further training. Its metadata gives the format
version, what kind of model it is, the vectors that it needs, and its settings.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open

from ts_ss_qa.arrays import Arrays
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.parallel import in_background

if TYPE_CHECKING:
    from ts_ss_qa.runtime import Session

# Raise it, with a migration, when the layout of the file or the meaning of any graph's inputs changes.
FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("weights")
_GRAPH = "graph.onnx"


class Model(NamedTuple):
    kind: str  # "reader" or "pairs"
    vectors: str  # their name
    settings: dict[str, Any]
    graph: bytes
    weights: Arrays

    @classmethod
    def load(cls, path: str | os.PathLike[str], kind: str, *, weights: bool = True) -> "Model":
        """Only training needs the `weights`: the graph has its own copy."""
        if not Path(path).is_file():
            raise TsqaError(f"{path}: no such model file. Make one with `tsqa train`.")
        try:
            with safe_open(path, "numpy") as file:
                about = json.loads((file.metadata() or {})["tsqa"])
                arrays = {name: file.get_tensor(name) for name in file.keys() if weights or name == _GRAPH}  # noqa: SIM118
            if (version := about["format_version"]) != FORMAT_VERSION:
                raise TsqaError(f"{path}: model format {version}, and this tsqa reads {FORMAT_VERSION}. Upgrade tsqa.")
            model = cls(about["kind"], about["vectors"], about["settings"], arrays.pop(_GRAPH).tobytes(), arrays)
        except OSError as error:
            raise TsqaError(f"{path}: cannot be read: {error}") from None
        except (SafetensorError, KeyError, TypeError, ValueError):
            raise TsqaError(f"{path}: damaged, or not a model written by `tsqa train`.") from None
        if model.kind != kind:
            raise TsqaError(f"{path}: a {model.kind} model, where a {kind} model is needed.")
        return model

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces an earlier file only once the new one is whole."""
        from safetensors.numpy import save

        about = {
            "format_version": FORMAT_VERSION,
            "kind": self.kind,
            "vectors": self.vectors,
            "settings": self.settings,
        }
        data = save(self.weights | {_GRAPH: np.frombuffer(self.graph, np.uint8)}, {"tsqa": json.dumps(about)})
        draft = Path(f"{path}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            draft.replace(path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise TsqaError(f"{path}: cannot be written: {error.strerror}.") from None

    def start_session(self) -> Callable[[], "Session"]:
        """Starts to load the graph, in the background. The function returned waits for it."""
        from ts_ss_qa.runtime import open_session

        def load() -> "Session":
            try:
                # The graph was optimised when it was exported.
                return open_session(self.graph, optimise=False)
            except Exception:  # onnxruntime's errors share no narrower class
                raise TsqaError("the model's graph is damaged. Train it again.") from None

        return in_background(load)
