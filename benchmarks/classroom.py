"""A class at work, with the simulated students on the same machine."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.harness import streamlit
from benchmarks.report import Figure
from benchmarks.students import Student
from gbviz.board.setting_kinds import log_ticks

SECONDS = 20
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


async def _class(ports: Sequence[int], size: int, *, drag: bool, alike: bool) -> list[float]:
    """Students who work `alike` share a sample, and set the rate to stops of its slider."""
    students = [Student(ports[number % len(ports)]) for number in range(size)]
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


def _lesson(name: str, ports: Sequence[int], *, alike: bool) -> Iterator[Figure]:
    commits = partial(_class, ports, 100, drag=False, alike=alike)
    calm = p95_ms(asyncio.run(commits()))
    yield Figure(f"{name}: 100 commit every 2 s", calm, limit=100)
    drags = p95_ms(asyncio.run(_class(ports, 30, drag=True, alike=alike)))
    yield Figure(f"{name}: 30 drag at once", drags, limit=100)
    beside = p95_ms(asyncio.run(_beside_a_heavy_fit(ports[0], commits())))
    yield Figure(f"{name}: 100 commit beside the heaviest fit", beside, calm, "without it", 0.5)


def measure() -> Iterator[Figure]:
    """Each figure is a 95th percentile. A lost or failed change raises, so there was none."""
    with streamlit() as server:
        arrivals = p95_ms(asyncio.run(_arrivals(server.port)))
        yield Figure("100 open different links within 10 s", arrivals, limit=1000)
        yield from _lesson("One lesson", [server.port], alike=True)
    with streamlit() as server:
        yield from _lesson("No two fits alike", [server.port], alike=False)
    with streamlit() as first, streamlit() as second:
        yield from _lesson("The same on two processes", [first.port, second.port], alike=False)
