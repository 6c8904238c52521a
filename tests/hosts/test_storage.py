"""All uploads together stay within one limit, and each stays with its owner."""

import gc
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

from gbviz.data.file import File
from gbviz.data.memo import SHARED
from gbviz.data.remarks import DataError
from gbviz.data.upload import OwnTable, Upload
from gbviz.hosts.streamlit.upload import storage
from gbviz.hosts.streamlit.upload.storage import Locker, NoRoom, Storage
from tests.boards import Drawn, holding
from tests.course.exports import mixed_table

CONTENT = mixed_table(2000)
ONE_TABLE = Locker(OwnTable.of(Upload(File("table.csv", CONTENT)))).nbytes


class Server:
    """With room for two tables and a half, and for results as large as two more."""

    def __init__(self):
        self.present = set()
        self.limit = int(4.5 * ONE_TABLE)
        self.storage = Storage(self.present.__contains__, int(2.5 * ONE_TABLE), self.limit)

    def upload(self, visitor, content=CONTENT):
        self.present.add(visitor)
        self.storage.propose(visitor, Upload(File("table.csv", content)))
        self.storage.settle(visitor)
        return self.table(visitor)

    def table(self, visitor):
        return self.storage.locker(visitor).table


@pytest.fixture
def server():
    return Server()


def result(table, name, tables=1.0):
    return table.dataset.remember(name, lambda: np.zeros(int(tables * ONE_TABLE), np.uint8))


def test_a_tables_size_counts_its_file_its_frame_and_its_rows(server):
    table = server.upload("a")
    frame = table.upload.file.table.frame.memory_usage(deep=True).sum()
    assert server.storage.nbytes == len(CONTENT) + frame + table.dataset.nbytes


def test_results_give_way_to_a_new_table_and_the_oldest_goes_first(server):
    table = server.upload("a")
    used, idle = result(table, "used", 1.4), result(table, "idle", 1.4)
    assert result(table, "used") is used
    server.upload("b")
    assert server.storage.nbytes <= server.limit
    assert result(table, "used") is used and result(table, "idle", 0.1) is not idle


def test_a_result_that_cannot_fit_pushes_no_other_out(server):
    table = server.upload("a")
    small = result(table, "small")
    result(table, "huge", 9)
    assert result(table, "small") is small and server.storage.nbytes <= server.limit


def test_a_full_server_refuses_and_everyone_present_keeps_their_table(server):
    tables = [server.upload("a"), server.upload("b"), server.upload("c", mixed_table(50))]
    before = server.storage.nbytes
    for content in (CONTENT, 20 * CONTENT):  # refused once it is read, and before that
        with pytest.raises(NoRoom, match="no room for this table"):
            server.upload("c", content)
        assert [server.table(name) for name in "abc"] == tables
        assert server.storage.nbytes == before
    assert server.upload("a") is not tables[0]  # in place of one's own, there is room


def test_the_largest_table_locks_no_small_one_out_and_keeps_its_fit(server):
    server.storage = Storage(server.present.__contains__, ONE_TABLE, int(1.08 * ONE_TABLE))
    tiny = b"x,y\n" + b"".join(b"%d,%d\n" % (n % 7, n * n) for n in range(30))
    assert server.upload("early", tiny)
    large = server.upload("large")
    assert server.upload("late", tiny)
    first, again = (Drawn(f"/?data=upload&stage={n}", large).study.run for n in (1, 2))
    assert first is again


def test_a_draft_that_failed_counts_with_all_that_was_read(server):
    with pytest.raises(DataError, match="Only one column"):
        server.upload("a", content := b"x\n" + b"1\n" * 5000)
    assert server.storage.nbytes >= len(content) + 8 * 5000
    server.storage.propose("a", None)
    assert server.storage.nbytes == 0


def test_a_departed_visitor_makes_room_at_once_if_it_is_needed(server):
    server.upload("a"), server.upload("b")
    server.present.remove("a")
    assert server.upload("c") and server.table("b") and not server.table("a")


def test_a_table_outlives_a_short_absence_and_then_is_really_freed(server, monkeypatch):
    def sweep_at(seconds):
        monkeypatch.setattr("time.monotonic", lambda: seconds)
        return server.storage.sweep(grace=30)

    table = server.upload("a")
    held = [weakref.ref(part) for part in (table.upload.file, table.dataset, result(table, "fit"))]
    del table
    server.present.clear()
    assert sweep_at(0) == sweep_at(29) == []
    server.present.add("a")
    assert sweep_at(40) == []
    server.present.clear()
    assert sweep_at(50) == sweep_at(79) == [] and sweep_at(80) == ["a"]
    gc.collect()
    assert [part() for part in held] == [None] * 3 and server.storage.nbytes == 0


def test_a_newer_draft_is_not_overwritten_by_one_that_was_still_being_read(server, monkeypatch):
    newer, read = Upload(File("newer.csv", CONTENT)), OwnTable.of

    def interrupted(draft):
        server.storage.propose("a", newer)
        return read(draft)

    monkeypatch.setattr(OwnTable, "of", interrupted)
    assert server.upload("a") is None and server.storage.locker("a").draft is newer


@pytest.mark.slow
def test_memory_levels_off_as_visitors_come_and_go(server):
    for visitor in range(30):
        server.present.discard(str(visitor - 2))
        table = server.upload(str(visitor))
        for name in range(3):
            result(table, name)
            assert server.storage.nbytes <= server.limit


@pytest.mark.slow
def test_no_cache_gives_one_visitor_what_followed_from_anothers_table(server, monkeypatch):
    one, other = server.upload("a"), server.upload("b")
    secret = one.dataset.memo.get("same key", lambda: np.ones(1))
    assert other.dataset.memo.get("same key", lambda: np.zeros(1)) is not secret
    assert server.table("c") is None

    monkeypatch.setattr(SHARED, "get", lambda key, compute: pytest.fail(f"{key} was shared"))
    with holding(one):
        for page in ("", "ensembles", "ridge-lasso", "xgboost", "your-data"):
            assert "refusal" not in Drawn(f"/{page}?data=upload&tab=export").panels


def test_a_table_passes_to_its_owners_new_session_but_not_from_one_who_is_present(server):
    table = server.upload("old")
    server.storage.hand_over("old", "new")
    assert server.table("new") is None
    server.present.discard("old")
    server.storage.hand_over("old", "new")
    assert server.table("new") is table and server.table("old") is None


def test_an_absent_visitors_table_is_kept_for_a_quarter_of_an_hour(server, monkeypatch):
    server.upload("a")
    server.present.clear()
    for minutes, gone in ((0, []), (14.9, []), (15.1, ["a"])):
        monkeypatch.setattr(storage, "time", SimpleNamespace(monotonic=lambda m=minutes: 60 * m))
        assert server.storage.sweep() == gone


def test_room_is_made_from_the_one_who_has_been_away_the_longest(server):
    server.upload("a"), server.upload("b")
    for name in "ba":
        server.present.remove(name)
        server.storage.sweep()
    server.upload("c")
    assert server.table("a") and not server.table("b")
