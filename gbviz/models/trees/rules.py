"""The way to a leaf, as one line of text for a table: `area > 70 and town in {Hue, Vinh}`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.trees.tree import Tree, TreeNode

Turn = tuple[TreeNode, bool]  # a split, and whether the way leads left


def deciding_turns(turns: Sequence[Turn]) -> list[Turn]:
    """By feature, the turns that no later one makes redundant. Splits by category are merged."""
    kept: dict[tuple[int, bool], TreeNode] = {}
    for fork, left in turns:
        if fork.codes_end:
            fork, left = _merged(kept, fork, left)
        kept[fork.feature, left] = fork
    return [(kept[key], key[1]) for key in sorted(kept)]


def _merged(kept: dict[tuple[int, bool], TreeNode], fork: TreeNode, left: bool) -> Turn:
    """One turn that lists the categories let through (left), or all that were turned away."""
    allowed, refused = (kept.pop((fork.feature, side), None) for side in (True, False))
    if allowed:
        labels = [label for label in allowed.categories if (label in fork.categories) == left]
    elif refused and left:
        labels = [label for label in fork.categories if label not in refused.categories]
    else:
        labels = list(dict.fromkeys((refused.categories if refused else ()) + fork.categories))
    return fork._replace(categories=tuple(labels)), left or allowed is not None


class RuleWriter:
    """Writes rules that pick exactly their leaf's rows from `features`."""

    def __init__(self, names: Sequence[str], features: Floats) -> None:
        self.names, self.features = names, features
        self._number = cache(self._shortest)

    def rules(self, tree: Tree) -> list[str]:
        """For the leaves from left to right."""
        return [self._rule(tree.turns_to(leaf)) for leaf in tree.leaves]

    def _rule(self, turns: list[Turn]) -> str:
        tests = defaultdict(list)
        for fork, left in deciding_turns(turns):
            tests[fork.feature].append(self._test(fork, left))
        barred = {fork.feature for fork, left in turns if fork.missing_left != left}
        parts = []
        for feature, own in tests.items():
            text, missing = " and ".join(own), f"{self.names[feature]} is missing"
            if missing in own:
                text = missing
            elif feature not in barred and np.isnan(self.features[feature]).any():
                text = f"({text} or {missing})"
            parts.append(text)
        return " and ".join(parts) or "all rows"

    def _test(self, fork: TreeNode, left: bool) -> str:
        name = self.names[fork.feature]
        if fork.codes_end:
            return f"{name} {'in' if left else 'not in'} {{{', '.join(map(str, fork.categories))}}}"
        if fork.threshold == np.inf:
            return f"{name} is {'present' if left else 'missing'}"
        strict = fork.left_below == fork.threshold
        sign = ("<" if strict else "<=") if left else (">=" if strict else ">")
        return f"{name} {sign} {self._number(fork.feature, fork.threshold, strict)}"

    def _shortest(self, feature: int, threshold: float, strict: bool) -> str:
        """Six digits, or as many more as it takes to keep every row on its side."""
        column, below = self.features[feature], np.less if strict else np.less_equal
        with np.errstate(over="ignore"):
            # A column that was rounded to float32 is compared with a number rounded likewise.
            coarse = np.array_equal(column, column.astype(np.float32), equal_nan=True)
            as_read, wanted = np.float32 if coarse else np.float64, below(column, threshold)
            texts = (f"{threshold:.{digits}g}" for digits in range(6, 18))
            fitting = (text for text in texts if (below(column, as_read(text)) == wanted).all())
            return next(fitting, repr(threshold))
