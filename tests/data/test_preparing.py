"""From a table to a Dataset: guesses, splits, encoding and the list of what was done."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from gbviz import DataError
from gbviz.data.memo import SHARED
from gbviz.data.sample_table import sample_file, sample_table
from gbviz.data.upload import OwnTable
from tests.tables import decided, mentions, own, saved

FLATS = sample_file().content
MARKED = "x,score,train\n" + "".join(f"{x * x},{x + 0.5},{x % 3 > 0}\n" for x in range(12))


def as_frame(dataset, rows):
    y = rows.y if dataset.classes is None else [dataset.classes[int(k)] for k in rows.y]
    return pd.DataFrame(rows.X, columns=dataset.feature_names).assign(**{dataset.target_name: y})


def test_labels_become_two_classes_and_the_unlabelled_row_is_left_out():
    table = own(saved("labels.csv"))
    dataset = table.dataset
    assert dataset.classes == ("No", "Yes") and "garage = None" in dataset.feature_names
    assert sorted([*dataset.train.y, *dataset.held_out.y]) == [0, 0, 1, 1, 1, 1]
    assert mentions(table, "left out", "“buys”: 1")


def test_an_identifier_is_left_out_and_can_be_put_back():
    table = own(saved("leaking-id.csv"))
    assert (table.dataset.target_name, table.dataset.feature_names) == ("price", ("area",))
    assert mentions(table, "identifier", "“id”")
    again = own(saved("leaking-id.csv"), features=("id", "area"))
    assert again.dataset.feature_names == ("id", "area") and not mentions(again, "identifier")


def test_a_name_for_each_row_is_an_identifier_but_a_lone_counter_or_a_day_is_not():
    assert mentions(own(saved("spaces.data")), "identifier", "“model”")
    assert own(saved("dates.csv")).dataset.feature_names == ("day",)
    assert own("x,y\n1,5\n2,3\n3,8\n4,9\n5,1\n").dataset.feature_names == ("x",)


@pytest.mark.parametrize(("name", "rows"), [("train", 8), ("is_test", 4)])
def test_a_column_that_marks_a_split_is_used_and_is_neither_target_nor_feature(name, rows):
    dataset = own(MARKED.replace("train", name)).dataset
    assert (dataset.target_name, dataset.feature_names) == ("score", ("x",))
    assert len(dataset.train.y) == rows and len({y % 3 == 0.5 for y in dataset.train.y}) == 1


def test_the_first_rows_train():
    table = own(MARKED, split="first", first_rows=5)
    assert sorted(table.dataset.train.y) == [0.5, 1.5, 2.5, 3.5, 4.5]
    assert mentions(table, "marks a split", "“train”")


def test_a_random_split_follows_its_seed_and_keeps_the_classes_shares():
    one, same, other = (own(FLATS, target="district", percent=60, seed=s) for s in (1, 1, 2))
    np.testing.assert_array_equal(one.dataset.train.X, same.dataset.train.X)
    assert not np.array_equal(one.dataset.train.y, other.dataset.train.y)
    sizes = one.upload.file.table.frame.district.value_counts().sort_index()
    np.testing.assert_allclose(np.bincount(one.dataset.train.y.astype(int)), 0.6 * sizes, atol=1)


def test_a_second_file_is_encoded_as_the_first_was():
    first = "kind,x,y\nflat,1.5,1\nhouse,2,5\nbarn,3,6\nflat,4,7\n"
    table = own(first, test="y;extra;x;kind\n8;0;5,5;FLAT\n9;0;;boat\n", split="file")
    held_out = as_frame(table.dataset, table.dataset.held_out).sort_values("y")
    assert list(held_out) == ["kind = barn", "kind = flat", "kind = house", "x", "y"]
    np.testing.assert_array_equal(held_out, [[0, 1, 0, 5.5, 8], [0, 0, 0, np.nan, 9]])
    assert mentions(table, "no training row", "Rows: 1") and mentions(table, "Second file", "comma")


def test_the_prepared_rows_equal_those_of_pandas():
    table = own(FLATS, log_target=True)
    ours = pd.concat(
        as_frame(table.dataset, rows) for rows in (table.dataset.train, table.dataset.held_out)
    )
    theirs = table.upload.file.table.frame.dropna(subset="price")
    theirs = pd.get_dummies(theirs, prefix_sep=" = ", dtype=float)
    theirs["log(price)"] = np.log(theirs.price)
    assert set(theirs) - set(ours) == {"id", "price", "garden = no"}
    ordered = [part[list(ours)].sort_values(list(ours)).to_numpy() for part in (ours, theirs)]
    np.testing.assert_array_equal(*ordered)


def test_dates_constants_and_unseen_classes_are_accounted_for():
    rows = [f"2024-01-0{day},7,{label}\n" for day, label in enumerate("ababac", 1)]
    table = own("day,same,label\n" + "".join(rows), split="first", first_rows=4)
    assert (
        sorted(table.dataset.train.X[:, 0]) == [0, 1, 2, 3] and len(table.dataset.held_out.y) == 1
    )
    assert mentions(table, "days since") and mentions(table, "“same”")
    assert mentions(table, "their class: 1")


def test_each_table_has_a_cache_of_its_own():
    one, other = own(FLATS).dataset, own(FLATS).dataset
    assert len({id(one.memo), id(other.memo), id(SHARED)}) == 3 and one.key != other.key


@pytest.mark.parametrize(
    ("content", "wishes", "cause"),
    [
        ("a\n1\n2\n", {}, "one column"),
        ("a,b\n1,2\n3,4\n", {}, "At least 3"),
        (FLATS, {"target": "floor", "log_target": True}, "logarithm"),
        (FLATS, {"target": "district", "task": "regression"}, "does not hold numbers"),
        (FLATS, {"task": "classification"}, "at most 20"),
        (FLATS, {"features": ()}, "No feature"),
        (FLATS, {"split": "file"}, "second file"),
        (MARKED, {"split": "file", "test": "score,z\n1,2\n"}, "lacks “x”"),
        (MARKED, {"split": "file", "test": "x,score\nbig,2\n"}, "one kind of value"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_cannot_be_used_is_refused_with_its_cause(content, wishes, cause):
    with pytest.raises(DataError, match=cause):
        own(content, **wishes)


@pytest.mark.parametrize("step", ["ms", "s", "D"])
def test_close_times_stay_apart_in_float32_and_charts_get_them_back(step):
    times = pd.date_range("2026-03-01 09:00", periods=200, freq=step)
    table = own(pd.DataFrame({"at": times, "y": np.arange(200) % 17}).to_csv(index=False))
    encoded = np.sort([*table.dataset.train.X[:, 0], *table.dataset.held_out.X[:, 0]])
    assert np.diff(encoded.astype(np.float32)).min() > 1e-6  # scikit-learn's trees need 1e-7
    shown = table.dataset.features[0].milliseconds(encoded)
    np.testing.assert_allclose(shown, times.as_unit("ms").astype(int), rtol=0, atol=0.01)


def test_the_first_rows_are_counted_among_those_with_a_target():
    rows = "".join(f"{x * x},{x if x % 2 else ''}\n" for x in range(20))
    dataset = own("x,y\n" + rows, split="first", first_rows=4).dataset
    assert sorted(dataset.train.y) == [1, 3, 5, 7]


@pytest.mark.parametrize("percent", [70, 75, 67, 90])
@pytest.mark.parametrize(
    ("target", "stratify"), [("price", True), ("district", True), ("district", False)]
)
def test_a_random_split_picks_the_rows_of_train_test_split(target, stratify, percent):
    wishes = {"target": target, "features": ("id",), "stratify": stratify}
    dataset = own(FLATS, percent=percent, seed=percent, **wishes).dataset
    frame = pd.read_csv(BytesIO(FLATS)).dropna(subset=target)
    classes = frame[target] if stratify and dataset.classes else None
    share = {70: 0.3, 75: 0.25, 67: 0.33, 90: 0.1}[percent]
    theirs = train_test_split(frame.id, test_size=share, random_state=percent, stratify=classes)
    for ours, rows in zip((dataset.train, dataset.held_out), theirs, strict=True):
        np.testing.assert_array_equal(ours.X[:, 0], rows)


def test_a_class_of_one_row_is_split_without_stratifying_and_that_is_said():
    table = own("x,y\n" + "".join(f"{x * x},{y}\n" for x, y in enumerate("abababababc")))
    assert mentions(table, "too few rows") and not mentions(table, "stratify")


def test_links_to_the_sample_keep_their_rows():
    y = sample_table().dataset.train.y
    assert (len(y), y.sum(), y[:4].tolist()) == (298, 58986, [166, 248, 194, 115])


def test_what_was_said_of_one_target_does_not_hold_for_the_next():
    upload = own(FLATS).upload.choosing(task="regression", log_target=True, left_out=("area",))
    choices = upload.choosing(target="garden").choices
    assert (choices.task, choices.log_target) == ("classification", False)
    assert {"area", "price"} <= set(choices.features)


def test_what_was_said_of_columns_goes_when_they_are_read_otherwise():
    upload = own(FLATS, target="floor").upload.choosing(task="regression", left_out=("area",))
    as_text = upload.reading(as_numbers=["floor"]).reading(as_text=["floor"])
    assert OwnTable.of(as_text).dataset.classes and not as_text.file.overrides["as_numbers"]
    assert "area" not in as_text.choices.features
    again = as_text.reading(header=1)
    assert again.file.overrides == {"header": 1} and "area" in again.choices.features


def test_a_doubt_about_the_second_file_is_decided_there():
    first, second = "x,y\n1,4\n5,2\n2,9\n7,3\n", "x,y\n3,8\n4,1\n9,7\n,16\n"
    table = decided(own(first, test=second, split="file"), "Second file", "Put back")
    assert sorted(table.dataset.held_out.y) == [1, 7, 8, 16] and not table.upload.file.overrides
