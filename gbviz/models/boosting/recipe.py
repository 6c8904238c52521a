"""A boosting method, spelled out. Classic boosting and XGBoost are two values of one type."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gbviz.data.arrays import Floats
from gbviz.models import checks
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.weights import class_weights, weighted
from gbviz.models.features import FeatureReader
from gbviz.models.trees.columns import MAX_BIN, Columns, binned_columns, sorted_columns
from gbviz.models.trees.splitting import Rules

TREE_METHODS = ("exact", "hist", "approx")
NO_DEPTH_LIMIT = 2**31 - 1

# What a tree makes of the loss's curvature h:
# "gradient": nothing; each leaf is the mean of -g.
# "classic": it is grown on -g alone, and then the loss sets its leaves.
# "newton": h weighs every candidate split and every leaf, as in XGBoost.
Order = Literal["gradient", "classic", "newton"]


def depth_limit(max_depth: int | None) -> int:
    return NO_DEPTH_LIMIT if max_depth is None else checks.whole_number("max_depth", max_depth, 1)


@dataclass(frozen=True, eq=False)
class Training:
    """Checked training data."""

    reader: FeatureReader
    features: Floats  # (features, rows)
    targets: Floats  # (outputs, rows)
    classes: NDArray[Any] | None
    sample_weight: Floats | None = None
    scale_pos_weight: float = 1.0

    @cached_property
    def weights(self) -> Floats | None:
        """How many times each row's loss counts in the fit. None means once."""
        by_class = class_weights(self.targets[0], self.scale_pos_weight)
        return self.sample_weight if by_class is None else weighted(by_class, self.sample_weight)

    @cached_property
    def noise(self) -> float:
        """A smaller F, or sum of gradients, is only rounding error."""
        return 1e-10 * float(np.ptp(self.targets))

    def tidy[Values: (float, Floats)](self, values: Values) -> Values:
        """With 0 for that noise."""
        return values * (abs(values) >= self.noise) + 0.0


@dataclass(frozen=True, eq=False)
class Recipe:
    loss: Loss
    start: Floats  # F0 for each output
    order: Order
    rules: Rules
    n_estimators: int
    learning_rate: float
    tree_method: str = "exact"
    max_bin: int = MAX_BIN
    subsample: float = 1.0
    colsample: float = 1.0
    seed: int = 0

    def prepare(self, data: Training, hessians: Floats | None = None) -> Columns:
        """Sort or bin the features. Bins hold equal weights; for "approx", equal Hessians."""
        if self.tree_method == "exact":
            return sorted_columns(data.features)
        weights = hessians if self.tree_method == "approx" else data.sample_weight
        return binned_columns(data.features, self.max_bin, weights)
