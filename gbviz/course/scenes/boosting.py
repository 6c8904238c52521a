"""The scenes of the Boosting page."""

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import PENALTIES
from gbviz.course.scenes.ensembles import NOISY_SINE
from gbviz.course.scenes.scene import NOTHING_TO_SEE, Answer, Finding, Scene, finding
from gbviz.data.arrays import Floats
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import NOTICEABLE
from gbviz.views.boosting.study import BoostingStudy
from gbviz.views.shared.tuning.pin import Pinned

SMALL_TREES = NOISY_SINE | {"max_depth": 2, "n_estimators": 30}


def _rival(study: BoostingStudy, **changes: float | str) -> Fit[Run]:
    """It reaches every stage of the cursor."""
    return study.but(early_stopping_rounds=0, **changes).fit


def _predict(run: Run, X: Floats, stage: int) -> Floats:
    return run.raw_at(run.data.reader.read(X), stage)[0]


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
    curves, kept = _rival(study).curves, study.fit.curves.best_stage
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
    runs = [_rival(study, learning_rate=rate) for rate in (1.9, 2.0, 2.1)]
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


def _xor(study: BoostingStudy, stage: int) -> Finding:
    def correct(depth: int) -> float:
        accuracy = _rival(study, max_depth=depth).curves.accuracy
        assert accuracy
        return float(accuracy[1][stage])

    stumps, pairs = correct(1), correct(2)
    return finding(
        _(
            "At stage {n}, validation accuracy is {stumps} with stumps and {two} at depth 2. "
            "Always naming the majority class gives {majority}."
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
        predicted = _predict(_rival(study, loss=loss).run, X, stage)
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
        "residuals",
        N_("Each tree fits what is left"),
        N_(
            "Boosting starts with the same prediction for every row: the mean of y. A residual is "
            "how far a row lies above or below the model. Where should the first tree push the "
            "model up, and where down?"
        ),
        N_(
            "Each tree is fitted to the residuals, not to y, so it pushes up where they are "
            "positive and down where they are negative. Only a share of it, the learning rate, is "
            "added: press Play to add more trees."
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
            "At learning rate 1, each of these 30 trees is added in full. If only a tenth of each "
            "is added, will the validation error be higher or lower?"
        ),
        N_(
            "A full step takes in each tree's noise along with its signal. Small steps let later "
            "trees correct that noise, but more trees are needed."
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
            "Training error keeps falling, because later trees fit the noise. A small rate only "
            "delays overfitting; early stopping ends the run near the best stage."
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
            "At rate 1.9 every step goes well past its target, and yet the training error falls. "
            "What will happen at rate 2, and at 2.1?"
        ),
        N_(
            "At rate 2 a leaf lands as far beyond its target as it was short of it, so nothing is "
            "gained. Above 2, each swing is wider than the last: press Play."
        ),
        before=SMALL_TREES | {"learning_rate": 1.9},
        after={"learning_rate": 2.1, "stage": 6},
        find=_overshooting,
        watch=["fit", "curves"],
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
    Scene(
        "xor",
        N_("Stumps cannot learn XOR"),
        N_(
            "Here the class depends on whether the two features have the same sign, and 50 stumps "
            "fail to learn it. Will one more question per tree help a little, or a lot?"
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
            "Six training rows are far too high, and squared error bends the model towards them. "
            "What will the model do if the loss is the absolute error?"
        ),
        N_(
            "Under squared error, the further off a row is, the harder it pulls. The other two "
            "losses put a limit on that pull."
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
