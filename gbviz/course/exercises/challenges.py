"""The challenges of each page. A judge reads the same cached fit that the charts are drawn from."""

import numpy as np

from gbviz.board.methods import TREE
from gbviz.board.setting_kinds import log_ticks
from gbviz.course.exercises.challenge import Arena, Challenge
from gbviz.course.exercises.problem import Verdict
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.views.boosting.page import PAGE as BOOSTING_PAGE
from gbviz.views.boosting.settings import MODEL as BOOSTING_MODEL
from gbviz.views.boosting.study import BoostingStudy
from gbviz.views.ensembles.page import PAGE as ENSEMBLES_PAGE
from gbviz.views.ensembles.study import EnsemblesStudy
from gbviz.views.ridge_lasso.page import PAGE as LINEAR_PAGE
from gbviz.views.ridge_lasso.study import LinearStudy
from gbviz.views.xgboost.page import PAGE as XGBOOST_PAGE
from gbviz.views.xgboost.settings import MODEL as XGBOOST_MODEL
from gbviz.views.xgboost.study import XGBoostStudy

DATA, WRONG_TARGETS = ("data", "rows", "noise", "seed"), ("outliers", "flipped")
BOOSTING = Arena(BOOSTING_PAGE, (*DATA, *WRONG_TARGETS, *BOOSTING_MODEL), "stage")
XGBOOST = Arena(XGBOOST_PAGE, (*DATA, *XGBOOST_MODEL), "stage")
ENSEMBLES = Arena(ENSEMBLES_PAGE, (*DATA, *WRONG_TARGETS, "max_depth", "min_samples_leaf"), "stage")
LINEAR = Arena(LINEAR_PAGE, (*DATA, "junk", "standardize", "penalty", "l1_ratio"), "alpha")
NOISY_SINE = {"data": "sine", "rows": 80, "noise": 0.5}
ONE_TREE = {"n_estimators": 1, "learning_rate": 1, "reg_lambda": 0, "gamma": 0}


def _below(goal: float, value: float, message: str) -> Verdict:
    """Judged as it is shown, so that the words never contradict the verdict."""
    shown = short(value)
    return Verdict(value < goal and shown != short(goal), message.format(value=shown, goal=goal))


def _validation_below(goal: float, error: float) -> Verdict:
    return _below(goal, error, _("Validation error is {value}; the goal is below {goal}."))


def five_trees(study: BoostingStudy) -> Verdict:
    return _validation_below(0.12, study.fits[0].errors[1])


def overfit(study: BoostingStudy) -> Verdict:
    error = study.fits[0].errors[0]
    return _below(0.01, error, _("Training error is {value}; the goal is below {goal}."))


def learn_xor(study: BoostingStudy) -> Verdict:
    log_loss = study.fits[0].errors[1]
    return _below(0.2, log_loss, _("Validation log loss is {value}; the goal is below {goal}."))


def ignore_outliers(study: BoostingStudy) -> Verdict:
    dataset, run, X = study.dataset, study.run, study.dataset.held_out.X
    assert dataset.truth is not None
    raw = run.raw_at(run.data.reader.read(X), study.fits[0].position)[0]
    distance = float(np.sqrt(np.mean((raw - dataset.truth(X)) ** 2)))
    return _below(0.2, distance, _("The RMSE to the truth is {value}; the goal is below {goal}."))


def tame_tree(study: EnsemblesStudy) -> Verdict:
    return _validation_below(0.32, study.fit(TREE).curves.validation[-1])


def four_leaves(study: XGBoostStudy) -> Verdict:
    leaves = len(study.fit.run.tree(1).leaves)
    return Verdict(leaves == 4, _("Leaves in the tree: {n}. The goal is 4.").format(n=leaves))


def halve_leaf(study: XGBoostStudy) -> Verdict:
    leaves = study.fit.run.step(1).leaves
    smallest = min(leaves, key=lambda leaf: leaf.rows)
    kept = round(100 * smallest.value / (-smallest.G / smallest.H))
    message = _("The leaf with the fewest rows keeps {share}% of −G/H; the goal is 48% to 52%.")
    return Verdict(48 <= kept <= 52, message.format(share=kept))


def end_learning(study: XGBoostStudy) -> Verdict:
    error = study.fit.curves.validation[-1]
    return _below(0.31, error, _("Validation error ends at {value}; the goal is below {goal}."))


def _kept(study: LinearStudy) -> tuple[list[float], int]:
    """The coefficients of the true columns, and how many junk columns are left."""
    assert study.dataset.true_coefs is not None
    is_true = study.dataset.true_coefs != 0
    path, place = study.at(study.alpha)
    return path.coefs[place, is_true].tolist(), int(np.count_nonzero(path.coefs[place, ~is_true]))


def drop_junk(study: LinearStudy) -> Verdict:
    true, junk = _kept(study)
    message = _("True columns left: {true} of 2. Junk columns left: {junk}.")
    return Verdict(all(true) and not junk, message.format(true=np.count_nonzero(true), junk=junk))


