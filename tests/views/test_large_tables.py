"""A large table takes the histogram path on every page of trees, and all that is said agrees."""

import numpy as np
import pytest

from gbviz.board.effort import MAX_SECONDS
from gbviz.board.methods import TreeEnsemble
from gbviz.export import check, spreadsheets
from gbviz.export.findings import Cause
from gbviz.export.library import has_trees
from gbviz.models.ensembles.adaboost import fit_adaboost
from gbviz.models.ensembles.forest import fit_forest, fit_tree
from tests.boards import Drawn
from tests.course.exports import exported, mixed_table, uploaded

PAGES = ["", "ensembles", "xgboost", "your-data"]


@pytest.fixture(scope="module", params=["price", "sold"])
def large(request):
    with uploaded(mixed_table(14_000), target=request.param, features=("area", "town")):
        yield


def trees_on(page):
    drawn, files = exported(f"/{page}?data=upload&n_estimators=3&max_depth=3")
    return drawn, files, [model for model in files.screen.models if has_trees(model)]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_every_model_is_binned_and_the_page_and_the_code_say_so(large, page):
    drawn, files, models = trees_on(page)
    assert {model.run.recipe.tree_method for model in models} == {"hist"}
    assert any(words in drawn.sent.decode() for words in ("256 bins", "too large for exact"))
    assert any(words in files.script() for words in ("bins of its own", "the app's bins"))


@pytest.mark.parametrize("page", PAGES)
def test_the_check_blames_the_bins_and_the_leaves_rules_hold(large, page):
    for model in trees_on(page)[2]:
        assert Cause.UNKNOWN not in check.fit_trial(model).run().causes
        rules = [row[4] for row in spreadsheets.leaves([model])][1:]
        assert any(" < " in rule for rule in rules) and not any("<=" in rule for rule in rules)


def test_xgboost_shows_the_method_in_use_and_its_tabs_still_compare_with_exact(large):
    drawn = Drawn("/xgboost?data=upload&n_estimators=2")
    assert drawn.control("tree_method").value == "hist"
    assert Drawn("/xgboost?data=upload&tree_method=approx").control("tree_method").value == "approx"
    study = drawn.study
    assert study.fit.but(tree_method="exact").run.recipe.tree_method == "exact"
    assert study.fit.but(reg_lambda=5).run.recipe.tree_method == "hist"


@pytest.mark.parametrize("fit", [fit_tree, fit_forest, fit_adaboost])
def test_with_a_bin_for_each_value_hist_equals_exact(fit):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 6, (3000, 3)).astype(float)
    y = (X[:, 0] + X[:, 1] + rng.normal(0, 2, 3000) > 5).astype(float)
    exact, hist = (fit(X, y, max_depth=2, tree_method=method) for method in ("exact", "hist"))
    np.testing.assert_allclose(hist.staged(X), exact.staged(X), atol=1e-9)
    assert (hist.run.nodes["threshold"] % 1 == 0).all()  # exact cuts half way between two values


def test_the_budget_of_the_ensembles_page_is_for_all_methods_together(monkeypatch):
    drawn = Drawn("/ensembles")
    monkeypatch.setattr(TreeEnsemble, "seconds", lambda self, dataset, given: 0.3 * MAX_SECONDS)
    assert "about 24 seconds; the limit is 20" in Drawn("/ensembles").text("refusal")
    monkeypatch.setattr(TreeEnsemble, "seconds", lambda self, dataset, given: 0.03 * MAX_SECONDS)
    variance = Drawn("/ensembles?tab=variance")
    assert "fewer samples" in variance.text("reason")
    assert variance.text() == drawn.text()
