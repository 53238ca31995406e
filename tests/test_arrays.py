import numpy as np
from safetensors.numpy import load

from ts_ss_qa.arrays import safetensors_parts, view_safetensors


def test_arrays_written_in_parts_are_a_safetensors_file():
    arrays = {
        "flags": np.array([True, False, True]),
        "none": np.zeros((0, 5), np.int64),
        "grid": np.eye(3, 2, 0, "f4").T,
    }
    data = b"".join(safetensors_parts(arrays))
    for read in (load(data), view_safetensors(memoryview(data))):
        assert read.keys() == arrays.keys()
        assert all(np.array_equal(read[name], array) and read[name].flags.aligned for name, array in arrays.items())
