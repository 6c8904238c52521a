"""The way to a leaf, as one line of text for a table: `area > 70 and town in {Hue, Vinh}`."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.data.preparing.encoding import Feature
from gbviz.models.trees.tree import Tree, TreeNode

Turn = tuple[TreeNode, bool]  # a split, and whether the way leads left


def feature_at(features: Sequence[Feature], column: int) -> Feature | None:
    """The table's column that this one of X encodes."""
    return features[bisect(features, column, key=lambda f: f.start) - 1] if features else None


def label_test(feature: Feature, fork: TreeNode, left: bool) -> tuple[str, bool]:
    """A label, and whether this side's rows have it. Of two labels, each side has its own."""
    if len(feature.labels) == 2:
        return feature.labels[not left], True
    return feature.labels[fork.feature - feature.start], not left


def date_text(feature: Feature, value: float) -> str:
    """To the second. Beyond any calendar, it stays a number."""
    if not abs(since_1970 := float(feature.milliseconds(np.array(value)))) < 1e15:
        return f"{value:g}"
    moment = np.datetime64(round(since_1970 / 1000), "s")
    return str(moment).removesuffix("T00:00:00").replace("T", " ")


def date_cut(feature: Feature, fork: TreeNode, values: Floats) -> str:
    """Between whole days it is a day too: the one that keeps each of `values` on its side."""
    if (values % 1 > 0).any():
        return date_text(feature, fork.threshold)
    return date_text(feature, (np.ceil if fork.is_strict else np.floor)(fork.threshold))


def deciding_turns(turns: Sequence[Turn], features: Sequence[Feature]) -> list[Turn]:
    """By feature, the turns that no other makes redundant. Splits by category are merged."""
    kept: dict[tuple[int, bool], TreeNode] = {}
    for fork, left in turns:
        if fork.codes_end:
            fork, left = _merged(kept, fork, left)
        kept[fork.feature, left] = fork
    for (column, left), fork in list(kept.items()):
        feature = feature_at(features, column)
        if feature and feature.labels and not left and fork.threshold < np.inf:
            for other in {*range(feature.start, feature.columns.stop)} - {column}:
                kept.pop((other, True), None)  # rows with this label have no other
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

    def __init__(self, names: Sequence[str], features: Floats, table: Sequence[Feature]) -> None:
        self.names, self.features, self.table = names, features, table
        self._number = cache(self._shortest)

    def rules(self, tree: Tree) -> list[str]:
        """For the leaves from left to right."""
        return [self._rule(tree.turns_to(leaf)) for leaf in tree.leaves]

    def _rule(self, turns: list[Turn]) -> str:
        tests = defaultdict(list)
        for fork, left in deciding_turns(turns, self.table):
            tests[fork.feature].append(self._test(fork, left))
        barred = {self._name(fork.feature) for fork, left in turns if fork.missing_left != left}
        parts = []
        for feature, own in tests.items():
            text, missing = " and ".join(own), f"{self._name(feature)} is missing"
            if missing in own:
                text = missing
            elif self._name(feature) not in barred and np.isnan(self.features[feature]).any():
                text = f"({text} or {missing})"
            parts.append(text)
        return " and ".join(parts) or "all rows"

    def _name(self, column: int) -> str:
        own = feature_at(self.table, column)
        return own.name if own and own.labels else self.names[column]

    def _test(self, fork: TreeNode, left: bool) -> str:
        name, own = self._name(fork.feature), feature_at(self.table, fork.feature)
        if fork.codes_end:
            return f"{name} {'in' if left else 'not in'} {{{', '.join(map(str, fork.categories))}}}"
        if fork.threshold == np.inf:
            return f"{name} is {'present' if left else 'missing'}"
        if own and own.labels:
            label, has_it = label_test(own, fork, left)
            return f"{name} {'is' if has_it else 'is not'} {label}"
        sign = ("<" if fork.is_strict else "<=") if left else (">=" if fork.is_strict else ">")
        if own and own.kind == "date":
            return f"{name} {sign} {date_cut(own, fork, self.features[fork.feature])}"
        return f"{name} {sign} {self._number(fork.feature, fork.threshold, fork.is_strict)}"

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
