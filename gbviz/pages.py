"""The pages, in the order of the navigation, and the one way from a link to its board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gbviz.board.board import Board
from gbviz.board.put_aside import guarding_work
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.course.chapters import CHAPTERS, SCENES
from gbviz.course.exercises.tab import exercises_tab
from gbviz.course.glossary import GLOSSARY
from gbviz.course.scenes import card, staging
from gbviz.course.sharing import HIDE, PRESENT, hiding
from gbviz.data.upload import OwnTable
from gbviz.drawing import boards as drawing
from gbviz.drawing.settings import drawing_settings
from gbviz.export.single_file.offer import FILE_SLIDER, with_offer
from gbviz.export.tab import export_tab
from gbviz.views.boosting.page import PAGE as BOOSTING
from gbviz.views.by_hand.page import PAGE as BY_HAND
from gbviz.views.ensembles.page import PAGE as ENSEMBLES
from gbviz.views.ridge_lasso.page import PAGE as RIDGE_LASSO
from gbviz.views.shared.data import UPLOAD
from gbviz.views.xgboost.page import PAGE as XGBOOST
from gbviz.views.your_data.page import PAGE as YOUR_DATA

PAGES: Sequence[AnyView] = (BOOSTING, BY_HAND, ENSEMBLES, RIDGE_LASSO, XGBOOST, YOUR_DATA)


def _complete(page: AnyView) -> AnyView:
    """With the tabs and the settings that every page has."""
    exercises = [exercises_tab(chapter.exercises) for chapter in CHAPTERS if chapter.page is page]
    scenes = staging.scene_setting(page), staging.EXPLAIN
    return replace(
        page,
        tabs=(*page.tabs, *exercises, export_tab(page), GLOSSARY),
        more_settings=(*scenes, *drawing_settings(page), PRESENT, HIDE, FILE_SLIDER),
    )


VIEWS = {page.path: _complete(page) for page in PAGES}
_SETTING_NAMES = {name for view in VIEWS.values() for name in view.table}


def draw(view: AnyView, settings: Settings, table: OwnTable | None = None) -> Board:
    """`table` is the visitor's own, if they hold one. Raises `CannotDraw`."""
    if elsewhere := staging.redirection(view, settings):
        return elsewhere
    # The page sees a scene's values alone, so the links and pins that it writes are complete.
    scene, plain = SCENES.get(settings["scene"]), settings.but(scene=None, explain=False)
    if sketch := drawing.sketch_of(view, plain):
        if drawing.lack(sketch):
            board = drawing.waiting(view, plain, sketch)
        else:
            board = view.board(view.study.of(plain, sketch.dataset, table))
        board = drawing.with_pens(view, board, plain, sketch)
    else:
        study = view.open(plain, table)
        board = view.board(study)
        if scene:
            board = staging.staged(board, study, scene, explained=settings[staging.EXPLAIN])
        else:
            board = drawing.with_offer(board, study)
    board = replace(board, guide=card.guide(view.path, in_scene=scene is not None))
    if settings.tab == "export":
        own_rows = settings.get("data") == UPLOAD
        again = partial(draw, view, table=table)
        board = with_offer(board, view, settings, again, holds_own_rows=own_rows)
    return hiding(guarding_work(board, settings), settings, _SETTING_NAMES)
