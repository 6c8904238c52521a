"""The course: each page's scenes and exercises, in the order in which Next leads through them."""

from collections.abc import Sequence
from typing import NamedTuple

from gbviz.board.view import AnyView
from gbviz.course.exercises import adaboost, linear
from gbviz.course.exercises import boosting as boosting_exercises
from gbviz.course.exercises import xgboost as xgboost_exercises
from gbviz.course.exercises.challenge import Exercise
from gbviz.course.exercises.challenges import CHALLENGES
from gbviz.course.exercises.problem import Arithmetic
from gbviz.course.scenes import boosting, ensembles, ridge_lasso, xgboost
from gbviz.course.scenes.scene import Scene
from gbviz.views.boosting.page import PAGE as BOOSTING
from gbviz.views.by_hand.page import PAGE as BY_HAND
from gbviz.views.ensembles.page import PAGE as ENSEMBLES
from gbviz.views.ridge_lasso.page import PAGE as RIDGE_LASSO
from gbviz.views.xgboost.page import PAGE as XGBOOST


class Chapter(NamedTuple):
    page: AnyView
    scenes: Sequence[Scene]
    arithmetic: Sequence[Arithmetic]

    @property
    def exercises(self) -> list[Exercise]:
        return [*self.arithmetic, *(each for each in CHALLENGES if each.arena.view is self.page)]


CHAPTERS = (
    Chapter(ENSEMBLES, ensembles.SCENES, adaboost.EXERCISES),
    Chapter(BOOSTING, boosting.SCENES, boosting_exercises.EXERCISES),
    Chapter(RIDGE_LASSO, ridge_lasso.SCENES, linear.EXERCISES),
    Chapter(XGBOOST, xgboost.SCENES, xgboost_exercises.EXERCISES),
    Chapter(BY_HAND, (), (*boosting_exercises.EXERCISES, *xgboost_exercises.EXERCISES)),
)
SCENES = {scene.name: scene for chapter in CHAPTERS for scene in chapter.scenes}
PAGE_OF = {scene.name: chapter.page for chapter in CHAPTERS for scene in chapter.scenes}
COURSE = tuple(SCENES)
EXERCISES = {exercise.name: exercise for chapter in CHAPTERS for exercise in chapter.exercises}
