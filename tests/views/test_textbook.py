"""The app shows the textbook beside the formulas, and offers the whole file."""

import inspect
from pathlib import Path

import pytest

from gbviz import textbook
from gbviz.board.board import Download
from gbviz.pages import VIEWS
from tests.boards import Drawn

SHOWN = {
    f"/{path}?tab={tab.name}&derivation=1": tab.textbook
    for path, view in VIEWS.items()
    for tab in view.tabs
    if tab.textbook
}


@pytest.mark.parametrize(("link", "names"), SHOWN.items())
def test_a_tab_shows_its_functions_as_they_are_written(link, names):
    shown = Drawn(link).text("textbook")
    assert all(inspect.getsource(getattr(textbook, name)) in shown for name in names)


def test_every_model_is_shown_somewhere():
    models = {"regression_tree", "gradient_boosting", "xgboost_tree", "ridge", "lasso"}
    assert models | {"xgboost_gain", "xgboost_leaf"} <= set().union(*SHOWN.values())


def test_export_offers_the_whole_file():
    controls = Drawn("/ridge-lasso?tab=export").board.controls
    files = {control.file_name: control for control in controls if isinstance(control, Download)}
    assert files["textbook.py"].make() == Path(textbook.__file__).read_text(encoding="utf-8")
