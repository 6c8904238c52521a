"""Two nearly identical columns, over many samples: who gets the credit under each penalty?"""

import numpy as np

from gbviz.board.board import IN_TAB
from gbviz.board.derivation import Derivation
from gbviz.board.methods import PENALTIES
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.data.arrays import Floats
from gbviz.data.built_in.linear_sets import SETS
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.linear.penalized import Problem, Scaler
from gbviz.views.ridge_lasso.study import Along, LinearStudy

SAMPLES = 40
SECONDS = 0.05


def _coefs(study: LinearStudy, alphas: Floats) -> Floats:
    """(alphas, penalties, samples, 2). Every penalty gets the cursor's λ/n."""
    source, fits = SETS["twins"], []
    for rng in np.random.default_rng(0).spawn(SAMPLES):
        X, y, *_rest = source.draw(rng, source.rows, source.noise)
        problem = Problem.of(X, study.unit * y, Scaler.learn(X, standardize=True))
        lambdas = source.rows * study.per_row(alphas)
        fits.append([problem.solve(study.shares(name), lambdas)[:, :2] for name in PENALTIES])
    return np.array(fits).transpose(2, 1, 0, 3)


def twin_coefs(study: LinearStudy) -> Along[Floats]:
    key = "twins", study.settings.l1_ratio
    return study.along(key, SECONDS, lambda alphas, progress: _coefs(study, alphas))


def _open(study: LinearStudy) -> Contents:
    fits = twin_coefs(study)
    names = [_("Least squares"), *(_(method.title) for method in PENALTIES.values())]
    least_squares, total = fits.whole[0, 0], 2 * study.unit
    wild, calm = marks.padded(least_squares), (-0.25 * total, 1.4 * total)

    def cloud(id: str, title: str, coefs: Floats, bounds: marks.Range) -> Chart:
        right_sum, (first, second) = total - np.array(bounds), marks.in_view(coefs, bounds).T
        traces = [
            marks.line("true sum", bounds, right_sum, palette.TRUTH, 1.5, dash="dash"),
            marks.points("samples", first, second, palette.MODEL),
        ]
        axes = (marks.axis(_("twin {n}").format(n=n), bounds, nticks=5) for n in (1, 2))
        description = _("The twins' coefficients in {n} samples.").format(n=SAMPLES)
        return Chart(
            f"twins {id}", title, traces, marks.layout(*axes, l=44, r=4), description, 3, 0.85
        )

    def panels(alpha: float) -> list[Panel]:
        now = [least_squares, *fits.row(alpha)]
        ids, scales = ["least squares", *PENALTIES], [wild, calm, calm, calm]
        charts = [cloud(*parts) for parts in zip(ids, names, now, scales, strict=True)]
        return [*charts, _tally(study, alpha, names, now)]

    mix_is_above = study.settings.penalty == "elastic_net"
    return Contents(panels, [] if mix_is_above else study.controls("l1_ratio", place=IN_TAB))


def _tally(study: LinearStudy, alpha: float, names: list[str], fits: list[Floats]) -> Note:
    rows = []
    for name, coefs in zip(names, fits, strict=True):
        neither, one, both = np.bincount(np.count_nonzero(coefs, axis=1), minlength=3)
        rows.append(
            [name, both, one, neither, short(coefs[:, 0].std()), short(coefs.sum(1).mean())]
        )
    headings = [
        _("Model"),
        _("Keeps both"),
        _("Keeps one"),
        _("Keeps neither"),
        _("Spread of twin 1"),
        _("Mean sum"),
    ]
    key = _(
        "Each dot is one of {n} fresh samples of the twin columns, at λ/n = {price}. "
        "The data fixes only their sum, {total}: the dashed line. "
        "Dots beyond a chart's axes are not shown."
    ).format(n=SAMPLES, price=short(study.per_row(alpha)), total=short(2 * study.unit))
    return Note("tally", markup.paragraph(key, "aside") + markup.table(headings, rows))


DERIVATION = Derivation(
    N_("Why ridge shares and the lasso picks"),
    (
        N_("For a fixed sum s, the squares are smallest when the twins are equal:"),
        r"w_1^2 + w_2^2 = \tfrac12 s^2 + \tfrac12 (w_1 - w_2)^2",
    ),
    (
        N_("The lasso charges the same for every division, so noise decides:"),
        r"|w_1| + |w_2| = s \qquad (w_1, w_2 \ge 0)",
    ),
)
TWINS = Tab("twins", N_("Twins"), _open, [DERIVATION])
