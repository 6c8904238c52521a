"""Training and cross-validated scores against alpha, with the folds and the two usual choices."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import rounded
from gbviz.charts.stage_lines import Line
from gbviz.data.arrays import Floats
from gbviz.language.translation import _
from gbviz.models.linear.path import Path, standard_error
from gbviz.views.ridge_lasso.charts.alpha_axis import AlphaAxis, AlphaChart

R2_BOUNDS = (-0.5, 1.05)


def validation_chart(
    path: Path, training: Floats, folds: Floats, as_r2: bool, span: int
) -> AlphaChart:
    """`training` and `folds` are mean squared errors, or else R²."""
    axis, mean, spread = AlphaAxis(path.alphas), folds.mean(axis=0), standard_error(folds)
    # The scale comes from predicting the mean, which no alpha can move.
    top = 1.3 * max(training[-1], mean[-1]) or 1.0
    bounds = (min(R2_BOUNDS[0], 1.3 * mean[-1]), R2_BOUNDS[1]) if as_r2 else (0.0, top)
    reach = bounds[0] - top, bounds[1] + top
    low, high = (rounded(np.clip(mean + side * spread, *reach), bounds) for side in (-1, 1))
    each = np.column_stack([rounded(folds, bounds), np.full(len(folds), np.nan)]).ravel()
    curves = [
        Line("training", training, palette.TRAINING, label=_("training")),
        Line("validation", mean, palette.VALIDATION, label=_("validation")),
    ]

    chosen = np.searchsorted(path.alphas, np.array([path.best_alpha, path.one_se_alpha]))
    x, y = axis.x[chosen], mean[chosen]
    # Their names stand at the ends of two stems, clear of the curves.
    lift = np.array([0.4, 0.25]) * (bounds[1] - bounds[0])
    tips = y - lift if y[0] > np.mean(bounds) else y + lift
    at_edge = x[0] == axis.x[0], x[1] > axis.x[-len(axis.x) // 8]
    sides = [
        f"middle {'right' if at_edge[0] else 'left'}",
        f"middle {'left' if at_edge[1] else 'right'}",
    ]
    names = [f" {name} " for name in (_("best"), _("one SE"))]
    outline = {"width": 2, "color": palette.VALIDATION}
    diamonds = {"symbol": ["diamond", "diamond-open"], "line": outline}
    choices = marks.points("choices", x, y, palette.VALIDATION, 11, opacity=1, marker=diamonds)
    still = [
        axis.band("standard error", low, high, palette.VALIDATION, 0.16),
        marks.line(
            "folds",
            np.tile([*axis.x, np.nan], len(folds)),
            each,
            palette.VALIDATION,
            0.8,
            opacity=0.4,
        ),
        *axis.lines(curves, bounds),
        marks.clickable(choices, "alpha", path.alphas[chosen].tolist()),
        marks.stems("stems", x, y, tips, palette.VALIDATION, 1, dash="dot"),
        marks.labels("choice names", x, tips, names, palette.VALIDATION, sides),
    ]
    return AlphaChart("cv", axis, still, "R²" if as_r2 else _("mean squared error"), bounds, span)
