"""An arithmetic exercise: its numbers, its answer, and the wrong answers that can be explained."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, count
from typing import Any, NamedTuple
from zlib import crc32

from markupsafe import Markup
from numpy.random import Generator, default_rng

from gbviz.charts import markup
from gbviz.explain.arithmetic import rounded
from gbviz.language.translation import _
from gbviz.views.by_hand.table import read_number

EARLY_ROUNDING = 0.002  # the share of an answer that rounding along the way may cost
CLOSE = 0.04  # an answer this near, as a share, was probably rounded too early


class Slip(NamedTuple):
    value: float
    diagnosis: str


class Verdict(NamedTuple):
    solved: bool
    text: str


@dataclass(frozen=True)
class Problem:
    question: str  # with a placeholder for each given number
    given: Mapping[str, float]
    answer: float
    working: Sequence[Markup]
    slips: Mapping[str, Slip]
    table: Mapping[str, Sequence[float]] = field(default_factory=dict)
    by_hand: Mapping[str, Any] | None = None  # the link that shows every step on that page

    @property
    def statement(self) -> Markup:
        numbers = {name: write(value) for name, value in self.given.items()}
        text = markup.paragraph(self.question.format(**numbers))
        if not self.table:
            return text
        first, *others = ([name, *map(write, values)] for name, values in self.table.items())
        return text + markup.table(first, others)

    @property
    def solution(self) -> Markup:
        return Markup('<div class="working">{}</div>').format(Markup("").join(self.working))

    @property
    def is_telling(self) -> bool:
        """However a number is rounded, it stands for at most one of the answer and the slips."""
        values = [self.answer, *(slip.value for slip in self.slips.values())]
        return all(abs(a - b) > _reach(a) + _reach(b) for a, b in combinations(values, 2))

    def grade(self, text: str) -> Verdict:
        above, is_fraction, below = text.partition("/")
        divisor = read_number(below.strip()) if is_fraction else 1.0
        number = read_number(above.strip()) / divisor if divisor else math.nan
        if not math.isfinite(number):
            return Verdict(False, _("Type one number, such as -1.25 or -1,25 or -5/4."))
        if _stands_for(number, self.answer):
            return Verdict(True, _("The answer is {answer}.").format(answer=write(self.answer)))
        for slip in self.slips.values():
            if _stands_for(number, slip.value):
                return Verdict(False, slip.diagnosis)
        if abs(number - self.answer) <= max(CLOSE * abs(self.answer), 2 * _reach(self.answer)):
            return Verdict(False, _("That is close. Keep more decimals until the last step."))
        return Verdict(False, _("That matches none of the usual slips. Check each step again."))


@dataclass(frozen=True)
class Arithmetic:
    name: str  # in the link
    title: str
    draw: Callable[[Generator], Problem | None]  # None rejects the numbers that were drawn

    def problem(self, variant: int) -> Problem:
        rng = default_rng([crc32(self.name.encode()), variant])
        drawn = (self.draw(rng) for _attempt in count())
        return next(problem for problem in drawn if problem and problem.is_telling)


def write(value: float) -> str:
    return rounded(value, 3)


def pick(rng: Generator, *values: float) -> float:
    return values[rng.integers(len(values))]


def _reach(value: float) -> float:
    """No number further than this from `value` stands for it."""
    return max(0.0501 if abs(value) >= 1 else 0.0101, EARLY_ROUNDING * abs(value))


def _stands_for(number: float, value: float) -> bool:
    """Each decimal that was typed must be right. From 1 upwards, one is enough."""
    error, tiny = abs(number - value), 1e-9
    if abs(value) >= 1 and number == round(number, 1) and error <= 0.05 + tiny:
        return True
    unit = 0.01 if number == round(number, 2) else 0.001
    is_cut_short = abs(number) < abs(value) and error < unit - tiny
    return is_cut_short or error <= max(unit / 2 + tiny, EARLY_ROUNDING * abs(value))
