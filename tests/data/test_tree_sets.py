"""The data sets for trees, and the mistakes that can be put into them."""

import numpy as np
import pytest

from gbviz.data.built_in import catalogue
from gbviz.data.wrong_targets import with_flipped_labels, with_outliers


def test_the_quadratic_demo_is_the_one_that_a_global_seed_gives():
    legacy = np.random.RandomState(42)
    X = legacy.uniform(0, 10, (80, 2))
    y = 0.5 * X[:, 0] ** 2 - 2 * X[:, 0] + X[:, 1] + legacy.normal(0, 1, 80)
    numbers, classes = (catalogue.load(n, 80, 1.0, 42) for n in ("quadratic", "quadratic_classes"))
    np.testing.assert_array_equal(numbers.train.X, X)
    np.testing.assert_allclose(numbers.train.y, y)
    np.testing.assert_array_equal(classes.train.y, y > np.median(y))


@pytest.mark.parametrize(
    ("name", "shape", "counts"),
    [
        ("breast_cancer", (569, 30), {"malignant": 212, "benign": 357}),
        ("wine", (178, 13), {"1": 59, "2": 71, "3": 48}),
        ("penguins", (342, 2), {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}),
    ],
)
def test_real_classes_keep_their_names(name, shape, counts):
    sample = catalogue.SOURCES[name].read()
    assert sample.X.shape == shape
    assert dict(zip(sample.classes, np.bincount(sample.y.astype(int)), strict=True)) == counts


def test_exam_results_follow_their_stated_probability():
    dataset = catalogue.load("exam", 5000, 2.0, 0)
    p, passed = dataset.truth(dataset.train.X), dataset.train.y
    for chosen in (p < 0.3, p > 0.7):
        assert passed[chosen].mean() == pytest.approx(p[chosen].mean(), abs=0.02)


def test_outliers_spoil_a_copy_of_the_training_rows_only():
    clean = catalogue.load("sine", 120, 0.2, 0)
    spoiled = with_outliers(clean, 6)
    np.testing.assert_allclose(spoiled.train.y - clean.train.y, [8] * 6 + [0] * 114)
    assert spoiled.held_out is clean.held_out and spoiled.spoiled_rows == 6
    assert len({clean.key, spoiled.key, with_outliers(clean, 7).key}) == 3
    assert with_outliers(clean, 0) is clean


@pytest.mark.parametrize("name", ["circle", "blobs"])
def test_every_flipped_label_is_wrong_and_still_a_class(name):
    clean = catalogue.load(name, 200, 0.1, 0)
    y = with_flipped_labels(clean, 0.05).train.y
    assert np.count_nonzero(y != clean.train.y) == 10
    assert set(y) == set(clean.train.y)
