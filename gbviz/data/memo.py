"""A cache of results that is bounded by their size."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Protocol, TypeVar, cast

from cachetools import LRUCache

ENTRY_OVERHEAD = 20_000  # bytes for an entry's key and Python objects, generously


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Result = TypeVar("Result", bound=Sized)


class Draft(bytes):
    """Bytes that may be others next time. A Memo hands a view of them on, but keeps none."""


class Memo:
    def __init__(self, megabytes: int) -> None:
        self._lock = Lock()
        self._results: LRUCache[Hashable, Any] = LRUCache(
            megabytes * 2**20, getsizeof=lambda result: result.nbytes + ENTRY_OVERHEAD
        )

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with self._lock:
            if key in self._results:
                return cast(Result, self._results[key])
        result = compute()  # outside the lock, so that one slow fit holds up nobody else
        if isinstance(result, memoryview) and isinstance(result.obj, Draft):
            return result
        with self._lock:
            if self._results.getsizeof(result) <= self._results.maxsize:
                self._results[key] = result
        return result


# For whatever follows from a link alone. A visitor's own table gets a Memo of its own.
SHARED = Memo(megabytes=192)
