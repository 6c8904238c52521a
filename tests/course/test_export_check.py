"""The check must name the true cause of a difference, and must not excuse a wrong model."""

import html
import json
import re
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

from gbviz.board.calls import Call
from gbviz.board.effort import LIGHT_SECONDS, Declined, supervised_by
from gbviz.export import check, check_linear, check_trees
from gbviz.export.findings import Cause
from gbviz.export.library import estimator
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.pages import LISTED
from tests.boards import Drawn
from tests.course.exports import TABLES, exported, mixed_table, uploaded
from tests.models import oracles

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def model_of(link, kind=None):
    return next(m for m in exported(link)[1].screen.models if kind in (None, m.method.name))


def finding(model):
    return check.fit_trial(model).run()


def pressed(link):
    """The link after a click on the button."""
    note = Drawn(f"{link}&tab=export").panels["check"].html
    changes = json.loads(html.unescape(re.search('data-set="(.*?)"', note)[1]))
    return f"{link}&tab=export&check={changes['check']}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "kind", "causes"),
    [
        ("/?subsample=0.5", None, [Cause.NONE]),
        ("/xgboost?data=gaps", None, [Cause.NONE]),
        ("/xgboost?data=wine", None, [Cause.NONE]),
        ("/by-hand?data=crossed", None, [Cause.NONE]),
        ("/ensembles?data=sine", "forest", [Cause.NONE]),
        ("/ensembles?", "adaboost", [Cause.NONE]),
        ("/ridge-lasso?", None, [Cause.NONE]),
        ("/?data=penguins", None, [Cause.TIE]),
        ("/ensembles?data=friedman&n_estimators=3", "forest", [Cause.TIE]),
        ("/ensembles?", "forest", [Cause.DRAW]),
        ("/xgboost?subsample=0.5", None, [Cause.DRAW]),
        ("/xgboost?tree_method=hist&max_bin=8", None, [Cause.BINS]),
        ("/xgboost?tree_method=approx&max_bin=8&subsample=0.5", None, [Cause.DRAW, Cause.BINS]),
        ("/ridge-lasso?data=polynomial&alpha=1e-9", None, [Cause.STOPPED_SHORT]),
    ],
)
def test_the_cause_that_is_found(link, kind, causes):
    found = finding(model_of(link, kind))
    assert list(found.causes) == causes
    assert (found.largest < 1e-5) == (causes == [Cause.NONE])


def test_a_ties_gain_and_the_largest_difference_follow_from_their_definitions():
    model = model_of("/?data=circle")
    found, (train, held_out) = finding(model), (model.dataset.train, model.dataset.held_out)
    library, X = estimator(model).build().fit(*train), np.vstack([train.X, held_out.X])
    theirs = np.squeeze(list(library.staged_decision_function(X)))
    ours = model.run.staged_raw(X)[1:]
    assert found.causes == (Cause.TIE,)
    assert found.largest == pytest.approx(np.abs(ours - theirs).max())
    assert found.stage == oracles.first_difference(ours, theirs, 1e-8)
    for_us = model.run.tree(found.stage).records["gain"]
    tree = library.estimators_[found.stage - 1, 0].tree_
    errors = tree.impurity * tree.n_node_samples
    for_them = errors - errors[tree.children_left] - errors[tree.children_right]
    for gain, gains in zip(found.evidence, (for_us, for_them), strict=True):
        assert np.isclose(gains, gain, rtol=1e-6, atol=0).any()


def test_dates_are_explained_by_float32():
    cells = "day_y~20240101_1~20240102_2~20240103_4~20240104_9~20240105_20~20240106_50"
    assert finding(model_of(f"/by-hand?cells={cells}")).causes == (Cause.FLOAT32,)


def test_a_repeated_column_gives_the_lasso_many_minima():
    rows = "".join(f"{x},{x},{x * x % 7 + 2 * x + 0.5}\n" for x in [*range(15), *range(15)])
    with uploaded(f"a,b,y\n{rows}".encode(), target="y", features=("a", "b")):
        model = model_of("/ridge-lasso?data=upload&alpha=0.1")
    halves = model.model.coefs.mean(axis=1, keepdims=True).repeat(2, axis=1)
    shared = replace(model, model=replace(model.model, coefs=halves))
    assert check_linear.check(shared, None).causes == (Cause.MANY_MINIMA,)


@pytest.mark.parametrize("wrong", [{"learning_rate": 0.11}, {"max_depth": 2}])
@pytest.mark.parametrize(("link", "fit"), [("/", fit_gradient_boosting), ("/xgboost", fit_xgboost)])
def test_a_wrong_model_is_not_excused(link, fit, wrong):
    model = model_of(link)
    other = Ensemble(fit(*model.dataset.train, **model.arguments | wrong))
    assert check_trees.check(replace(model, model=other.run), None).causes == (Cause.UNKNOWN,)


