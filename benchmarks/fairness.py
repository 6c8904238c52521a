"""What one student's heavy work costs the others, and how far past its limit a fit can run."""

import asyncio
import random
import re
from collections.abc import Iterator

import numpy as np

from benchmarks.classroom import new_rate
from benchmarks.harness import Server, gbviz
from benchmarks.report import Figure
from benchmarks.students import Student
from gbviz.board.effort import MAX_SECONDS

ONE_SECOND = {"data": "friedman", "rows": "5000", "n_estimators": "600", "max_depth": "4"}
# Each is allowed by its estimate, and would take far longer: a page, a table's shape, and a link.
OVERRUNS = {
    "`approx`": ("xgboost", (500, 2000), {"tree_method": "approx", "n_estimators": "5000"}),
    "`hist` at depth 8": (
        "xgboost",
        (500, 2000),
        {"tree_method": "hist", "n_estimators": "2000", "max_depth": "8", "gamma": "0"}
        | {"learning_rate": "0.001"},
    ),
    "The elastic net": ("ridge-lasso", (1250, 2000), {"penalty": "elastic_net", "cv": "2"}),
}


def _table(rows: int, columns: int) -> bytes:
    X = np.random.default_rng(0).normal(size=(rows, columns + 1))
    X[:, -1] += X[:, :50].sum(axis=1)
    header = ",".join([*(f"x{j}" for j in range(columns)), "target"])
    return "\n".join([header, *(",".join(map("{:.3f}".format, row)) for row in X)]).encode()


async def _seated(server: Server, size: int) -> list[Student]:
    students = [Student(server.port) for _ in range(size)]
    for student in students:
        await student.open({"seed": str(random.randrange(10**6))})
    return students


async def _cpu_for_one_link(server: Server, size: int) -> float:
    students, link = await _seated(server, size), {"seed": 1, "learning_rate": new_rate()}
    before = server.cpu_seconds()
    await asyncio.gather(*(student.commit(**ONE_SECOND, **link) for student in students))
    seconds = server.cpu_seconds() - before
    await asyncio.gather(*(student.leave() for student in students))
    return seconds


async def _overrun(server: Server, name: str) -> tuple[float, float, str]:
    """The seconds that it takes, the most that it delays a classmate's fit, and how it ends."""
    page, shape, link = OVERRUNS[name]
    (classmate,), hog = await _seated(server, 1), Student(server.port, "your-data")
    await hog.open({"n_estimators": "1"})
    await hog.upload("wide.csv", _table(*shape))
    alone = await classmate.commit(**ONE_SECOND, learning_rate=new_rate())
    fitting, beside = asyncio.create_task(hog.go_to(page, link | {"data": "upload"})), []
    while not fitting.done():
        beside.append(await classmate.commit(learning_rate=new_rate()))
        await asyncio.wait([fitting], timeout=1)
    seconds = fitting.result()
    ending = re.search(rb"Time ran out|Stopped at the limit|This would take", hog.board)
    await asyncio.gather(hog.leave(), classmate.leave())
    return seconds, max(beside) - alone, ending[0].decode() if ending else "Finished"


def measure() -> Iterator[Figure]:
    with gbviz() as server:
        one, twelve = (asyncio.run(_cpu_for_one_link(server, size)) for size in (1, 12))
        yield Figure("CPU for twelve on one heavy link", twelve, one, "one", 0.5, unit="s")
        for name in OVERRUNS:
            seconds, delay, ending = asyncio.run(_overrun(server, name))
            yield Figure(f"{name}: “{ending}” after", seconds, limit=MAX_SECONDS + 1, unit="s")
            yield Figure(f"{name}: a classmate's fit is later by", delay, limit=2, unit="s")
