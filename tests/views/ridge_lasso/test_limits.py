"""The page's size on the wire, awkward tables, and too much work."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from gbviz.board import wire
from gbviz.board.effort import CannotDraw
from gbviz.data.dataset import Dataset, Rows
from gbviz.pages import draw
from tests.views.ridge_lasso.page import RIDGE_LASSO, page


@pytest.mark.slow
@pytest.mark.parametrize("tab", [tab.name for tab in RIDGE_LASSO.tabs if not tab.common])
@pytest.mark.parametrize("query", ["", "penalty=elastic_net", "data=diabetes", "rows=60&junk=2000"])
def test_every_tab_is_small_on_the_wire_and_only_its_arrays_move(tab, query):
    drawn = page(f"tab={tab}&{query}").validate()
    assert "reason" not in drawn.panels
    assert len(drawn.sent) < (80_000 if "junk" in query else 52_000)

    def fixed_parts(alpha):
        frame = wire.frames(drawn.board, [alpha])["frames"][0]
        panels = frame["panels"] + frame["tabPanels"]
        return [(p["id"], p.get("layout"), len(p.get("traces", ()))) for p in panels]

    assert fixed_parts(0.0) == fixed_parts(drawn.board.cursor.ticks[-1])


def own_table(kind):
    rng = np.random.default_rng(0)
    rows, columns = {"tiny": (6, 1), "wide": (20, 300)}.get(kind, (80, 14))
    X = rng.normal(size=(rows, columns))
    y = {"flat": 0 * X[:, 0] + 0.1, "huge": 1e90 * X[:, 0], "small": 1e-90 * X[:, 0]}.get(
        kind, 1e6 * (X[:, 0] + rng.normal(size=rows))
    )
    if kind == "messy":
        X[:, 1], X[:, 2], X[:, 3], X[:, 4] = X[:, 0], 7, np.nan, 1e9 * X[:, 4]
        X[rng.random(X.shape) < 0.1] = np.nan
    if kind == "constant":
        X[:] = 3
    names = tuple(f"<b>%{{x}} a very long name {j}" for j in range(columns))
    return Dataset(Rows(X[2:], y[2:]), Rows(X[:2], y[:2]), names, "<i>y")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["messy", "tiny", "wide", "flat", "constant", "huge", "small"])
@pytest.mark.parametrize(
    "link",
    [
        {"penalty": "lasso", "axis": "norm"},
        {"penalty": "ridge", "standardize": "0", "scoring": "r2"},
        {"penalty": "elastic_net", "standardize": "0"},
    ],
)
def test_a_students_own_table_draws_in_every_tab(kind, link):
    dataset = own_table(kind)
    for tab in RIDGE_LASSO.table["tab"].options:
        given = {"data": "upload", "tab": tab, "committed": "0.7"} | link
        settings = RIDGE_LASSO.read(given)[0]
        board = draw_with(settings, dataset)
        ticks = board.cursor.ticks
        frames = wire.frames(board, [ticks[0], board.cursor.value, ticks[-1]])
        assert all(frame["tabPanels"] for frame in frames["frames"])
        assert b"<b>%{x}" not in wire.to_json(frames["pool"])


def draw_with(settings, dataset):
    table = SimpleNamespace(name="table.csv", dataset=dataset, new_rows=None)
    return draw(RIDGE_LASSO, settings, table)


def test_classes_and_too_much_work_are_explained():
    settings = RIDGE_LASSO.read({"data": "upload"})[0]
    with pytest.raises(CannotDraw, match="holds classes"):
        draw_with(settings, replace(own_table("messy"), classes=("no", "yes")))
    assert "Use fewer" in page("rows=5000&junk=2000").text("refusal")


def test_a_tab_that_would_take_too_long_leaves_the_page_standing(monkeypatch):
    monkeypatch.setattr("gbviz.views.ridge_lasso.tabs.bias.SAMPLES", 1_000_000)
    drawn = page("tab=bias&seed=77")
    assert "the limit is" in drawn.text("reason") and "path" in drawn.panels
