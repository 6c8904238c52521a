"""The question that a split asks, in the words of the table that its column came from."""

import numpy as np

from gbviz.charts import marks
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.trees.rules import date_cut, deciding_turns, feature_at, label_test
from gbviz.models.trees.tree import Tree, TreeNode

MAX_LABELS = 4  # of the categories that a split lists


def column_name(dataset: Dataset, column: int) -> str:
    """Without the label, where a text column became one for each."""
    feature = feature_at(dataset.features, column)
    return feature.name if feature and feature.labels else dataset.feature_names[column]


def question(node: TreeNode, dataset: Dataset, *, left: bool = True, letters: int = 1000) -> str:
    """The test that sends a row left (or right), with the library's own < or ≤.

    Longer names are cut to so many `letters`.
    """
    name = marks.clipped(column_name(dataset, node.feature), letters)
    feature = feature_at(dataset.features, node.feature)
    if node.codes_end:
        labels = [marks.clipped(str(label)) for label in node.categories[:MAX_LABELS]]
        labels += ["…"] * (len(node.categories) > MAX_LABELS)
        return f"{name} {'∈' if left else '∉'} {{{', '.join(labels)}}}"
    if node.threshold == np.inf:
        return (_("{name} present") if left else _("{name} missing")).format(name=name)
    if feature and feature.labels:
        label, has_it = label_test(feature, node, left)
        text = _("{name} is {label}") if has_it else _("{name} is not {label}")
        return text.format(name=name, label=marks.clipped(label, letters))
    sign = ("<" if node.is_strict else "≤") if left else ("≥" if node.is_strict else ">")
    if feature and feature.kind == "date":
        some = dataset.train.X[: marks.MAX_POINTS, node.feature]
        return f"{name} {sign} {date_cut(feature, node, some)}"
    size = abs(node.threshold)
    return f"{name} {sign} {short(node.threshold, 5 if size >= 1000 else 4 if size >= 10 else 3)}"


def leaf_rule(tree: Tree, leaf: int, dataset: Dataset) -> str:
    """The tests that lead to a leaf, less those that another makes redundant."""
    turns = deciding_turns(tree.turns_to(leaf), dataset.features)
    return ", ".join(question(fork, dataset, left=left) for fork, left in turns) or _("all rows")
