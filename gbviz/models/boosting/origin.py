"""Where a loaded run came from, and what its library did not write down."""

from dataclasses import dataclass
from enum import StrEnum

from gbviz.data.arrays import Floats


class Unknown(StrEnum):
    """The trees and their predictions are always known. These are parts of how they came to be."""

    # Which rows each tree saw, and how much each weighed. Counts and sums then cover all rows.
    ROWS = "rows"
    # How the leaves got their values: they are not what the method's formula gives for the rows.
    LEAF_FORMULA = "leaf formula"
    # Which other splits were tried: the library's bins, its drawn features, its sets of categories.
    CANDIDATES = "candidates"
    # The splits that gamma removed or prevented.
    PRUNED = "pruned splits"
    # The learning rate, the penalties and the limits. The rate is then 1: a value is its step.
    SETTINGS = "settings"
    # How much of the first tree is F0. Every later stage is unaffected.
    START = "start"


@dataclass(frozen=True, eq=False)
class Origin:
    library: str
    unknown: frozenset[Unknown]
    covers: Floats  # for each node, the rows or the Hessian that the library counted in it
