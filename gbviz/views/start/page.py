"""One picture, with only the control that changes it. The course's steps bring the words."""

from collections.abc import Callable

from gbviz.board.board import Board, Frame
from gbviz.board.view import View
from gbviz.charts.panels import Chart
from gbviz.language.translation import N_, _
from gbviz.views.start import trees
from gbviz.views.start.coefficients import coefficients
from gbviz.views.start.settings import STUMPS, StartSettings
from gbviz.views.start.study import StartStudy, load

# Each picture that has no cursor, with its controls.
_PICTURES: dict[str, tuple[Callable[[StartStudy], Chart], list[str]]] = {
    "line": (trees.line, []),
    "split": (trees.split, ["split"]),
    "stump": (trees.stump, []),
    "residuals": (trees.residuals, []),
    "second-stump": (trees.second_stump, []),
    "sum": (trees.added, []),
    "rate": (trees.rate, ["learning_rate"]),
    "least-squares": (coefficients, []),
    "ridge": (coefficients, ["alpha"]),
    "lasso": (coefficients, ["alpha"]),
    "deep-tree": (trees.deep_tree, []),
    "gamma": (trees.deep_tree, ["gamma"]),
    "lambda": (trees.deep_tree, ["reg_lambda"]),
}


def draw(study: StartStudy) -> Board:
    lead = _("One idea at a time, on trips across a made-up city.")
    if study.settings.picture in _PICTURES:
        picture, names = _PICTURES[study.settings.picture]
        frame = Frame("", [picture(study)])
        return Board(lead, study.controls("picture", *names), lambda position: frame)
    at, cursor = trees.boosting(study), study.control("stage", ticks=list(range(STUMPS + 1)))
    controls = study.controls("picture", "learning_rate")
    return Board(lead, controls, lambda stage: Frame("", [at(stage)]), cursor)


PAGE = View("start", N_("First steps"), StartSettings, load, StartStudy, draw)
