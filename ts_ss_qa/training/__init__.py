"""Labelled data in, weights out. Needs the `train` extra."""

import importlib.util
import os

from ts_ss_qa.errors import TsqaError

# Room for the kernel of every shape that a run meets. torch reads these when it first needs one.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32768")
os.environ.setdefault("LRU_CACHE_CAPACITY", "32768")

if importlib.util.find_spec("torch") is None:
    raise TsqaError('training needs PyTorch. Install the extra from a clone of tsqa: pip install ".[train]"')
