"""The fit functions take a table with text, categories and dates."""

import datetime

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import gbviz
from gbviz.data.preparing import prepare
from gbviz.data.preparing.choices import Choices, completed

FITS = {
    "classic": lambda X, y: gbviz.fit_gradient_boosting(X, y, n_estimators=9, allow_missing=True),
    "xgboost": lambda X, y: gbviz.fit_xgboost(X, y, n_estimators=9),
    "linear": lambda X, y: gbviz.fit_path(X, y, "ridge", [0.1], cv=None, fill_missing=True),
}
each_fit = pytest.mark.parametrize("fit", FITS.values(), ids=FITS)


def flats(rows=60):
    rng = np.random.default_rng(0)
    area, day = rng.integers(30, 120, rows), rng.integers(0, 900, rows)
    city, lift = rng.choice(["Huế", "Hà Nội", "Vinh", ""], rows), rng.choice(["có", "không"], rows)
    price = area + day / 10 + 50 * (city == "Huế") + 20 * (lift == "có") + rng.normal(size=rows)
    columns = {"area": area, "city": city, "lift": lift, "sold": np.datetime64("2021-01-01") + day}
    text = pd.DataFrame(columns | {"price": price}).to_csv(index=False)
    frame = gbviz.read_table(text.encode()).frame
    return frame.drop(columns="price"), frame["price"]


X, Y = flats()


@each_fit
def test_a_table_is_encoded_as_the_app_encodes_it(fit):
    frame = X.assign(price=Y, split=["train"] * 45 + ["test"] * 15)
    dataset = prepare(frame, completed(Choices(), frame)).dataset
    training, held_out = (
        frame.set_index("price").loc[rows.y, list(X)] for rows in (dataset.train, dataset.held_out)
    )
    model = fit(training, dataset.train.y)
    assert_allclose(model.predict(held_out), fit(*dataset.train).predict(dataset.held_out.X))
    assert_allclose(model.predict(held_out), model.predict(dataset.held_out.X))


def test_coefficients_are_named_and_per_unit_of_the_encoded_columns():
    known = X["city"].notna()
    path = gbviz.fit_path(X[known], Y[known], "ridge", [1e-9], cv=None)
    coefs = dict(zip(path.feature_names, path.raw_coefs[0], strict=True))
    assert coefs["area"] == pytest.approx(1, abs=0.05)
    assert coefs["sold"] == pytest.approx(0.1, abs=0.01)
    assert coefs["lift = không"] == pytest.approx(-20, abs=1)
    assert coefs["city = Huế"] - coefs["city = Vinh"] == pytest.approx(50, abs=1)


@pytest.mark.parametrize("standardize", [True, False])
def test_raw_intercepts_go_with_raw_coefs(standardize):
    area = X[["area"]].to_numpy()
    path = gbviz.fit_path(area, Y, "ridge", [0, 30], standardize=standardize)
    assert_allclose(area @ path.raw_coefs.T + path.raw_intercepts, path.predict(area).T)
    assert path.raw_intercepts[0] == pytest.approx(Ridge(0).fit(area, Y).intercept_)


@each_fit
@pytest.mark.parametrize(
    "retyped",
    [
        X.astype({"city": "category", "lift": object, "area": "Int64", "sold": "datetime64[ns]"}),
        X.assign(sold=X["sold"].dt.date, area=X["area"].astype(object)),
        X.convert_dtypes(dtype_backend="pyarrow"),
        X.iloc[:, ::-1].set_axis(X.index[::-1]),
    ],
)
def test_the_types_and_order_of_the_columns_do_not_matter(fit, retyped):
    expected = fit(X, Y).predict(X)
    assert_allclose(fit(X, Y).predict(retyped), expected)
    assert_allclose(fit(retyped[list(X)], Y).predict(X), expected)


