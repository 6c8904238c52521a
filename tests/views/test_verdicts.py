"""Each verdict is held against the numbers beside it, and advice is tested by following it."""

import re
from collections import Counter

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier

from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.upload import OwnTable
from gbviz.language.numbers import short
from gbviz.pages import VIEWS
from gbviz.views.ensembles.page import draw as draw_ensembles
from gbviz.views.ridge_lasso.page import Overview
from gbviz.views.shared.verdict import verdict
from tests.boards import Drawn
from tests.tables import own

SEEDS = (0, 1)


def data_sets(path):
    return [name for name in VIEWS[path].table["data"].options if name in SOURCES]


def opened(path, **link):
    settings, problems = VIEWS[path].read({name: str(value) for name, value in link.items()})
    assert not problems
    return VIEWS[path].open(settings)


def check_boosting(study, stage):
    """The kind of verdict at this stage, once its claim has been checked."""
    text, run = verdict(study.fit, stage).striptags(), study.run
    training, validation = study.fit.curves.training, study.fit.curves.validation
    now, lowest, tiny = validation[stage], np.nanmin(validation), 1e-9 * validation[0]

    def claims(pattern):
        return re.search(pattern, text)

    if found := claims(r"Diverged by stage (\d+)"):
        assert int(found[1]) <= stage and not training[int(found[1])] <= 10 * training[0]
        return "diverged"
    assert now < tiny or f">{short(now)}<" in verdict(study.fit, stage)
    if found := claims(
        r"(Levelling off|Underfitting so far): (\d+) trees would bring it to (\S+)\."
    ):
        followed = study.but(n_estimators=int(found[2])).fit.errors[1]
        assert short(followed) == found[3] and followed < lowest
        return found[1]
    if found := claims(r"(lowest later, at|Overfitting since|was lower at) stage (\d+)"):
        best = int(found[2])
        assert validation[best] <= 1.021 * lowest + tiny and now > 1.02 * validation[best]
        assert (best > stage) == ("later" in text)
        assert "Overfitting" not in text or (best > 0 and training[stage] < training[best])
        return found[1]
    if found := claims(r"No tree after (\d+)"):
        later = range(int(found[1]) + 1, run.n_estimators + 1)
        assert all(len(run.tree(n, study.output).leaves) == 1 for n in later)
        return "ended"
    checks = {
        "No trees yet": stage == 0,
        "No error is left": now <= tiny,
        "Even the training error is higher": training[stage] > training[0],
        "The steps overshoot": training[stage] >= 0.999 * training[stage - 1],
        "little or no better": now > 0.9 * validation[0] and training[stage] > 0.75 * training[0],
        "fit only noise": now > validation[0] and training[stage] < training[0],
        "This is the best stage": now <= 1.021 * lowest + tiny,
        "Close to the best stage": now <= 1.041 * lowest + tiny,
    }
    (kind,) = (kind for kind in checks if kind in text)
    assert checks[kind], text
    return kind


@pytest.mark.slow
@pytest.mark.parametrize("path", ["", "xgboost"])
def test_boostings_verdict_holds_at_every_stage_on_every_data_set(path):
    models = [{}, {"max_depth": 6, "learning_rate": 1}, {"max_depth": 1, "learning_rate": 2.3}]
    kinds = Counter()
    for data in data_sets(path):
        for seed in SEEDS:
            for model in models:
                study = opened(path, data=data, seed=seed, n_estimators=15, **model)
                kinds.update(check_boosting(study, stage) for stage in range(16))
    assert {"diverged", "Underfitting so far", "Overfitting since", "lowest later, at"} < {*kinds}


@pytest.mark.parametrize(
    ("link", "meaning"),
    [
        *(
            (f"/xgboost?data={data}&stage=30", "learning has ended")
            for data in ("circle", "breast_cancer", "penguins", "wine")
        ),
        ("/?max_depth=8", "This is the best stage"),
        ("/?data=rare&learning_rate=1&n_estimators=100", "higher than with no trees"),
        ("/xgboost?scene=true-tree&explain=1&gamma=20&everything=1", "This is the best stage"),
        ("/?data=quadratic_classes&learning_rate=0.01", "Underfitting so far"),
        ("/?scene=xor&everything=1", "Underfitting: the trees do little"),
        ("/xgboost?data=four_rows&gamma=0&reg_lambda=0&learning_rate=1&stage=30", "No error"),
    ],
)
def test_more_trees_are_advised_only_where_they_help(link, meaning):
    drawn = Drawn(link)
    assert meaning in drawn.text()
    if "ended" in meaning:
        last_split = int(re.search(r"No tree after (\d+)", drawn.text())[1])
        assert drawn.trace("curves", "best")[0] <= last_split


