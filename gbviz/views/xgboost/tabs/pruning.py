"""Pruning afterwards (exact) beside stopping early (hist)."""

from dataclasses import replace

import numpy as np

from gbviz.board.board import IN_TAB, Action
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.explain.stop import fate, is_weak
from gbviz.explain.unknown import require
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _, ngettext
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.run import Replay
from gbviz.models.boosting.step import Step
from gbviz.models.trees.grower import grow, prune
from gbviz.models.trees.splitting import Rules
from gbviz.models.trees.tree import Tree
from gbviz.views.shared.data import held_out_rows
from gbviz.views.xgboost import examples
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.trees import gain_tree


class Trial:
    """Either method's tree in the place of one tree of the run, grown on the same g and h."""

    def __init__(self, study: XGBoostStudy) -> None:
        self.run, (X, y) = study.run, held_out_rows(study.dataset)
        recipe, data = self.run.recipe, self.run.data
        self.columns = {m: replace(recipe, tree_method=m).prepare(data) for m in ("exact", "hist")}
        self.features, self.targets = data.reader.read(X), recipe.loss.targets(y)
        self.held_out = Replay(self.run, self.features)

    def tree(self, method: str, stage: int, step: Step) -> Tree:
        rules, allowed = step.recipe.rules, self.run.features_of(stage, step.output)
        return Tree(
            grow(self.columns[method], *step.derivatives, rules, step.in_bag, allowed, 0)[0]
        )

    @np.errstate(all="ignore")  # the run may have diverged
    def error(self, tree: Tree, stage: int, step: Step) -> float:
        before, raw = self.held_out.at(stage - 1), self.held_out.at(stage).copy()
        values = tree.records["value"][tree.leaf_of(self.features)]
        raw[step.output] = before[step.output] + step.recipe.learning_rate * values
        return float(step.recipe.loss.score(self.targets, raw))


def _finding(exact: Tree, hist: Tree, rules: Rules) -> str:
    weak = [node.gain for node in exact.nodes if node.splits and is_weak(node, rules)]
    if weak:
        finding = _(
            "Here exact kept a split that gains only {gain}, below gamma {gamma}, because a split "
            "beneath it pays."
        )
    elif len(exact.leaves) == len(hist.leaves):
        finding = _("Here no split that exact kept is below gamma {gamma}, so stopping loses none.")
    else:
        finding = _(
            "Here no split that exact kept is below gamma {gamma}. The trees differ because hist "
            "may cut only between its bins."
        )
    return finding.format(gain=short(min(weak, default=0)), gamma=short(rules.gamma))


def _open(study: XGBoostStudy) -> Contents:
    require(study.run.unknown, Unknown.CANDIDATES)
    rules, trial = study.run.recipe.rules, Trial(study)
    span = 6 if study.settings.max_depth <= 2 else 12  # deeper trees need room for their labels
    methods = _(
        "exact grows the whole tree, then prunes from the bottom; hist stops at a weak split."
    )

    def panels(stage: int, step: Step) -> list[Panel]:
        trees = {method: trial.tree(method, stage, step) for method in trial.columns}
        charts: list[Panel] = []
        notes: list[Panel] = []
        for method, tree in trees.items():
            title = _("This tree, grown by {method}").format(method=method)
            charts.append(replace(gain_tree(study, tree, title, span), id=f"tree-{method}"))
            count, error = len(tree.leaves), short(trial.error(tree, stage, step))
            result = ngettext(
                "{n} leaf. Validation error at this stage: {error}.",
                "{n} leaves. Validation error at this stage: {error}.",
                count,
            )
            told = markup.sentence(result, n=count, error=markup.strong(error, palette.VALIDATION))
            if count == 1:
                told += " " + fate(tree.nodes[0], rules)
            notes.append(Note(f"result-{method}", markup.paragraph(told), span=span))
        finding = markup.paragraph(f"{methods} {_finding(trees['exact'], trees['hist'], rules)}")
        in_order = [*charts, *notes] if span == 6 else [charts[0], notes[0], charts[1], notes[1]]
        return [Note("finding", finding), *in_order]

    return Contents(
        study.by_tree(panels), [Action(_("Try it on XOR"), examples.PRUNE_OR_STOP, IN_TAB)]
    )


PRUNING = Tab("pruning", N_("Prune or stop"), _open, source=[prune], textbook=["xgboost_tree"])
