import os
import subprocess
import sys

import pytest

# Numbers that print as long as any can, in arrays of many lengths.
LONG_NUMBERS = """
import json, numpy as np
from gbviz.board.wire import to_json
for size in range(1, 3000, 7):
    for kind in (np.float64, np.float32):
        x = np.full(size, -0.000012345678901234567, kind)
        assert (np.array(json.loads(to_json({"x": x, "y": x}))["y"], kind) == x).all()
"""


@pytest.mark.slow
def test_encoding_long_numbers_stays_within_its_memory():
    """Some orjson releases write past their buffer here, which Python's debug allocator notices."""
    environment = os.environ | {"PYTHONMALLOC": "debug"}
    assert subprocess.run([sys.executable, "-c", LONG_NUMBERS], env=environment).returncode == 0
