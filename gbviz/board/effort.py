"""A view says how long a computation will take. Whoever called the view decides what follows.

The frames route declines all but light work; a page queues heavy work and shows its progress.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

from gbviz.language.translation import _
from gbviz.models.boosting.loop import Progress

# Estimates, in seconds on one core of a recent laptop.
LIGHT_SECONDS = 0.1
MAX_SECONDS = 20.0

Part = TypeVar("Part")
Supervisor = Callable[[float], AbstractContextManager[Progress | None]]

_supervisor: ContextVar[Supervisor | None] = ContextVar("supervisor", default=None)


class CannotDraw(Exception):
    """These settings give no picture. The message tells the visitor what to change."""


class Declined(Exception):
    """A supervisor leaves this work to another host. Unlike a refusal, it is never shown."""


@contextmanager
def supervised_by(supervisor: Supervisor | None) -> Iterator[None]:
    token = _supervisor.set(supervisor)
    try:
        yield
    finally:
        _supervisor.reset(token)


def check_time(seconds: float, advice: str) -> None:
    """Refuse too much work. `advice` says what to reduce."""
    if seconds > MAX_SECONDS:
        message = _("This would take about {seconds} seconds; the limit is {limit}.")
        message = message.format(seconds=round(seconds), limit=round(MAX_SECONDS))
        raise CannotDraw(f"{message} {advice}")


@contextmanager
def effort(seconds: float, advice: str) -> Iterator[Progress | None]:
    """Wrap costly work in this. Work inside it has the same turn, and waits for no other."""
    check_time(seconds, advice)
    supervisor = _supervisor.get()
    with supervisor(seconds) if supervisor else nullcontext() as progress, supervised_by(None):
        yield progress


def shared_out(progress: Progress | None, parts: Sequence[Part]) -> Iterator[Part]:
    """The parts of a job, with the progress reported after each."""
    for done, part in enumerate(parts, 1):
        yield part
        if progress:
            progress(done / len(parts))