@each_fit
@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame])
@pytest.mark.parametrize("kind", ["datetime64", "timedelta64"])
def test_the_unit_of_dates_and_durations_does_not_matter(fit, wrap, kind):
    seconds = (1.7e9 + 1e5 * np.arange(30)[:, None]).astype(int).astype(f"{kind}[s]")
    model, y = fit(wrap(seconds), np.arange(30)), np.arange(30)
    assert np.abs(model.predict(wrap(seconds.astype(f"{kind}[us]"))) - y).mean() < 3.2
    assert_allclose(model.predict(wrap(seconds.astype(f"{kind}[ns]"))), model.predict(seconds))


def test_one_moment_is_the_same_in_any_time_zone():
    zoned = X.assign(sold=X["sold"].dt.tz_localize(datetime.UTC))
    path, east = FITS["linear"](zoned, Y), datetime.timezone(datetime.timedelta(hours=7))
    elsewhere = zoned.assign(sold=zoned["sold"].dt.tz_convert(east))
    assert_allclose(path.predict(elsewhere), path.predict(zoned))
    with pytest.raises(ValueError, match="'sold' holds dates without a time zone, but held"):
        path.predict(X)


@each_fit
def test_one_new_row_is_read_as_it_is_among_the_others(fit):
    model, row = fit(X, Y), X["city"].isna().idxmax()
    expected = model.predict(X)[..., [row]]
    assert_allclose(model.predict(X.loc[[row]].assign(city=np.nan, id="extra")), expected)
    assert_allclose(model.predict(X.loc[[row]].to_numpy().tolist()), expected)


def test_a_category_of_numbers_holds_labels():
    codes = pd.DataFrame({"zone": pd.Categorical([1, 2, 3] * 3)})
    path = gbviz.fit_path(codes, [0, 9, 0] * 3, "ridge", [0], cv=None)
    assert_allclose(path.predict(pd.DataFrame({"zone": [2.0, 3.0]}), 0), [9, 0], atol=1e-9)


@each_fit
def test_what_new_rows_lack_or_bring_is_named(fit):
    model = fit(X, Y)
    with pytest.warns(UserWarning, match="'city' holds labels that no training row has: “Huê”"):
        assert np.isfinite(model.predict(X.replace("Huế", "Huê"))).all()
    with pytest.raises(ValueError, match=r"^X .* lacks “city”, “sold”$"):
        model.predict(X[["area", "lift"]])
    with pytest.raises(ValueError, match="'area' holds labels, but held numbers"):
        model.predict(X.assign(area="large"))
    with pytest.raises(ValueError, match="'sold' holds numbers, but held dates"):
        model.predict(X.assign(sold=2021))


def test_what_cannot_be_learned_from_is_named():
    with pytest.raises(ValueError, match=r"missing values \(NaN\) in “city”: .* allow_missing"):
        gbviz.fit_gradient_boosting(X, Y)
    with pytest.raises(ValueError, match=r"^X's column 'area' holds mixed"):
        gbviz.fit_xgboost(X.assign(area=[60, "n/a"] * 30), Y)
    with pytest.raises(ValueError, match=r"^X has no column that differs"):
        gbviz.fit_xgboost(pd.DataFrame({"city": ["Huế"] * 60}), Y)
    with pytest.warns(UserWarning, match="'name' holds labels too rare .* and 34 more"):
        gbviz.fit_xgboost(X.assign(name=[f"flat {i}" for i in range(60)]), Y, n_estimators=1)


@each_fit
def test_dates_are_never_taken_as_ticks(fit):
    with pytest.raises(ValueError, match=r"^y must hold numbers only: it holds dates"):
        fit(X, X["sold"])
    with pytest.raises(ValueError, match=r"^X must hold numbers only: it holds dates"):
        fit(X[["area"]], Y).predict(X[["sold"]].set_axis(["area"], axis=1))
    with pytest.raises(ValueError, match=r"^X must hold numbers only: it holds dates"):
        fit([[1.5, day] for day in X["sold"].to_numpy()], Y)
