"""The board: the path, the objective, cross-validation, and the model at the cursor."""

from dataclasses import replace

from markupsafe import Markup

from gbviz.board.board import MAIN, Action, Board, Control, Frame
from gbviz.board.methods import shown_scores
from gbviz.board.tab import Tab, behind_more
from gbviz.board.view import View
from gbviz.charts import markup, palette
from gbviz.charts.markup import sentence, strong
from gbviz.charts.panels import Note, Panel
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.linear.path import Path, standard_error
from gbviz.views.ridge_lasso.charts.coefficient_bars import BarsChart
from gbviz.views.ridge_lasso.charts.paths import PathChart
from gbviz.views.ridge_lasso.charts.polynomial import PolynomialChart
from gbviz.views.ridge_lasso.charts.validation import validation_chart
from gbviz.views.ridge_lasso.settings import LinearSettings
from gbviz.views.ridge_lasso.study import LinearStudy, load, objective_parts
from gbviz.views.ridge_lasso.tabs.bias import BIAS
from gbviz.views.ridge_lasso.tabs.boosting import STAGEWISE
from gbviz.views.ridge_lasso.tabs.choose import CHOOSE
from gbviz.views.ridge_lasso.tabs.compare import SIDE_BY_SIDE
from gbviz.views.ridge_lasso.tabs.descent import DESCENT
from gbviz.views.ridge_lasso.tabs.eigenvalues import EIGENVALUES
from gbviz.views.ridge_lasso.tabs.geometry import GEOMETRY
from gbviz.views.ridge_lasso.tabs.shrinkage import SHRINKAGE
from gbviz.views.ridge_lasso.tabs.twins import TWINS
from gbviz.views.ridge_lasso.tabs.units import UNITS
from gbviz.views.shared.data import data_choice, data_controls
from gbviz.views.shared.predictions_tab import PREDICTIONS
from gbviz.views.shared.stages import MODEL_GROUP

WIDE, NARROW = 7, 5


class Overview:
    def __init__(self, study: LinearStudy) -> None:
        self.study, settings, dataset, path = study, study.settings, study.dataset, study.path
        self.lines = PathChart("path", path, study.cast, settings.axis == "norm", WIDE)
        self.cv = validation_chart(path, *shown_scores(study.whole), settings.scoring == "r2", WIDE)
        truth = None if dataset.true_coefs is None else dataset.true_coefs * path.scaler.scale
        self.bars = BarsChart(study.cast, truth, NARROW)
        self.curve = PolynomialChart(dataset, NARROW) if settings.data == "polynomial" else None
        self.one_se_alpha = path.one_se_alpha

    def panels(self, alpha: float) -> list[Panel]:
        study, (path, place) = self.study, self.study.at(alpha)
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
        study, (path, place) = self.study, self.study.at(alpha)
        error, price = (part[place] for part in objective_parts(study, path))
        terms = Markup("{} + {}").format
        amounts = terms(strong(short(error), palette.TRAINING), strong(short(price), palette.MODEL))
        buttons = [
            markup.button(_("Least squares"), alpha=0),
            markup.button(_("Best"), alpha=study.best_alpha),
            markup.button(_("One SE"), alpha=self.one_se_alpha),
        ]
        html = (
            markup.paragraph(terms(*_formula(study, alpha)), "formula")
            + markup.paragraph(Markup("= {} = {}").format(amounts, short(error + price)), "formula")
            + markup.paragraph(_conventions(study, alpha))
            + markup.paragraph(_("RSS is the sum of the squared residuals."), "aside")
            + Markup(" ").join(buttons)
        )
        return Note("objective", html, _("{model} minimizes").format(model=study.name), NARROW)

    def headline(self, alpha: float) -> Markup:
        path, place = self.study.at(alpha)
        training, folds = self.study.scores(alpha)
        if self.study.settings.scoring == "r2":
            template = _("Training R² {training}, validation R² {validation}.")
        else:
            template = _("Training error {training}, validation error {validation}.")
        scores = sentence(
            template,
            training=strong(short(denoised(training, self._variance)), palette.TRAINING),
            validation=strong(short(folds.mean()), palette.VALIDATION),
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


def _conventions(study: LinearStudy, alpha: float) -> Markup:
    """Books scale the error differently, so each has its own λ."""
    template = {
        "ridge": _("scikit-learn's alpha is {alpha}. So is λ in RSS + λ Σw², as in ISL and ESL."),
        "lasso": _(
            "scikit-learn's alpha is {alpha}, and so is glmnet's λ. With {n} rows, λ is {halved} "
            "in RSS/2 + λ Σ|w| (ESL), and {whole} in RSS + λ Σ|w| (ISL)."
        ),
        "elastic_net": _(
            "scikit-learn's alpha is {alpha}. With RSS/2 as the error, λ is {halved}: alpha times "
            "the {n} rows."
        ),
    }[study.settings.penalty]
    price = alpha * study.penalty.total
    numbers = {"alpha": alpha, "halved": price, "whole": 2 * price}
    return sentence(template, n=study.rows, **{k: strong(short(v)) for k, v in numbers.items()})


def _formula(study: LinearStudy, alpha: float) -> tuple[Markup, Markup]:
    settings, error = study.settings, markup.fraction("RSS", f"2 × {study.rows}")
    if settings.penalty == "ridge":
        error, size = Markup("RSS"), "Σw²"
    elif settings.penalty == "lasso":
        size = "Σ|w|"
    else:
        size = f"({short(settings.l1_ratio)} Σ|w| + {short((1 - settings.l1_ratio) / 2)} Σw²)"
    return strong(error, palette.TRAINING), strong(f"{short(alpha)} × {size}", palette.MODEL)


def _controls(study: LinearStudy) -> list[Control | Action]:
    settings, folds = study.settings, study.arguments["cv"]
    mix = ["l1_ratio"] if settings.penalty == "elastic_net" else []
    too_few = _("These rows allow only {n} folds.").format(n=folds) if folds < settings.cv else ""
    return [
        data_choice(study),
        *study.controls("penalty", *mix, "axis"),
        *(
            replace(c, place=MAIN) if c.name in ("junk", "degree") else c
            for c in data_controls(study)
        ),
        study.control("standardize", MODEL_GROUP),
        study.control("cv", MODEL_GROUP, note=too_few),
        study.control("scoring", MODEL_GROUP),
    ]


def draw(study: LinearStudy) -> Board:
    overview = Overview(study)
    return Board(
        lead=_("A price on large coefficients keeps a linear model from learning noise."),
        controls=_controls(study),
        cursor=study.control("alpha", value=study.alpha, ticks=study.alphas.tolist()),
        frame=lambda alpha: Frame(overview.headline(alpha), overview.panels(alpha)),
    )


TABS: tuple[Tab[LinearStudy], ...] = (
    CHOOSE, SIDE_BY_SIDE, BIAS, GEOMETRY, PREDICTIONS,
    *behind_more(SHRINKAGE, DESCENT, EIGENVALUES, UNITS, TWINS, STAGEWISE),
)  # fmt: skip
PAGE = View("ridge-lasso", N_("Ridge and lasso"), LinearSettings, load, LinearStudy, draw, TABS)
