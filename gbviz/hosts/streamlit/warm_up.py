"""Work that is done before the server opens, so that no visitor waits for it."""

from asyncio import get_running_loop
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Thread

from gbviz.hosts.readiness import get_ready
from gbviz.hosts.streamlit.allocator import share_one_heap
from gbviz.hosts.streamlit.arrival import compress_the_largest
from gbviz.hosts.streamlit.compat import settle_options
from gbviz.hosts.streamlit.greeting import announce, say
from gbviz.hosts.workers import FIRST_VISIT_SECONDS, WORKERS, wanted

SPLITTERS = "sklearn.model_selection"  # slow to import, and the first page does without


@asynccontextmanager
async def warm_up(app: object) -> AsyncIterator[None]:
    say("Preparing the engine. The first start compiles it, which takes about half a minute.")
    share_one_heap()
    settle_options()
    with ThreadPoolExecutor() as beside:
        beside.submit(compress_the_largest)
        get_ready()
    loop = get_running_loop()
    loop.call_later(FIRST_VISIT_SECONDS, WORKERS.start, wanted())
    loop.call_later(FIRST_VISIT_SECONDS, Thread(target=import_module, args=[SPLITTERS]).start)
    announce()
    yield
