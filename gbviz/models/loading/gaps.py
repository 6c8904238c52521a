"""scikit-learn's boosting refuses missing values, so the app gives it every column twice.

The gaps are filled with FAR in the first copy, and with -FAR in the second. Which copy a split
reads is then the side that it sends the gaps to, and its tree can be told in the table's columns.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.loading.inputs import ModelReader
from gbviz.models.loading.saved import SavedModel, SavedTree

FAR = 1e30  # beyond any real value, and still a float32


def undoubled_tree(tree: SavedTree, n_features: int) -> SavedTree:
    # A split that only sets the gaps apart is stored as "present", which goes left.
    only_gaps = np.abs(tree.threshold) > FAR / 4
    mirrored = only_gaps & (tree.threshold < 0)
    left, right = tree.left.copy(), tree.right.copy()
    left[mirrored], right[mirrored] = right[mirrored], left[mirrored]
    return replace(
        tree,
        left=left,
        right=right,
        feature=tree.feature % n_features,
        threshold=np.where(only_gaps, np.inf, tree.threshold),
        missing_left=(tree.feature >= n_features) & ~mirrored,
    )


def undoubled_model(saved: SavedModel, doubler: Any, X: Floats) -> SavedModel:
    return replace(
        saved,
        reader=ModelReader.of(X, X.shape[1], float32=True),
        trees=[undoubled_tree(tree, X.shape[1]) for tree in saved.trees],
        predict_raw=lambda rows: saved.predict_raw(doubler.transform(rows)),
    )
