"""The memory of all visitors' uploads together, within one limit.

When room is short, results that can be computed again go first, then the tables of visitors who
have left. After that a new table is refused: nobody who is present loses theirs. Small tables have
room of their own, so that the largest cannot lock a class out.
"""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock, RLock
from typing import Any, cast

from gbviz.data.memo import ENTRY_OVERHEAD, Measured, Memo
from gbviz.data.once import Once
from gbviz.data.remarks import DataError
from gbviz.data.upload import OwnTable, Upload
from gbviz.language.translation import _

TABLE_BYTES = 230 * 2**20  # the largest table that may be read just fits
ALL_BYTES = 250 * 2**20  # for the tables and the results that follow from them
SMALL_SHARE = 0.02  # of TABLE_BYTES; tables this small share what it leaves of ALL_BYTES
GRACE_SECONDS = 15 * 60  # a dropped connection may come back, and a closed lid may open
READING_FACTOR = 10  # while a file is read, it takes about so many times its size
SMALL_FILE_BYTES = 2**18  # these need not wait for a turn to be read


class NoRoom(DataError):
    """The server is full."""


@dataclass(frozen=True)
class Locker:
    """One visitor's. The draft is what the widgets show; the table, the last draft that worked."""

    table: OwnTable | None = None
    draft: Upload | None = None

    @cached_property
    def nbytes(self) -> int:
        uploads = filter(None, (self.draft, self.table.upload if self.table else None))
        files = {file for upload in uploads for file in upload.files}
        return sum(file.nbytes for file in files) + (self.table.dataset.nbytes if self.table else 0)


class _TableMemo(Memo):
    """One table's share of the storage's results. No other table's memo can name them."""

    def __init__(self, storage: "Storage") -> None:
        self._storage, self._once = storage, Once()

    def get[Result: Measured](self, key: Hashable, compute: Callable[[], Result]) -> Result:
        return self._once(key, lambda: self._storage.remember(self, key, compute))


