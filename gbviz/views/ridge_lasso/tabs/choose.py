"""Choosing alpha on the folds, and only then looking at the test rows."""

import numpy as np
from markupsafe import Markup

from gbviz.charts import marks, markup, palette
from gbviz.charts.markup import sentence, strong
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.language import _
from gbviz.language.numbers import denoised, short
from gbviz.models.linear.path import Path, r_squared, standard_error
from gbviz.views.ridge_lasso.charts.alpha_axis import AlphaChart, Curve
from gbviz.views.ridge_lasso.charts.validation import R2_BOUNDS
from gbviz.views.ridge_lasso.study import Study, Tab

BLOCK_ROWS = 8192


def tab(study: Study) -> Tab:
    committed, path, y = study.settings.committed, study.path, study.dataset.train.y
    curves = [Curve("training", _("training"), r_squared(path.train_error, y), palette.TRAINING)]
    if committed is None:
        title = _("The test rows are sealed until you commit")
        place = np.geomspace(*study.axis.bounds, 5)[1]
        extra = marks.labels("sealed", [place], [0.4], [_("test: ?")], palette.MUTED, size=22)
    else:
        title = _("R² on the training rows and on {n} test rows")
        title = title.format(n=len(study.dataset.held_out.y))
        curves.append(Curve("test", _("test"), held_out_r2(study, path), palette.INK))
        x, score = study.axis.place(committed), _test_score(study, committed)
        extra = marks.points("committed", [x], [score], palette.MODEL, 12, opacity=1)
    still = [*study.axis.lines(curves, R2_BOUNDS), extra]
    chart = AlphaChart("test", study.axis, still, "R²", R2_BOUNDS)
    candidates = _candidates(study)

    def panels(alpha: float) -> list[Panel]:
        return [_commitment(study, alpha), chart.at(alpha, title), candidates]

    return Tab(panels)


def held_out_r2(study: Study, path: Path) -> Floats:
    X, y = study.dataset.held_out

    def compute(progress: object) -> Floats:
        blocks = (slice(start, start + BLOCK_ROWS) for start in range(0, len(y), BLOCK_ROWS))
        squares = [((path.predict(X[rows]) - y[rows]) ** 2).sum(axis=1) for rows in blocks]
        return r_squared(np.sum(squares, axis=0) / len(y), y)

    return study.remember(("test", path.alphas.tobytes()), 2e-8 * X.size, compute)


def _test_score(study: Study, alpha: float) -> float:
    path, place = study.fits.at(alpha)
    return float(held_out_r2(study, path)[place])


def _commitment(study: Study, alpha: float) -> Note:
    path, place = study.fits.at(alpha)
    folds, committed = study.scores(path)[1][:, place], study.settings.committed
    total = markup.fraction(" + ".join(map(short, folds)), str(len(folds)))
    result = strong(_mean_and_error(folds), palette.VALIDATION)
    method = _("Each fold is predicted by a model fitted, and scaled, on the other folds alone.")
    html = markup.paragraph(method, "aside")
    html += markup.paragraph(Markup("{} = {}").format(total, result), "formula")
    if committed is None:
        label = _("Commit to alpha {alpha}").format(alpha=short(alpha))
        html += markup.paragraph(_("A test score is honest only if no choice was made on it."))
        html += markup.button(label, "primary", committed=alpha)
    else:
        outcome = sentence(
            _("You committed to alpha {alpha}. Its test R² is {score}."),
            alpha=strong(short(committed), palette.MODEL),
            score=strong(_r2(_test_score(study, committed))),
        )
        caution = _("If you choose again now, these rows are no longer a test.")
        html += markup.paragraph(outcome + " " + caution)
        html += markup.button(_("Hide the test score"), committed=None)
    return Note("commit", html, _("The folds at alpha {alpha}").format(alpha=short(alpha)), 6)


def _candidates(study: Study) -> Note:
    committed, y = study.settings.committed, study.dataset.train.y
    choices = {
        _("Least squares"): 0.0,
        _("Best on the folds"): study.path.best_alpha,
        _("Simplest within one SE"): study.path.one_se_alpha,
        _("Your choice"): committed,
    }

    def row(alpha: float) -> list[object]:
        path, place = study.fits.at(alpha)
        return [
            short(alpha),
            np.count_nonzero(path.coefs[place]),
            _mean_and_error(study.scores(path)[1][:, place]),
            "?" if committed is None else _r2(_test_score(study, alpha)),
            _r2(r_squared(path.train_error, y)[place]),
        ]

    validation = _("Validation R²") if study.settings.scoring == "r2" else _("Validation error")
    headings = [_("Choice"), _("Alpha"), _("Not zero"), validation, _("Test R²"), _("Training R²")]
    rows = [[name, *row(alpha)] for name, alpha in choices.items() if alpha is not None]
    return Note("candidates", markup.table(headings, rows))


def _mean_and_error(folds: Floats) -> str:
    return f"{short(folds.mean())} ± {short(float(standard_error(folds)), 2)}"


def _r2(score: float) -> str:
    return f"{denoised(score, 1):.3f}" if score > -100 else short(score)
