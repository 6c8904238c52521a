"""The XGBoost page with idle controls, too much work and awkward tables."""

import re

import numpy as np
import pytest

from gbviz.board import wire
from gbviz.data.dataset import Dataset, Rows
from gbviz.data.memo import Memo
from gbviz.pages import VIEWS
from gbviz.views.xgboost.tabs.additions import TOPICS
from tests.views.xgboost.page import page

XGBOOST = VIEWS["xgboost"]

EVERY_TAB = [{"tab": tab} for tab in XGBOOST.table["tab"].options] + [
    {"tab": "additions", "topic": topic} for topic in TOPICS
]


@pytest.mark.parametrize(
    ("values", "name", "note"),
    [
        ({"gamma": 1000}, "gamma", "30 of 30 trees made no split"),
        ({"data": "six_labels"}, "min_child_weight", "too little H"),
        ({"data": "four_rows"}, "max_depth", "No tree is deeper than 1"),
        ({}, "max_bin", "needs no bins"),
        ({}, "colsample_bytree", "one column"),
    ],
)
def test_a_control_without_effect_says_why(values, name, note):
    assert note in page(**values).control(name).note


def test_a_base_score_that_is_no_probability_is_explained():
    assert "between 0 and 1" in page(data="circle", base_score=3).text("refusal")


def test_a_tab_that_is_too_much_work_leaves_the_page_standing(monkeypatch):
    monkeypatch.setattr("gbviz.views.xgboost.tabs.penalties.REFITS", 10**6)
    drawn = page(tab="penalties", seed=12345)
    assert "tree" in drawn.panels and "Use fewer trees" in drawn.text("reason")


def own_tables():
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(900, 30)), rng.normal(size=900)
    holes = np.where(rng.random(X.shape) < 0.2, np.nan, X)
    holes[:, 0] = np.nan
    many = tuple(f"<b>class {k}" for k in range(12))
    for features, y, classes in (
        (holes, 1e18 * (X[:, 1] + noise), None),
        (holes[:, :1], noise, None),
        (holes[:, 1:3], X[:, 1] > noise, ("<b>no", "yes")),
        (holes[:, 1:2], np.arange(900) % 12, many),
        (X[:, :2] + 2e7, 1e-12 * noise, None),
        (0 * X[:, :1], np.ones(900), None),
    ):
        names = tuple(f"<b>{j}%{{x}} with a long name" for j in range(features.shape[1]))
        train, held_out = (Rows(features[part], 1.0 * y[part]) for part in np.s_[:700, 700:])
        yield Dataset(train, held_out, names, "<i>y", classes, memo=Memo(megabytes=64))


@pytest.mark.slow
@pytest.mark.parametrize("dataset", list(own_tables()))
def test_every_tab_draws_an_awkward_table_and_keeps_its_names_as_text(dataset):
    for tab in EVERY_TAB:
        settings = XGBOOST.settings(XGBOOST.table, {"n_estimators": 3, "tree_class": 5} | tab)
        sent = wire.frames(XGBOOST.board(XGBOOST.study.of(settings, dataset)), [0, 3])
        assert all(frame["tabPanels"] for frame in sent["frames"])
        assert not re.search(rb"<b>\w|<i>y", wire.to_json(sent["pool"]))


@pytest.mark.slow
@pytest.mark.parametrize("data", ["gaps", "circle", "wine"])
def test_every_tab_gives_valid_figures_for_every_task(data):
    for tab in EVERY_TAB:
        assert page(data=data, n_estimators=3, stage=2, **tab).validate().frame.tab_panels
