"""The built-in course, in the order in which Next leads through it, and each page's exercises."""

from collections.abc import Sequence

from gbviz.board.view import AnyView
from gbviz.course.course import Chapter, Course
from gbviz.course.exercises import adaboost, linear
from gbviz.course.exercises import boosting as boosting_exercises
from gbviz.course.exercises import xgboost as xgboost_exercises
from gbviz.course.exercises.challenge import Exercise
from gbviz.course.exercises.challenges import CHALLENGES
from gbviz.course.scenes import (
    boosting,
    boosting_limits,
    ensembles,
    opening_boosting,
    opening_penalties,
    rare_classes,
    ridge_lasso,
    xgboost_methods,
    xgboost_prices,
)
from gbviz.course.scenes.practice import BY_HAND_STEP, LAST_STEP, exercise_step
from gbviz.course.scenes.scene import Scene
from gbviz.views.boosting.page import PAGE as BOOSTING
from gbviz.views.by_hand.page import PAGE as BY_HAND
from gbviz.views.ensembles.page import PAGE as ENSEMBLES
from gbviz.views.ridge_lasso.page import PAGE as RIDGE_LASSO
from gbviz.views.start.page import PAGE as START
from gbviz.views.xgboost.page import PAGE as XGBOOST

_BOOSTING, _XGBOOST = boosting_exercises.EXERCISES, xgboost_exercises.EXERCISES
_CALCULATIONS: list[tuple[AnyView, Sequence[Exercise]]] = [
    (BOOSTING, _BOOSTING),
    (ENSEMBLES, adaboost.EXERCISES),
    (RIDGE_LASSO, linear.EXERCISES),
    (XGBOOST, _XGBOOST),
    (BY_HAND, (*_BOOSTING, *_XGBOOST)),
]
EXERCISES_OF = {
    page: [*calculations, *(each for each in CHALLENGES if each.arena.view is page)]
    for page, calculations in _CALCULATIONS
}
EXERCISES = {exercise.name: exercise for own in EXERCISES_OF.values() for exercise in own}


def page_of_exercise(name: str) -> AnyView:
    return next(page for page, own in EXERCISES_OF.items() if EXERCISES[name] in own)


def _practice(*exercises: str) -> list[Scene]:
    return [exercise_step(EXERCISES[name]) for name in exercises]


CHAPTERS = (
    Chapter(START, opening_boosting.STEPS),
    Chapter(BOOSTING, [*opening_boosting.ARRIVAL, boosting.SCENES[0]]),
    Chapter(BY_HAND, [BY_HAND_STEP], BOOSTING.title),
    Chapter(BOOSTING, [*_practice("leaf", "update"), *boosting.SCENES[1:]]),
    Chapter(BOOSTING, [*boosting_limits.SCENES, rare_classes.SCENE]),
    Chapter(ENSEMBLES, [*ensembles.SCENES, *_practice("vote")]),
    Chapter(START, opening_penalties.RIDGE_LASSO, RIDGE_LASSO.title),
    Chapter(RIDGE_LASSO, [*ridge_lasso.SCENES, *_practice("soft-threshold")]),
    Chapter(START, opening_penalties.XGBOOST, XGBOOST.title),
    Chapter(XGBOOST, [*xgboost_prices.SCENES, *_practice("weight", "gain")]),
    Chapter(XGBOOST, [*xgboost_methods.SCENES, LAST_STEP]),
)
BUILT_IN = Course("", CHAPTERS)
SCENES, PAGE_OF, COURSE = BUILT_IN.scenes, BUILT_IN.page_of, BUILT_IN.order
