"""Work that is done before the server opens, so that no visitor waits for it."""

import gc
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from threadpoolctl import threadpool_limits

from gbviz.hosts.streamlit.allocator import share_one_heap
from gbviz.hosts.streamlit.greeting import announce, say
from gbviz.hosts.streamlit.routes import compressed_plotly
from gbviz.models.warm_up import compile_kernels


@asynccontextmanager
async def warm_up(app: object) -> AsyncIterator[None]:
    say("Preparing the engine. The first start compiles it, which takes about half a minute.")
    share_one_heap()
    with ThreadPoolExecutor() as beside:
        beside.submit(compressed_plotly)
        compile_kernels()
    threadpool_limits(1)  # the cores belong to the visitors, not to one visitor's linear algebra
    gc.collect()
    gc.freeze()  # the libraries' objects stay for good: spare the collector from walking them
    gc.set_threshold(20_000)  # a board makes thousands of objects, and few cycles
    announce()
    yield
