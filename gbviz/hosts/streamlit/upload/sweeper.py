"""From the first upload on, a thread lets departed visitors' tables go and returns their memory."""

import time
from functools import cache
from threading import Thread

import pyarrow as pa

from gbviz.hosts.streamlit.allocator import return_free_memory
from gbviz.hosts.streamlit.upload.storage import Storage

SWEEP_SECONDS = 2


@cache
def start_sweeping(storage: Storage) -> None:
    def sweep() -> None:
        while True:
            was_in_use = storage.nbytes > 0
            time.sleep(SWEEP_SECONDS)
            storage.sweep()
            if was_in_use:
                pa.default_memory_pool().release_unused()
                return_free_memory()

    Thread(target=sweep, name="sweep uploads", daemon=True).start()
