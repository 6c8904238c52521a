"""A challenge: a page set up in a certain way, a few free controls, and a goal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, product
from typing import Any, NamedTuple

from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.course.exercises.problem import Arithmetic, Verdict
from gbviz.language.translation import _

MAX_VARIANT = 99


class Arena(NamedTuple):
    """A page, as challenges see it."""

    view: AnyView
    inputs: Sequence[str]  # all that decides the data and the fit
    cursor: str


class Setup(NamedTuple):
    start: Mapping[str, Any]
    solution: Mapping[str, Any]  # one way to the goal


@dataclass(frozen=True, eq=False)
class Challenge:
    name: str  # in the link
    title: str
    task: str
    lesson: str  # told once it is solved
    arena: Arena
    start: Mapping[str, Any]
    free: Mapping[str, Sequence[Any]]  # what may change, and values among which a solution is found
    charts: Sequence[str]  # the page's panels that matter
    judge: Callable[[Any], Verdict]  # from the page's study

    def restart(self, variant: int) -> dict[str, Any]:
        """The changes that set the page up, whatever it shows now."""
        names = [*self.arena.inputs, self.arena.cursor, "answer"]
        return dict.fromkeys(names) | dict(set_up(self, variant).start)

    def is_on(self, settings: Settings, variant: int) -> bool:
        """The page differs from the start only in what is free."""
        start = Settings(settings.table, set_up(self, variant).start)
        fixed = (name for name in self.arena.inputs if name not in self.free)
        return all(settings[name] == start[name] for name in fixed)


Exercise = Arithmetic | Challenge


@cache
def set_up(challenge: Challenge, variant: int) -> Setup:
    """The variant's first sample on which the goal can be reached, but is not reached already."""
    view, free = challenge.arena.view, challenge.free

    def attempt(seed: int) -> Setup | None:
        start = {**challenge.start, "seed": seed}
        study = view.open(view.settings(view.table, start))
        if challenge.judge(study).solved:
            return None
        tries = (dict(zip(free, values, strict=True)) for values in product(*free.values()))
        solved = (way for way in tries if challenge.judge(study.but(**way)).solved)
        return next((Setup(start, way) for way in solved), None)

    return next(filter(None, map(attempt, count(variant, MAX_VARIANT))))


def full_title(exercise: Exercise) -> str:
    if isinstance(exercise, Challenge):
        return _("Challenge: {title}").format(title=_(exercise.title))
    return _(exercise.title)


def free_controls(challenge: Challenge) -> str:
    labels = ", ".join(f"“{_(challenge.arena.view.table[name].label)}”" for name in challenge.free)
    return _("Settings that you may change: {controls}.").format(controls=labels)
