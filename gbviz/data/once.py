"""What many ask for at the same moment is computed once: the others wait for the first."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from threading import Lock
from typing import Any

from cachetools import TTLCache

LOOK_UP_SECONDS = 0.15
HOPELESS_SECONDS = 60


# Called now and then while waiting for another's result. It may raise, to stop waiting.
while_waiting: ContextVar[Callable[[], None] | None] = ContextVar("while_waiting", default=None)


class Hopeless(Exception):
    """Trying again just now would take as long, and fail as well. It takes no arguments."""


class Once:
    def __init__(self) -> None:
        self._lock = Lock()
        self._under_way: dict[Hashable, Future[Any]] = {}
        self._hopeless: TTLCache[Hashable, type[Hopeless]] = TTLCache(100, HOPELESS_SECONDS)

    def __call__[Value](self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """If the first gives up, as when its visitor leaves, or gets None, the next takes over."""
        own: Future[Value | None] = Future()
        while (first := self._first(key, own)) is not own:
            while not wait([first], LOOK_UP_SECONDS).done:
                if look_up := while_waiting.get():
                    look_up()
            value: Value | None = first.result()
            if value is not None:
                return value
        value = None
        try:
            value = compute()
            return value
        except Hopeless as failure:
            with self._lock:
                self._hopeless[key] = type(failure)
            raise
        finally:
            with self._lock:
                del self._under_way[key]
            own.set_result(value)

    def _first(self, key: Hashable, own: Future[Any]) -> Future[Any]:
        with self._lock:
            if failure := self._hopeless.get(key):
                raise failure
            return self._under_way.setdefault(key, own)
