"""A guess is the very board that a request would get, and the first work to be dropped."""

import gzip
import time

import orjson
import pytest

from gbviz.data.file import File
from gbviz.data.upload import OwnTable, Upload
from gbviz.hosts import guesses
from gbviz.hosts.replies import compressed_reply, encoded_link
from gbviz.hosts.workers import Workers
from gbviz.pages import VIEWS
from tests.course.exports import mixed_table


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(guesses, "FRESH_SECONDS", 600)
    monkeypatch.setattr(guesses, "WORKERS", Workers())


def guessed(links, table=None, asked_at=None):
    packed = guesses.boards(VIEWS[""], links, table, asked_at or time.monotonic())
    return orjson.loads(gzip.decompress(packed)) | {"size": len(packed)}


def test_guesses_equal_real_replies_at_a_third_of_their_size():
    links = [{"learning_rate": str(rate / 100)} for rate in range(20, 32)]
    answer = guessed(links)
    for link, board in zip(links, answer["boards"], strict=True):
        real = orjson.loads(memoryview(encoded_link("", link, None)))
        assert real.pop("pool").items() <= answer["pool"].items()
        assert board == real
    one_by_one = sum(len(compressed_reply(VIEWS[""], VIEWS[""].read(k)[0], None)) for k in links)
    assert answer["size"] < one_by_one / 3


def test_a_heavy_or_bad_stop_is_left_out_and_the_rest_are_drawn():
    heavy = {"data": "friedman", "rows": "5000", "n_estimators": "4998"}
    boards = guessed([heavy, {"max_depth": "two"}, {"max_depth": "2"}])["boards"]
    assert [board and board["link"] for board in boards] == [None, None, {"max_depth": "2"}]


def test_nothing_is_guessed_while_a_request_is_drawn_or_once_it_is_too_late():
    table, fresh = OwnTable.of(Upload(File("t.csv", mixed_table(60)))), [{"seed": "90417"}]

    def meanwhile():
        assert guessed(fresh)["boards"] == guessed([{"data": "upload"}], table)["boards"] == []
        return b"drawn"

    assert guesses.WORKERS.run(meanwhile, meanwhile) == b"drawn"
    assert guessed(fresh, asked_at=time.monotonic() - 601)["boards"] == []
    assert guessed(fresh)["boards"][0]


def test_what_is_guessed_from_a_table_reaches_nobody_else():
    table, link = OwnTable.of(Upload(File("mine.csv", mixed_table(60)))), [{"data": "upload"}]
    assert "mine.csv" in str(guessed(link, table))
    assert guessed(link)["boards"] == [None]
