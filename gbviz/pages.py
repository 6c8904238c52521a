"""The pages, in the order of the navigation, and the one way from a link to its board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from gbviz.board.board import Board
from gbviz.board.effort import CannotDraw
from gbviz.board.put_aside import guarding_work
from gbviz.board.setting_kinds import Choice
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.course.chapters import BUILT_IN, EXERCISES_OF
from gbviz.course.contents import guide
from gbviz.course.course import Course
from gbviz.course.exercises.tab import exercises_tab
from gbviz.course.glossary import GLOSSARY
from gbviz.course.scenes import staging
from gbviz.course.sharing import HIDE, PRESENT, hiding
from gbviz.course.teacher import read_course
from gbviz.course.worksheets import course_downloads
from gbviz.data.course_folder import CourseError, course_folder
from gbviz.data.upload import OwnTable
from gbviz.drawing import boards as drawing
from gbviz.drawing.settings import drawing_settings
from gbviz.export.grid_search import with_code
from gbviz.export.single_file.offer import FILE_SLIDER, with_offer
from gbviz.export.tab import export_tab
from gbviz.views.boosting.page import PAGE as BOOSTING
from gbviz.views.by_hand.page import PAGE as BY_HAND
from gbviz.views.ensembles.page import PAGE as ENSEMBLES
from gbviz.views.ridge_lasso.page import PAGE as RIDGE_LASSO
from gbviz.views.shared.data import UPLOAD, with_course_tables
from gbviz.views.start.page import PAGE as START
from gbviz.views.xgboost.page import PAGE as XGBOOST
from gbviz.views.your_data.page import PAGE as YOUR_DATA

PAGES: Sequence[AnyView] = (BOOSTING, BY_HAND, ENSEMBLES, RIDGE_LASSO, XGBOOST, YOUR_DATA)


def _complete(page: AnyView, courses: Sequence[Course]) -> AnyView:
    """With the tabs and the settings that every page has."""
    exercises = [exercises_tab(EXERCISES_OF[page])] if page in EXERCISES_OF else []
    data = with_course_tables(cast(Choice[str], page.table["data"]))
    drawn = drawing_settings(replace(page, more_settings=[data]))
    return replace(
        page,
        tabs=(*map(with_code, page.tabs), *exercises, export_tab(page), GLOSSARY),
        more_settings=(
            data,
            *drawn,
            *staging.scene_settings(page, courses),
            PRESENT,
            HIDE,
            FILE_SLIDER,
        ),
    )


def _views(*courses: Course) -> dict[str, AnyView]:
    # Only the course leads to its opening pictures, which have their own data and export nothing.
    start = replace(_complete(START, courses), tabs=[GLOSSARY])
    return {page.path: _complete(page, courses) for page in PAGES} | {START.path: start}


# A teacher's course takes the place of the built-in one, whose scenes still open by their links.
SERVED = read_course(course_folder(), _views(BUILT_IN)) if course_folder().steps else BUILT_IN
VIEWS = _views(BUILT_IN, SERVED)
LISTED = {page.path: VIEWS[page.path] for page in PAGES}
_SETTING_NAMES = {name for view in VIEWS.values() for name in view.table}


def draw(view: AnyView, settings: Settings, table: OwnTable | None = None) -> Board:
    """`table` is the visitor's own, if they hold one. Raises `CannotDraw`."""
    course = SERVED if settings["scene"] in SERVED.scenes else BUILT_IN
    scene, plain = course.scenes.get(settings["scene"]), staging.without_scene(settings)
    if scene and course.page_of[scene.name].path != view.path:
        return staging.redirection(course, scene)
    sketch = drawing.sketch_of(view, plain)
    if sketch and drawing.lack(sketch):
        board, study = drawing.waiting(view, plain, sketch), None
    else:
        study = view.study.of(plain, sketch.dataset, table) if sketch else view.open(plain, table)
        board = view.board(study)
    way = guide(SERVED, view.path if view.path in LISTED else "", in_scene=scene is not None)
    board = replace(board, guide=way, files=list(course_downloads(SERVED)))
    if scene and study:
        board = staging.staged(board, study, course, settings)
    elif sketch:
        board = drawing.with_pens(view, board, plain, sketch)
    elif study:
        board = drawing.with_offer(board, study)
    if settings.tab == "export":
        own_rows = settings.get("data") == UPLOAD
        again = partial(draw, view, table=table)
        board = with_offer(board, view, settings, again, holds_own_rows=own_rows)
    return hiding(guarding_work(board, settings), settings, _SETTING_NAMES)


def check_course() -> None:
    """Draw each of a teacher's steps, so that one that cannot be drawn is reported at the start."""
    for number, (name, scene) in enumerate(SERVED.scenes.items(), 1):
        view = VIEWS[SERVED.page_of[name].path]
        answered = {key: "" if value is None else str(value) for key, value in scene.after.items()}
        try:
            for link in ({}, answered):
                draw(view, view.read({"scene": name, **link})[0])
        except CannotDraw as reason:
            raise CourseError(f"Step {number} (“{scene.title}”): {reason}") from None
