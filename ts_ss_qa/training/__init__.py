"""Labelled data in, weights out. Needs the `train` extra."""

import importlib.util

from ts_ss_qa.errors import TsqaError

if importlib.util.find_spec("torch") is None:
    raise TsqaError('training needs PyTorch. Install the extra from a clone of tsqa: pip install ".[train]"')
