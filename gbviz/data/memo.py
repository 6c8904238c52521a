"""A cache of results that is bounded by their size."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Protocol, cast

from cachetools import LRUCache

from gbviz.data.once import Once

ENTRY_OVERHEAD = 20_000  # bytes for an entry's key and Python objects, generously


class Measured(Protocol):
    @property
    def nbytes(self) -> int: ...


class Draft(bytes):
    """Bytes that may be others next time. A Memo hands a view of them on, but keeps none."""


def _is_draft(result: object) -> bool:
    return isinstance(result, memoryview) and isinstance(result.obj, Draft)


class Memo:
    def __init__(self, megabytes: int) -> None:
        self._lock, self._once = Lock(), Once()
        self.resize(megabytes)

    def resize(self, megabytes: int) -> None:
        """This empties it."""
        self._results: LRUCache[Hashable, Any] = LRUCache(
            megabytes * 2**20, getsizeof=lambda result: result.nbytes + ENTRY_OVERHEAD
        )

    def get[Result: Measured](self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Those who ask for the same key meanwhile wait for this result. Nobody else waits."""
        result = self._find(key)

        def find_or_compute() -> Any:  # another may have finished it since the first look
            nonlocal result
            if (result := self._find(key)) is None:
                self._keep(key, result := compute())
            return None if _is_draft(result) else result  # those who wait may get further

        if result is None and (shared := self._once(key, find_or_compute)) is not None:
            result = shared
        return cast(Result, result)

    def _find(self, key: Hashable) -> Any:
        with self._lock:
            return self._results.get(key)

    def _keep(self, key: Hashable, result: Measured) -> None:
        if _is_draft(result):
            return
        with self._lock:
            if self._results.getsizeof(result) <= self._results.maxsize:
                self._results[key] = result


# For whatever follows from a link alone. A visitor's own table gets a Memo of its own.
SHARED = Memo(megabytes=192)
