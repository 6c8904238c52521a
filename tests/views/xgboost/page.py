"""Opening the XGBoost page, and reading its notes."""

import html
import json
import re
from urllib.parse import urlencode

import xgboost

from tests.boards import Drawn

TASKS = ["sine", "circle", "blobs"]


def page(**values):
    given = {name: value for name, value in values.items() if value is not None}
    drawn = Drawn(f"/xgboost?{urlencode(given)}")
    assert not drawn.problems
    return drawn


def press(drawn, panel, label):
    """Follow the button with this label, as the browser would."""
    found = re.findall(r'data-set="([^"]*)">(.*?)</button>', str(drawn.panels[panel].html))
    changes = next(
        json.loads(html.unescape(c)) for c, text in found if html.unescape(text) == label
    )
    return page(**drawn.settings.link | changes)


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", text)]


def row(drawn, panel, name):
    """The numbers in the table row that begins with `name`."""
    rows = [re.sub(r"<[^>]*>", " ", r).strip() for r in str(drawn.panels[panel].html).split("<tr>")]
    return numbers(next(r for r in rows if r.startswith(name)))


def tree(drawn, stage=1):
    return drawn.study.fit.run.tree(stage)


def library(drawn, **changes):
    arguments = dict(drawn.study.fit.arguments) | changes
    kind = xgboost.XGBClassifier if drawn.dataset.classes else xgboost.XGBRegressor
    return kind(**arguments, n_jobs=1).fit(*drawn.dataset.train)


def library_nodes(drawn, **changes):
    nodes = library(drawn, n_estimators=1, **changes).get_booster().trees_to_dataframe()
    return nodes[nodes.Tree == 0]
