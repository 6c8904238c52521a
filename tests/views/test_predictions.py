"""From a second file to predictions.csv, against scikit-learn, row by row."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gbviz.board.methods import tuning
from tests.boards import Drawn
from tests.tables import homework, own

TRAIN, TEST = homework()
STUMPS = {"max_depth": 1, "n_estimators": 20}
LINK = "data=upload&tab=predictions&max_depth=1&n_estimators=20&chosen_model=boosting"


def text(frame):
    return frame.to_csv(index=False)


def encoded(frame):
    return np.column_stack([frame.area, *(frame.town == town for town in "abc")])


def predicted(table, path="your-data", more=""):
    page = Drawn(f"/{path}?{LINK}{more}", table)
    file = BytesIO(page.board.file("predictions.csv"))
    return page, pd.read_csv(file, dtype={"id": str}, keep_default_na=False)


@pytest.mark.parametrize("path", ["your-data", ""])
def test_each_row_has_its_own_id_and_a_log_target_turned_back(path):
    page, ours = predicted(own(text(TRAIN), new=text(TEST), log_target=True), path)
    theirs = GradientBoostingRegressor(**STUMPS).fit(encoded(TRAIN), np.log(TRAIN.price))
    assert list(ours) == ["id", "price"] and list(ours.id) == list(TEST.id)
    np.testing.assert_allclose(ours.price, np.exp(theirs.predict(encoded(TEST))))
    assert "no column for “new”" in page.text("predictions")


def test_without_the_refit_it_is_the_model_on_the_screen():
    table = own(text(TRAIN), new=text(TEST), split="first", first_rows=50)
    theirs = GradientBoostingRegressor(**STUMPS).fit(encoded(TRAIN[:50]), TRAIN.price[:50])
    ours = predicted(table, more="&refit=0")[1]
    np.testing.assert_allclose(ours.price, theirs.predict(encoded(TEST)))


def test_a_linear_model_keeps_its_alpha():
    table = own(text(TRAIN), new=text(TEST))
    page, ours = predicted(table, "ridge-lasso", "&penalty=ridge&alpha=7")
    assert tuning(page.study.fits[0]) == {"alpha": 7}
    theirs = make_pipeline(StandardScaler(), Ridge(7)).fit(encoded(TRAIN), TRAIN.price)
    np.testing.assert_allclose(ours.price, theirs.predict(encoded(TEST)))


def test_classes_have_probabilities_and_follow_the_threshold():
    train = TRAIN.assign(price=np.where(TRAIN.price > TRAIN.price.median(), "high", "=low"))
    ours = predicted(own(text(train), new=text(TEST)), "", "&threshold=0.2")[1]
    theirs = GradientBoostingClassifier(**STUMPS).fit(encoded(train), train.price)
    shares = theirs.predict_proba(encoded(TEST))
    np.testing.assert_allclose(ours[["P(=low)", "P(high)"]], shares)
    assert list(ours.price) == list(np.where(shares[:, 1] > 0.2, "high", "'=low"))


@pytest.mark.parametrize("second", [TEST, TEST.assign(price="")])
def test_a_held_out_file_without_a_target_is_one_to_predict(second):
    table = own(text(TRAIN), text(second), split="file")
    assert list(predicted(table)[1].id) == list(TEST.id)


def test_a_missing_column_is_named_and_gives_no_file():
    page = Drawn(f"/your-data?{LINK}", own(text(TRAIN), new=text(TEST.drop(columns="town"))))
    assert "lacks “town”" in page.text("reason") and page.board.file("predictions.csv") is None


@pytest.mark.parametrize("more", ["", "&refit=0"])
def test_gaps_and_labels_that_look_like_numbers_are_read_as_in_the_first_file(more):
    train = TRAIN.drop(columns="id").replace({"town": {"a": "1"}})
    table = own(text(train), new="town,area\n1,\n1,60\n1,70\n")
    page, ours = predicted(table, "", more)
    assert list(ours.line) == [2, 3, 4] and np.isfinite(ours.price).all()
    assert "missing in “area”: 1" in page.text("predictions")
    assert "no column" not in page.text("predictions")
