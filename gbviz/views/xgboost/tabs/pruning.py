"""Pruning afterwards (exact) beside stopping early (hist)."""

from dataclasses import replace

from gbviz.board.board import IN_TAB, Action
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.explain.stop import fate, is_weak
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _, ngettext
from gbviz.models.boosting.step import Step
from gbviz.models.trees.grower import prune
from gbviz.views.xgboost import examples
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.trees import gain_tree


def _open(study: XGBoostStudy) -> Contents:
    rules = study.run.recipe.rules
    titles = {
        "exact": _("exact grows the whole tree, then prunes from the bottom"),
        "hist": _("hist stops at the first weak split"),
    }
    fits = {method: study.fit.but(tree_method=method) for method in titles}

    def panels(stage: int, step: Step) -> list[Panel]:
        trees = {method: fit.run.tree(stage, study.output) for method, fit in fits.items()}
        charts: list[Panel] = []
        notes: list[Panel] = []
        for method, tree in trees.items():
            charts.append(replace(gain_tree(study, tree, titles[method], 6), id=f"tree-{method}"))
            count, error = len(tree.leaves), short(fits[method].curves.validation[stage])
            result = ngettext(
                "{n} leaf. Validation error at this stage: {error}.",
                "{n} leaves. Validation error at this stage: {error}.",
                count,
            )
            told = markup.sentence(result, n=count, error=markup.strong(error, palette.VALIDATION))
            if count == 1:
                told += " " + fate(tree.nodes[0], rules)
            notes.append(Note(f"result-{method}", markup.paragraph(told), span=6))
        weak = [node.gain for node in trees["exact"].nodes if node.splits and is_weak(node, rules)]
        if weak:
            finding = _(
                "exact kept a split that gains only {gain}, below gamma {gamma}, because a split "
                "beneath it pays. hist never looks that far."
            )
        else:
            finding = _(
                "Every split that exact kept in this tree reaches gamma {gamma} by itself, so "
                "stopping early would lose none."
            )
        told_why = finding.format(gain=short(min(weak, default=0)), gamma=short(rules.gamma))
        finding_note = Note("finding", markup.paragraph(told_why))
        return [finding_note, *charts, *notes]

    return Contents(
        study.by_tree(panels), [Action(_("Try it on XOR"), examples.PRUNE_OR_STOP, IN_TAB)]
    )


PRUNING = Tab("pruning", N_("Prune or stop"), _open, source=[prune], textbook=["xgboost_tree"])
