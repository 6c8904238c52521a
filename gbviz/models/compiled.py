"""The decorator that turns a plain Python function into a machine-code kernel."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np

# numba refreshes a cached kernel when its own file changes, but not when a kernel that it calls
# does. Naming each cache entry after all the kernel files closes that gap.
_SOURCES = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
_EDITION = zlib.crc32(b"".join(source for source in _SOURCES if b"\n@kernel" in source))


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first use, cache on disk, and let other threads run meanwhile.

    With NUMBA_DISABLE_JIT=1 it stays plain Python, which a debugger can step through.
    """
    if numba.config.DISABLE_JIT:
        function.py_func = function  # type: ignore[attr-defined]  # as a compiled kernel has it
        return np.errstate(all="ignore")(function)  # machine code does not warn of 0/0 either
    function.__qualname__ += f"_{_EDITION:x}"
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
