"""Once the server has opened, no visitor waits for numba."""

import subprocess
import sys

import pytest

from benchmarks.harness import ROOT

# In a process of its own, since other tests use kernels that no page does.
EVERY_SCREEN = """
import gc
from numba.core.dispatcher import Dispatcher
from benchmarks.links import option_links, scene_links
from gbviz.models.warm_up import compile_kernels
from tests.boards import Drawn

def compiled():
    kernels = (k for k in gc.get_objects() if type(k).__base__ is Dispatcher)
    ours = (k for k in kernels if k.py_func.__module__.startswith("gbviz"))
    return {(k.py_func.__name__, types) for k in ours for types in k.signatures}

compile_kernels()
ready = compiled()
for link in (*option_links(), *scene_links()):
    Drawn(link)
print(len(ready), *(name for name, _types in compiled() - ready))
"""


@pytest.mark.slow
def test_no_option_and_no_scene_needs_another_kernel():
    printed = subprocess.check_output([sys.executable, "-c", EVERY_SCREEN], cwd=ROOT, text=True)
    ready, *late = printed.split()
    assert int(ready) > 10 and not late
