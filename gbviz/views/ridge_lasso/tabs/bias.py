"""What a penalty trades: variance for bias, and training error for smaller coefficients."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from gbviz.board.derivation import Derivation
from gbviz.board.effort import shared_out
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.charts.stage_lines import Line
from gbviz.data.arrays import Floats
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.built_in.sources import Generated
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.loop import Progress
from gbviz.views.ridge_lasso.charts.alpha_axis import AlphaChart
from gbviz.views.ridge_lasso.settings import LinearSettings
from gbviz.views.ridge_lasso.study import LinearStudy, objective_parts

SAMPLES = 40
PROBE_ROWS = 200


def bias_and_variance(pairs: Iterable[list[Floats]], truth: Floats) -> Floats:
    """(alphas, 2): bias² and variance, from the (alphas, rows) predictions of pairs of fits.

    A pair shares its rows, and has opposite noise. So in its mean, the noise cancels exactly for
    ridge and least squares, and mostly for the lasso.
    """
    misses = np.array(list(pairs)) - truth
    error = (misses**2).mean(axis=(0, 1, 3))
    bias_squared = squared_mean(misses.mean(axis=1))  # how far off the average model is
    return np.column_stack([bias_squared, error - bias_squared])


def squared_mean(misses: Floats) -> Floats:
    """The square of a few samples' mean is too large by that mean's own variance."""
    squares = misses.mean(axis=0) ** 2 - misses.var(axis=0, ddof=1) / len(misses)
    return np.maximum(squares.mean(axis=-1), 0)


def _open(study: LinearStudy) -> Contents:
    source, objective = SOURCES.get(study.settings.data), _objective(study)
    if not isinstance(source, Generated) or not study.dataset.truth:
        return Contents(lambda alpha: [_needs_truth(), objective(alpha)])
    decomposition = _decomposition(study, source)
    return Contents(lambda alpha: [decomposition(alpha), objective(alpha)])


def _decomposition(study: LinearStudy, source: Generated) -> Callable[[float], Panel]:
    settings, X = study.settings, study.dataset.judged.X[:PROBE_ROWS]
    noise, extras = settings.sample["noise"], settings.pick(*source.extras)
    true_y = study.dataset.truth
    assert true_y

    def predictions(alphas: Floats, progress: Progress | None) -> Iterator[list[Floats]]:
        for rng in shared_out(progress, np.random.default_rng(0).spawn(SAMPLES // 2)):
            sample = source.draw(rng, study.rows, noise, **extras)
            mirrored = 2 * true_y(sample.X) - sample.y
            yield [study.fit_rows(sample.X, y, alphas).predict(X) for y in (sample.y, mirrored)]

    parts = study.along(
        "bias",
        SAMPLES * study.seconds(),
        lambda alphas, progress: bias_and_variance(predictions(alphas, progress), true_y(X)),
    )
    bias, variance = parts.whole.T
    layers = [
        Line("noise", np.full(len(bias), noise**2), palette.MUTED, label=_("noise")),
        Line("bias", bias, palette.SERIES[2], label=_("bias²")),
        Line("variance", variance, palette.SERIES[3], label=_("variance")),
    ]
    bounds = (0.0, 1.3 * (noise**2 + bias[-1] + variance[-1]))
    measure = _("error over {n} fresh samples").format(n=SAMPLES)
    chart = AlphaChart("bias", study.axis, study.axis.layers(layers, bounds), measure, bounds)

    def panel(alpha: float) -> Panel:
        b, v = (denoised(part, bounds[1]) for part in parts.row(alpha))
        title = _("Noise {noise} + bias² {bias} + variance {variance} = {total}").format(
            noise=short(noise**2), bias=short(b), variance=short(v), total=short(noise**2 + b + v)
        )
        return chart.at(alpha, title)

    return panel


def _needs_truth() -> Note:
    reason = _("Bias is the distance from the truth, which only made-up data can tell.")
    button = markup.button(_("Use the houses"), **LinearSettings.data.set_to("houses"))
    return Note("bias", markup.paragraph(reason) + button, _("Bias and variance"), 6)


def _objective(study: LinearStudy) -> Callable[[float], Panel]:
    error, price = objective_parts(study, study.path)
    layers = [
        Line("error", error, palette.TRAINING, label=_("error")),
        Line("penalty", price, palette.MODEL, label=_("penalty")),
    ]
    bounds = (0.0, 1.1 * (error[-1] + price[-1]) or 1.0)
    still = study.axis.layers(layers, bounds)
    chart = AlphaChart("stack", study.axis, still, _("objective"), bounds)

    def panel(alpha: float) -> Panel:
        path, place = study.at(alpha)
        e, p = (part[place] for part in objective_parts(study, path))
        title = _("Objective: error term {error} + penalty {penalty} = {total}")
        return chart.at(alpha, title.format(error=short(e), penalty=short(p), total=short(e + p)))

    return panel


DERIVATION = Derivation(
    N_("Where the three parts come from"),
    (
        N_("Over fresh training samples, the expected error at a new row splits exactly:"),
        r"\mathbb{E}(y - \hat f)^2 = \sigma^2 + (\mathbb{E}\hat f - f)^2"
        r" + \mathbb{E}(\hat f - \mathbb{E}\hat f)^2",
    ),
)
BIAS = Tab("bias", N_("Bias, variance"), _open, [DERIVATION], [bias_and_variance, squared_mean])
