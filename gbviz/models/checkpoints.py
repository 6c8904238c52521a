"""Places in a long computation at which whoever waits for it may pause it, or end it."""

from collections.abc import Callable
from contextvars import ContextVar

# It may raise, to abandon the work.
watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


class Enough(Exception):
    """Ends a boosting fit, which keeps the stages that it has reached."""


def checkpoint() -> None:
    if watch := watcher.get():
        watch()
