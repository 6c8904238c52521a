"""Checked exercises: arithmetic to do on paper, and challenges for the page's own sliders."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from gbviz.board.board import Board, Frame, View
from gbviz.board.settings import Settings
from gbviz.board.tab import with_tab
from gbviz.course.exercises.catalogue import BY_PAGE, EXERCISES
from gbviz.course.exercises.challenge import Challenge
from gbviz.course.exercises.tab import (
    exercise_settings,
    exercises_tab,
    full_title,
    judged,
    verdict_line,
)
from gbviz.data.dataset import Dataset
from gbviz.language import N_

TAB = "exercises"


def with_exercises(view: View) -> View:
    if view.path not in BY_PAGE:
        return view
    view = with_tab(
        view, TAB, N_("Exercises"), exercises_tab, exercise_settings(BY_PAGE[view.path])
    )

    def draw(settings: Settings, dataset: Dataset) -> Board:
        """While a challenge is on, its verdict follows the headline, whichever tab is open."""
        board, challenge = view.draw(settings, dataset), EXERCISES[settings.exercise]
        if not isinstance(challenge, Challenge) or not challenge.is_on(settings):
            return board

        def frame(position: Any) -> Frame:
            plain = board.frame(position)
            verdict = verdict_line(judged(challenge, settings, dataset, position))
            template = Markup('{}<span class="challenge">{}. {}</span>')
            headline = template.format(plain.headline, full_title(challenge), verdict)
            return replace(plain, headline=headline)

        return replace(board, frame=frame)

    return replace(view, draw=draw)
