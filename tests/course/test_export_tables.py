import csv
import io
import re
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeRegressor

from gbviz.data.spreadsheet import to_csv
from gbviz.export import spreadsheets
from tests.course.exports import TABLES, exported, mixed_table, uploaded


def table(files, name):
    return pd.read_csv(io.BytesIO(to_csv(files.screen.tables[name]())))


def test_the_six_houses():
    _drawn, files = exported("/by-hand?n_estimators=1")
    leaves = table(files, "leaves")
    assert sorted(leaves.value) == pytest.approx([-48.33, 1.67, 31.67, 61.67], abs=0.005)
    assert list(leaves.step) == pytest.approx(list(leaves.value / 2))
    assert list(leaves.leaf) == list("ABCD") and leaves.rows.sum() == 6
    assert list(table(files, "stages").training_mse) == pytest.approx([1647.22, 461.81], abs=0.005)


def test_stages_equal_scikit_learns():
    drawn, files = exported("/")
    model = GradientBoostingRegressor(n_estimators=20).fit(*drawn.dataset.train)
    X, y = drawn.dataset.held_out
    expected = [np.mean((predicted - y) ** 2) for predicted in model.staged_predict(X)]
    assert list(table(files, "stages").validation_mse[1:]) == pytest.approx(expected)


@pytest.mark.parametrize(
    "link", ["/xgboost?data=gaps&n_estimators=5", "/?data=wine&n_estimators=3"]
)
def test_each_rule_selects_its_leafs_rows(link):
    drawn, files = exported(link)
    columns = dict(zip(drawn.dataset.feature_names, drawn.dataset.train.X.T, strict=True))
    compare = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
    for leaf in table(files, "leaves").itertuples():
        inside = np.ones(len(drawn.dataset.train.y), bool)
        for test in [] if pd.isna(leaf.rule) else leaf.rule.split(" and "):
            name, sign, limit, gaps = re.match(
                r"\(?(.+) ([<>]=?) (\S+)( or missing)?", test
            ).groups()
            x = columns[name]
            inside &= compare[sign](x, float(limit)) | (np.isnan(x) & bool(gaps))
        assert inside.sum() == leaf.rows


def test_ensembles_list_every_method_with_its_leaves_own_answers():
    drawn, files = exported("/ensembles?data=sine&n_estimators=4&max_depth=2")
    tree = DecisionTreeRegressor(max_depth=2).fit(*drawn.dataset.train).tree_
    values = table(files, "leaves").query("model == 'tree'").value
    assert list(values) == pytest.approx(tree.value[tree.children_left < 0].ravel())
    sizes = table(files, "stages").groupby("model").size().to_dict()
    assert sizes == {"tree": 2, "forest": 5, "boosting": 5}
    classes = table(exported("/ensembles?n_estimators=4")[1], "leaves")
    assert set(classes.query("model == 'adaboost'").value) == {0, 1}


def test_too_many_leaves_are_cut_at_a_whole_stage(monkeypatch):
    monkeypatch.setattr(spreadsheets, "MAX_NODES", 7)
    leaves = table(exported("/?max_depth=1")[1], "leaves")
    assert list(leaves.stage) == [1, 1, 2, 2, 3, 3]


def test_coefficients_equal_the_reference_values():
    _drawn, files = exported("/ridge-lasso?alpha=0.2")
    expected = pytest.approx([1.037, -0.408, 0], abs=5e-4)
    assert list(table(files, "coefficients").coefficient[:3]) == expected
    assert list(table(files, "path").set_index("alpha").loc[0.2].iloc[3:6]) == expected


@pytest.mark.slow
@pytest.mark.parametrize("page", ["/", "/ridge-lasso", "/your-data"])
@pytest.mark.parametrize("start", ["=", "+", "-", "@"])
def test_no_text_begins_like_a_formula(page, start):
    content = (TABLES / "odd-names.csv").read_bytes().replace(b"=", start.encode())
    with uploaded(content, target="area [m2]", task="regression", features=(f"{start}1+1",)):
        _drawn, files = exported(f"{page}?data=upload")
    written = [to_csv(rows()) for rows in files.screen.tables.values()]
    written.append(ZipFile(io.BytesIO(files.archive())).read("data.csv"))
    lines = [line for file in written for line in file.decode("utf-8-sig").splitlines()]
    cells = [cell for row in csv.reader(lines, quoting=csv.QUOTE_NONNUMERIC) for cell in row]
    texts = [cell for cell in cells if isinstance(cell, str)]
    assert f"'{start}1+1" in texts
    assert not [text for text in texts if text.startswith(start)]


def test_class_labels_are_guarded_too():
    with uploaded(mixed_table(), target="town", features=("area", "price")):
        _drawn, files = exported("/your-data?data=upload&n_estimators=2")
    for name in ("leaves", "coefficients"):
        assert set(table(files, name)["class"]) == {"Huế", "Bogor", "'=Solo"}
