"""A fitted boosting model. It keeps the trees; values per row are derived when asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models import checks
from gbviz.models.boosting.contributions import shap_values
from gbviz.models.boosting.origin import Origin, Unknown
from gbviz.models.boosting.recipe import Recipe, Training
from gbviz.models.boosting.sampling import column_samples
from gbviz.models.boosting.step import Step
from gbviz.models.features import FeatureReader
from gbviz.models.tables import TableReader
from gbviz.models.trees.nodes import Nodes, add_trees
from gbviz.models.trees.rules import RuleWriter
from gbviz.models.trees.tree import Categories, Tree

BLOCK_VALUES = 2**13  # staged values per block: few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    data: Training
    recipe: Recipe
    nodes: Nodes  # all trees, end to end
    roots: Integers  # (stages, outputs): where each tree begins in `nodes`
    packed_bags: tuple[NDArray[np.uint8], ...]  # one per stage, if rows were sampled
    categories: Categories | None = None  # if any tree splits by category
    origin: Origin | None = None  # if a library fitted it

    def __repr__(self) -> str:
        source = f", fitted by {self.origin.library}" if self.origin else ""
        return f"<Run: {self.n_estimators} stages of {type(self.recipe.loss).__name__}{source}>"

    @property
    def n_estimators(self) -> int:
        return len(self.roots)

    @property
    def classes(self) -> NDArray[Any] | None:
        """The sorted class labels, or None for regression."""
        return self.data.classes

    @property
    def feature_names(self) -> list[str]:
        """Of the columns that the trees read."""
        return self.data.reader.table.feature_names(len(self.data.features))

    @property
    def unknown(self) -> frozenset[Unknown]:
        """What a loaded model does not record about its own fitting."""
        return self.origin.unknown if self.origin else frozenset()

    def staged_raw(self, X: Any) -> Floats:
        """F at every stage from 0: (stages + 1, rows), with a last axis for 3 or more classes."""
        features = self.data.reader.read(X)
        staged = self._advance(features, self.start(features), self.roots, keep=True)
        return staged[:, 0] if staged.shape[1] == 1 else staged.transpose(0, 2, 1)

    def predict(self, X: Any) -> NDArray[Any]:
        """The final prediction: a number, or the most probable label."""
        if self.classes is None:
            return self.raw_at(self.data.reader.read(X), self.n_estimators)[0]
        return self.classes[self.predict_proba(X).argmax(axis=1)]

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes), in the order of `classes`."""
        raw = self.raw_at(self.data.reader.read(X), self.n_estimators)
        return self.recipe.loss.probabilities(raw).T

    def contributions(self, X: Any, stage: int | None = None) -> Floats:
        """SHAP values of F: (rows, features + 1), the base value last. Each row sums to its F.

        With 3 or more classes there is a last axis for them. `stage=None` is the last stage.
        """
        stage = self.n_estimators if stage is None else stage
        stage = checks.whole_number("stage", stage, 0, self.n_estimators)
        features = self.data.reader.read(X)
        by_output = [shap_values(self, features, k, stage)[0].T for k in range(self.roots.shape[1])]
        return by_output[0] if len(by_output) == 1 else np.stack(by_output, axis=-1)

    def leaves(self, stage: int) -> pd.DataFrame:
        """A row per leaf of tree `stage` (from 1), left to right: rows, G, H, value, step, rule.

        With 3 or more classes a stage has a tree for each, and a `class` column tells them apart.
        """
        stage = checks.whole_number("stage", stage, 1, self.n_estimators)
        before = self.raw_at(self.data.features, stage - 1)
        steps = [self.step(stage, k, before) for k in range(len(before))]
        writer = RuleWriter(self.feature_names, self.data.features, self.data.reader.table.features)
        tables = [pd.DataFrame(step.leaves).assign(rule=writer.rules(step.tree)) for step in steps]
        if self.classes is not None and len(tables) > 1:
            tables = [t.assign(**{"class": c}) for t, c in zip(tables, self.classes, strict=True)]
        hidden = ["node", "weight"] if self.data.weights is None else ["node"]
        return pd.concat(tables, ignore_index=True).drop(columns=hidden)

    # From here on, `features` is (features, rows) as `data.reader` gives it, and F is
    # (outputs, rows).

    def tree(self, stage: int, output: int = 0) -> Tree:
        index = (stage - 1) * self.roots.shape[1] + output
        roots = self.roots.ravel()
        end = roots[index + 1] if index + 1 < len(roots) else len(self.nodes)
        return Tree(self.nodes[roots[index] : end], self.categories)

    def bag(self, stage: int) -> Mask:
        n_rows = self.data.features.shape[1]
        if not self.packed_bags:
            return np.ones(n_rows, bool)
        return np.unpackbits(self.packed_bags[stage - 1], count=n_rows).astype(bool)

    def features_of(self, stage: int, output: int = 0) -> Integers:
        """The features that one tree was allowed to use."""
        subsets = column_samples(len(self.data.features), self.recipe.colsample, self.recipe.seed)
        return next(islice(subsets, (stage - 1) * self.roots.shape[1] + output, None))

    def step(self, stage: int, output: int = 0, raw_before: Floats | None = None) -> Step:
        """Tree `stage` in its context. Pass the training rows' previous F if it is at hand."""
        if raw_before is None:
            raw_before = self.raw_at(self.data.features, stage - 1)
        tree = self.tree(stage, output)
        return Step(self.data, self.recipe, output, tree, raw_before, self.bag(stage), self.origin)

    def first(self, stages: int) -> "Run":
        """The same run, had it stopped after `stages`."""
        if stages >= self.n_estimators:
            return self
        return replace(
            self,
            recipe=replace(self.recipe, n_estimators=stages),
            nodes=self.nodes[: self.roots[stages, 0]],
            roots=self.roots[:stages],
        )

    def encoded(self) -> "Run":
        """The same run for rows that are encoded already, like `data.features.T`."""
        own = self.data.reader
        reader = FeatureReader(TableReader(own.names), own.rounded, own.allow_missing)
        return replace(self, data=replace(self.data, reader=reader))

    def start(self, features: Floats) -> Floats:
        return np.repeat(self.recipe.start[:, None], features.shape[1], axis=1)

    def raw_at(
        self, features: Floats, stage: int, known: tuple[int, Floats] | None = None
    ) -> Floats:
        """F at one stage, continuing from an earlier `known` (stage, F) if there is one."""
        done, raw = known or (0, self.start(features))
        return self._advance(features, raw, self.roots[done:stage], keep=False)[0]

    def staged_blocks(self, features: Floats) -> Iterator[Floats]:
        """F at every stage from 0, a few stages at a time, so that memory stays small."""
        raw = self.start(features)
        size = max(1, BLOCK_VALUES // raw.size)
        for done in range(0, self.n_estimators, size):
            block = self._advance(features, raw, self.roots[done : done + size], keep=True)
            yield block[1:] if done else block
            raw = block[-1]

    def _advance(self, features: Floats, raw: Floats, roots: Integers, *, keep: bool) -> Floats:
        staged = np.empty((len(roots) + 1 if keep else 1, *raw.shape))
        staged[0] = raw
        add_trees(self.nodes, roots, self.recipe.learning_rate, features, staged, self.codes)
        return staged

    @property
    def codes(self) -> Integers | None:
        return self.categories.codes if self.categories else None

    @property
    def covers(self) -> Floats:
        """How much of the training data reached each node, as the fitting library weighs it."""
        return self.origin.covers if self.origin else self.nodes["sum_hessians"].copy()

    @property
    def nbytes(self) -> int:
        bags = sum(bag.nbytes for bag in self.packed_bags)
        return self.nodes.nbytes + self.data.features.nbytes + self.data.targets.nbytes + bags


class Replay:
    """F of some rows at any stage. Walking forward through the stages costs one tree each."""

    def __init__(self, run: Run, features: Floats) -> None:
        self.run, self.features = run, features
        self._recent: dict[int, Floats] = {}

    def at(self, stage: int) -> Floats:
        if stage not in self._recent:
            known = max((pair for pair in self._recent.items() if pair[0] < stage), default=None)
            self._recent = dict([known] if known else [])
            self._recent[stage] = self._raw_at(stage, known)
        return self._recent[stage]

    def prediction(self, stage: int) -> Floats:
        """F for regression; for classification, one row of probabilities per class."""
        loss, raw = self.run.recipe.loss, self.at(stage)
        with np.errstate(all="ignore"):
            return loss.probabilities(raw) if loss.classifies else raw

    def _raw_at(self, stage: int, known: tuple[int, Floats] | None) -> Floats:
        return self.run.raw_at(self.features, stage, known)
