import gc
import os

import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a failure can be repeated; no deadline, since a first call may compile a kernel.
settings.register_profile(
    "gbviz", derandomize=True, deadline=None, database=None, max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)  # fmt: skip
settings.load_profile("gbviz")

os.environ.setdefault("CHROMIUM", "chromium-headless-shell")  # it starts no window of its own
os.environ.setdefault("GBVIZ_WORKERS", "0")  # only the tests that are about them start any
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the cores are busy with other tests already


def pytest_collection_finish():
    gc.freeze()  # the libraries' objects need not be searched for cycles again and again
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.path.parts:
            item.add_marker("slow")
            # A browser on a busy machine can miss a moment. Each second try is listed at the end.
            item.add_marker(pytest.mark.flaky(reruns=1))
