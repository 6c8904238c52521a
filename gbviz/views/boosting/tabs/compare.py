"""The same run with several values of one setting, and beside the pinned run."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gbviz.board.board import IN_TAB
from gbviz.board.effort import effort, shared_out
from gbviz.board.engines import fitted_run
from gbviz.board.methods import BOOSTING
from gbviz.board.setting_kinds import Choice
from gbviz.board.tab import Contents, Tab, opened
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.charts.stage_lines import Line, StageLines
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.scores import staged_measures
from gbviz.views.boosting.pin import Pinned, value_text
from gbviz.views.boosting.settings import BoostingSettings
from gbviz.views.boosting.study import BoostingStudy, fit_arguments, suitable_losses

VALUES: dict[str, Sequence[Any]] = {
    "learning_rate": (0.01, 0.03, 0.1, 0.3, 1.0),
    "max_depth": (1, 2, 3, 5, 8),
    "min_samples_leaf": (1, 5, 10, 20, 40),
    "subsample": (0.25, 0.5, 0.75, 1.0),
}


SWEEP = Choice(
    N_("Try several values of"), "learning_rate",
    {name: BoostingSettings.declared()[name].label for name in (*VALUES, "loss")}, name="sweep",
)  # fmt: skip


def _validation_curves(study: BoostingStudy, rivals: list[dict[str, Any]]) -> Floats:
    """(rivals, stages + 1), all by the current run's measure. Only these curves are kept."""
    dataset = study.dataset

    def curve(arguments: dict[str, Any]) -> Floats:
        run = fitted_run(BOOSTING, dataset, arguments, None)
        loss, (X, y) = study.judge or run.recipe.loss, dataset.held_out
        return staged_measures(run, run.data.reader.read(X), loss.targets(y), loss.score)[0]

    def compute() -> Floats:
        seconds = sum(BOOSTING.seconds(dataset, arguments) for arguments in rivals)
        with effort(seconds, _(BOOSTING.advice)) as progress:
            return np.array([curve(arguments) for arguments in shared_out(progress, rivals)])

    return dataset.remember(("sweep", study.judge, *(tuple(r.items()) for r in rivals)), compute)


def _sweep(study: BoostingStudy) -> Contents:
    settings, dataset, name = study.settings, study.dataset, study.settings[SWEEP]
    values = VALUES.get(name) or suitable_losses(dataset)
    variants = [settings.but(**{name: value}) for value in values]
    curves = _validation_curves(study, [fit_arguments(each, dataset) for each in variants])
    lines = [
        Line(value_text(name, variant, dataset), curves[i], palette.series_colour(i))
        for i, variant in enumerate(variants)
    ]
    bounds = marks.padded(curves[:, 0], [np.nanmin(curves)], share=0.1)
    chart, best = StageLines(lines, study.measure, bounds), np.nanargmin(curves, axis=1)
    title = _("Validation error for each value of “{setting}”").format(
        setting=_(SWEEP.options[name])
    )

    def panels(stage: int) -> list[Panel]:
        rows = [
            (
                markup.button(markup.strong(line.name, line.colour), **{name: value}),
                *(short(line.values[at]) for at in (stage, lowest)),
                lowest,
            )
            for line, value, lowest in zip(lines, values, best, strict=True)
        ]
        now = _("At stage {n}").format(n=stage)
        table = markup.table([_("Click to use"), now, _("Lowest"), _("Its stage")], rows)
        return [chart.at(stage, "sweep", title, 7), Note("sweep table", table, span=5)]

    return Contents(panels)


def _open(study: BoostingStudy) -> Contents:
    sweep, pinned = opened(_sweep, study).panels, Pinned.beside(study)
    hint = _("To compare any two runs, press “Pin this run” and then change a setting.")
    unpinned = [Note("pin", markup.paragraph(hint, "aside"))]
    return Contents(
        lambda stage: [*sweep(stage), *(pinned.panels(stage) if pinned else unpinned)],
        study.controls(SWEEP.name, place=IN_TAB),
    )


COMPARE = Tab("compare", N_("Compare"), _open, settings=[SWEEP])
