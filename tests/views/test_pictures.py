"""The surface, a leaf in words, and the thumbnails."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from gbviz.charts.surface import CELLS, LEVELS
from gbviz.data.built_in.thumbnails import thumbnails
from tests.boards import Drawn


@pytest.mark.parametrize("data", ["quadratic", "moons"])
def test_the_surface_is_scikit_learns_prediction(data):
    drawn = Drawn(f"/?data={data}&tab=surface&max_depth=1&stage=12").validate()
    X, y = drawn.dataset.train
    sides = np.meshgrid(*(np.linspace(column.min(), column.max(), CELLS) for column in X.T))
    grid, shape = np.column_stack([s.ravel() for s in sides]), {"n_estimators": 12, "max_depth": 1}
    if drawn.dataset.classes:
        expected = GradientBoostingClassifier(**shape).fit(X, y).predict_proba(grid)[:, 1]
    else:
        expected = GradientBoostingRegressor(**shape).fit(X, y).predict(grid)
    heights = drawn.panels["surface"].traces[0]["y"] / LEVELS
    assert heights == pytest.approx((expected - y.min()) / np.ptp(y), abs=1 / LEVELS)


@pytest.mark.parametrize("page", ["/", "/xgboost"])
def test_only_two_features_have_a_surface(page):
    sets = ("sine", "penguins", "friedman")
    offered = ["surface" in Drawn(f"{page}?data={data}").control("tab").options for data in sets]
    assert offered == [False, True, False]


@pytest.mark.parametrize("data", ["sine", "moons"])
@pytest.mark.parametrize("letter", "AB")
def test_a_leafs_words_say_what_happens_to_its_rows(data, letter):
    drawn = Drawn(f"/?data={data}&max_depth=1&stage=3&leaf={letter}")
    run, X = drawn.study.run, drawn.dataset.train.X
    root = run.tree(3).nodes[0]
    row = X[(X[:, root.feature] <= root.threshold) == (letter == "A")][:1]
    change = np.diff(run.staged_raw(row)[2:4, 0]).item()
    for text in (drawn.text(), drawn.text("leaf")):
        assert ("too low" in text and "raises" in text) == (change > 0)
        assert f"by {abs(change):.3g}." in text


def test_a_thumbnail_shows_its_data_in_few_bytes():
    pictures = thumbnails()
    outside, inside = (
        np.hypot(*(np.frombuffer(dots.encode(), np.uint8).reshape(-1, 2).T - ord("a") - 12.5))
        for dots in pictures["circle"]
    )
    assert inside.max() < outside.min() + 1.5
    assert len(pictures["penguins"]) == 3 and len(str(pictures)) < 8000
