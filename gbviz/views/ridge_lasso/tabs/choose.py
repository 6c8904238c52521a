"""Choosing alpha on the folds, and only then looking at the test rows."""

import numpy as np
from markupsafe import Markup

from gbviz.board.derivation import Derivation
from gbviz.board.methods import held_out_r2
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.markup import sentence, strong
from gbviz.charts.panels import Note, Panel
from gbviz.charts.stage_lines import Line
from gbviz.data.arrays import Floats
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.linear.path import r_squared, standard_error
from gbviz.views.ridge_lasso.charts.alpha_axis import AlphaChart
from gbviz.views.ridge_lasso.charts.validation import R2_BOUNDS
from gbviz.views.ridge_lasso.study import LinearStudy


def _open(study: LinearStudy) -> Contents:
    committed, path, y = study.committed, study.path, study.dataset.train.y
    curves = [
        Line("training", r_squared(path.train_error, y), palette.TRAINING, label=_("training"))
    ]
    if study.dataset.folds:
        candidates = _candidates(study)
        return Contents(lambda alpha: [_commitment(study, alpha), candidates])
    if committed is None:
        title = _("The test rows are sealed until you commit")
        place = np.geomspace(*study.axis.bounds, 5)[1]
        extra = marks.labels("sealed", [place], [0.4], [_("test: ?")], palette.MUTED, size=22)
    else:
        title = _("R² on the training rows and on {n} test rows")
        title = title.format(n=len(study.dataset.held_out.y))
        scores = held_out_r2(study.whole)
        curves.append(Line("test", scores, palette.INK, label=_("test")))
        x, score = study.axis.place(committed), study.test_r2(committed)
        extra = marks.points("committed", [x], [score], palette.MODEL, 12, opacity=1)
    still = [*study.axis.lines(curves, R2_BOUNDS), extra]
    chart = AlphaChart("test", study.axis, still, "R²", R2_BOUNDS)
    candidates = _candidates(study)

    def panels(alpha: float) -> list[Panel]:
        return [_commitment(study, alpha), chart.at(alpha, title), candidates]

    return Contents(panels)


def _commitment(study: LinearStudy, alpha: float) -> Note:
    folds, committed = study.scores(alpha)[1], study.committed
    total = markup.fraction(" + ".join(map(short, folds)), str(len(folds)))
    result = strong(_mean_and_error(folds), palette.VALIDATION)
    method = _("Each fold is predicted by a model fitted, and scaled, on the other folds alone.")
    html = markup.paragraph(method, "aside")
    html += markup.paragraph(Markup("{} = {}").format(total, result), "formula")
    if study.dataset.folds:
        html += markup.paragraph(_("All rows train, so there is no test: the folds alone judge."))
    elif committed is None:
        label = _("Commit to alpha {alpha}").format(alpha=short(alpha))
        html += markup.paragraph(_("A test score is honest only if no choice was made on it."))
        html += markup.button(label, "primary", committed=alpha, committed_on=study.upload_mark)
    else:
        outcome = sentence(
            _("You committed to alpha {alpha}. Its test R² is {score}."),
            alpha=strong(short(committed), palette.MODEL),
            score=strong(_r2(study.test_r2(committed))),
        )
        caution = _("If you choose again now, these rows are no longer a test.")
        html += markup.paragraph(outcome + " " + caution)
        html += markup.button(_("Hide the test score"), committed=None, committed_on=None)
    return Note("commit", html, _("The folds at alpha {alpha}").format(alpha=short(alpha)), 6)


def _candidates(study: LinearStudy) -> Note:
    committed, y = study.committed, study.dataset.train.y
    choices = {
        _("Least squares"): 0.0,
        _("Best on the folds"): study.path.best_alpha,
        _("Simplest within one SE"): study.path.one_se_alpha,
        _("Your choice"): committed,
    }

    def row(alpha: float) -> list[object]:
        path, place = study.at(alpha)
        return [
            short(alpha),
            np.count_nonzero(path.coefs[place]),
            _mean_and_error(study.scores(alpha)[1]),
            "?" if committed is None else _r2(study.test_r2(alpha)),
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


DERIVATION = Derivation(
    N_("The one-standard-error rule"),
    (
        N_("The score is a mean over k folds, so it is uncertain itself:"),
        r"\mathrm{SE} = \frac{\mathrm{sd}(e_1, \dots, e_k)}{\sqrt{k}}",
    ),
    (
        N_("Of all the models that are as good within that doubt, take the simplest:"),
        r"\alpha_{1\mathrm{SE}} = \max\{\alpha : \bar e(\alpha) \le"
        r" \bar e(\alpha_{\min}) + \mathrm{SE}(\alpha_{\min})\}",
    ),
)
CHOOSE = Tab("choose", N_("Choosing"), _open, [DERIVATION])
