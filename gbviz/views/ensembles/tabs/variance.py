"""Bias and variance: each method fitted to many training sets."""

from dataclasses import dataclass

import numpy as np

from gbviz.board.board import IN_TAB
from gbviz.board.derivation import Derivation
from gbviz.board.effort import shared_out
from gbviz.board.engines import OWN
from gbviz.board.fit import Method
from gbviz.board.methods import FOREST
from gbviz.board.tab import Contents, Tab, opened
from gbviz.charts import markup
from gbviz.charts.marks import MAX_POINTS
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.built_in.sources import Generated
from gbviz.data.dataset import Dataset, Rows
from gbviz.language.translation import N_, _
from gbviz.models.boosting.loop import Progress
from gbviz.models.ensembles.bias_variance import Decomposition, decompose
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.views.ensembles.charts.scores import (
    along_cursor,
    ceiling,
    error_text,
    method_lines,
    method_name,
)
from gbviz.views.ensembles.settings import EnsemblesSettings
from gbviz.views.ensembles.study import EnsemblesStudy, remark
from gbviz.views.shared.data import held_out_rows, load_data

ADVICE = N_("Use fewer samples, fewer trees or less depth.")


@dataclass(frozen=True, eq=False)
class Refits:
    models: list[Ensemble]
    parts: Decomposition

    @property
    def nbytes(self) -> int:
        return sum(model.nbytes for model in self.models)


def is_generated(settings: EnsemblesSettings) -> bool:
    return isinstance(SOURCES.get(settings.data), Generated)


def training_set(settings: EnsemblesSettings, dataset: Dataset, index: int) -> Rows:
    """A fresh sample where the data is made up; elsewhere a bootstrap sample stands in for one."""
    rng = np.random.default_rng([settings.seed or 0, index])
    while True:  # until both classes are there, as they are in `dataset`
        if is_generated(settings):
            rows = load_data(settings.but(seed=int(rng.integers(2**32)))).train
        else:
            drawn = rng.integers(len(dataset.train.y), size=len(dataset.train.y))
            rows = Rows(dataset.train.X[drawn], dataset.train.y[drawn])
        if not dataset.classes or np.ptp(rows.y) > 0:
            return rows


def judged_on(dataset: Dataset) -> tuple[Floats, Floats, float | None]:
    """The rows and the target that fits are judged on, and the noise, where it is known."""
    X, y = (part[:MAX_POINTS] for part in held_out_rows(dataset))
    if dataset.classes or not dataset.truth:
        return X, y, None
    truth = dataset.truth(X)
    return X, truth, float(np.mean((y - truth) ** 2))


def refit(study: EnsemblesStudy, method: Method[Ensemble]) -> Refits:
    settings, dataset = study.settings, study.dataset
    fit = study.but(engine=OWN).fit(method)  # no script repeats these refits

    def one(index: int) -> Ensemble:
        seed = {"random_state": index} if method is FOREST else {}
        rows = training_set(settings, dataset, index)
        return method.function(*rows, progress=None, **fit.arguments, **seed)

    def compute(progress: Progress | None) -> Refits:
        models = list(map(one, shared_out(progress, range(settings.samples))))
        X, target, _noise = judged_on(dataset)
        return Refits(models, decompose(models, X, target, fit.arguments.get("n_estimators", 1)))

    what = "refits", settings.samples, settings.seed
    return fit.remember(what, settings.samples * fit.seconds, compute)


def _open(study: EnsemblesStudy) -> Contents:
    note = "" if is_generated(study.settings) else _("Bootstrap samples stand in for fresh data.")
    contents = opened(_decomposition, study)
    return contents._replace(
        controls=[study.control("samples", IN_TAB, note=note), *contents.controls]
    )


def _decomposition(study: EnsemblesStudy) -> Contents:
    settings, dataset = study.settings, study.dataset
    study.check_budget(_(ADVICE), copies=1 + settings.samples)
    refits = {method: refit(study, method) for method in study.methods}

    last, classify, noise = settings.n_estimators, bool(dataset.classes), judged_on(dataset)[2]
    cut, slice_controls = study.slice(points=50)
    lines = {
        method: np.stack([along_cursor(method, m.staged(cut.X), last) for m in own.models], 1)
        for method, own in refits.items()
    }
    bias = {m: along_cursor(m, own.parts.squared_bias, last) for m, own in refits.items()}
    variance = {m: along_cursor(m, own.parts.variance, last) for m, own in refits.items()}
    bias_name = _("Bias² + noise") if noise is None else _("Bias²")
    # One scale for both, so that they can be weighed against each other.
    top = ceiling(bias[FOREST][0] + variance[FOREST][0], [*bias.values(), *variance.values()])
    bias_lines, variance_lines = (method_lines(part, top, classify) for part in (bias, variance))

    def table(stage: int) -> Note:
        rows = []
        for method in refits:
            parts = [
                bias[method][stage],
                variance[method][stage],
                *([] if noise is None else [noise]),
            ]
            cells = [error_text(part, classify) for part in (*parts, sum(parts))]
            rows.append([method_name(method), *cells])
        noise_column = [] if noise is None else [_("Noise")]
        headings = [_("Method"), bias_name, _("Variance"), *noise_column, _("Expected error")]
        title = _("Where the error comes from at stage {n}").format(n=stage)
        return Note("parts", markup.table(headings, rows), title)

    def panels(stage: int) -> list[Panel]:
        description = _("A thin line for each of {n} training sets, under their thick average.")
        description = description.format(n=settings.samples)
        span = 12 // len(lines)
        overlays = [
            cut.chart(
                f"{m.name} refits", _(m.title), own[stage], own[stage].mean(0), description, span
            )
            for m, own in lines.items()
        ]
        bias_title = _("{bias}: how far the average misses").format(bias=bias_name)
        variance_title = _("Variance: how much the fits differ")
        return [
            remark(description),
            *overlays,
            bias_lines.at(stage, "bias", bias_title),
            variance_lines.at(stage, "variance", variance_title),
            table(stage),
        ]

    return Contents(panels, slice_controls)


DERIVATION = Derivation(
    N_("The mathematics"),
    (
        N_(
            "Over many training sets, a model's squared error has three parts: how far its average "
            "fit is from the truth f, how much the fits differ, and the noise."
        ),
        r"\mathbb E\,(y - \hat f)^2 = (f - \mathbb E \hat f)^2 + "
        r"\mathbb E\,(\hat f - \mathbb E \hat f)^2 + \sigma^2",
    ),
    (
        N_(
            "Where the truth is unknown, bias and noise cannot be told apart. For classes, the fit "
            "is the predicted class, 0 or 1, so that the parts add up to the share of wrong rows."
        ),
        "",
    ),
)
VARIANCE = Tab("variance", N_("Bias and variance"), _open, [DERIVATION], [decompose])
