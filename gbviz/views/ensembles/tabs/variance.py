"""Bias and variance: each method fitted to many training sets."""

from dataclasses import dataclass

import numpy as np

from gbviz.board.board import IN_TAB, Control
from gbviz.board.effort import CannotDraw, effort
from gbviz.board.settings import Settings
from gbviz.charts import markup
from gbviz.charts.marks import MAX_POINTS
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.built_in.sources import Generated
from gbviz.data.dataset import Dataset, Rows
from gbviz.language import N_, _
from gbviz.models.ensembles.bias_variance import Decomposition, decompose
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.views.ensembles import study
from gbviz.views.ensembles.charts import scores
from gbviz.views.ensembles.charts.scores import NAMES, StageLines, by_method, error_text
from gbviz.views.ensembles.settings import SAMPLES
from gbviz.views.ensembles.tab import Tab, remark, slice_of
from gbviz.views.spoiling import load_spoiled

ADVICE = N_("Use fewer samples, fewer trees or less depth.")


@dataclass(frozen=True, eq=False)
class Refits:
    models: list[Ensemble]
    parts: Decomposition

    @property
    def nbytes(self) -> int:
        return sum(model.run.nbytes + model.run.roots.nbytes for model in self.models)


def is_generated(settings: Settings) -> bool:
    return isinstance(SOURCES.get(settings.data), Generated)


def training_set(settings: Settings, dataset: Dataset, index: int) -> Rows:
    """A fresh sample where the data is made up; elsewhere a bootstrap sample stands in for one."""
    rng = np.random.default_rng([settings.seed or 0, index])
    while True:  # until both classes are there, as they are in `dataset`
        if is_generated(settings):
            rows = load_spoiled(settings.but(seed=int(rng.integers(2**32)))).train
        else:
            drawn = rng.integers(len(dataset.train.y), size=len(dataset.train.y))
            rows = Rows(dataset.train.X[drawn], dataset.train.y[drawn])
        if not dataset.classes or np.ptp(rows.y) > 0:
            return rows


def judged_on(dataset: Dataset) -> tuple[Floats, Floats, float | None]:
    """The rows and the target that fits are judged on, and the noise, where it is known."""
    X, y = (part[:MAX_POINTS] for part in dataset.held_out)
    if dataset.classes or not dataset.truth:
        return X, y, None
    truth = dataset.truth(X)
    return X, truth, float(np.mean((y - truth) ** 2))


def refit(method: str, settings: Settings, dataset: Dataset) -> Refits:
    given = study.arguments(method, settings, dataset)

    def compute() -> Refits:
        models, seconds = [], settings.samples * study.estimated_seconds(dataset, given)
        with effort(seconds, _(ADVICE)) as progress:
            for index in range(settings.samples):
                own = given | {"random_state": index} if method == "forest" else given
                rows = training_set(settings, dataset, index)
                models.append(study.FITTERS[method](*rows, progress=None, **own))
                if progress:
                    progress(len(models) / settings.samples)
            X, target, _noise = judged_on(dataset)
            return Refits(models, decompose(models, X, target, given.get("n_estimators", 1)))

    key = "refits", settings.samples, settings.seed, study.cache_key(method, settings, dataset)
    return dataset.remember(key, compute)


def variance_tab(settings: Settings, dataset: Dataset) -> Tab:
    note = "" if is_generated(settings) else _("Bootstrap samples stand in for fresh data.")
    samples = Control(SAMPLES, settings.samples, IN_TAB, note=note)
    try:
        study.check_budget(settings, dataset, _(ADVICE), copies=1 + settings.samples)
        refits = {method: refit(method, settings, dataset) for method in study.methods(dataset)}
    except CannotDraw as reason:  # the rest of the page can still be shown
        warning = Note("reason", markup.paragraph(str(reason), "warning"))
        return Tab([samples], lambda stage: [warning])

    last, classify, noise = settings.n_estimators, bool(dataset.classes), judged_on(dataset)[2]
    cut, slice_controls = slice_of(settings, dataset, points=50)
    lines = {
        method: np.stack(
            [scores.along_cursor(method, m.staged(cut.X), last) for m in own.models], 1
        )
        for method, own in refits.items()
    }
    bias = {m: scores.along_cursor(m, own.parts.squared_bias, last) for m, own in refits.items()}
    variance = {m: scores.along_cursor(m, own.parts.variance, last) for m, own in refits.items()}
    bias_name = _("Bias² + noise") if noise is None else _("Bias²")
    # One scale for both, so that they can be weighed against each other.
    top = scores.ceiling(
        bias["forest"][0] + variance["forest"][0], [*bias.values(), *variance.values()]
    )
    measure = scores.error_name(classify)
    bias_lines = StageLines(by_method(bias), measure, top, shares=classify)
    variance_lines = StageLines(by_method(variance), measure, top, shares=classify)

    def table(stage: int) -> Note:
        rows = []
        for method in refits:
            parts = [
                bias[method][stage],
                variance[method][stage],
                *([] if noise is None else [noise]),
            ]
            cells = [error_text(part, classify) for part in (*parts, sum(parts))]
            rows.append([scores.method_name(method), *cells])
        noise_column = [] if noise is None else [_("Noise")]
        headings = [_("Method"), bias_name, _("Variance"), *noise_column, _("Expected error")]
        title = _("Where the error comes from at stage {n}").format(n=stage)
        return Note("parts", markup.table(headings, rows), title)

    def panels(stage: int) -> list[Panel]:
        description = _("A thin line for each of {n} training sets, under their thick average.")
        description = description.format(n=settings.samples)
        span = 12 // len(lines)
        overlays = [
            cut.chart(f"{m} refits", _(NAMES[m]), own[stage], own[stage].mean(0), description, span)
            for m, own in lines.items()
        ]
        bias_title = _("{bias}: how far the average misses").format(bias=bias_name)
        variance_title = _("Variance: how much the fits differ")
        return [
            *remark(description),
            *overlays,
            bias_lines.chart("bias", bias_title, stage, bias_title, 6),
            variance_lines.chart("variance", variance_title, stage, variance_title, 6),
            table(stage),
        ]

    return Tab([samples, *slice_controls], panels)