def test_a_draw_is_not_blamed_if_the_difference_outlives_it():
    def faulty(X, y, **arguments):
        return fit_xgboost(X, y, **arguments | {"reg_lambda": 50})

    right = model_of("/xgboost?subsample=0.5")
    wrong = replace(right.method, function=faulty)(right.dataset, **right.arguments)
    assert check_trees.check(wrong, None).causes == (Cause.UNKNOWN,)


def test_wrong_coefficients_are_not_excused():
    model = model_of("/ridge-lasso")
    shifted = replace(model, model=replace(model.model, mean=model.model.mean + 0.01))
    assert check_linear.check(shifted, None).causes == (Cause.UNKNOWN,)


@pytest.mark.parametrize("target", ["price", "sold"])
@pytest.mark.parametrize("page", ["", "xgboost", "ensembles", "your-data"])
def test_with_text_and_gaps_all_is_equal_or_explained(page, target):
    with uploaded(mixed_table(), target=target, features=("area", "town")):
        models = exported(f"/{page}?data=upload&n_estimators=15")[1].screen.models
    assert {finding(m).causes[0] for m in models} <= {Cause.NONE, Cause.TIE, Cause.DRAW}


def decline_heavy_work(seconds):
    if seconds > LIGHT_SECONDS:
        raise Declined
    return nullcontext()


@pytest.mark.parametrize("path", LISTED)
def test_a_drag_stays_live_and_starts_no_library_fit_but_its_release_does(path, monkeypatch):
    change = "penalty=ridge&alpha" if path == "ridge-lasso" else "n_estimators=4&learning_rate"
    link = f"/{path}?{change}=0.271&tab=export"
    Drawn(link.replace("export", "glossary"))
    with monkeypatch.context() as patch, supervised_by(decline_heavy_work):
        patch.delattr(Call, "build")
        dragged = Drawn(link)
    assert dragged.board.unfinished and "numbers follow" in dragged.text("check")
    released = Drawn(link)
    assert "…" not in released.text("figures") and not released.board.unfinished


def test_the_figures_follow_the_cursor():
    drawn = Drawn("/?tab=export")
    moved = drawn.board.frame(3).tab_panels[0]
    assert moved == Drawn("/?tab=export&stage=3").panels["figures"] != drawn.panels["figures"]


def test_a_slow_fit_waits_for_its_button_until_a_setting_changes(monkeypatch):
    monkeypatch.setattr(check, "UNASKED_SECONDS", 0.1)
    waiting, files = exported("/?learning_rate=0.272&tab=export")
    assert "waits to be asked" in waiting.text("check") and "…" in waiting.text("figures")
    assert "# Prints" not in files.script() and "# In the app" in files.script()
    link = pressed("/?learning_rate=0.272")
    assert "Equal" in Drawn(link).text("check") and "# Prints" in exported(link)[1].script()
    assert "Check against the library" in Drawn(link.replace("0.272", "0.3")).text("check")


@pytest.mark.slow
def test_a_check_that_would_take_too_long_is_not_offered():
    text = Drawn("/?data=friedman&rows=5000&n_estimators=2500&tab=export").text("check")
    assert "the limit is 20" in text and "Check against" not in text


def test_a_refusal_by_the_library_is_reported():
    with uploaded(
        b"x,y\n" + b"".join(b"%de50,%d.5\n" % (i, i) for i in range(1, 20)),
        features=("x",),
        target="y",
    ):
        assert "The library refuses" in Drawn("/?data=upload&tab=export").text("check")


def test_without_xgboost_it_says_how_to_install_it_and_still_exports(monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    drawn, files = exported("/xgboost?tab=export")
    assert "pip install xgboost" in drawn.text("check")
    assert "XGBRegressor(" in files.script()


def test_an_xgboost_that_cannot_be_loaded_says_so_and_still_exports(monkeypatch, tmp_path):
    (tmp_path / "xgboost.py").write_text("raise ValueError('libomp.dylib was not found')")
    monkeypatch.delitem(sys.modules, "xgboost", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    drawn, files = exported("/xgboost?tab=export&learning_rate=0.273")
    assert "cannot be loaded" in drawn.text("check") and "libomp.dylib" in drawn.text("check")
    assert "XGBRegressor(" in files.script()


def test_a_faulty_table_has_nothing_to_export():
    assert "Mend the table" in Drawn("/by-hand?cells=x_y~1_~2_3&tab=export").text("reason")


@pytest.mark.slow
def test_no_library_is_imported_before_the_tab_is_opened():
    code = (
        "import sys; from tests.boards import Drawn;"
        "[Drawn(f'/{page}') for page in ('', 'xgboost')];"
        "assert not {'sklearn.ensemble', 'xgboost'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=TABLES.parents[2], check=True)
