"""How a built-in data set is declared. A generator takes (rng, rows, noise)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.random import Generator, default_rng

from gbviz.data.arrays import Floats


class Sample(NamedTuple):
    X: Floats
    y: Floats
    feature_names: tuple[str, ...] = ()  # x, or x1, x2, ... if left empty
    target_name: str = "y"
    classes: tuple[str, ...] | None = None
    truth: Callable[[Floats], Floats] | None = None
    true_coefs: Floats | None = None
    asked_at: float | None = None


def noisy(truth: Callable[[Floats], Floats], X: Floats, rng: Generator, noise: float) -> Sample:
    return Sample(X, truth(X) + rng.normal(0, noise, len(X)), truth=truth)


@dataclass(frozen=True)
class Generated:
    title: str
    draw: Callable[..., Sample]  # (rng, rows, noise, **extras)
    rows: int
    noise: float
    seed: int = 0
    extras: tuple[str, ...] = ()  # further settings that `draw` takes
    held_out: Callable[[int], int] = lambda rows: 500
    generator: Callable[[int], Any] = default_rng  # from the seed to `rng`


@dataclass(frozen=True)
class Real:
    title: str
    read: Callable[[], Sample]
    credit: str
    seed: int = 0

    @property
    def rows(self) -> int:
        """The most that may train: a quarter is always held out."""
        return len(self.read().y) * 3 // 4
