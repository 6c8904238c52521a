"""The first ten minutes: from a straight line to boosting, for one who knows only the line.

Each step has two sentences, brings in at most one new word, and uses none that is still to come.
"""

import numpy as np

from gbviz.course.scenes.scene import Finding, Scene, finding
from gbviz.language.translation import N_, _
from gbviz.views.boosting.study import BoostingStudy
from gbviz.views.start.day import PANEL
from gbviz.views.start.settings import STUMPS
from gbviz.views.start.study import StartStudy, errors


def _line(study: StartStudy, position: None) -> Finding:
    text = _("Its error, the size of a typical miss, is {error} minutes.")
    return finding(text, True, error=errors(study.linear())[0])


def _contest(study: StartStudy, position: None) -> Finding:
    own, best = study.own_error, errors(study.stumps().at(1))[0]
    if np.isclose(own, best):
        text = _("✓ You equal the computer: {own} minutes. No split is better.")
        return finding(text, True, own=own)
    text = _("Your error is {own} minutes. The computer's is {best}.")
    return finding(text, False, own=own, best=best)


def _second_stump(study: StartStudy, position: None) -> Finding:
    early, late = (f"{leaf.value:+.1f}" for leaf in study.stumps().run.step(2).leaves)
    return finding(_("Its leaves say {early} and {late} minutes."), True, early=early, late=late)


def _sum(study: StartStudy, position: None) -> Finding:
    before, after = (errors(study.stumps().at(stage))[0] for stage in (1, 2))
    text = _("The error falls from {before} to {after} minutes.")
    return finding(text, after < before, before=before, after=after)


def _race(study: StartStudy, stage: int) -> Finding:
    error, line = errors(study.but(stage=stage).fit)[0], errors(study.linear())[0]
    text = _("Error: {error} minutes. The straight line had {line}.")
    return finding(text, error < line, error=error, line=line)


def _new_trips(study: BoostingStudy, stage: int) -> Finding:
    known, new = errors(study.fit.at(stage))
    text = _(
        "At stage {n} they are {known} and {new} minutes. Where no unit is named, errors are "
        "squared, as in this chart: {a} and {b}."
    )
    return finding(text, known < new, n=stage, known=known, new=new, a=known**2, b=new**2)


STEPS = (
    Scene(
        "straight-line",
        N_("A straight line fails"),
        N_(
            "Each dot is one trip: when it began, and how many minutes it took. The best straight "
            "line misses both rush hours."
        ),
        before={"picture": "line"},
        find=_line,
        watch=[PANEL],
    ),
    Scene(
        "your-split",
        N_("Split the day in two"),
        N_(
            "A split cuts the day in two, and predicts the mean of each side. Move it, and try to "
            "beat the computer."
        ),
        before={"picture": "split"},
        find=_contest,
        watch=[PANEL],
        controls=["split"],
    ),
    Scene(
        "stump",
        N_("A tree with one split"),
        N_(
            "The computer tries every split and keeps the best, so nobody can beat it. The result "
            "is a stump: a tiny tree with one question and two answers, called leaves."
        ),
        before={"picture": "stump"},
        watch=[PANEL],
    ),
    Scene(
        "left-over",
        N_("What is left over"),
        N_(
            "Subtract the stump's prediction from each trip, and what is left is its residual. "
            "Above zero the prediction was too low, and below zero it was too high."
        ),
        before={"picture": "residuals"},
        watch=[PANEL],
    ),
    Scene(
        "second-stump",
        N_("A stump for what is left"),
        N_(
            "Now make a second stump, which predicts the residuals. It learns where the first "
            "stump is wrong."
        ),
        before={"picture": "second-stump"},
        find=_second_stump,
        watch=[PANEL],
    ),
    Scene(
        "add-it",
        N_("Add the two stumps"),
        N_(
            "Add the second stump to the first. Their sum is a better model, with smaller "
            "residuals."
        ),
        before={"picture": "sum"},
        find=_sum,
        watch=[PANEL],
    ),
    Scene(
        "learning-rate",
        N_("Take smaller steps"),
        N_(
            "A stump can be misled by chance, so start from the mean, make a stump for the "
            "residuals, and add only a part of it. That part is the learning rate: move its "
            "slider."
        ),
        before={"picture": "rate"},
        watch=[PANEL],
        controls=["learning_rate"],
    ),
    Scene(
        "press-play",
        N_("Repeat: this is boosting"),
        N_(
            "Boosting repeats one step: make a stump for the residuals, and add a part of it. "
            "Press ▶, and watch the residuals shrink."
        ),
        before={"picture": "boosting"},
        find=_race,
        watch=[PANEL],
        controls=["stage", "learning_rate"],
    ),
)

_SAME_MODEL = {"data": "trips", "max_depth": 1, "learning_rate": 0.5, "n_estimators": STUMPS}
ARRIVAL = (
    Scene(
        "new-trips",
        N_("Does it work on new trips?"),
        N_(
            "Each stage adds one tree. Training error is measured on the trips that the model "
            "learned from, and validation error on new trips."
        ),
        before=_SAME_MODEL,
        find=_new_trips,
        watch=["curves"],
    ),
    Scene(
        "truth-and-noise",
        N_("Truth and noise"),
        N_(
            "These trips are made up, so we know the truth: the dashed line. Each dot is one row "
            "of the data, and lies off that line by chance: this is noise, which a model should "
            "not learn."
        ),
        before=_SAME_MODEL,
        watch=["fit"],
    ),
    Scene(
        "depth",
        N_("More questions in a tree"),
        N_(
            "A tree's depth is how many questions it may ask in turn; yes leads left. Each leaf's "
            "value, γ, is what it adds to the mean: move Depth, and count the leaves."
        ),
        before={"data": "trips", "max_depth": 2, "learning_rate": 1, "n_estimators": 1},
        watch=["tree", "fit"],
        controls=["max_depth"],
    ),
    Scene(
        "whole-page",
        N_("The Boosting page"),
        N_(
            "Here are the 60 stumps again, as a sum: the model F is the mean F₀ plus a part of "
            "each tree. This method is called gradient boosting, and this page has all its "
            "controls."
        ),
        before=_SAME_MODEL | {"tab": "sum"},
    ),
)
