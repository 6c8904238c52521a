"""The scenes about what boosting gets wrong: XOR, outliers, and rows beyond the data."""

import numpy as np

from gbviz.board.methods import PENALTIES
from gbviz.course.scenes.boosting import rival
from gbviz.course.scenes.scene import Answer, Finding, Scene, finding
from gbviz.data.arrays import Floats
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Run
from gbviz.views.boosting.study import BoostingStudy


def _predict(run: Run, X: Floats, stage: int) -> Floats:
    return run.raw_at(run.data.reader.read(X), stage)[0]


def _xor(study: BoostingStudy, stage: int) -> Finding:
    def correct(depth: int) -> float:
        accuracy = rival(study, max_depth=depth).curves.accuracy
        assert accuracy
        return float(accuracy[1][stage])

    stumps, pairs = correct(1), correct(2)
    return finding(
        _(
            "At stage {n}, stumps get {stumps} of the validation rows right, and depth 2 gets "
            "{two}. Always naming the larger class gets {majority}."
        ),
        stumps < 0.7 and pairs > 0.85,
        n=stage,
        stumps=f"{stumps:.0%}",
        two=f"{pairs:.0%}",
        majority=f"{study.dataset.majority_accuracy:.0%}",
    )


def _outliers(study: BoostingStudy, stage: int) -> Finding:
    dataset, X = study.dataset, study.dataset.held_out.X

    def miss(loss: str) -> float:
        assert dataset.truth
        predicted = _predict(rival(study, loss=loss).run, X, stage)
        return float(np.sqrt(np.mean((predicted - dataset.truth(X)) ** 2)))

    squared, absolute, huber = map(miss, ("squared_error", "absolute_error", "huber"))
    return finding(
        _(
            "The model's typical distance from the truth (RMSE) is {squared} with squared error, "
            "{absolute} with absolute error and {huber} with Huber."
        ),
        dataset.spoiled_rows and absolute < 0.7 * squared and huber < squared,
        squared=squared,
        absolute=absolute,
        huber=huber,
    )


def _extrapolating(study: BoostingStudy, stage: int) -> Finding:
    dataset = study.dataset
    assert dataset.truth
    asked = np.array([[dataset.asked_at]])
    ridge = PENALTIES["ridge"](dataset, alphas=(1.0,), cv=None).model
    trees = _predict(study.fit.run, asked, stage)[0]
    line, truth = ridge.predict(asked, 0)[0], dataset.truth(asked)[0]
    return finding(
        _("The trees predict {trees}, a straight line predicts {line}, and the truth is {truth}."),
        stage and abs(trees - truth) > 2 * abs(line - truth),
        trees=trees,
        line=line,
        truth=truth,
    )


SCENES = (
    Scene(
        "xor",
        N_("Stumps cannot learn XOR"),
        N_(
            "Now the model predicts a class, red or blue, and the background is its guess. A dot "
            "is red if its two features, x1 and x2, have the same sign: a pattern called XOR. "
            "Here 50 stumps fail. Will depth 2 help a little, or a lot?"
        ),
        N_(
            "A sum of stumps treats each feature on its own, and neither says anything alone. "
            "Depth sets how many features can act together."
        ),
        before={"data": "xor", "max_depth": 1, "n_estimators": 50, "learning_rate": 0.3},
        after={"max_depth": 2},
        find=_xor,
        watch=["fit"],
        controls=["max_depth", "n_estimators", "stage"],
        choices=[
            Answer(N_("A little"), N_("Here it is the difference between nothing and nearly all.")),
            Answer(N_("A lot"), is_right=True),
        ],
    ),
    Scene(
        "outliers",
        N_("Outliers"),
        N_(
            "The six ringed rows are outliers. Squared error makes a far miss count heavily, so "
            "the model bends towards them. What will it do if its loss is the absolute error, "
            "with no squaring?"
        ),
        N_(
            "Absolute error limits how hard a far row pulls. So does the Huber loss, which "
            "squares only the small misses."
        ),
        before={
            "data": "sine",
            "noise": 0.2,
            "outliers": 6,
            "max_depth": 2,
            "min_samples_leaf": 8,
            "n_estimators": 100,
        },
        after={"loss": "absolute_error"},
        find=_outliers,
        watch=["fit"],
        controls=["loss", "outliers", "seed"],
        choices=[
            Answer(N_("Bend even more"), N_("A far row now pulls no harder than a near one.")),
            Answer(N_("Mostly ignore them"), is_right=True),
            Answer(N_("Stay the same"), N_("The loss decides how hard each row pulls.")),
        ],
    ),
    Scene(
        "no-extrapolation",
        N_("No extrapolation"),
        N_(
            "These houses have 30 to 120 m², and price rises in a straight line with area. What "
            "price will 100 trees predict for a house of 200 m²?"
        ),
        N_(
            "Beyond the last training row, every house falls into the same leaves, so the "
            "prediction stays flat."
        ),
        before={"data": "line", "max_depth": 2, "n_estimators": 100, "stage": 0},
        after={"stage": 100},
        find=_extrapolating,
        watch=["fit"],
        controls=["stage"],
        choices=[
            Answer(
                N_("Far more than at 120 m²"),
                N_("A straight line does that, but a tree has no slope."),
            ),
            Answer(N_("The same as at 120 m²"), is_right=True),
            Answer(N_("The mean of all prices"), N_("That is only where the model starts.")),
        ],
    ),
)
