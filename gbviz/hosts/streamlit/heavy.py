"""Taking turns within the visitors' sessions. Heavy work runs one job at a time, with progress."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import RLock, Semaphore

from streamlit.delta_generator import DeltaGenerator

from gbviz.board.effort import LIGHT_SECONDS
from gbviz.hosts.streamlit.compat import give_way_to_a_newer_change
from gbviz.language.translation import _
from gbviz.models.boosting.loop import Progress

BRIEF_SECONDS = 0.01
REPORT_SECONDS = 0.15

_turn = Semaphore(1)  # leaves a core to everybody else
_brief_turn = RLock()


def in_turn(slot: DeltaGenerator, seconds: float) -> AbstractContextManager[Progress | None]:
    if seconds > LIGHT_SECONDS:
        return _heavy_work(slot)
    return _brief_work() if seconds < BRIEF_SECONDS else nullcontext()


@contextmanager
def _brief_work() -> Iterator[None]:
    """Small fits side by side would pass Python's lock around at each tree, which slows all."""
    with _brief_turn:
        yield


def _report(slot: DeltaGenerator, share: float, text: str) -> None:
    slot.progress(min(share, 1.0), text)
    give_way_to_a_newer_change()


@contextmanager
def _heavy_work(slot: DeltaGenerator) -> Iterator[Progress]:
    """Wait for a turn, show progress in `slot`, and give up if a newer change arrives."""
    while not _turn.acquire(timeout=REPORT_SECONDS):
        _report(slot, 0.0, _("Waiting for another large fit to finish…"))
    reported = time.monotonic()

    def report(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            _report(slot, share, _("Fitting…"))

    try:
        yield report
    finally:
        _turn.release()
    slot.empty()