@pytest.mark.parametrize("data", data_sets("ensembles"))
def test_ensembles_names_every_method_with_the_lowest_error_and_no_other(data):
    for seed in SEEDS:
        study = opened("ensembles", data=data, seed=seed, n_estimators=5)
        text = draw_ensembles(study).frame(5).headline.striptags()
        (X, y), errors = study.dataset.held_out, {}
        for fit in study.fits:
            errors[fit.title] = np.mean((fit.model.answers(fit.model.staged(X))[-1] - y) ** 2)
        write = "{:.1%}".format if study.dataset.classes else short
        lowest = write(min(errors.values()))
        leaders = ", ".join(name for name, error in errors.items() if write(error) == lowest)
        assert f"{lowest}, by {leaders}." in text


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_penalty_is_called_too_little_or_too_much_only_where_moving_it_helps(penalty):
    kinds = set()
    for data in data_sets("ridge-lasso"):
        for seed in SEEDS:
            study = opened("ridge-lasso", data=data, seed=seed, penalty=penalty)
            overview, alphas = Overview(study), study.alphas.tolist()
            folds = np.array([study.scores(alpha)[1] for alpha in alphas])
            errors = folds.mean(axis=1)
            at_best = folds[errors.argmin()]
            limit = errors.min() + at_best.std(ddof=1) / np.sqrt(len(at_best))
            for i, alpha in enumerate(alphas):
                checks = {
                    "No column is left": not study.path.coefs[i].any(),
                    "many answers": alpha == 0 and study.dataset.train.X.shape[1] >= study.rows,
                    "scores best here": errors[i] == pytest.approx(errors.min()),
                    "Within one standard error": errors[i] <= limit,
                    "Too little": errors[i] > limit > errors[i:].min(),
                    "Too much": errors[i] > limit > errors[: i + 1].min(),
                }
                text = overview.headline(alpha).striptags()
                (kind,) = (kind for kind in checks if kind in text)
                assert checks[kind], (data, seed, alpha, text)
                kinds.add(kind)
    assert {"Too little", "Too much", "Within one standard error"} < kinds


def as_table(rows) -> OwnTable:
    lines = (",".join(f"{value:.6f}" for value in row) for row in np.column_stack(rows))
    names = [*(f"x{j}" for j in range(rows[0].shape[1])), "y"]
    return own("\n".join([",".join(names), *lines]))


@pytest.mark.parametrize(
    ("truth", "expected"),
    [
        (lambda x: 3 * x, r"(Ridge|Lasso) does best"),
        (lambda x: 3 * np.abs(x), "Gradient boosting does best"),
        (lambda x: 0 * x, "No model clearly beats the constant"),
    ],
)
def test_your_data_names_the_model_that_suits_the_truth(truth, expected):
    for rng in np.random.default_rng(0).spawn(2):
        X = rng.normal(size=(400, 2))
        drawn = Drawn(
            "/your-data?data=upload", as_table((X, truth(X[:, 0]) + rng.normal(size=400)))
        )
        assert re.search(expected, drawn.text())
        lowest = min(fit.errors[1] for fit in drawn.study.fits)
        assert f"is {short(np.sqrt(lowest))}." in drawn.text()


@pytest.mark.parametrize(
    ("topic", "other", "words"),
    [
        (
            "regularization",
            {"reg_lambda": 0, "gamma": 0, "min_child_weight": 0},
            ("help", "hold the model back"),
        ),
        ("sampling", {"subsample": 1}, ("helps", "does worse")),
    ],
)
def test_a_comparison_is_what_the_other_settings_really_give(topic, other, words):
    for data in data_sets("xgboost"):
        study = opened(
            "xgboost", data=data, subsample=0.7, n_estimators=8, tab="additions", topic=topic
        )
        tab = next(tab for tab in VIEWS["xgboost"].tabs if tab.name == "additions")
        (text,) = (p.html.striptags() for p in tab.open(study).panels(8) if p.id == "finding")
        ours, theirs = study.fit.errors[1], study.but(**other).fit.errors[1]
        assert f"{short(ours)} for this model, and {short(theirs)} for the other" in text
        is_level = ours == pytest.approx(theirs, rel=0.02, abs=1e-9)
        assert ("little difference" if is_level else words[int(ours > theirs)]) + "." in text


@pytest.mark.parametrize(
    ("link", "panel", "written"),
    [
        ("/?", None, "(majority class: {:.0%})"),
        ("/xgboost?", None, "(majority class: {:.0%})"),
        ("/?tab=probability&", "confusion", "majority class gets {1} right"),
        ("/ensembles?n_estimators=2&", None, "majority class: {2:.1%}"),
    ],
)
def test_an_accuracy_stands_beside_the_majority_classs(link, panel, written):
    drawn = Drawn(f"{link}data=breast_cancer")
    share = DummyClassifier().fit(*drawn.dataset.train).score(*drawn.dataset.held_out)
    count = round(share * len(drawn.dataset.held_out.y))
    assert written.format(share, count, 1 - share) in drawn.text(panel)
