"""The copies of real data are scikit-learn's, to the last digit."""

import pytest
from numpy.testing import assert_array_equal
from sklearn import datasets

from gbviz.data.built_in import bundled


@pytest.mark.parametrize(
    ("name", "options"), [("diabetes", {"scaled": False}), ("breast_cancer", {}), ("wine", {})]
)
def test_a_copy_equals_its_original(name, options):
    copy, original = bundled.SETS[name].read(), getattr(datasets, f"load_{name}")(**options)
    assert_array_equal(copy.X, original.data)
    assert_array_equal(copy.y, original.target)
    assert copy.feature_names == tuple(original.feature_names)
