"""`gbviz.show`, asked as the player asks it."""

import re
import subprocess
import sys
from urllib.parse import urlencode

import numpy as np
import orjson
import pytest
from sklearn.datasets import load_diabetes, load_wine
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split

import gbviz
from gbviz.language.numbers import short
from tests.models.loading.fitted import LIBRARIES, random_case


def ask(board, **query):
    page = board.link[1:].partition("?")[0]
    return orjson.loads(board._answer(urlencode({"_page": page, **query})).partition(b"\0")[0])


def headline(message):
    return re.sub("<.*?>", "", message["board"]["frames"][0]["headline"])


def control(message, name):
    return next(each for each in message["board"]["controls"] if each["name"] == name)


@pytest.mark.slow
@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("seed", range(2))
def test_every_tab_of_a_library_model_opens_with_and_without_validation(library, seed):
    model, X, y = random_case(library, seed)[:3]
    board = gbviz.show(model, X, y, validation=(X[:40], y[:40]) if seed % 2 else None)
    assert control(ask(board, node=0), "tab")["value"] == "split"  # after a click on a fork
    for tab, _label in control(ask(board), "tab")["options"]:
        for stage in (0, 2):
            message = ask(board, tab=tab, stage=stage, leaf="A", row=2)
            panels = message["board"]["frames"][0]["tabPanels"]
            assert panels and panels[0]["id"] != "reason"
    assert bool(re.search(r"validation (error )?\d", headline(message))) == seed % 2


def test_the_validation_error_is_the_model_s_own_on_labels_of_any_kind():
    X, y = load_wine(return_X_y=True, as_frame=True)
    X, X_new, y, y_new = train_test_split(X, y.map(dict(enumerate("cab"))), random_state=0)
    run = gbviz.fit_gradient_boosting(X, y, loss="log_loss", n_estimators=5)
    board = gbviz.show(run, validation=(X_new[X.columns[::-1]], y_new))
    assert f"validation {short(log_loss(y_new, run.predict_proba(X_new)))}" in headline(ask(board))


def test_a_path_opens_its_page_at_its_own_settings():
    X, y = load_diabetes(return_X_y=True, as_frame=True)
    path = gbviz.fit_path(X, y, "ridge", cv=4)
    message = orjson.loads(gbviz.show(path, X, y)._answer("").partition(b"\0")[0])
    assert control(message, "penalty")["value"] == "ridge"
    assert f"validation error {short(path.cv_error[path.best_index])}" in headline(message)
    assert not {"data", "rows", "noise"} & {each["name"] for each in message["board"]["controls"]}
    with pytest.raises(ValueError, match="not the rows"):
        gbviz.show(path, X, y[::-1].to_numpy())


def test_the_board_follows_commits_but_not_previews_and_keeps_a_value_that_was_mistyped():
    board = gbviz.show("http://localhost:8501/xgboost?gamma=2")
    ask(board, gamma=3, _preview=1)
    assert board.link == "/xgboost?gamma=2"
    message = ask(board, gamma="much", max_depth=2, _before="gamma=2")
    assert "stays as it was" in message["problems"][0]
    assert board.link == "/xgboost?max_depth=2&gamma=2"
    assert ask(board, n_estimators=5000, max_depth=8, rows=5000, _preview=1) == {}


def test_mistakes_are_named():
    X = np.arange(20.0).reshape(-1, 1)
    run = gbviz.fit_gradient_boosting(X, X[:, 0])
    for message, call in {
        "not a page": lambda: gbviz.show("/xgbost"),
        "names its own data": lambda: gbviz.show("/", X, X[:, 0]),
        r"show\(model, X, y\)": lambda: gbviz.show(object()),
        "must be a pair": lambda: gbviz.show(run, validation=X),
        "validation: y must hold one value": lambda: gbviz.show(run, validation=(X, X[:3, 0])),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()
    with pytest.warns(UserWarning, match="gamma must be"):
        gbviz.show("/xgboost?gamma=-1")


@pytest.mark.slow
def test_only_show_imports_the_pages_and_nothing_imports_streamlit():
    code = (
        "import sys, gbviz; print('gbviz.pages' in sys.modules); gbviz.show('/').widget;"
        "print('streamlit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"] * 2


def test_sorted_rows_are_sampled_fairly_and_keep_their_numbers():
    X = np.arange(3000.0).reshape(-1, 1)
    run = gbviz.fit_gradient_boosting(X, X[:, 0], n_estimators=3, subsample=0.5)
    board = gbviz.show(run, validation=(X + 0.5, X[:, 0]))
    shown = ask(board, row=2000)["board"]
    traces = [shown["pool"][key] for key in shown["frames"][0]["panels"][0]["traces"]]
    (rows,) = (trace for trace in traces if "customdata" in trace)
    assert np.array_equal(rows["customdata"], np.add(rows["x"], 1)) and np.ptp(rows["x"]) > 2900
    assert "Row 2000 has x0 = 1999." in str(shown["pool"])
    assert "x0 = 6.5." in str(ask(board, validation_row=7)["board"]["pool"])
    leaves = str(ask(board, tab="leaves")["board"]["pool"])
    assert all(f"<td>{count}<td>" in leaves for count in run.leaves(3)["rows"])
