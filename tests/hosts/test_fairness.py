"""A fit is made once for all who ask, is bounded by the clock, and takes turns with others."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from threading import Event

import numpy as np
import pytest

from gbviz.board import effort
from gbviz.board.effort import Declined, OutOfTime, only_light_work, supervised_by
from gbviz.board.methods import BOOSTING, FOREST, PENALTIES
from gbviz.data.dataset import Dataset, Rows
from gbviz.data.memo import Draft, Memo
from gbviz.hosts.replies import reply
from gbviz.hosts.turns import Turns
from gbviz.language.translation import speaking
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.warm_up import compile_kernels
from gbviz.pages import VIEWS
from tests.boards import Drawn

TREES = {"n_estimators": 200, "max_depth": 2}


@pytest.fixture(scope="module", autouse=True)
def compiled():
    compile_kernels()  # as a server has, before it times anything


@pytest.fixture
def dataset():
    X = np.random.default_rng(0).normal(size=(80, 3))
    train, held_out = (Rows(part, part[:, 0] ** 2) for part in (X[:60], X[60:]))
    return Dataset(train, held_out, ("a", "b", "c"), "y", memo=Memo(megabytes=8))


@pytest.fixture
def slow_machine(monkeypatch):
    """For `effort`, a tenth of a second passes with each look at the clock."""

    class Time:
        monotonic = thread_time = count(0, 0.1).__next__

    monkeypatch.setattr(effort, "time", Time)
    with supervised_by(lambda seconds: nullcontext(lambda share: None)):
        yield


def held_back(method):
    """The method, with the list of its calls, and an event that lets them go on."""
    calls, go = [], Event()

    def function(*rows, **arguments):
        calls.append(arguments)
        assert go.wait(20)
        return method.function(*rows, **arguments)

    return replace(method, function=function), calls, go


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_twelve_who_ask_at_once_get_one_fit(dataset):
    (method, calls, go), waiting = held_back(BOOSTING), set()

    def ask(student):
        with supervised_by(None, lambda: waiting.add(student)):
            return method(dataset, **TREES).model

    with ThreadPoolExecutor(12) as students:
        runs = students.map(ask, range(12))
        until(lambda: len(waiting) == 11)
        go.set()
    assert len(set(runs)) == len(calls) == 1


def test_when_the_first_moves_on_the_next_takes_over_and_a_preview_does_not_wait(dataset):
    (method, calls, go), waits = held_back(BOOSTING), Event()

    def move_on(share):
        raise InterruptedError

    def ask(supervision):
        with supervision:
            return method(dataset, **TREES)

    with ThreadPoolExecutor() as students:
        first = students.submit(ask, supervised_by(lambda seconds: nullcontext(move_on)))
        until(lambda: calls)
        second = students.submit(ask, supervised_by(None, waits.set))
        with pytest.raises(Declined):
            ask(only_light_work())
        assert waits.wait(20)
        go.set()
    assert isinstance(first.exception(), InterruptedError) and second.result().position == 200


def test_one_who_waited_is_not_handed_an_unfinished_board():
    memo, began, waits = Memo(megabytes=1), Event(), Event()

    def draft():
        began.set()
        assert waits.wait(20)
        return memoryview(Draft(b"draft"))

    with ThreadPoolExecutor() as other, supervised_by(None, waits.set):
        first = other.submit(memo.get, "link", draft)
        assert began.wait(20)
        assert memo.get("link", lambda: memoryview(b"whole")) == b"whole"
    assert first.result() == b"draft"


def test_a_boosting_fit_out_of_time_is_the_start_of_the_whole_and_never_passes_for_it(
    dataset, slow_machine
):
    fit = BOOSTING.so_far(dataset, **TREES)
    reached = fit.run.n_estimators
    assert 0 < reached < 200 and fit.arguments["n_estimators"] == fit.position == reached
    whole = fit_gradient_boosting(*dataset.train, **TREES).staged_raw(dataset.train.X)
    np.testing.assert_array_equal(fit.run.staged_raw(dataset.train.X), whole[: reached + 1])
    assert BOOSTING.so_far(dataset, **TREES).run is fit.run
    with pytest.raises(OutOfTime):
        BOOSTING(dataset, **TREES)


@pytest.mark.parametrize("link", ["/?seed=9071&", "/xgboost?seed=9071&", "/your-data?"])
def test_a_page_shows_the_stages_that_were_reached_and_says_so(link, slow_machine):
    link += "n_estimators=731&learning_rate=0.0731"
    drawn = Drawn(link).validate()
    reached = drawn.study.fits[-1].run.n_estimators
    assert drawn.board.notices[0].startswith(f"Time ran out after {reached} of the 731 trees")
    assert b"Stopped after tree" not in drawn.sent
    for tab in drawn.view.tabs:
        opened = Drawn(f"{link}&tab={tab.name}")
        assert opened.board.notices == drawn.board.notices
        assert not re.search(rb"(after|tree|stage|n_estimators=) ?731", opened.sent, re.IGNORECASE)


def test_other_work_out_of_time_is_refused_in_each_language_and_not_tried_again(
    dataset, slow_machine
):
    method, calls, go = held_back(FOREST)
    go.set()
    for language in ("vi", "en"):
        with speaking(language), pytest.raises(OutOfTime) as refusal:
            method(dataset, n_estimators=500, max_depth=2, classify=False)
    assert "the limit of 20 seconds" in str(refusal.value) and len(calls) == 1


def test_the_elastic_net_can_be_stopped_within_one_path(dataset, slow_machine, monkeypatch):
    monkeypatch.setattr(effort, "MAX_SECONDS", 0.5)
    X = np.random.default_rng(0).normal(size=(200, 400))
    wide = replace(dataset, train=Rows(X, X[:, :99].sum(axis=1)), held_out=Rows(X, X[:, 0]))
    with pytest.raises(OutOfTime):
        PENALTIES["elastic_net"](wide, cv=None)


def test_a_preview_gives_up_a_fit_that_only_seemed_light(dataset, slow_machine):
    assert BOOSTING.seconds(dataset, TREES) < effort.LIGHT_SECONDS
    with pytest.raises(Declined), only_light_work():
        BOOSTING(dataset, **TREES)


def test_a_batch_of_frames_counts_as_work_though_its_fit_is_cached(request):
    drawn = Drawn("/?seed=9072")
    request.getfixturevalue("slow_machine")
    with only_light_work():
        assert reply(drawn.view, drawn.settings, None)
    with pytest.raises(Declined), only_light_work():
        reply(VIEWS[""], drawn.settings, 0)


class Fitter:
    """Reaches a checkpoint every few milliseconds, until it is told to finish."""

    def __init__(self, threads, turns, estimate):
        self.waiting, self.finish = None, Event()
        threads.submit(self.work, turns, estimate)

    def work(self, turns, estimate):
        def report(share, waiting):
            self.waiting = waiting
            if self.finish.is_set():
                raise InterruptedError

        with turns.taken(estimate, report) as progress:
            while True:
                time.sleep(0.005)
                progress(0.5)


@pytest.fixture
def start():
    turns, fitters = Turns(places=1), []
    with ThreadPoolExecutor(8) as threads:
        yield lambda estimate: fitters.append(Fitter(threads, turns, estimate)) or fitters[-1]
        for fitter in fitters:
            fitter.finish.set()


def test_a_short_fit_runs_beside_a_long_one_and_the_shorter_of_two_long_ones_goes_first(start):
    longest = start(18)
    until(lambda: longest.waiting is False)
    long, short = start(9), start(1)
    until(lambda: (longest.waiting, long.waiting, short.waiting) == (True, False, False))
    long.finish.set()
    until(lambda: longest.waiting is False)


def test_a_fit_that_outlasts_its_estimate_loses_its_place(start):
    underestimated, honest = start(0.01), start(0.4)
    until(lambda: (underestimated.waiting, honest.waiting) == (True, False))
