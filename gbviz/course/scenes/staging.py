"""A page's board, as a scene shows it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from gbviz.board.board import MAIN, Action, Board, Control, Frame
from gbviz.board.setting_kinds import Preset, Setting
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.board.view import AnyView
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.course.course import Course
from gbviz.course.scenes import card
from gbviz.course.scenes.card import EVERYTHING, EXPLAIN, GUESS
from gbviz.course.scenes.scene import Finding, Scene
from gbviz.language.translation import N_, _


def scene_settings(page: AnyView, courses: Sequence[Course]) -> list[Setting[Any]]:
    """Every page knows every scene's name, so that it can pass a stray link on."""
    scenes = [(scene, c.page_of[name]) for c in courses for name, scene in c.scenes.items()]
    own = {scene.name: scene.before for scene, home in scenes if home.path == page.path}
    titles = {scene.name: scene.title for scene, _home in scenes}
    within: list[Setting[Any]] = [EXPLAIN, GUESS, EVERYTHING]
    resets = tuple(setting.name for setting in within)
    return [
        Preset(N_("Scenes"), None, titles, own, ("data", "exercise"), name="scene", resets=resets),
        *within,
    ]


def without_scene[OwnSettings: Settings](settings: OwnSettings) -> OwnSettings:
    """The page sees a scene's values alone, so the links and pins that it writes are complete."""
    return settings.but(scene=None, explain=False, guess=None, everything=False)


def redirection(course: Course, scene: Scene) -> Board:
    """For a link that names another page's scene."""
    frame = Frame("", [Note("elsewhere", course.link(scene.name, _(scene.title)))])
    return Board("", [], lambda position: frame, belongs_at=course.page_of[scene.name].path)


def _whole(board: Board, scene: Scene, settings: Settings) -> Board:
    board = replace(board, spotlight=scene.watch, tabs_first="tab" in scene.before)
    if not board.tabs_first or settings.tab != scene.before["tab"]:
        return board
    # Drop the headline, which is about other charts, and the tab's own way to an example.
    kept = [c for c in board.controls if not (isinstance(c, Action) and "data" in c.changes)]
    return replace(board, controls=kept).with_frames(lambda f, at: replace(f, headline=""))


def _focused(board: Board, scene: Scene) -> Board:
    """Only the charts and controls that the scene speaks of."""

    def name_of(control: Control | Action) -> str:
        return control.name.rpartition(" ")[2]  # a button goes by the setting that it sets

    def focus(frame: Frame, position: Any) -> Frame:
        panels = {panel.id: panel for panel in (*frame.panels, *frame.tab_panels)}
        shown = [panels[name] for name in scene.watch if name in panels] or frame.tab_panels
        # Two in a row. A wide one, such as a tree, stays the wider.
        wide = len(shown) == 2 and shown[0].span == 2 * shown[1].span
        spans = [12] if len(shown) == 1 else [8, 4] if wide else [6] * len(shown)
        fitted = [replace(panel, span=span) for panel, span in zip(shown, spans, strict=True)]
        return Frame("", fitted, card=frame.card)

    named = {name_of(c): c for c in board.controls if "data" not in getattr(c, "changes", ())}
    controls = [named[name] for name in scene.controls if name in named]
    controls = [c if c.name == "answer" else replace(c, place=MAIN) for c in controls]
    board = replace(board, lead="", controls=controls, focused=True).with_frames(focus)
    return board if board.cursor and board.cursor.name in scene.controls else board.without_cursor()


def staged(board: Board, study: Study[Any], course: Course, settings: Settings) -> Board:
    scene = course.scenes[settings["scene"]]
    question = card.asking(course, scene, board.cursor.name if board.cursor else "")

    @np.errstate(all="ignore")  # a run may have diverged
    def with_card(frame: Frame, position: Any) -> Frame:
        if scene.asks and not settings[EXPLAIN]:
            main, tab = (card.withholding(scene, part) for part in (frame.panels, frame.tab_panels))
            return replace(frame, panels=main, tab_panels=tab, card=question)
        found = scene.find(study, position) if scene.find else Finding(Markup(), holds=True)
        if scene.asks:
            return replace(frame, card=card.explaining(course, scene, found, settings[GUESS]))
        return replace(frame, card=card.telling(course, scene, found))

    board = board.with_frames(with_card)
    home = scene.before.get("tab", settings.table["tab"].default)
    if not scene.watch:
        return _whole(board, scene, settings)
    if settings[EVERYTHING] or settings.tab != home:
        back = markup.button(_("Show less"), everything=None, tab=scene.before.get("tab"))
        return replace(_whole(board, scene, settings), guide=board.guide + back)
    more = markup.button(_(EVERYTHING.label), everything=1)
    return replace(_focused(board, scene), guide=board.guide + more)
