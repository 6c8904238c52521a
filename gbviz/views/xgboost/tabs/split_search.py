"""Improvements in how a split is found: missing values, bins, and work that can be shared out."""

from dataclasses import replace

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import XGBOOST
from gbviz.board.tab import Contents, still
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Rows
from gbviz.explain.arithmetic import added
from gbviz.explain.question import question
from gbviz.explain.unknown import require
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.pruning import level_order
from gbviz.models.boosting.recipe import TREE_METHODS
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scan import scan_node
from gbviz.models.boosting.step import Step
from gbviz.models.trees.columns import binned_columns, column_cuts
from gbviz.models.trees.histograms import build_histogram, quantile_cuts
from gbviz.models.trees.splitting import SUM_G
from gbviz.views.xgboost.charts import additions as parts
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.study import XGBoostStudy

CHUNKS, CHUNK_BINS = 3, 6
MAX_COLUMNS, MAX_SCANNED_VALUES = 20, 200_000  # so that a frame stays quick on a large table


def _root_feature(step: Step) -> int:
    return max(step.tree.nodes[0].feature, 0)


def _gain_scale(study: XGBoostStudy) -> float:
    """The top of a gain axis. It comes from the first tree, so that it holds still."""
    return 1.15 * max(node.gain for node in study.run.tree(1, study.output).nodes) or 1.0


def mean_filled(study: XGBoostStudy) -> Fit[Run]:
    """The same model, after each gap was filled with its column's training mean."""
    dataset, X = study.dataset, study.dataset.train.X
    means = np.nansum(X, axis=0) / np.maximum(np.count_nonzero(~np.isnan(X), axis=0), 1)
    train, held_out = (
        Rows(np.where(np.isnan(rows.X), means, rows.X), rows.y)
        for rows in (dataset.train, dataset.held_out)
    )
    filled = replace(dataset, train=train, held_out=held_out, key=(dataset.key, "mean filled"))
    return XGBOOST(filled, **study.fit.arguments)


def missing_values(study: XGBoostStudy) -> Contents:
    features = study.run.data.features
    absent = np.isnan(features)
    gappy = np.flatnonzero(absent.any(axis=1) & ~absent.all(axis=1)).tolist()
    if not gappy:
        complete = Note("finding", markup.paragraph(_("This data has no missing values.")))
        return still(complete)
    require(study.run.unknown, Unknown.CANDIDATES)
    filled, top = mean_filled(study), _gain_scale(study)
    reach = max(map(abs, marks.padded(study.run.step(1, study.output).derivatives[0])))
    words = (_("missing left"), _("missing right"))

    def panels(stage: int, step: Step) -> list[Panel]:
        nodes = step.tree.nodes
        meeting = (i for i in level_order(step.tree) if nodes[i].feature in gappy)
        index = next((i for i in meeting if absent[nodes[i].feature, step.rows_in(i)].any()), None)
        feature = gappy[0] if index is None else nodes[index].feature
        name, column, inside = study.names[feature], features[feature], step.rows_in(index or 0)
        sides = [step.candidates(index or 0, feature, missing_left=left) for left in (True, False)]
        gains = [short(side.gains.max(initial=0)) for side in sides]
        told = markup.sentence(
            _(
                "{n} rows here lack {name}. The best gain is {left} if they go left, and {right} "
                "if they go right."
            ),
            n=np.count_nonzero(absent[feature, inside]),
            name=name,
            left=markup.strong(gains[0], parts.SIDE_COLOURS[0]),
            right=markup.strong(gains[1], parts.SIDE_COLOURS[1]),
        )
        if index is None or not nodes[index].splits:
            choice = _("This tree made no such split.")
        else:
            side = words[not nodes[index].missing_left]
            choice = _("The tree chose {split}, {side}.").format(
                split=question(nodes[index], study.dataset), side=side
            )
        errors = markup.sentence(
            _("Validation error at this stage: {ours}, against {filled} with the mean filled in."),
            ours=markup.strong(short(study.fit.curves.validation[stage]), palette.VALIDATION),
            filled=short(filled.curves.validation[stage]),
        )
        return [
            Note("finding", markup.paragraph(told + " " + choice) + markup.paragraph(errors)),
            parts.missing_rows_chart(name, column, -step.derivatives[0], inside, (-reach, reach)),
            parts.directions_chart(name, column, sides, words, top),
        ]

    return Contents(study.by_tree(panels))


