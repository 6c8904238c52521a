"""The same run with several values of one setting."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gbviz.board.effort import MAX_SECONDS, effort
from gbviz.charts import markup, palette
from gbviz.charts.curves import RivalCurves
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.boosting.scores import staged_measures
from gbviz.views.boosting import study
from gbviz.views.boosting.pin import value_text
from gbviz.views.boosting.study import Shown
from gbviz.views.shared import stages

VALUES: dict[str, Sequence[Any]] = {
    "learning_rate": (0.01, 0.03, 0.1, 0.3, 1.0),
    "max_depth": (1, 2, 3, 5, 8),
    "min_samples_leaf": (1, 5, 10, 20, 40),
    "subsample": (0.25, 0.5, 0.75, 1.0),
}


def _validation_curves(shown: Shown, rivals: list[dict[str, Any]], seconds: float) -> Floats:
    """(rivals, stages + 1), all by the current run's measure. Only these curves are kept."""
    dataset, judge = shown.dataset, study.common_judge(shown.run)

    def curve(arguments: dict[str, Any], report: Callable[[float], None]) -> Floats:
        run = fit_gradient_boosting(*dataset.train, **arguments, progress=report)
        loss, (X, y) = judge or run.recipe.loss, dataset.held_out
        return staged_measures(run, run.data.reader.read(X), loss.targets(y), loss.score)[0]

    def compute() -> Floats:
        with effort(seconds, "") as progress:
            curves: list[Floats] = []

            def report(share: float) -> None:
                if progress:
                    progress((len(curves) + share) / len(rivals))

            for arguments in rivals:
                curves.append(curve(arguments, report))
            return np.array(curves)

    return dataset.remember(("sweep", judge, *(tuple(each.items()) for each in rivals)), compute)


def sweep_panels(shown: Shown) -> Callable[[int], list[Panel]]:
    settings, dataset = shown.settings, shown.dataset
    setting = settings.table[settings.sweep]
    values = VALUES.get(setting.name) or study.suitable_losses(dataset)
    variants = [settings.but(**{setting.name: value}) for value in values]
    rivals = [study.fit_arguments(variant, dataset) for variant in variants]
    seconds = sum(stages.estimated_seconds(dataset, arguments) for arguments in rivals)
    if seconds > MAX_SECONDS:
        advice = _("So many runs would take too long. Use fewer trees, rows or columns.")
        return lambda stage: [Note("sweep", markup.paragraph(advice, "warning"))]

    curves = _validation_curves(shown, rivals, seconds)
    names = [value_text(setting, variant, dataset) for variant in variants]
    title = _("Validation error for each value of “{setting}”").format(setting=_(setting.label))
    chart = RivalCurves(
        dict(zip(names, curves, strict=True)), stages.measure_name(shown.run), title
    )
    best = np.nanargmin(curves, axis=1)

    def panels(stage: int) -> list[Panel]:
        rows = [
            (
                markup.button(
                    markup.strong(names[i], palette.series_colour(i)), **{setting.name: value}
                ),
                short(curves[i, stage]),
                short(curves[i, best[i]]),
                best[i],
            )
            for i, value in enumerate(values)
        ]
        headings = [
            _("Click to use"),
            _("At stage {n}").format(n=stage),
            _("Lowest"),
            _("Its stage"),
        ]
        return [chart.at(stage), Note("sweep table", markup.table(headings, rows), span=5)]

    return panels
