import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from gbviz.models.ensembles.adaboost import fit_adaboost

SIX = np.arange(1.0, 7.0)[:, None]


def test_the_votes_of_the_worked_example():
    model = fit_adaboost(SIX, [1, 1, 0, 0, 0, 1], n_estimators=3)
    np.testing.assert_allclose(model.votes, [1.609438, 1.386294, 1.466337], atol=1e-6)
    (_, wrong), (weights, _), _ = model.rounds()
    assert wrong.tolist() == [False] * 5 + [True]
    np.testing.assert_allclose(weights, [0.1] * 5 + [0.5])


@pytest.mark.parametrize(("depth", "rate"), [(1, 1.0), (1, 0.3), (2, 1.0), (3, 0.5), (1, 1.8)])
def test_it_equals_scikit_learns_up_to_the_first_tie(depth, rate):
    compared = 0
    for seed in range(4):
        X, y = make_moons(200, noise=0.35, random_state=seed)
        ours = fit_adaboost(X, y, n_estimators=25, learning_rate=rate, max_depth=depth)
        learner = DecisionTreeClassifier(max_depth=depth)
        theirs = AdaBoostClassifier(learner, n_estimators=25, learning_rate=rate, random_state=0)
        staged, library = ours.staged(X), theirs.fit(X, y).staged_decision_function(X)
        for m, ((_, wrong), decision) in enumerate(zip(ours.rounds(), library, strict=True)):
            if (wrong != (theirs.estimators_[m].predict(X) != y)).any():
                assert ours.run.tree(m + 1).records["tied"].any()
                break
            assert ours.errors[m] == pytest.approx(theirs.estimator_errors_[m])
            assert ours.votes[m] == pytest.approx(theirs.estimator_weights_[m])
            # The library spreads the share of the vote, 0 to 1, over -2 to 2.
            np.testing.assert_allclose(4 * staged[m + 1] - 2, decision, atol=1e-9)
            compared += 1
    assert compared >= 50


def test_the_replayed_weights_are_those_of_the_fit():
    model = fit_adaboost(*make_moons(100, noise=0.3, random_state=0), learning_rate=2.0)
    replayed = [weights[wrong].sum() / weights.sum() for weights, wrong in model.rounds()]
    np.testing.assert_allclose(replayed, model.errors)


def test_a_perfect_tree_ends_the_fit():
    model = fit_adaboost(SIX, ["no"] * 3 + ["yes"] * 3)
    assert (model.votes.tolist(), model.errors.tolist()) == ([1.0], [0.0])
    assert model.staged(SIX)[-1].tolist() == [0, 0, 0, 1, 1, 1]


def test_a_tree_no_better_than_a_coin_ends_the_fit_without_a_vote():
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    model = fit_adaboost(X, [0, 1, 1, 0])
    assert model.votes.tolist() == [0.0]
    assert model.staged(X)[1].tolist() == [0.5] * 4


def test_three_classes_are_refused():
    with pytest.raises(ValueError, match="2 classes"):
        fit_adaboost(SIX, [0, 0, 1, 1, 2, 2])