def bins(study: XGBoostStudy) -> Contents:
    if study.run.origin:  # these are our cuts, and the library keeps none of its own
        require(frozenset([Unknown.CANDIDATES]), Unknown.CANDIDATES)
    dataset, max_bin = study.dataset, study.settings.max_bin
    fits = {method: study.fit.but(tree_method=method) for method in TREE_METHODS}
    titles = {"hist": _("hist: equal shares of the rows"), "approx": _("approx: equal shares of H")}
    if dataset.classes:
        factor = max(1, study.settings.scale_pos_weight) if dataset.has_two_classes else 2
        yaxis = (_("Hessian h"), (-0.01 * factor, 0.27 * factor))
    else:
        yaxis = (dataset.target_name, marks.padded(dataset.train.y))

    def panels(stage: int, step: Step) -> list[Panel]:
        feature, h = _root_feature(step), step.derivatives[1]
        name, column = study.names[feature], step.data.features[feature]
        cuts = {"hist": column_cuts(column, max_bin), "approx": column_cuts(column, max_bin, h)}
        every = max(len(np.unique(column[~np.isnan(column)])) - 1, 0)
        counts = (every, *map(len, cuts.values()))
        rows = [
            (method, count, short(fit.curves.validation[stage]))
            for (method, fit), count in zip(fits.items(), counts, strict=True)
        ]
        table = markup.table([_("Tree method"), _("Cuts to try"), _("Validation error")], rows)
        if every < max_bin:
            told = _("There are bins enough for each value to have its own. Try fewer.")
        elif np.ptp(h) == 0:
            told = _("Every row has the same h here, so both methods cut alike.")
        else:
            told = _(
                "The surer the model is of a row, the smaller its h. So approx, which cuts anew "
                "for each tree, spends its cuts where doubt remains."
            )
        heights = h if dataset.classes else dataset.train.y
        return [
            *(
                parts.cuts_chart(method, titles[method], name, column, heights, yaxis, found)
                for method, found in cuts.items()
            ),
            Note("methods", table, span=6),
            Note("finding", markup.paragraph(told), span=6),
        ]

    controls = [model_control(study, name) for name in ("tree_method", "max_bin")]
    return Contents(study.by_tree(panels), controls, [quantile_cuts])


def _chunk_sums(step: Step, feature: int) -> list[Floats]:
    """G in each bin of one feature: for each chunk of the rows, and last for all of them."""
    binned = binned_columns(step.data.features[[feature]], CHUNK_BINS)
    rows, width = np.flatnonzero(step.in_bag).astype(np.uint32), binned.cuts.shape[1]
    return [
        step.data.tidy(
            build_histogram(binned.bins, width, part, *step.derivatives)[0, :width, SUM_G]
        )
        for part in (*np.array_split(rows, CHUNKS), rows)
    ]


def scale(study: XGBoostStudy) -> Contents:
    require(study.run.unknown, Unknown.CANDIDATES)
    first, top = study.run.step(1, study.output), _gain_scale(study)
    reach = 1.15 * float(np.abs(_chunk_sums(first, _root_feature(first))).max()) or 1.0
    room = min(MAX_COLUMNS, 1 + MAX_SCANNED_VALUES // len(first.in_bag))
    in_parallel = _(
        "A column is sorted once, and needs only g and h to find its best cut. So each can go to "
        "its own core, and the best offer wins: {name}, with gain {gain}."
    )
    in_chunks = _(
        "A chunk of rows hands in only G and H for each bin, however long it is. So chunks can "
        "sit on other machines, or be read from disk in turn."
    )

    def best_gain(step: Step, feature: int) -> float:
        return max([0.0, *(scan.best_gain for scan in scan_node(step, 0, [feature]))])

    def panels(stage: int, step: Step) -> list[Panel]:
        feature = _root_feature(step)
        offered = study.run.features_of(stage, step.output).tolist()
        shown = sorted({*offered[:room], feature if feature in offered else offered[0]})
        names = [study.names[j] for j in shown]
        gains = np.array([best_gain(step, j) for j in shown])
        winner = in_parallel.format(name=names[gains.argmax()], gain=short(gains.max()))
        if len(shown) < len(offered):
            winner += " " + _("{n} of the {all} columns are shown.").format(
                n=len(shown), all=len(offered)
            )
        *chunks, whole = _chunk_sums(step, feature)
        terms = added(short(chunk[0], 4) for chunk in chunks)
        check = _("Bin 1: {terms} = {total}, and all rows at once give {whole}.").format(
            terms=terms, total=short(sum(chunk[0] for chunk in chunks), 4), whole=short(whole[0], 4)
        )
        return [
            parts.column_gains_chart(names, gains, top),
            parts.chunks_chart(study.names[feature], np.array(chunks), whole, reach),
            Note("parallel", markup.paragraph(winner), span=6),
            Note("finding", markup.paragraph(f"{in_chunks} {check}"), span=6),
        ]

    return Contents(study.by_tree(panels), source=[build_histogram])
