"""The Boosting page on awkward tables and in runs that go wrong."""

import numpy as np
import pytest

from gbviz.board import wire
from gbviz.board.effort import CannotDraw
from gbviz.charts.panels import Chart
from gbviz.data.dataset import Dataset, Rows
from gbviz.pages import VIEWS
from tests.boards import Drawn

BOOSTING = VIEWS[""]
ODD_NAME = "<b>{x}</b> 100%"
PICKS = {"leaf": "A", "row": "3", "node": "1", "pin": "max_depth:1", "n_estimators": "4"}


def table(columns, classes=0, missing=0.0, rows=80, scale=1.0, target_scale=1.0):
    rng = np.random.default_rng(0)
    X = scale * rng.normal(size=(rows, columns))
    y = np.arange(rows, dtype=float) % classes if classes else target_scale * rng.normal(size=rows)
    X[rng.random(X.shape) < missing] = np.nan
    split, labels = rows * 3 // 4, tuple(f"{ODD_NAME}{k}" for k in range(classes)) or None
    train, held_out = Rows(X[:split], y[:split]), Rows(X[split:], y[split:])
    return Dataset(train, held_out, (ODD_NAME,) * columns, ODD_NAME, labels)


def draw(dataset, **link):
    return BOOSTING.board(BOOSTING.study.of(BOOSTING.read(link)[0], dataset))


TABLES = {
    "one feature with gaps": table(1, missing=0.3),
    "one feature, all gaps": table(1, 2, missing=1.0),
    "one feature, three classes": table(1, 3, missing=0.2),
    "two features with gaps": table(2, 2, missing=0.2),
    "twenty classes": table(2, 20),
    "constant features": table(2, scale=0.0),
    "constant target": table(1, target_scale=0.0),
    "huge numbers": table(2, scale=1e30, target_scale=1e30),
    "wide": table(300, 2),
    "long": table(3, rows=4000),
    "three rows": table(1, rows=4),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_every_tab_draws_and_names_stay_text(name):
    for tab in BOOSTING.table["tab"].options:
        board = draw(TABLES[name], tab=tab, **PICKS)
        for stage in (0, 4):
            frame = board.frame(stage)
            for panel in (*frame.panels, *frame.tab_panels):
                content = [panel.traces, panel.layout] if isinstance(panel, Chart) else panel.html
                assert b"<b>{" not in wire.to_json(content), (tab, panel.id)


def test_rows_with_a_gap_get_their_own_level():
    dataset = table(1, missing=0.3)
    dataset.train.y[np.isnan(dataset.train.X[:, 0])] = 50
    traces = draw(dataset, learning_rate="1", n_estimators="1").frame(1).panels[0].traces
    by_name = {trace["name"]: trace for trace in traces}
    assert by_name["model"]["y"][-1] == pytest.approx(50)
    assert np.isfinite(by_name["training"]["x"]).all()


def test_a_class_without_training_rows_is_explained():
    dataset = table(2, 3)
    dataset.train.y[dataset.train.y == 1] = 0
    with pytest.raises(CannotDraw, match="no training rows"):
        draw(dataset)


@pytest.mark.slow
@pytest.mark.parametrize(
    "link", ["rows=30", "data=quadratic&loss=huber", "data=exam&loss=exponential", "data=blobs"]
)
def test_every_tab_survives_a_run_that_blows_up(link):
    for tab in BOOSTING.table["tab"].options:
        wild = f"/?{link}&learning_rate=2.5&n_estimators=1000&max_depth=2&leaf=A&row=1&tab={tab}"
        drawn = Drawn(wild)
        assert len(wire.frames(drawn.board, drawn.board.cursor.ticks[::40])["frames"]) >= 5
