"""Names for the array types used throughout."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

# Text that Arrow holds and searches, with NaN for a gap. pandas 2, as in Colab, names it otherwise.
TEXT = "string[pyarrow_numpy]" if pd.__version__.startswith("2.") else "str"
