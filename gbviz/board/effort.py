"""A view says how long a computation will take. Whoever called the view decides what follows.

The frames route declines all but light work; a page queues heavy work and shows its progress.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from gbviz.language import _
from gbviz.models.boosting.loop import Progress

# Estimates, in seconds on one core of a recent laptop.
LIGHT_SECONDS = 0.1
MAX_SECONDS = 20.0

Supervisor = Callable[[float], AbstractContextManager[Progress | None]]

_supervisor: ContextVar[Supervisor | None] = ContextVar("supervisor", default=None)


class CannotDraw(Exception):
    """These settings give no picture. The message tells the visitor what to change."""


@contextmanager
def supervised_by(supervisor: Supervisor) -> Iterator[None]:
    token = _supervisor.set(supervisor)
    try:
        yield
    finally:
        _supervisor.reset(token)


def effort(seconds: float, advice: str) -> AbstractContextManager[Progress | None]:
    """Wrap costly work in this. `advice` says what to reduce if it is too much."""
    if seconds > MAX_SECONDS:
        message = _("This would take about {seconds} seconds; the limit is {limit}.")
        raise CannotDraw(
            f"{message.format(seconds=round(seconds), limit=round(MAX_SECONDS))} {advice}"
        )
    supervisor = _supervisor.get()
    return supervisor(seconds) if supervisor else nullcontext()
