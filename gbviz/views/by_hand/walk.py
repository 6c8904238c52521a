"""The order of the formulas, and the columns that the table has gained by each of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gbviz.board.board import Column
from gbviz.charts.markup import leaf_badge
from gbviz.data.arrays import Floats
from gbviz.explain.arithmetic import indexed
from gbviz.language.translation import _
from gbviz.models.trees.nodes import Stop
from gbviz.views.by_hand import leaf_formulas, row_formulas, split_formulas
from gbviz.views.by_hand.calculation import Calculation, Working

Formula = Callable[[Calculation, int], Working]

KEPT_PREDICTIONS = 4  # columns of F that stay in a regression; probabilities need the room


class Move(NamedTuple):
    """One press of Next."""

    tree: int  # the one being made; 0 before the first
    stage: int  # how many trees the latest prediction holds
    columns: Sequence[Column]
    working: Callable[[], Working]

    def heading(self, working: Working) -> str:
        if not self.tree:
            return working.title
        return _("Tree {n} · {title}").format(n=self.tree, title=working.title)


def _column(calc: Calculation, letter: str, stage: int, values: Floats) -> Column:
    return Column(indexed(letter, stage), calc.write_all(values))


def _raw(calc: Calculation, stage: int) -> Column:
    return _column(calc, "F", stage, calc.raw[stage])


def _probabilities(calc: Calculation, stage: int) -> Column:
    return _column(calc, "p", stage, calc.predictions[stage])


def _growing(calc: Calculation, stage: int) -> Iterator[tuple[Formula, Column | None]]:
    """One tree's formulas, each with the column that it adds."""
    step = calc.steps[stage]
    (g, h), nodes = step.derivatives, step.tree.nodes
    hessians = row_formulas.hessians, _column(calc, "h", stage, h)
    if calc.is_xgboost:
        yield row_formulas.gradients, _column(calc, "g", stage, g)
        yield hessians
    else:
        yield row_formulas.residuals, _column(calc, "r", stage, -g)
    yield split_formulas.root_score, None
    for index in step.tree.in_order:
        if nodes[index].feature >= 0 or nodes[index].stop == Stop.SMALL_CHILD:
            yield partial(split_formulas.split, index=index), None
    if calc.is_xgboost and nodes[0].left:
        yield leaf_formulas.pruning, None
    if calc.classifies and not calc.is_xgboost:
        yield hessians
    values = [
        f"{calc.write(step.leaves[position].value)} " + leaf_badge(position)
        for position in calc.leaf_positions(stage)
    ]
    yield leaf_formulas.leaf_values, Column(indexed(calc.leaf_letter, stage), values)


def _formulas(calc: Calculation, stage: int) -> Iterator[tuple[Formula, Column | None]]:
    if stage:
        yield from _growing(calc, stage)
    yield row_formulas.update if stage else row_formulas.start, _raw(calc, stage)
    if calc.classifies:
        yield row_formulas.probability, _probabilities(calc, stage)
    if stage:
        yield row_formulas.error, None


def _carried_over(calc: Calculation, stage: int) -> list[Column]:
    """The columns that a tree starts with."""
    in_words = calc.dataset.classes not in (None, ("0", "1"))
    columns = [Column("y", calc.targets)] if in_words else []
    if calc.classifies and stage:
        return [*columns, _raw(calc, stage - 1), _probabilities(calc, stage - 1)]
    return columns + [_raw(calc, m) for m in range(stage)[-KEPT_PREDICTIONS:]]


def walk(calc: Calculation) -> list[Move]:
    moves, last, reached = [], calc.run.n_estimators, 0
    for stage in range(last + 1):
        columns = _carried_over(calc, stage)
        for formula, column in _formulas(calc, stage):
            if column and column.heading == calc.prediction_name(stage):
                reached = stage
            shown = [*columns, column._replace(is_new=True)] if column else [*columns]
            moves.append(Move(stage, reached, shown, partial(formula, calc, stage)))
            columns += [column] if column else []
    if last > 1:
        columns = [_raw(calc, stage) for stage in range(last + 1)]
        columns += [_probabilities(calc, last)] if calc.classifies else []
        moves.append(Move(0, last, columns, partial(row_formulas.whole_model, calc, last)))
    return moves
