"""The first screen: the path, the objective, cross-validation, and the model at the cursor."""

import numpy as np
from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.charts.markup import sentence, strong
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.language import _
from gbviz.language.numbers import denoised, short
from gbviz.models.linear.path import Path, standard_error
from gbviz.views.ridge_lasso.charts.coefficient_bars import BarsChart
from gbviz.views.ridge_lasso.charts.paths import PathChart
from gbviz.views.ridge_lasso.charts.polynomial import PolynomialChart
from gbviz.views.ridge_lasso.charts.validation import validation_chart
from gbviz.views.ridge_lasso.study import Study

WIDE, NARROW = 7, 5


class Overview:
    def __init__(self, study: Study) -> None:
        self.study, settings, dataset, path = study, study.settings, study.dataset, study.path
        self.lines = PathChart("path", path, study.cast, settings.axis == "norm", WIDE)
        self.cv = validation_chart(path, *study.scores(path), settings.scoring == "r2", WIDE)
        truth = None if dataset.true_coefs is None else dataset.true_coefs * path.scaler.scale
        self.bars = BarsChart(study.cast, truth, NARROW)
        self.curve = PolynomialChart(dataset, NARROW) if settings.data == "polynomial" else None
        self.one_se_alpha = path.one_se_alpha

    def panels(self, alpha: float) -> list[Panel]:
        study, (path, place) = self.study, self.study.fits.at(alpha)
        title = _("Coefficient path")
        if study.cast.undrawn:
            title = _("Coefficient path ({n} smaller ones not drawn)").format(n=study.cast.undrawn)
        cv_title = _("Cross-validation: {k} folds, and their mean ± one standard error (SE)")
        best = _("Cross-validation scores best at alpha {alpha}.")
        return [
            self.lines.at(alpha, path.coefs[place], title),
            self._objective(alpha),
            self.cv.at(
                alpha,
                cv_title.format(k=study.arguments["cv"]),
                best.format(alpha=short(study.best_alpha)),
            ),
            self.curve.at(path, place) if self.curve else self.bars.at(path.coefs[place]),
        ]

    def _objective(self, alpha: float) -> Note:
        study, (path, place) = self.study, self.study.fits.at(alpha)
        error, price = (part[place] for part in objective_parts(study, path))
        terms = Markup("{} + {}").format
        amounts = terms(strong(short(error), palette.TRAINING), strong(short(price), palette.MODEL))
        scales = sentence(
            _("scikit-learn's alpha is {alpha}; the textbook's λ is {textbook}."),
            alpha=strong(short(alpha)),
            textbook=strong(short(alpha * study.penalty.total)),
        )
        if study.settings.penalty == "ridge":
            rule = _("For ridge the two are the same.")
        else:
            rule = _("That is alpha times the {n} rows.").format(n=study.rows)
        buttons = [
            markup.button(_("Least squares"), alpha=0),
            markup.button(_("Best"), alpha=study.best_alpha),
            markup.button(_("One SE"), alpha=self.one_se_alpha),
        ]
        html = (
            markup.paragraph(terms(*_formula(study, alpha)), "formula")
            + markup.paragraph(Markup("= {} = {}").format(amounts, short(error + price)), "formula")
            + markup.paragraph(scales + " " + rule)
            + markup.paragraph(_("RSS is the sum of the squared residuals."), "aside")
            + Markup(" ").join(buttons)
        )
        return Note("objective", html, _("{model} minimizes").format(model=study.name), NARROW)

    def headline(self, alpha: float) -> Markup:
        path, place = self.study.fits.at(alpha)
        training, folds = self.study.scores(path)
        if self.study.settings.scoring == "r2":
            template = _("Training R² {training}, validation R² {validation}.")
        else:
            template = _("Training error {training}, validation error {validation}.")
        scores = sentence(
            template,
            training=strong(short(denoised(training[place], self._variance)), palette.TRAINING),
            validation=strong(short(folds[:, place].mean()), palette.VALIDATION),
        )
        return scores + " " + self._verdict(alpha, path, place)

    @property
    def _variance(self) -> float:
        return 1.0 if self.study.settings.scoring == "r2" else self.study.path.train_error[-1]

    def _verdict(self, alpha: float, path: Path, place: int) -> str:
        whole, best = self.study.path, self.study.best_alpha
        assert whole.fold_scores is not None and path.fold_scores is not None
        if not path.coefs[place].any():
            return _("No column is left: every prediction is the mean.")
        if alpha == 0 and path.coefs.shape[1] >= self.study.rows:
            return _("Least squares has many answers here; this is the shortest.")
        if alpha == best:
            return _("Cross-validation scores best here.")
        at_best = whole.fold_scores[:, whole.best_index]
        if path.fold_scores[:, place].mean() >= at_best.mean() - standard_error(at_best):
            return _("Within one standard error of the best.")
        if alpha < best:
            return _("Too little penalty: the model learns noise.")
        return _("Too much penalty: the model misses real effects.")


def objective_parts(study: Study, path: Path) -> tuple[Floats, Floats]:
    """The error and the penalty at each alpha, on the scale of scikit-learn's objective."""
    scale = 2 if study.settings.penalty == "ridge" else 1 / study.rows
    exact = path.train_error < 1e-20 * study.path.train_error[-1]
    half_rss = np.where(exact, 0, path.train_error) * study.rows / 2
    return scale * half_rss, scale * path.alphas * study.penalty.cost(path.coefs)


def _formula(study: Study, alpha: float) -> tuple[Markup, Markup]:
    settings, error = study.settings, markup.fraction("RSS", f"2 × {study.rows}")
    if settings.penalty == "ridge":
        error, size = Markup("RSS"), "Σw²"
    elif settings.penalty == "lasso":
        size = "Σ|w|"
    else:
        size = f"({short(settings.l1_ratio)} Σ|w| + {short((1 - settings.l1_ratio) / 2)} Σw²)"
    return strong(error, palette.TRAINING), strong(f"{short(alpha)} × {size}", palette.MODEL)
