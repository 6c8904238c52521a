"""A run, read as text for the formulas. Every number is the engine's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.explain.arithmetic import in_full, indexed, name_rows, rounded
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Step
from gbviz.views.by_hand.table import Feature


class Working(NamedTuple):
    """One formula with its numbers in it."""

    title: str
    idea: str  # one sentence
    arithmetic: Markup
    tree: Markup | None = None  # as far as it has grown
    other_rows: Sequence[int] = ()  # those that take no part, from 1

    @property
    def html(self) -> Markup:
        return Markup('<div class="working">{}</div>').format(self.arithmetic)


@dataclass(frozen=True, eq=False)
class Calculation:
    dataset: Dataset
    run: Run
    decimals: int
    features: Sequence[Feature]
    base_score: float | None  # None starts from the best constant

    @property
    def classifies(self) -> bool:
        return self.run.recipe.loss.classifies

    @property
    def positive_class(self) -> str:
        return self.dataset.classes[1] if self.dataset.classes else ""

    @property
    def is_xgboost(self) -> bool:
        return self.run.recipe.rules.like_xgboost

    @property
    def leaf_letter(self) -> str:
        return "w" if self.is_xgboost else "γ"

    def write(self, value: float) -> str:
        return rounded(value, self.decimals)

    def write_all(self, values: Iterable[float]) -> list[str]:
        return [self.write(value) for value in values]

    @cached_property
    def targets(self) -> list[str]:
        return [in_full(y) for y in self.dataset.train.y]

    @cached_property
    def raw(self) -> Floats:
        """F, as (stages + 1, rows)."""
        return self.run.staged_raw(self.dataset.train.X)

    @cached_property
    def predictions(self) -> Floats:
        """What is compared with y at each stage: F itself, or the probability of class 1."""
        if not self.classifies:
            return self.raw
        return self.run.recipe.loss.probabilities(self.raw[:, None])[:, 1]

    def prediction_name(self, stage: int) -> str:
        return indexed("p" if self.classifies else "F", stage)

    @cached_property
    def errors(self) -> Floats:
        return self.run.recipe.loss.score(self.run.data.targets, self.raw[:, None])

    @cached_property
    def steps(self) -> dict[int, Step]:
        stages = range(1, self.run.n_estimators + 1)
        return {stage: self.run.step(stage, 0, self.raw[None, stage - 1]) for stage in stages}

    def leaf_positions(self, stage: int) -> list[int]:
        """Each row's leaf, counted from the left."""
        step = self.steps[stage]
        return [step.tree.leaves.index(node) for node in step.leaf_of_row]

    def rows_at(self, stage: int, node: int) -> str:
        return name_rows(np.flatnonzero(self.steps[stage].rows_in(node)).tolist())

    def question(self, stage: int, node: int, feature: int, threshold: float) -> str:
        """A cut of a node. The libraries round X to float32; on paper it is the plain midpoint."""
        if (asked := self.features[feature]).word:
            return f"{asked.column} ≠ {asked.word}"  # its zeros go left
        inside = self.steps[stage].rows_in(node)
        typed, read = self.dataset.train.X[inside, feature], self.run.data.features[feature, inside]
        left = read < threshold if self.is_xgboost else read <= threshold
        middle = in_full(typed[left].max() / 2 + typed[~left].min() / 2)
        return f"{self.dataset.feature_names[feature]} {'<' if self.is_xgboost else '≤'} {middle}"

    def best_question(self, stage: int, node: int) -> str:
        chosen = self.steps[stage].tree.nodes[node]
        return self.question(stage, node, chosen.feature, chosen.threshold)
