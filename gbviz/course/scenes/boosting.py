"""The scenes about boosting's steps: what they fit, how long they are, and how many."""

import numpy as np

from gbviz.board.fit import Fit
from gbviz.course.scenes.scene import NOTHING_TO_SEE, Answer, Finding, Scene, finding
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import NOTICEABLE
from gbviz.views.boosting.study import BoostingStudy
from gbviz.views.shared.tuning.pin import Pinned

NOISY_SINE = {"data": "sine", "rows": 80, "noise": 0.5}
SMALL_TREES = NOISY_SINE | {"max_depth": 2, "n_estimators": 30}


def rival(study: BoostingStudy, **changes: float | str) -> Fit[Run]:
    """It reaches every stage of the cursor."""
    return study.but(early_stopping_rounds=0, **changes).fit


def _correcting(study: BoostingStudy, stage: int) -> Finding:
    if not stage:
        return NOTHING_TO_SEE
    before, after = study.fit.curves.training[stage - 1 : stage + 1]
    return finding(
        _("Tree {n} takes the mean of the squared residuals from {before} to {after}."),
        after < before,
        n=stage,
        before=before,
        after=after,
    )


def _small_steps(study: BoostingStudy, stage: int) -> Finding:
    if not (pinned := Pinned.beside(study)):
        return NOTHING_TO_SEE
    own, other = study.fit.at(stage).errors[1], pinned.fit.at(pinned.stage(stage)).errors[1]
    rate, their_rate = study.settings.learning_rate, pinned.settings.learning_rate
    return finding(
        _(
            "Validation error is {own} at rate {rate}, against {other} for the pinned run at "
            "rate {pinned}."
        ),
        rate < their_rate and own < other,
        own=own,
        rate=rate,
        other=other,
        pinned=their_rate,
    )


def _too_many(study: BoostingStudy, stage: int) -> Finding:
    """A run that was stopped early is held against the run that went on."""
    curves, kept = rival(study).curves, study.fit.curves.best_stage
    best, training, validation = curves.best_stage, curves.training, curves.validation
    template = _(
        "Validation error is lowest at stage {best} ({lowest}), and is {now} at stage {n}."
    )
    if study.run.n_estimators < study.settings.n_estimators:
        best, stage = kept, study.settings.n_estimators
        template = _(
            "Early stopping keeps stage {best}, with a validation error of {lowest}. Without it, "
            "that error would be {now} at stage {n}."
        )
    return finding(
        template,
        stage > best
        and validation[stage] > (1 + NOTICEABLE) * validation[best]
        and training[stage] < training[best],
        best=best,
        lowest=validation[best],
        now=validation[stage],
        n=stage,
    )


def _overshooting(study: BoostingStudy, stage: int) -> Finding:
    runs = [rival(study, learning_rate=rate) for rate in (1.9, 2.0, 2.1)]
    start, (under, at, over) = runs[0].curves.training[0], (r.curves.training[stage] for r in runs)
    return finding(
        _(
            "Training error starts at {start}. At stage {n} it is {under} with rate 1.9, {at} "
            "with rate 2, and {over} with rate 2.1."
        ),
        under < start < over and np.isclose(at, start),
        start=start,
        n=stage,
        under=under,
        at=at,
        over=over,
    )


SCENES = (
    Scene(
        "residuals",
        N_("Each tree fits what is left"),
        N_(
            "New data: y follows a wave along x, with noise. The model starts at the mean of y. "
            "Where will the first tree, of depth 2, push it up?"
        ),
        N_(
            "Its leaves, A to D, are fitted to the residuals, not to y, and a part of each is "
            "added. Press ▶ to add more trees."
        ),
        before={"data": "sine", "max_depth": 2, "learning_rate": 0.5, "stage": 0},
        after={"stage": 1},
        find=_correcting,
        watch=["fit", "residuals"],
        controls=["learning_rate", "stage"],
        choices=[
            Answer(N_("Up where the rows lie above it"), is_right=True),
            Answer(
                N_("Up where the rows lie below it"), N_("That would make their residuals larger.")
            ),
            Answer(N_("Up everywhere"), N_("The mean is already the best single number.")),
        ],
    ),
    Scene(
        "small-steps",
        N_("Small steps"),
        N_(
            "Back to the wave. At learning rate 1, each of 30 trees is added in full; this run is "
            "pinned, so it will stay as dotted lines. At rate 0.1, will the validation error be "
            "higher or lower?"
        ),
        N_(
            "A full step takes in all the noise that a tree has learned. Small steps let later "
            "trees correct it, but more trees are needed."
        ),
        before=SMALL_TREES
        | {"learning_rate": 1, "pin": "learning_rate:1,max_depth:2,n_estimators:30"},
        after={"learning_rate": 0.1},
        find=_small_steps,
        watch=["curves"],
        controls=["learning_rate", "n_estimators", "seed", "stage"],
        choices=[
            Answer(N_("Higher"), N_("It would be with very few trees, but 30 are enough.")),
            Answer(N_("Lower"), is_right=True),
            Answer(N_("The same"), N_("The trees are as many, but they learn less of the noise.")),
        ],
    ),
    Scene(
        "too-many-trees",
        N_("Too many trees"),
        N_(
            "With small steps, 15 trees bring both errors down. What will the training error and "
            "the validation error do by tree 200?"
        ),
        N_(
            "Later trees learn the noise: this is overfitting. Set Early stopping to 10, and the "
            "run ends once 10 more trees have not helped."
        ),
        before=SMALL_TREES | {"n_estimators": 15},
        after={"n_estimators": 200},
        find=_too_many,
        watch=["curves"],
        controls=["n_estimators", "early_stopping_rounds", "seed", "stage"],
        choices=[
            Answer(N_("Both keep falling"), N_("Only the training error does.")),
            Answer(N_("Training falls, validation rises"), is_right=True),
            Answer(
                N_("Both rise"), N_("Each tree still lowers the error on the rows that it sees.")
            ),
        ],
    ),
    Scene(
        "overshooting",
        N_("Overshooting"),
        N_(
            "A rate above 1 adds more than the whole tree, so each step goes past its target. At "
            "1.9 the training error still falls. What will it do at 2, and at 2.1?"
        ),
        N_(
            "At rate 2 a leaf lands as far beyond its target as it was short of it, so nothing is "
            "gained. Above 2, each swing is wider than the last: press Play."
        ),
        before=SMALL_TREES | {"learning_rate": 1.9},
        after={"learning_rate": 2.1, "stage": 6},
        find=_overshooting,
        watch=["curves", "fit"],
        controls=["learning_rate", "stage"],
        choices=[
            Answer(N_("It still falls, only slower"), N_("That holds below 2, but not from 2 on.")),
            Answer(N_("It stalls at 2, and grows at 2.1"), is_right=True),
            Answer(
                N_("It falls faster"),
                N_("A longer step is now further from its target, not nearer."),
            ),
        ],
    ),
)
