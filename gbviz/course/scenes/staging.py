"""A page's board, as a scene shows it."""

from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.board.board import Action, Board, Frame
from gbviz.board.setting_kinds import Flag, Preset
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.board.view import AnyView
from gbviz.course.chapters import PAGE_OF, SCENES
from gbviz.course.scenes import card
from gbviz.course.scenes.scene import Scene
from gbviz.language.translation import N_

EXPLAIN = Flag(N_("Show me"), False, name="explain")


def scene_setting(page: AnyView) -> Preset:
    """Every page knows every scene's name, so that it can pass a stray link on."""
    own = {name: scene.before for name, scene in SCENES.items() if PAGE_OF[name] is page}
    titles = {name: scene.title for name, scene in SCENES.items()}
    return Preset(N_("Scenes"), None, titles, own, ("data",), name="scene", resets=(EXPLAIN.name,))


def redirection(view: AnyView, settings: Settings) -> Board | None:
    """For a link that names another page's scene."""
    if (name := settings["scene"]) is None or PAGE_OF[name].path == view.path:
        return None
    frame = Frame("", [card.elsewhere(name)])
    return Board("", [], lambda position: frame, belongs_at=PAGE_OF[name].path)


def staged(board: Board, study: Study[Any], scene: Scene, *, explained: bool) -> Board:
    board = replace(board, spotlight=scene.watch, tabs_first="tab" in scene.before)
    if board.tabs_first and study.settings.tab == scene.before["tab"]:
        # Drop the headline, which is about other charts, and the tab's own way to an example.
        kept = [c for c in board.controls if not (isinstance(c, Action) and "data" in c.changes)]
        board = replace(board, controls=kept).with_frames(lambda f, at: replace(f, headline=""))
    assert board.cursor
    question = card.asking(scene, board.cursor.name)

    def ask(frame: Frame, position: Any) -> Frame:
        main, in_tab = (card.withholding(scene, part) for part in (frame.panels, frame.tab_panels))
        return replace(frame, panels=main, tab_panels=in_tab, card=question)

    @np.errstate(all="ignore")  # a run may have diverged
    def explain(frame: Frame, position: Any) -> Frame:
        return replace(frame, card=card.explaining(scene, scene.find(study, position)))

    return board.with_frames(explain if explained else ask)
