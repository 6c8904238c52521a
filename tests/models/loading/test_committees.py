import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gbviz.models.ensembles.forest import fit_tree
from gbviz.models.loading import load_gap_filled
from gbviz.models.loading.committees import load_committee
from gbviz.models.loading.gaps import FAR
from tests.models.loading.fitted import estimator, table, target

X, SIGNAL = (np.asarray(part) for part in table(np.random.default_rng(0), 200, missing=True))
CLASSES = target(SIGNAL, 2)
NEW = np.where(np.random.default_rng(1).random(X.shape) < 0.2, np.nan, X + 0.05)


def doubling(model):
    fills = (SimpleImputer(strategy="constant", fill_value=far) for far in (FAR, -FAR))
    return make_pipeline(make_union(*fills), model)


@pytest.mark.parametrize("seed", range(3))
def test_a_model_on_doubled_columns_is_told_in_the_tables_own(seed):
    pipeline = doubling(estimator("classic", 0, 20, random_state=seed)).fit(X, SIGNAL)
    run = load_gap_filled(pipeline, X, SIGNAL)
    assert not run.unknown
    assert np.isinf(run.nodes["threshold"]).any()
    assert_allclose(run.predict(NEW), pipeline.predict(NEW))


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (DecisionTreeRegressor(random_state=0), SIGNAL),
        (DecisionTreeClassifier(min_samples_leaf=4, random_state=0), CLASSES),
        (RandomForestRegressor(8, max_features=1, random_state=0), SIGNAL),
        (RandomForestClassifier(8, random_state=0), CLASSES),
        (
            doubling(AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=9)),
            CLASSES,
        ),
    ],
)
def test_a_committee_answers_as_the_library_does(model, y):
    committee = load_committee(model.fit(X, y), X, y)
    assert_allclose(committee.answers(committee.staged(NEW)[-1]), model.predict(NEW))


def test_a_forest_knows_the_librarys_samples():
    model = RandomForestRegressor(3, random_state=5).fit(X, SIGNAL)
    drawn = np.bincount(model.estimators_samples_[2], minlength=len(X))
    assert_array_equal(load_committee(model, X, SIGNAL).counts(3), drawn)


def test_a_tree_of_classes_has_the_gains_of_our_own():
    model = DecisionTreeClassifier(max_depth=1).fit(X, CLASSES)
    ours = fit_tree(X, CLASSES, classify=True, max_depth=1).run.nodes
    theirs = load_committee(model, X, CLASSES).run.nodes
    for field in ("gain", "rows", "value"):
        assert_allclose(theirs[field], ours[field])
