"""What every library's reader hands over: the model as it was saved, in one form."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.recipe import Recipe, Training
from gbviz.models.loading.inputs import ModelReader
from gbviz.models.trees.nodes import Stop


@dataclass(frozen=True, eq=False)
class SavedTree:
    """One entry for each node, in the library's order. The root is first."""

    left: Integers  # negative in a leaf
    right: Integers
    feature: Integers
    threshold: Floats
    missing_left: Mask
    value: Floats  # of a leaf, before the learning rate
    gain: Floats
    cover: Floats
    codes: Mapping[int, Integers] = field(default_factory=dict)  # that go left, by node
    stop: Integers | Stop = Stop.UNKNOWN  # why a leaf is one


@dataclass(frozen=True, eq=False)
class SavedModel:
    library: str
    recipe: Recipe
    reader: ModelReader
    classes: NDArray[Any] | None
    trees: Sequence[SavedTree]  # stage by stage, and within a stage class by class
    predict_raw: Callable[[Any], Floats]  # the library's own F, for a table that it accepts
    unknown: frozenset[Unknown]  # as far as the settings tell
    # Each stage's rows, drawn again from the model's seed. They count only if the covers agree.
    redraw_bags: Callable[[Training], Sequence[NDArray[np.uint8]]] = lambda data: ()
    # F0, where the library has added it to the first trees instead of saving it.
    hidden_start: Callable[[Training], Floats] | None = None
    class_weight: Any = None  # as scikit-learn takes it
    scale_pos_weight: float = 1.0
    covers_are_rows: bool = False  # and not the sums of what the splits took for h
    precision: float = float(np.finfo(np.float64).eps)  # of the library's arithmetic

    def weigh_classes(self, target: Floats) -> Floats | None:
        """Each row's weight by its class alone. `target` holds positions among the classes."""
        if self.class_weight is None or self.classes is None:
            return None
        counts = np.bincount(target.astype(int), minlength=len(self.classes))
        if self.class_weight == "balanced":
            return counts.mean() / counts[target.astype(int)]
        by_class = [self.class_weight.get(label, 1.0) for label in self.classes.tolist()]
        return np.array(by_class, float)[target.astype(int)]


def refusal(reason: str) -> ValueError:
    return ValueError(f"model cannot be loaded: {reason}")


def supported[Choice](what: str, name: Any, choices: Mapping[str, Choice]) -> Choice:
    if not isinstance(name, str) or name not in choices:
        raise refusal(f"its {what} is {name!r}, and gbviz reads only {', '.join(choices)}")
    return choices[name]


def require_fitted(is_fitted: bool) -> None:
    if not is_fitted:
        raise refusal("it has not been fitted")


def listed_in(bitset: NDArray[np.uint32]) -> Integers:
    """The positions of the bits that are set."""
    return np.flatnonzero(np.unpackbits(bitset.astype("<u4").view(np.uint8), bitorder="little"))