def keep_twins(study: LinearStudy) -> Verdict:
    (first, second), junk = _kept(study)
    message = _("The twins' coefficients are {first} and {second}. Junk columns left: {junk}.")
    text = message.format(first=short(first), second=short(second), junk=junk)
    return Verdict(min(first, second) > 0.5 and not junk, text)


CHALLENGES = (
    Challenge(
        "five-trees",
        N_("Only five trees"),
        N_("You have five trees. Bring the validation error below 0.12."),
        N_("Few trees need large steps. A small learning rate pays only when there are many."),
        BOOSTING,
        {"data": "sine", "n_estimators": 5, "max_depth": 1},
        {"learning_rate": (0.5, 0.6, 0.4), "max_depth": (2, 3)},
        ("fit", "curves"),
        five_trees,
    ),
    Challenge(
        "overfit",
        N_("Overfit this"),
        N_("Bring the training error below 0.01, and watch the validation error as you do."),
        N_("Even the truth has an error of about 0.25 here. Go far below it, and you fit noise."),
        BOOSTING,
        NOISY_SINE | {"max_depth": 2},
        {"learning_rate": (0.5,), "max_depth": (4,), "n_estimators": (100,)},
        ("fit", "curves"),
        overfit,
    ),
    Challenge(
        "xor",
        N_("Learn XOR"),
        N_("Bring the validation log loss below 0.2. Only one of the three sliders can do it."),
        N_("A stump sees one feature, and XOR needs two at once. More stumps cannot mend that."),
        BOOSTING,
        {"data": "xor", "max_depth": 1, "learning_rate": 0.3, "n_estimators": 50},
        {"learning_rate": (0.3,), "max_depth": (2, 3), "n_estimators": (50,)},
        ("fit", "curves"),
        learn_xor,
    ),
    Challenge(
        "outliers",
        N_("Ignore the outliers"),
        N_("Six rows are outliers. Choose a loss that brings the RMSE to the truth below 0.2."),
        N_("Squared error lets a distant row pull very hard. Other losses put a limit on that."),
        BOOSTING,
        {"data": "sine", "noise": 0.2, "outliers": 6, "max_depth": 2, "min_samples_leaf": 8}
        | {"n_estimators": 60},
        {"loss": ("absolute_error", "huber")},
        ("fit", "residuals"),
        ignore_outliers,
    ),
    Challenge(
        "tame-tree",
        N_("Tame one tree"),
        N_("The single tree learns the noise. Bring its validation error below 0.32."),
        N_("Larger leaves average the noise away. A forest gets there by averaging whole trees."),
        ENSEMBLES,
        NOISY_SINE,
        {"max_depth": (2, 3, 4), "min_samples_leaf": (1, 5, 10)},
        ("tree", "curves"),
        tame_tree,
    ),
    Challenge(
        "four-leaves",
        N_("Four leaves"),
        N_("The truth has four steps. Find a gamma that prunes the tree to exactly four leaves."),
        N_("Splits on noise gain little and true steps gain much. Gamma separates the two."),
        XGBOOST,
        ONE_TREE | {"data": "steps", "max_depth": 4},
        {"gamma": (10, 5, 20)},
        ("tree", "fit"),
        four_leaves,
    ),
    Challenge(
        "halve-leaf",
        N_("Halve a leaf"),
        N_("Find the lambda that shrinks the leaf with the fewest rows to half of −G/H."),
        N_("A leaf keeps H / (H + λ) of its value, so it is halved when lambda equals its H."),
        XGBOOST,
        ONE_TREE | {"data": "steps", "max_depth": 1},
        {"reg_lambda": log_ticks(10, 60)},
        ("tree", "fit"),
        halve_leaf,
    ),
    Challenge(
        "end-learning",
        N_("Stop with gamma"),
        N_("These 50 trees overfit. With gamma alone, make the validation error end below 0.31."),
        N_("Once no split gains as much as gamma, later trees stay single leaves: learning ends."),
        XGBOOST,
        NOISY_SINE | {"max_depth": 4, "n_estimators": 50, "gamma": 0, "stage": 50},
        {"gamma": (1, 1.5, 2)},
        ("fit", "curves"),
        end_learning,
    ),
    Challenge(
        "drop-junk",
        N_("Drop the junk"),
        N_("Move alpha until the lasso keeps both true columns, and no junk."),
        N_("The lasso sets weak columns to exactly 0. It shrinks the true ones too."),
        LINEAR,
        {"data": "houses", "alpha": 0.01},
        {"alpha": (0.2, 0.25, 0.3)},
        ("path", "bars"),
        drop_junk,
    ),
    Challenge(
        "keep-twins",
        N_("Keep both twins"),
        N_("Two columns are nearly equal. Give each a coefficient above 0.5, and drop all junk."),
        N_("In the elastic net, the L1 part drops the junk and the L2 part makes twins share."),
        LINEAR,
        {"data": "twins", "alpha": 0.01},
        {"penalty": ("elastic_net",), "l1_ratio": (0.5, 0.8), "alpha": (0.3, 0.5)},
        ("path", "bars"),
        keep_twins,
    ),
)
