"""Which exercises belong on which page."""

from gbviz.course.exercises import adaboost, boosting, linear, xgboost
from gbviz.course.exercises.challenge import Challenge
from gbviz.course.exercises.challenges import CHALLENGES
from gbviz.course.exercises.problem import Arithmetic

Exercise = Arithmetic | Challenge

# By the page's path, in the order of the course.
_ARITHMETIC = {
    "ensembles": adaboost.EXERCISES,
    "": boosting.EXERCISES,
    "ridge-lasso": linear.EXERCISES,
    "xgboost": xgboost.EXERCISES,
    "by-hand": (*boosting.EXERCISES, *xgboost.EXERCISES),
}

BY_PAGE: dict[str, list[Exercise]] = {
    path: [*arithmetic, *(each for each in CHALLENGES if each.arena.view.path == path)]
    for path, arithmetic in _ARITHMETIC.items()
}
EXERCISES = {exercise.name: exercise for page in BY_PAGE.values() for exercise in page}
