"""A board that is unfinished is drawn anew each time, and a finished one is not."""

import gzip
from dataclasses import replace

import orjson
from markupsafe import Markup

from gbviz.board.tab import Contents, Tab
from gbviz.charts.panels import Note
from gbviz.hosts.replies import compressed_reply
from gbviz.pages import VIEWS


def test_it_is_cached_only_once_it_is_finished():
    openings = []

    def open_tab(study):
        openings.append(study)
        return Contents(lambda stage: [Note("n", Markup())], unfinished=len(openings) < 3)

    view = replace(VIEWS[""], tabs=[*VIEWS[""].tabs, Tab("piecemeal", "Piecemeal", open_tab)])
    settings = view.read({"tab": "piecemeal"})[0]
    boards = [gzip.decompress(compressed_reply(view, settings, None)) for _ in range(4)]
    assert [orjson.loads(board)["unfinished"] for board in boards] == [True, True, False, False]
    assert len(openings) == 3
