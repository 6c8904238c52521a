"""The pages, in the order of the navigation, each with all that surrounds it."""

from gbviz.board.board import View
from gbviz.course.exercises import with_exercises
from gbviz.course.glossary import with_glossary
from gbviz.course.scenes import with_scenes
from gbviz.course.sharing import with_room
from gbviz.drawing import with_drawing
from gbviz.export import with_export
from gbviz.views.boosting import BOOSTING
from gbviz.views.by_hand import BY_HAND
from gbviz.views.ensembles import ENSEMBLES
from gbviz.views.ridge_lasso import RIDGE_LASSO
from gbviz.views.xgboost import XGBOOST
from gbviz.views.your_data import YOUR_DATA

PAGES = (BOOSTING, BY_HAND, ENSEMBLES, RIDGE_LASSO, XGBOOST, YOUR_DATA)


def _complete(view: View) -> View:
    for add in (with_exercises, with_export, with_glossary, with_scenes, with_drawing, with_room):
        view = add(view)
    return view


VIEWS = {page.path: _complete(page) for page in PAGES}
