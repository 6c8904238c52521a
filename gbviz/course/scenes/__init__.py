"""Scenes: short links that ask the student to predict, and then explain what the run shows."""

from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.board.board import Action, Board, Frame, View
from gbviz.board.settings import Flag, Preset, Settings
from gbviz.course.scenes import card
from gbviz.course.scenes.course import PAGE_OF, SCENES
from gbviz.course.scenes.scene import Finding, Scene
from gbviz.data.dataset import Dataset
from gbviz.language import N_

EXPLAIN = Flag("explain", N_("Show me"), False)


def with_scenes(view: View) -> View:
    """Every page knows every scene's name, so that it can pass a stray link on."""
    own = {name: scene.before for name, scene in SCENES.items() if PAGE_OF[name].path == view.path}
    titles = {name: scene.title for name, scene in SCENES.items()}
    preset = Preset(
        "scene", N_("Scenes"), None, titles, own, tied_to=("data",), resets=(EXPLAIN.name,)
    )

    def draw(settings: Settings, dataset: Dataset) -> Board:
        name = settings.scene
        guide = card.guide(view.path, in_scene=name is not None)
        if name is None:
            return replace(view.draw(settings, dataset), guide=guide)
        if name not in own:
            frame = Frame("", [card.elsewhere(name)])
            return Board("", [], lambda position: frame, belongs_at=PAGE_OF[name].path)
        # The page sees the values alone, so the links and pins that it writes are complete.
        plain = settings.but(scene=None, explain=False)
        scene, board = SCENES[name], view.draw(plain, dataset)
        board = replace(board, guide=guide, spotlight=scene.watch, tabs_first="tab" in scene.before)
        if board.tabs_first and settings.tab == scene.before["tab"]:
            board = _about_its_tab(board)
        return (
            _explained(board, scene, plain, dataset) if settings.explain else _asked(board, scene)
        )

    return replace(view, settings=(preset, EXPLAIN, *view.settings), draw=draw)


def _about_its_tab(board: Board) -> Board:
    """Drop the headline, which is about other charts, and the tab's own way to an example."""
    kept = [c for c in board.controls if not (isinstance(c, Action) and "data" in c.changes)]
    return replace(
        board, controls=kept, frame=lambda position: replace(board.frame(position), headline="")
    )


def _asked(board: Board, scene: Scene) -> Board:
    assert board.cursor
    question = card.asking(scene, board.cursor.setting.name)

    def frame(position: Any) -> Frame:
        whole = board.frame(position)
        main, in_tab = (card.withholding(scene, part) for part in (whole.panels, whole.tab_panels))
        return replace(whole, panels=main, tab_panels=in_tab, card=question)

    return replace(board, frame=frame)


def _explained(board: Board, scene: Scene, settings: Settings, dataset: Dataset) -> Board:
    def find(position: Any) -> Finding:
        with np.errstate(all="ignore"):  # a run may have diverged
            return scene.find(settings, dataset, position)

    def frame(position: Any) -> Frame:
        return replace(board.frame(position), card=card.explaining(scene, find(position)))

    assert board.cursor
    find(board.cursor.value)  # fit the rivals now, while a refusal can still be explained
    return replace(board, frame=frame)
