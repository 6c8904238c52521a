"""Other processes that draw for the server when it is crowded, since Python uses one core in each.

A job is a picklable function without arguments that returns bytes. It must follow from a link
alone: a visitor's table never leaves the server's own process.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Lock, Thread

from gbviz.board.effort import Declined, only_light_work
from gbviz.data.memo import Draft
from gbviz.hosts.turns import cores

MOST_WORKERS = 8  # more would only wait for the server's own process
AT_FIRST = 2  # the others start when these do not keep up
FIRST_VISIT_SECONDS = 5  # a server that has just opened leaves the cores to its first page
CROWDED_SECONDS = 2.0  # for so long after two drawings have overlapped

Job = Callable[[], bytes]


def wanted() -> int:
    """One for each core, or as many as GBVIZ_WORKERS says."""
    if text := os.environ.get("GBVIZ_WORKERS"):
        if not text.isdecimal():
            raise SystemExit(f"GBVIZ_WORKERS must be 0 or a larger whole number, not {text!r}")
        return int(text)
    return min(cores(), MOST_WORKERS) if cores() > 1 else 0


class _Worker:
    def __init__(self) -> None:
        # A program of its own starts alike on every system. `multiprocessing` would run the
        # server's `__main__` again. In its own group, it does not hear the terminal's Ctrl+C.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "gbviz.hosts.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def ask(self, job: Job | None) -> bytes | None:
        """With no job, wait until it is ready. Raises `ChildProcessError` if it has died."""
        assert self.process.stdin and self.process.stdout
        try:
            if job:
                self.process.stdin.write(pickle.dumps(job))
                self.process.stdin.flush()
            answer: bytes | None = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.process.kill()
            self.process.wait()
            raise ChildProcessError from error
        return answer


class Workers:
    """Until `start`, there are none, and all is drawn here."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: list[_Worker] = []
        self._queue: deque[Future[_Worker | None]] = deque()
        self._most = self.ready = self._drawing = 0
        self._starting = self._guessing = False
        self._crowded_until = 0.0

    def start(self, most: int) -> None:
        """Returns at once. Nobody waits for a worker that is not ready."""
        with self._lock:
            self._most = most
            self._grow()

    def run(self, job: Job, here: Job) -> bytes:
        """A worker does `job` if the server is crowded and the work is light; else `here` does.

        A lone visitor thus finds all their fits in one cache, and pays for no messages.
        """
        with self._counted():
            worker = self._wait_for_one() if self._is_crowded else None
            answer = self._ask(worker, job) if worker else None
            return here() if answer is None or isinstance(answer, Draft) else answer

    def run_if_idle(self, job: Job) -> bytes:
        """For work that nobody waits for. Raises `Declined` rather than hold up a request."""
        with self._lock:
            spare = len(self._idle) > self._is_crowded
            worker = self._idle.pop() if spare else None
            if not worker:
                if self.ready or self._guessing or self.is_busy:
                    raise Declined
                self._guessing = True
        if worker:
            if (answer := self._ask(worker, job)) is None:
                raise Declined
            return answer
        try:
            with only_light_work():
                return job()
        finally:
            self._guessing = False

    @property
    def is_busy(self) -> bool:
        return bool(self._drawing) or self._is_crowded

    @property
    def _is_crowded(self) -> bool:
        return time.monotonic() < self._crowded_until

    @contextmanager
    def _counted(self) -> Iterator[None]:
        with self._lock:
            if self._drawing:
                self._crowded_until = time.monotonic() + CROWDED_SECONDS
            self._drawing += 1
        try:
            yield
        finally:
            with self._lock:
                self._drawing -= 1

    def _wait_for_one(self) -> _Worker | None:
        """First come, first served."""
        with self._lock:
            if self._idle:
                return self._idle.pop()
            self._grow()
            if not self.ready:
                return None
            self._queue.append(turn := Future[_Worker | None]())
        return turn.result()

    def _ask(self, worker: _Worker, job: Job) -> bytes | None:
        try:
            answer = worker.ask(job)
        except ChildProcessError:
            with self._lock:
                self.ready -= 1
                while self._queue and not self.ready:
                    self._queue.popleft().set_result(None)
                self._grow()
            return None
        with self._lock:
            self._hand_on(worker)
        return answer

    def _hand_on(self, worker: _Worker) -> None:
        if self._queue:
            self._queue.popleft().set_result(worker)
        else:
            self._idle.append(worker)

    def _grow(self) -> None:
        if self.ready < self._most and not self._starting:
            self._starting = True
            Thread(target=self._add_one, name="start a worker", daemon=True).start()

    def _add_one(self) -> None:
        """If it cannot start, as when memory is short, no other is tried."""
        with suppress(OSError):
            worker = _Worker()
            worker.ask(None)
            with self._lock:
                self.ready, self._starting = self.ready + 1, False
                self._hand_on(worker)
                if self.ready < AT_FIRST:
                    self._grow()


WORKERS = Workers()
