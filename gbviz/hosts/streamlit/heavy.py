"""Heavy work in a visitor's session: it takes turns, shows its progress, and can be given up."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import RLock

from streamlit.delta_generator import DeltaGenerator

from gbviz.board.effort import Declined, supervised_by
from gbviz.hosts.streamlit.compat import give_way_to_a_newer_change
from gbviz.hosts.turns import Turns, cores
from gbviz.language.translation import _
from gbviz.models.boosting.loop import Progress

BRIEF_SECONDS = 0.01
REPORT_SECONDS = 0.15

_turns = Turns(places=max(1, cores() - 1))  # leaves a core to everybody else
_brief_turn = RLock()


@contextmanager
def in_turn(slot: DeltaGenerator) -> Iterator[None]:
    """Supervise all work within, with a progress bar in `slot` while there is any to show."""
    began = reported = time.monotonic()

    def report(share: float = 0.0, waiting: bool = True) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            text = _("Waiting for another large fit to finish…") if waiting else _("Fitting…")
            slot.progress(min(share, 1.0), text)
            give_way_to_a_newer_change()

    @contextmanager
    def supervise(seconds: float) -> Iterator[Progress]:
        # Small fits side by side would pass Python's lock around at each tree, which slows all.
        alone = seconds < BRIEF_SECONDS and _brief_turn.acquire(timeout=REPORT_SECONDS)
        try:
            with _turns.taken(seconds, report) as progress:
                yield progress
        finally:
            if alone:
                _brief_turn.release()

    with supervised_by(supervise, waiting=report):
        yield
    if reported > began:
        slot.empty()


def in_turn_while(is_wanted: Callable[[], bool]) -> AbstractContextManager[None]:
    """The same turns for work without a session. It is `Declined` once nobody waits for it."""

    def report(share: float = 0.0, waiting: bool = True) -> None:
        if not is_wanted():
            raise Declined

    return supervised_by(lambda seconds: _turns.taken(seconds, report), waiting=report)
