"""The top menu keeps the visitor's table, and the trees that were tuned on it."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from gbviz.hosts.streamlit import board, navigation
from tests.tables import homework, own

PAGES = Path(__file__).parents[2] / "pages"
TUNED = {"data": "upload", "learning_rate": "0.05", "max_depth": "2", "n_estimators": "7"}


def script(folder):
    from gbviz.hosts.streamlit.navigation import run_page  # this function runs as a script

    run_page(folder)


@pytest.fixture
def menu(monkeypatch):
    """The menu's links, once Boosting has been opened with this link and table."""

    def open_boosting(link, table):
        for module in (board, navigation):
            monkeypatch.setattr(module, "held", lambda: table)
        monkeypatch.setattr(board, "component", lambda name: lambda **shown: None)
        monkeypatch.setattr(navigation, "show_page_buttons", lambda view: None)
        app = AppTest.from_function(script, args=(PAGES,), default_timeout=60)
        app.query_params.update(link)
        assert not app.run().exception
        links = (element.proto for element in app.get("page_link"))
        return {link.label: dict(parse_qsl(link.query_string)) for link in links}

    return open_boosting


def test_the_table_and_its_trees_come_along(menu):
    links = menu(TUNED, own(homework()[0].to_csv(index=False)))
    assert links["XGBoost"] == links["Your data"] == TUNED
    assert links["Ensembles"] == links["Ridge and lasso"] == {"data": "upload"}
    assert links["By hand"] == {}


def test_a_table_that_is_not_on_the_screen_stays_behind(menu):
    assert menu({"n_estimators": "7"}, own(homework()[0].to_csv(index=False)))["XGBoost"] == {}
    assert menu(TUNED, None)["XGBoost"] == {}
