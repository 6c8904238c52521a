"""With `engine=library`, the screen shows the model that the exported script fits."""

import contextlib
import io
import sys
from zipfile import ZipFile

import pytest
from sklearn.metrics import log_loss, mean_absolute_error, mean_squared_error, zero_one_loss

from gbviz.board.board import IN_TAB, MAIN
from gbviz.pages import VIEWS
from tests.boards import Drawn
from tests.course.exports import exported, mixed_table, uploaded
from tests.tables import homework, own


def run_script(files, folder):
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        if not files.embeds_data:
            ZipFile(io.BytesIO(files.archive())).extractall()
        exec(files.script(), variables := {})
    return variables


def held_out_error(model, variables, measure):
    predict = model.predict_proba if measure is log_loss else model.predict
    return measure(variables["y_held_out"], predict(variables["X_held_out"]))


@pytest.mark.parametrize(
    ("link", "measure"),
    [
        ("/?data=breast_cancer&subsample=0.5", log_loss),
        ("/?data=diabetes&loss=absolute_error", mean_absolute_error),
        ("/?data=upload", log_loss),
        ("/xgboost?data=wine&subsample=0.6&colsample_bytree=0.5&stage=8", log_loss),
        ("/xgboost?data=diabetes&tree_method=hist&max_bin=8&stage=8", mean_squared_error),
    ],
)
def test_one_model_equals_its_script_despite_ties_and_draws(link, measure, tmp_path):
    with uploaded(mixed_table(), target="sold"):
        drawn, files = exported(f"{link}&n_estimators=8&engine=library")
    variables = run_script(files, tmp_path)
    theirs = held_out_error(variables["model"], variables, measure)
    assert drawn.validate().study.fits[0].errors[1] == pytest.approx(theirs, rel=1e-6)
    assert drawn.study.run.origin


@pytest.mark.parametrize(
    ("link", "measure"),
    [
        ("/ensembles?data=breast_cancer", zero_one_loss),
        ("/ensembles?data=diabetes&max_features=3", mean_squared_error),
        ("/ensembles?data=upload", zero_one_loss),
        ("/your-data?data=upload", log_loss),
    ],
)
def test_every_model_of_a_comparison_equals_its_script(link, measure, tmp_path):
    with uploaded(mixed_table(), target="sold"):
        drawn, files = exported(f"{link}&n_estimators=6&engine=library")
    variables = run_script(files, tmp_path)
    theirs = [held_out_error(model, variables, measure) for model in variables["models"].values()]
    for fit, error in zip(drawn.study.fits, theirs, strict=True):
        precision = 1e-6 if fit.method.name == "xgboost" else 1e-9  # it predicts in float32
        assert fit.errors[1] == pytest.approx(error, rel=precision)


def tabs_of(link):
    view = Drawn(link).view
    topics = view.table["topic"].options if "topic" in view.table else ()
    own = (tab.name for tab in view.tabs if not tab.common)
    return [*(f"tab={name}" for name in own), *(f"tab=additions&topic={name}" for name in topics)]


@pytest.mark.parametrize(
    "link",
    [
        "/?data=circle&subsample=0.5&leaf=A&node=1",
        "/xgboost?data=gaps&leaf=A&node=2",
        "/xgboost?data=penguins&subsample=0.5&colsample_bytree=0.5&tree_method=hist&leaf=A",
        "/ensembles?data=moons&samples=3",
        "/your-data?data=sample",
    ],
)
def test_every_tab_can_be_drawn(link):
    link += "&engine=library&n_estimators=2"
    for tab in tabs_of(link):
        drawn = Drawn(f"{link}&{tab}")
        assert not drawn.problems and drawn.frame.tab_panels, tab


def test_what_xgboost_does_not_record_is_said_and_not_drawn():
    link = "/xgboost?engine=library&n_estimators=3&subsample=0.5"
    drawn = Drawn(link)
    assert "which rows" in drawn.board.notices[0]
    assert "which rows" in drawn.text("leaf") and "λ" not in drawn.text("leaf")
    assert "lambda-path" not in drawn.panels
    for tab in ("objective", "additions&topic=sampling"):
        assert "which rows" in Drawn(f"{link}&tab={tab}").text("reason")
    assert "other splits" in Drawn(f"{link}&tab=grow").text("split")

    drawn = Drawn("/xgboost?engine=library&n_estimators=3&gamma=2")
    assert not drawn.board.notices and "H + λ" in drawn.text("leaf")
    assert drawn.trace("gamma-path", "leaves")[0][0] == 2


def test_the_switch_is_under_export_and_on_top_while_it_is_on():
    def places(link):
        return [control.place for control in Drawn(link).board.controls if control.name == "engine"]

    assert places("/?tab=export&n_estimators=2") == [IN_TAB]
    assert places("/?engine=library&n_estimators=2") == [MAIN]
    assert not places("/?n_estimators=2") and "engine" not in VIEWS["ridge-lasso"].table


@pytest.mark.parametrize("page", ["/", "/xgboost"])
@pytest.mark.filterwarnings("ignore::RuntimeWarning:sklearn")
def test_a_run_that_diverges_is_drawn_or_refused(page):
    drawn = Drawn(f"{page}?engine=library&learning_rate=2.5&n_estimators=400&max_depth=1&stage=400")
    assert "curves" in drawn.panels or "cannot fit" in drawn.text("refusal")


def test_without_xgboost_the_page_says_so_and_offers_the_way_back(monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    drawn = Drawn("/xgboost?engine=library&n_estimators=7&seed=91")
    assert "cannot fit" in drawn.text("refusal")
    assert drawn.control("engine").value == "library"


def test_a_row_stays_the_same_customer_under_either_engine():
    table = own(homework()[0].to_csv(index=False), split="first", first_rows=60)
    own_engine, library = (
        Drawn(f"/?data=upload&tab=row&row=7&engine={name}", table) for name in ("gbviz", "library")
    )
    line = own_engine.control("find_line").value
    assert library.control("find_line").value == line
    found, _problems = library.view.search(
        {"find_line": str(line)}, library.settings.but(row=1), table
    )
    assert found["row"] == 7


def test_hopelessly_wrong_rows_count_as_they_do_in_log_loss():
    fit = Drawn("/?data=rare&learning_rate=1&n_estimators=100").study.fit
    X, y = fit.dataset.held_out
    assert ((1 - 2 * y) * fit.run.staged_raw(X)[-1]).max() > 100
    assert fit.errors[1] == pytest.approx(log_loss(y, fit.run.predict_proba(X)), rel=1e-3)