class Storage:
    def __init__(
        self,
        is_present: Callable[[str], bool],
        table_bytes: int = TABLE_BYTES,
        all_bytes: int = ALL_BYTES,
    ) -> None:
        self._is_present, self._table_bytes, self._all_bytes = is_present, table_bytes, all_bytes
        self._lock, self._turn_to_read = RLock(), Lock()
        self._lockers: dict[str, Locker] = {}
        self._missed_since: dict[str, float] = {}
        # The one that was used last comes last. Each has its size beside it.
        self._results: OrderedDict[tuple[Memo, Hashable], tuple[Any, int]] = OrderedDict()
        self._reserved = 0

    def locker(self, visitor: str) -> Locker:
        return self._lockers.get(visitor) or Locker()

    @property
    def nbytes(self) -> int:
        with self._lock:
            return self._in_lockers() + sum(size for _result, size in self._results.values())

    def propose(self, visitor: str, draft: Upload | None) -> None:
        """Keep a draft beside the visitor's table, or raise `NoRoom`. None discards it."""
        self._put(visitor, Locker(self.locker(visitor).table, draft))

    def settle(self, visitor: str) -> None:
        """Make the draft the visitor's table. If that raises, the previous table stays."""
        if (draft := self.locker(visitor).draft) is None:
            return
        with self._reading(draft):
            try:
                table = OwnTable.of(draft)
            except DataError:  # it stays to be mended, and now that it was read it is larger
                self._exchange(visitor, draft, Locker(self.locker(visitor).table, draft))
                raise
            dataset = replace(table.dataset, memo=_TableMemo(self))
            self._exchange(visitor, draft, Locker(replace(table, dataset=dataset)))

    def forget(self, visitor: str) -> None:
        with self._lock:
            self._lockers.pop(visitor, None)
            self._missed_since.pop(visitor, None)
            self._trim()

    def hand_over(self, absent: str, visitor: str) -> None:
        """The same person has come back under a new name."""
        with self._lock:
            if absent in self._lockers and not self._is_present(absent):
                self._lockers[visitor] = self._lockers[absent]
                self.forget(absent)

    def sweep(self, grace: float = GRACE_SECONDS) -> list[str]:
        """Forget the visitors who have been missed for `grace` seconds, and list them."""
        with self._lock:
            now = time.monotonic()
            absent = [visitor for visitor in self._lockers if not self._is_present(visitor)]
            self._missed_since = {name: self._missed_since.get(name, now) for name in absent}
            gone = [name for name, since in self._missed_since.items() if now - since >= grace]
            for visitor in gone:
                self.forget(visitor)
            return gone

    def remember[Result: Measured](
        self, memo: Memo, key: Hashable, compute: Callable[[], Result]
    ) -> Result:
        with self._lock:
            if (memo, key) in self._results:
                self._results.move_to_end((memo, key))
                return cast(Result, self._results[memo, key][0])
        result = compute()  # outside the lock, so that one slow fit holds up nobody else
        size = result.nbytes + ENTRY_OVERHEAD
        with self._lock:
            if size <= self._room_for_results():
                self._results[memo, key] = result, size
                self._trim()
        return result

    def _in_lockers(self) -> int:
        return sum(locker.nbytes for locker in self._lockers.values())

    def _room_for_results(self) -> int:
        """A boosting fit holds a copy of its rows. Two of any table's always have room."""
        tables = [locker.table for locker in self._lockers.values() if locker.table]
        two_fits = 2 * max((table.dataset.nbytes for table in tables), default=0)
        return max(self._all_bytes - self._in_lockers(), two_fits) - self._reserved

    def _put(self, visitor: str, locker: Locker) -> None:
        def fits() -> bool:
            others = [other.nbytes for name, other in self._lockers.items() if name != visitor]
            small = SMALL_SHARE * self._table_bytes
            in_small = sum(size for size in others if size <= small)
            if locker.nbytes <= small:
                room = self._all_bytes - sum(others)
            else:
                overflow = max(in_small - (self._all_bytes - self._table_bytes), 0)
                room = self._table_bytes - (sum(others) - in_small) - overflow
            return locker.nbytes <= max(room, self.locker(visitor).nbytes)

        with self._lock:
            if not fits():
                self.sweep()
                for absent in sorted(self._missed_since, key=self._missed_since.__getitem__):
                    if not fits():  # those who have been away the longest go first
                        self.forget(absent)
            if not fits():
                message = _(
                    "The server has no room for this table just now. Keep fewer rows or columns, "
                    "or try again when other visitors have left."
                )
                raise NoRoom(message)
            self._lockers[visitor] = locker
            self._trim()

    def _exchange(self, visitor: str, draft: Upload, locker: Locker) -> None:
        """Put `locker` in the draft's place, unless a newer draft came while that one was read."""
        with self._lock:
            if self.locker(visitor).draft is draft:
                self.propose(visitor, None)
                self._put(visitor, locker)

    def _trim(self) -> None:
        """Drop the results of tables that are gone, and then the oldest until all fits."""
        kept = {locker.table.dataset.memo for locker in self._lockers.values() if locker.table}
        for orphan in [key for key in self._results if key[0] not in kept]:
            del self._results[orphan]
        excess = sum(size for _result, size in self._results.values()) - self._room_for_results()
        while excess > 0 and self._results:
            excess -= self._results.popitem(last=False)[1][1]

    @contextmanager
    def _reading(self, draft: Upload) -> Iterator[None]:
        """Large files are read one at a time, in room that the results have made."""
        size = sum(len(file.content) for file in draft.files)
        if size <= SMALL_FILE_BYTES:
            yield
            return
        with self._turn_to_read:
            with self._lock:
                self._reserved = READING_FACTOR * size
                self._trim()
            try:
                yield
            finally:
                self._reserved = 0
