"""A class at work, with the simulated students on the same machine."""

import asyncio
import os
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import gbviz
from benchmarks.report import Figure
from benchmarks.students import Student
from gbviz.board.setting_kinds import log_ticks

SECONDS = 10
WORK = {"rows": "300", "n_estimators": "100"}
# The largest fit on built-in data that the work limit lets through.
HEAVIEST = {"data": "friedman", "rows": "5000", "n_estimators": "5000", "max_depth": "8"}
PAGES = ["", "by-hand", "ensembles", "ridge-lasso", "xgboost", "your-data"]
DRAG_PAUSE = 0.1  # a hand that crosses ten of a slider's stops a second


def p95_ms(seconds: list[float]) -> float:
    return 1000 * float(np.quantile(seconds, 0.95))


def new_rate() -> float:
    """Never the same twice, so that no cache helps."""
    return round(random.uniform(0.01, 1), 8)


async def _every(pause: float, act: Callable[[], Awaitable[float]], *, wait: bool) -> list[float]:
    """Act once per pause. Unless the student waits for the reply, lateness counts as latency."""
    due, times = time.perf_counter() + random.uniform(0, pause), []
    end = time.perf_counter() + SECONDS
    while due < end:
        await asyncio.sleep(due - time.perf_counter())
        await act()
        times.append(time.perf_counter() - due)
        due = max(due + pause, time.perf_counter()) if wait else due + pause
    return times


async def _class(port: int, size: int, *, drag: bool, alike: bool) -> list[float]:
    """Students who work `alike` share a sample, and set the rate to stops of its slider."""
    students = [Student(port) for _ in range(size)]
    seed, stops = str(random.randrange(10**6)), log_ticks(0.01, 1)
    for student in students:
        await student.open(WORK | {"seed": seed, "max_depth": random.choice("234")})

    def work(student: Student) -> Awaitable[list[float]]:
        def act() -> Awaitable[float]:
            rate = random.choice(stops) if alike else new_rate()
            return (student.preview if drag else student.commit)(learning_rate=rate)

        return _every(DRAG_PAUSE if drag else 2, act, wait=drag)

    times = await asyncio.gather(*map(work, students))
    await asyncio.gather(*(student.leave() for student in students))
    return [seconds for own in times for seconds in own]


async def _beside_a_heavy_fit(port: int, others: Awaitable[list[float]]) -> list[float]:
    hog = Student(port)
    await hog.open({})

    async def fit_again_and_again() -> None:
        for _ in range(100):
            await hog.commit(**HEAVIEST, learning_rate=new_rate())
            assert b'"id":"curves"' in hog.board, "the heavy fit was refused"

    fitting = asyncio.create_task(fit_again_and_again())
    times = await others
    if not fitting.cancel():
        fitting.result()
    await hog.leave()
    return times


async def _arrivals(port: int) -> list[float]:
    students = [Student(port, PAGES[number % len(PAGES)]) for number in range(100)]

    async def arrive(student: Student) -> float:
        await asyncio.sleep(random.uniform(0, 10))
        return await student.open({"seed": str(random.randrange(10**6))})

    times = await asyncio.gather(*map(arrive, students))
    await asyncio.gather(*(student.leave() for student in students))
    return times


def _commits_and_drags(port: int, *, alike: bool) -> tuple[float, float]:
    commits = p95_ms(asyncio.run(_class(port, 100, drag=False, alike=alike)))
    return commits, p95_ms(asyncio.run(_class(port, 30, drag=True, alike=alike)))


def _earlier_lesson() -> tuple[float, float] | tuple[None, None]:
    """GBVIZ_BASELINE may name a checkout of another version, to compare with."""
    if not (checkout := os.environ.get("GBVIZ_BASELINE")):
        return None, None
    with gbviz(Path(checkout)) as server:
        return _commits_and_drags(server.port, alike=True)


def measure() -> Iterator[Figure]:
    """Each figure is a 95th percentile. A lost or failed change raises, so there was none."""
    old_commits, old_drags = _earlier_lesson()
    with gbviz() as server:
        commits, drags = _commits_and_drags(server.port, alike=True)
        yield Figure("One lesson: 100 commit every 2 s", commits, old_commits, "before", limit=100)
        yield Figure("One lesson: 30 drag at once", drags, old_drags, "before", limit=100)
        commits, drags = _commits_and_drags(server.port, alike=False)
        yield Figure("No two fits alike: 100 commit every 2 s", commits, limit=100)
        yield Figure("No two fits alike: 30 drag at once", drags, limit=200)
        others = _class(server.port, 100, drag=False, alike=False)
        beside = p95_ms(asyncio.run(_beside_a_heavy_fit(server.port, others)))
        yield Figure("The same 100 beside the heaviest fit", beside, commits, "without it", 0.5)
        arrivals = p95_ms(asyncio.run(_arrivals(server.port)))
        yield Figure("100 open different links within 10 s", arrivals, limit=1000)
