"""Steps of the course at which students work: a table by hand, exercises, and a last free run."""

from typing import Any

from gbviz.course.exercises.challenge import Challenge, Exercise, set_up
from gbviz.course.scenes.scene import Finding, Scene, finding
from gbviz.language.translation import N_, _
from gbviz.views.shared.stages import MAX_TREES
from gbviz.views.xgboost.study import XGBoostStudy

# What the course's exercises need, for a student who has seen nothing but its scenes.
_RULES = {
    "leaf": N_("A leaf's value γ is the mean of its rows' residuals, y − F₀."),
    "update": N_(
        "The model starts at the mean of y, and adds the learning rate × the leaf's value."
    ),
    "vote": N_(
        "AdaBoost's stumps vote on the class. In the library scikit-learn, a stump that is "
        "wrong on a share err of the rows gets the vote ln((1 − err) / err)."
    ),
    "soft-threshold": N_(
        "The lasso moves a coefficient towards 0 by the penalty's strength, here called λ, "
        "and stops at 0."
    ),
    "weight": N_(
        "Every prediction starts at the base score. G adds up prediction − y in the leaf, H "
        "counts its rows, and w = −G / (H + λ)."
    ),
    "gain": N_(
        "A group of rows scores G² / (H + λ). The gain is the scores of the two sides, less "
        "the score of all the rows together."
    ),
}


def exercise_step(exercise: Exercise) -> Scene:
    before: dict[str, Any] = {"tab": "exercises", "exercise": exercise.name}
    watch, controls = ["exercise", "exercise reply"], ["answer"]
    text = N_("Your turn. Work this out on paper, and type your answer.")
    if isinstance(exercise, Challenge):
        text = N_("Your turn. Reach the goal with the controls that you are given.")
        before |= set_up(exercise, 1).start
        watch, controls = [*watch, *exercise.charts], list(exercise.free)
    name, rule = f"try-{exercise.name}", _RULES.get(exercise.name, "")
    return Scene(name, exercise.title, text, rule, before, watch=watch, controls=controls)


def _score(study: XGBoostStudy, stage: int) -> Finding:
    return finding(_("It is now {error}."), True, error=study.fit.at(stage).errors[1])


BY_HAND_STEP = Scene(
    "six-houses",
    N_("Six houses by hand"),
    N_(
        "The same method on six houses. Its loss, the error that it tries to lower, is the "
        "squared error. Press Next, below, until the first tree is added, and try each "
        "formula on paper."
    ),
    before={"data": "houses"},
)
LAST_STEP = Scene(
    "the-end",
    N_("The end: all of it together"),
    N_(
        "Boosting adds small trees for the residuals, and prices keep them from learning "
        "noise. You have met each of these controls: how low can you bring the validation "
        "error?"
    ),
    N_("Your ticks and your answer sheet are under Scenes."),
    before={"data": "trips", "max_depth": 4, "n_estimators": 30, "gamma": 0, "stage": MAX_TREES},
    find=_score,
    watch=["fit", "curves"],
    controls=["learning_rate", "max_depth", "n_estimators", "gamma", "reg_lambda"],
)
