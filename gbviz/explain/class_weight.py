"""How the rows' weights c enter a leaf's sums."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from gbviz.explain.arithmetic import added, in_full, term
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.recipe import Training
from gbviz.models.boosting.step import Leaf, Step


def with_weights[Formula: str](formula: Formula, data: Training) -> Formula:
    """Each of its sums, with the weight written in."""
    return formula if data.weights is None else cast(Formula, formula.replace("Σ ", "Σ c "))


def class_weight(data: Training) -> float | None:
    """The weight of the second of two classes, if no other row has one."""
    if data.weights is None or data.classes is None or len(data.classes) != 2:
        return None
    is_second = data.targets[0] == 1
    weight = float(data.weights[is_second][0])
    return weight if (data.weights == np.where(is_second, weight, 1)).all() else None


def weighted_sums(step: Step, leaf: Leaf, names: Sequence[str], sign: int) -> Iterator[str]:
    """`names` are those of the sums of `sign` × g and of h."""
    if step.data.weights is None:
        return
    if (weight := class_weight(step.data)) is None:
        yield _("Each row counts c times in the sums, where c is its weight.")
        return
    inside, is_second = step.rows_in(leaf.node), step.data.targets[0] == 1
    heavy, others = inside & is_second, inside & ~is_second
    yield _(
        "A row of the second class counts c = {weight} times, and any other once. This leaf has "
        "{heavy} of the one and {others} of the other:"
    ).format(weight=in_full(weight), heavy=heavy.sum(), others=others.sum())
    g, h = step.unweighted_derivatives
    for name, values, total in zip(names, (sign * g, h), (sign * leaf.G, leaf.H), strict=True):
        first, second = (short(values[rows].sum(), 4) for rows in (heavy, others))
        terms = added([f"{in_full(weight)} × {term(first)}", second])
        yield f"{name} = {terms} = {short(total, 4)}"
