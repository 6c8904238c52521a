"""The search for one node's split, repeated so that the losing candidates can be seen too."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.models.boosting.step import Candidates, Step
from gbviz.models.trees.splitting import TIE_TOLERANCE


class Scan(NamedTuple):
    """One feature's candidates, with its missing values sent to one side."""

    feature: int
    missing_left: bool | None  # None where the node has no missing value of this feature
    candidates: Candidates
    winner: int | None  # the position of the node's own split, if it is among these
    ties: Integers  # the positions of other candidates with the winner's gain

    @property
    def best(self) -> int:
        return int(self.candidates.gains.argmax()) if self.winner is None else self.winner

    @property
    def best_gain(self) -> float:
        return float(self.candidates.gains[self.best])


def _tolerance(step: Step, index: int) -> float:
    """The difference in gain that rounding alone can make in this node."""
    magnitude = np.abs(step.derivatives[0][step.rows_in(index)]).sum()
    H = step.tree.nodes[index].sum_hessians + step.recipe.rules.reg_lambda
    return float(TIE_TOLERANCE * magnitude**2 / H)


def _tidied(gains: Floats, step: Step, tolerance: float) -> Floats:
    return np.where(np.abs(gains) < max(tolerance, step.data.noise**2), 0.0, gains)


@np.errstate(all="ignore")
def node_gain(step: Step, index: int) -> float:
    """Of its best split, or 0 if that is only rounding error."""
    return float(_tidied(step.tree.records["gain"][index], step, _tolerance(step, index)))


def scan_node(step: Step, index: int, features: Iterable[int]) -> list[Scan]:
    """The scans that hold an allowed candidate: the winner's first, then by their best gain."""
    node, inside = step.tree.nodes[index], step.rows_in(index)
    tolerance, scans = _tolerance(step, index), []
    for feature in features:
        has_missing = np.isnan(step.data.features[feature, inside]).any()
        for side in (False, True) if has_missing else (None,):
            found = step.candidates(index, feature, missing_left=bool(side))
            if not np.isfinite(found.gains).any():
                continue
            winner, equal = None, node.tied & (np.abs(found.gains - node.gain) <= tolerance)
            if feature == node.feature and side in (None, node.missing_left):
                winner = min(int(found.thresholds.searchsorted(node.threshold)), len(equal) - 1)
                equal[winner] = False
            found = found._replace(gains=_tidied(found.gains, step, tolerance))
            scans.append(Scan(feature, side, found, winner, np.flatnonzero(equal)))
    return sorted(scans, key=lambda scan: (scan.winner is None, -scan.best_gain))
