"""The processes that draw for a crowded server."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event
from types import NoneType

import psutil
import pytest

from benchmarks import harness
from gbviz.board.effort import Declined
from gbviz.data.file import File
from gbviz.data.upload import OwnTable, Upload
from gbviz.hosts import replies, workers
from gbviz.hosts.replies import encoded_link
from gbviz.hosts.turns import cores
from gbviz.hosts.workers import Workers
from gbviz.pages import VIEWS
from tests.course.exports import mixed_table
from tests.hosts.test_fairness import until

HEAVY = {"data": "friedman", "rows": "5000", "n_estimators": "4999"}


def here():
    return b"here"


@pytest.fixture(scope="module")
def pool():
    """With one worker, whose process id is `pool.pid`."""
    pool = Workers()
    pool.start(1)
    until(lambda: pool.ready, seconds=200)
    pool.pid = pool.run_if_idle(os.getpid)
    yield pool
    pool.start(0)
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pool.pid).kill()


@contextmanager
def crowded(pool):
    """Another visitor's drawing is under way."""
    began, finish = Event(), Event()
    with ThreadPoolExecutor() as other:
        other.submit(pool.run, NoneType, lambda: began.set() or finish.wait(60))
        assert began.wait(20)
        try:
            yield
        finally:
            finish.set()


@pytest.mark.slow
def test_a_lone_visitor_is_served_here_and_a_crowd_by_a_worker(pool):
    assert pool.pid != os.getpid()
    assert pool.run(os.getpid, here) == b"here"
    with crowded(pool), ThreadPoolExecutor(6) as students:
        assert set(students.map(pool.run, [os.getpid] * 30, [here] * 30)) == {pool.pid}
        with pytest.raises(Declined):
            pool.run_if_idle(os.getpid)


@pytest.mark.parametrize(
    ("path", "link", "batch"),
    [("", {"lang": "vi", "max_depth": "2"}, None), ("xgboost", {"data": "moons"}, 1)],
)
def test_a_worker_gives_the_same_bytes(pool, path, link, batch):
    job = partial(encoded_link, path, link, batch)
    with crowded(pool):
        assert pool.run(job, here) == job()


@pytest.mark.parametrize("link", [HEAVY, {"data": "upload"}, {"tab": "export"}])
def test_heavy_work_refusals_and_unfinished_boards_come_back_to_the_server(pool, link):
    with crowded(pool):
        assert pool.run(partial(encoded_link, "", link, None), here) == b"here"


def test_nothing_drawn_beside_a_visitors_table_goes_to_a_worker(monkeypatch):
    monkeypatch.delattr(replies, "WORKERS")
    table, view = OwnTable.of(Upload(File("table.csv", mixed_table(60)))), VIEWS[""]
    assert replies.reply(view, view.read({"data": "upload"})[0], None, table)


def test_a_worker_that_dies_loses_no_request(pool):
    pool.start(0)  # or another would take its place
    with crowded(pool):
        psutil.Process(pool.pid).suspend()
        with ThreadPoolExecutor(3) as students:
            answers = students.map(pool.run, [os.getpid] * 3, [here] * 3)
            psutil.Process(pool.pid).kill()
        assert list(answers) == [b"here"] * 3


@pytest.mark.slow
def test_workers_end_with_a_server_that_is_killed():
    code = (
        "import os, time; from gbviz.hosts.workers import WORKERS as pool; pool.start(1)\n"
        "while not pool.ready: time.sleep(0.05)\n"
        "print(pool.run_if_idle(os.getpid), flush=True); time.sleep(60)"
    )
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, cwd=harness.ROOT, stdout=subprocess.PIPE) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        assert worker.ppid() == server.pid
        server.kill()
    with suppress(psutil.NoSuchProcess):
        until(lambda: worker.status() == psutil.STATUS_ZOMBIE)


def test_without_workers_a_guess_runs_only_while_nothing_else_is_drawn():
    pool = Workers()
    assert pool.run_if_idle(here) == b"here"
    with crowded(pool), pytest.raises(Declined):
        pool.run_if_idle(here)


@pytest.mark.parametrize(("allowed", "expected"), [(1, 0), (4, 4), (64, 8)])
def test_there_is_a_worker_for_each_core_that_may_be_used(monkeypatch, allowed, expected):
    monkeypatch.delenv("GBVIZ_WORKERS")
    monkeypatch.setattr(workers, "cores", lambda: allowed)
    assert workers.wanted() == expected
    monkeypatch.setenv("GBVIZ_WORKERS", "3")
    assert workers.wanted() == 3
    monkeypatch.setenv("GBVIZ_WORKERS", "all")
    with pytest.raises(SystemExit, match="whole number"):
        workers.wanted()


@pytest.mark.skipif(sys.platform != "linux", reason="sets the processor affinity")
def test_a_process_that_is_kept_to_one_core_counts_one():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert cores.__wrapped__() == 1
    finally:
        os.sched_setaffinity(0, allowed)
