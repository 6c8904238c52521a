"""Sharing the cores among fits that are too long to run all at once.

Short fits and long ones have a lane each, so neither kind waits for the other. Within a lane the
shortest goes first, and the rest pause at their next checkpoint. A fit counts as long as it was
estimated to be, or as it has turned out to be, whichever is more.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import get_ident
from typing import NamedTuple

from joblib import cpu_count

from gbviz.board.effort import LIGHT_SECONDS
from gbviz.models.boosting.loop import Progress

SHORT_SECONDS = 1.5
PAUSE_SECONDS = 0.03
SILENT_SECONDS = 0.5  # a fit that reaches no checkpoint for so long holds up nobody


@cache
def cores() -> int:
    """That this process may use: a container's limit counts."""
    return int(cpu_count())


class _Claim(NamedTuple):
    seconds: float
    arrived: float
    renewed: float


class Turns:
    def __init__(self, places: int) -> None:
        """So many fits run at once in each lane."""
        self._places = places
        self._claims: dict[int, _Claim] = {}  # by thread

    @contextmanager
    def taken(self, seconds: float, report: Callable[[float, bool], None]) -> Iterator[Progress]:
        """`report` hears the share that is done, and whether the fit is waiting."""
        arrived, waited = time.monotonic(), 0.0

        def progress(share: float) -> None:
            nonlocal waited
            reached = time.monotonic()
            length = max(seconds, reached - arrived - waited)
            if length > LIGHT_SECONDS:
                while not self._may_run(_Claim(length, arrived, time.monotonic())):
                    report(share, True)
                    time.sleep(PAUSE_SECONDS)
                waited += time.monotonic() - reached
                report(share, False)

        try:
            progress(0.0)
            yield progress
        finally:
            self._claims.pop(get_ident(), None)

    def _may_run(self, own: _Claim) -> bool:
        self._claims[get_ident()] = own
        ahead = sum(
            other < own
            and (other.seconds > SHORT_SECONDS) == (own.seconds > SHORT_SECONDS)
            and other.renewed > own.renewed - SILENT_SECONDS
            for other in self._claims.copy().values()
        )
        return ahead < self._places
