"""A view says how long a computation will take. Whoever called the view decides what follows.

The frames route declines all but light work; a page queues heavy work and shows its progress. An
estimate can be far too low, so supervised work also runs against the clock.
"""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

from gbviz.data.dataset import Dataset
from gbviz.data.memo import Measured
from gbviz.data.once import Hopeless, while_waiting
from gbviz.language.translation import _
from gbviz.models.boosting.loop import Progress
from gbviz.models.checkpoints import Enough, watcher

# Estimates, in seconds on one core of a recent laptop.
LIGHT_SECONDS = 0.1
MAX_SECONDS = 20.0

NOT_LIGHT_AFTER_ALL_SECONDS = 0.5
TICK_SECONDS = 0.01  # a supervisor hears of the progress no more often

Supervisor = Callable[[float], AbstractContextManager[Progress | None]]

_supervisor: ContextVar[Supervisor | None] = ContextVar("supervisor", default=None)
_clock: ContextVar["_Clock | None"] = ContextVar("clock", default=None)


class CannotDraw(Exception):
    """These settings give no picture. The message tells the visitor what to change."""


class OutOfTime(CannotDraw, Hopeless):
    def __str__(self) -> str:
        message = _("Stopped at the limit of {limit} seconds. Try a smaller model or table.")
        return message.format(limit=round(MAX_SECONDS))


class Declined(Exception):
    """A supervisor leaves this work to another host. Unlike a refusal, it is never shown."""


class _Clock:
    """The time that a piece of work has taken, less the time that its supervisor made it wait."""

    def __init__(self, report: Progress | None) -> None:
        self._report, self._since = report, time.monotonic()
        self._spent = self._share = 0.0
        self.to_finish: float | None = None

    def progress(self, share: float) -> None:
        self._share = share
        self.check()

    def supervise(self, seconds: float) -> AbstractContextManager[Progress | None]:
        """For work within this work."""
        return nullcontext((lambda share: self.check()) if self._report else None)

    def check(self) -> None:
        if not self._report or (passed := time.monotonic() - self._since) < TICK_SECONDS:
            return
        self._spent += passed
        by_next = self._spent + min(passed, 1.0)  # the next checkpoint may be as far off
        if self.to_finish is not None and by_next + self._share * self.to_finish > MAX_SECONDS:
            raise Enough
        if by_next > MAX_SECONDS:
            raise OutOfTime
        self._report(self._share)
        self._since = time.monotonic()


@contextmanager
def _set(variable: ContextVar[Any], value: Any) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@contextmanager
def supervised_by(
    supervisor: Supervisor | None, waiting: Callable[[], None] | None = None
) -> Iterator[None]:
    """`waiting` is called now and then while someone else computes what is needed here."""
    with _set(_supervisor, supervisor), _set(while_waiting, waiting):
        yield


def only_light_work() -> AbstractContextManager[None]:
    """Raises `Declined` for work that is expected to be heavy, or turns out to be."""
    began, worked = time.monotonic(), time.thread_time()

    def report(share: float) -> None:
        if time.thread_time() - worked > NOT_LIGHT_AFTER_ALL_SECONDS:
            raise Declined

    def supervise(seconds: float) -> AbstractContextManager[Progress]:
        if seconds > LIGHT_SECONDS:
            raise Declined
        return nullcontext(report)

    def waiting() -> None:
        if time.monotonic() - began > NOT_LIGHT_AFTER_ALL_SECONDS:
            raise Declined

    return supervised_by(supervise, waiting)


def check_time(seconds: float, advice: str) -> None:
    """Refuse too much work. `advice` says what to reduce."""
    if seconds > MAX_SECONDS:
        message = _("This would take about {seconds} seconds; the limit is {limit}.")
        message = message.format(seconds=round(seconds), limit=round(MAX_SECONDS))
        raise CannotDraw(f"{message} {advice}")


@contextmanager
def by_the_clock(seconds: float = LIGHT_SECONDS) -> Iterator[_Clock]:
    """Supervise the work within, and stop it at the first checkpoint past the limit."""
    supervisor = _supervisor.get()
    with supervisor(seconds) if supervisor else nullcontext() as report:
        clock = _Clock(report)
        with _set(_clock, clock), _set(watcher, clock.check):
            yield clock


@contextmanager
def effort(seconds: float, advice: str) -> Iterator[Progress]:
    """Wrap costly work in this. Work inside it has the same turn, and counts towards its limit."""
    check_time(seconds, advice)
    with by_the_clock(seconds) as clock, _set(_supervisor, clock.supervise):
        yield clock.progress


def remembered[Result: Measured](
    dataset: Dataset,
    what: Hashable,
    seconds: float,
    advice: str,
    compute: Callable[[Progress | None], Result],
) -> Result:
    """Costly work on this data, done once."""

    def supervised() -> Result:
        with effort(seconds, advice) as progress:
            return compute(progress)

    return dataset.remember(what, supervised)


@contextmanager
def leaving_time(to_finish: float) -> Iterator[None]:
    """Within an `effort`, end a boosting fit early enough to use the stages that it has reached.

    That would take `to_finish` seconds for all the stages.
    """
    clock = _clock.get() or _Clock(None)
    clock.to_finish = to_finish
    try:
        yield
    except Enough:  # before the first stage
        raise OutOfTime from None
    finally:
        clock.to_finish = None


def shared_out[Part](progress: Progress | None, parts: Sequence[Part]) -> Iterator[Part]:
    """The parts of a job, with the progress reported after each."""
    for done, part in enumerate(parts, 1):
        yield part
        if progress:
            progress(done / len(parts))
