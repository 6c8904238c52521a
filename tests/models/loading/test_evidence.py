import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal

from gbviz import fit_gradient_boosting, load_model
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.scan import scan_node
from gbviz.models.trees.nodes import Stop
from tests.models.loading.fitted import LIBRARIES, estimator, table, target

X, SIGNAL = table(np.random.default_rng(0), 300)


def loaded(library, n_classes=0, X=X, **settings):
    y = target(SIGNAL, n_classes)
    return load_model(estimator(library, n_classes, **settings).fit(X, y), X, y)


@pytest.mark.parametrize("library", ["histogram", "xgboost", "lightgbm"])
@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_a_plain_fits_leaves_follow_from_their_rows(library, n_classes):
    run = loaded(library, n_classes, learning_rate=0.2)
    assert run.unknown == {Unknown.CANDIDATES}
    for stage in (1, 6):
        leaves = run.leaves(stage)
        formula = -leaves["G"] / (leaves["H"] + (library == "xgboost"))
        assert_allclose(leaves["value"], formula, atol=1e-5)
        assert_allclose(leaves["step"], 0.2 * leaves["value"])


def test_a_loaded_model_has_the_leaves_of_our_own_fit():
    settings = {"subsample": 0.7, "random_state": 3, "max_depth": 2, "min_samples_leaf": 9}
    run, ours = (
        loaded("classic", **settings),
        fit_gradient_boosting(X, SIGNAL, n_estimators=6, **settings),
    )
    assert not run.unknown
    assert_array_equal(run.bag(6), ours.bag(6))
    numbers = ["rows", "G", "H", "value", "step"]
    assert_allclose(run.leaves(6)[numbers], ours.leaves(6)[numbers])
    assert_allclose(run.tree(6).nodes[0].gain, ours.tree(6).nodes[0].gain)
    assert_allclose(run.contributions(X), ours.contributions(X), atol=1e-12)


@pytest.mark.parametrize(
    ("library", "settings"),
    [
        ("classic", {"n_iter_no_change": 9, "random_state": 1}),
        ("histogram", {"early_stopping": True}),
    ],
)
@pytest.mark.parametrize("n_classes", [0, 3])
def test_rows_set_aside_for_early_stopping_are_found_again(library, settings, n_classes):
    run = loaded(library, n_classes, **settings)
    assert run.bag(1).sum() == 270
    assert run.unknown <= {Unknown.CANDIDATES}


@pytest.mark.parametrize(
    ("library", "settings"),
    [("classic", {}), ("xgboost", {}), ("lightgbm", {"subsample_freq": 1})],
)
def test_rows_that_cannot_be_drawn_again_are_unknown(library, settings):
    run = loaded(library, subsample=0.5, **settings)
    assert {Unknown.ROWS, Unknown.LEAF_FORMULA, Unknown.CANDIDATES} <= run.unknown
    assert run.leaves(3)["rows"].sum() == len(X)


def test_a_bag_that_the_trees_contradict_is_dropped():
    model = estimator("classic", 0, subsample=0.5, random_state=0).fit(X, SIGNAL)
    run = load_model(model, X[::-1], SIGNAL[::-1])
    assert Unknown.ROWS in run.unknown
    assert run.bag(1).all()


@pytest.mark.parametrize("library", LIBRARIES)
def test_another_target_does_not_explain_the_leaves(library):
    model = estimator(library, 0).fit(X, SIGNAL)
    run = load_model(model, X, 1.01 * SIGNAL)
    assert Unknown.LEAF_FORMULA in run.unknown
    assert (Unknown.START in run.unknown) == (library == "lightgbm")
    assert_allclose(run.predict(X), model.predict(X), atol=1e-5)


@pytest.mark.parametrize("tree_method", ["hist", "exact"])
@pytest.mark.parametrize(
    "settings", [{}, {"learning_rate": 0.1}, {"reg_lambda": 2}, {"max_depth": 8}]
)
def test_settings_lost_in_a_file_are_not_taken_for_the_defaults(tree_method, settings):
    model = estimator("xgboost", 0, tree_method=tree_method, **settings).fit(X, SIGNAL)
    booster = xgboost.Booster(model_file=model.get_booster().save_raw())
    run = load_model(booster, X, SIGNAL)
    assert (Unknown.SETTINGS in run.unknown) == bool(settings)
    assert run.recipe.learning_rate == (1 if settings else 0.3)
    assert_allclose(run.predict(X), model.predict(X), atol=1e-5)


@pytest.mark.parametrize("library", ["classic", "xgboost"])
@pytest.mark.parametrize("n_classes", [0, 2])
@pytest.mark.parametrize("with_gaps", [False, True])
def test_where_the_candidates_are_known_the_librarys_split_is_their_best(
    library, n_classes, with_gaps
):
    settings = {"tree_method": "exact", "gamma": 0.5} if library == "xgboost" else {}
    gaps = (SIGNAL > 1) & with_gaps & (library == "xgboost")
    run = loaded(library, n_classes, X.assign(age=X["age"].mask(gaps)), **settings)
    assert run.unknown == ({Unknown.PRUNED} if settings else set())
    for stage in (1, 6):
        step = run.step(stage)
        for index in np.flatnonzero(step.tree.records["left"]):
            scans = scan_node(step, index, range(3))
            best = max(scan.candidates.gains.max() for scan in scans)
            assert scans[0].winner is not None
            assert_allclose([scans[0].best_gain, best], step.tree.nodes[index].gain, rtol=1e-3)


def test_a_leaf_says_why_it_is_one_only_where_that_is_recorded():
    def stops(**settings):
        return set(loaded("xgboost", max_depth=4, gamma=2, **settings).nodes["stop"])

    assert Stop.GAMMA in stops(tree_method="exact")
    assert stops(tree_method="hist") == {Stop.NONE, Stop.MAX_DEPTH, Stop.UNKNOWN}


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_weights_are_unknown_until_they_are_given(library, n_classes):
    y, weights = target(SIGNAL, n_classes), np.random.default_rng(0).integers(1, 5, len(X))
    model = estimator(library, n_classes).fit(X, y, sample_weight=weights)
    assert Unknown.LEAF_FORMULA in load_model(model, X, y).unknown
    run = load_model(model, X, y, weights)
    assert run.unknown <= {Unknown.CANDIDATES}
    assert run.leaves(1)["weight"].sum() == weights.sum() * (3 if n_classes == 3 else 1)


@pytest.mark.parametrize(
    ("library", "settings"),
    [
        ("xgboost", {"scale_pos_weight": 3}),
        ("lightgbm", {"scale_pos_weight": 3}),
        ("lightgbm", {"class_weight": {0: 1, 1: 3}}),
        ("histogram", {"class_weight": "balanced"}),
    ],
)
def test_weights_by_class_are_read_from_the_model(library, settings):
    y = (SIGNAL > 0.8).astype(int)
    run = load_model(estimator(library, 2, **settings).fit(X, y), X, y)
    assert run.unknown == {Unknown.CANDIDATES}
