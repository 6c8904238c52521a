"""The same run with several values of one setting, and beside the pinned run."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gbviz.board.effort import effort, shared_out
from gbviz.board.engines import fitted_run
from gbviz.board.fit import Arguments, judged_by
from gbviz.board.settings import Settings
from gbviz.board.tab import Contents, Tab, opened
from gbviz.charts import marks, markup, palette
from gbviz.charts.marks import Label
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.charts.stage_lines import Line, StageLines
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _, ngettext
from gbviz.models.boosting.scores import Curves, learning_curves
from gbviz.views.shared.tuning.axis import Axis
from gbviz.views.shared.tuning.pin import Pinned
from gbviz.views.shared.tuning.study import PIN, Tunable


class _Sweep(NamedTuple):
    curves: list[Curves]

    @property
    def nbytes(self) -> int:
        return sum(4 * each.training.nbytes for each in self.curves)


def _curves(study: Tunable, rivals: list[Arguments]) -> list[Curves]:
    """All by the current run's measure. Only the errors are kept, not the runs."""
    dataset, method = study.dataset, study.fit.method

    def scored(data: Dataset, arguments: Arguments) -> Curves:
        own = learning_curves(fitted_run(method, data, arguments, None), *data.judged, study.judge)
        if not data.folds:
            return own
        return judged_by([scored(fold, arguments) for fold in data.each_fold()], own)

    def compute() -> _Sweep:
        seconds = sum(method.seconds(dataset, arguments) for arguments in rivals)
        with effort(seconds * max(dataset.folds, 1), _(method.advice)) as progress:
            return _Sweep([scored(dataset, own) for own in shared_out(progress, rivals)])

    key = "sweep", method, study.judge, *(tuple(rival.items()) for rival in rivals)
    return dataset.remember(key, compute).curves


def _against_setting(label: str, texts: list[str], runs: list[Curves], measure: str) -> Chart:
    """The values stand at equal steps, since they may be words, or span many powers of ten."""
    places, last = np.arange(len(runs)), len(runs[0].training) - 1
    lines = [
        Line("training", np.array([c.training[-1] for c in runs]), palette.TRAINING),
        Line("validation", np.array([c.validation[-1] for c in runs]), palette.VALIDATION),
        Line("best", np.array([c.validation[c.best_stage] for c in runs]), palette.MUTED, "dot"),
    ]
    names = _("training"), _("validation"), _("at its best stage")
    every = np.ravel([line.values for line in lines])
    bounds = marks.padded(every[every <= 2 * runs[0].validation[0]], share=0.1)  # some diverge
    traces, ends, described = [], [], []
    for (name, values, colour, dash, _label), text in zip(lines, names, strict=True):
        shown = marks.in_view(values, bounds)
        trace = marks.line(name, places, shown, colour, dash=dash)
        traces.append(trace | {"mode": "lines+markers", "marker": {"color": colour, "size": 7}})
        ends.append(Label(shown[-1] if np.isfinite(shown[-1]) else bounds[1], text, colour))
        described.append(f"{text}: {', '.join(map(short, values))}")
    traces.append(marks.side_labels(len(runs) - 0.9, ends, bounds, gap=0.1))
    across = marks.axis(label, (-0.3, len(runs) - 0.9), tickvals=places, ticktext=texts)
    room = 12 + round(6.6 * max(map(len, names)))
    layout = marks.layout(across | {"zeroline": False}, marks.axis(measure, bounds), r=room)
    title = ngettext("The errors after {n} tree", "The errors after {n} trees", last)
    return Chart("sweep errors", title.format(n=last), traces, layout, "; ".join(described))


def _sweep(axis: Axis, study: Tunable) -> Contents:
    setting, values = axis.setting(study), axis.values(study)
    runs = _curves(study, [study.varied(**{setting.name: value}) for value in values])
    texts = [study.value_text(setting.name, value) for value in values]
    lines = [Line(texts[i], run.validation, palette.series_colour(i)) for i, run in enumerate(runs)]
    lowest = [run.validation[run.best_stage] for run in runs]
    bounds = marks.padded([run.validation[0] for run in runs], [min(lowest)], share=0.1)
    by_stage = StageLines(lines, study.measure, bounds)
    by_value = _against_setting(_(setting.label), texts, runs, study.measure)
    title = _("Validation error for each value of “{setting}”").format(setting=_(setting.label))

    def panels(stage: int) -> list[Panel]:
        rows = [
            (
                markup.button(markup.strong(line.name, line.colour), **setting.set_to(value)),
                *(short(errors[stage]) for errors in (run.training, run.validation)),
                short(run.validation[run.best_stage]),
                run.best_stage,
            )
            for line, value, run in zip(lines, values, runs, strict=True)
        ]
        errors = _("Training at stage {n}"), _("Validation at stage {n}")
        now = (heading.format(n=stage) for heading in errors)
        table = markup.table([_("Click to use"), *now, _("Lowest"), _("Its stage")], rows)
        return [by_value, by_stage.at(stage, "sweep", title), Note("sweep table", table)]

    return Contents(panels)


def _open(axis: Axis, study: Tunable) -> Contents:
    sweep, pinned = opened(partial(_sweep, axis), study).panels, Pinned.beside(study)
    hint = _("To compare any two runs, press “Pin this run” and then change a setting.")
    unpinned = [Note("pin", markup.paragraph(hint, "aside"))]
    return Contents(
        lambda stage: [*sweep(stage), *(pinned.panels(stage) if pinned else unpinned)],
        axis.controls(study),
    )


def compare_tab(page: type[Settings], names: Sequence[str]) -> Tab[Any]:
    """`names` are the settings that can be swept."""
    axis = Axis.of("sweep", N_("Try several values of"), page, names)
    return Tab("compare", N_("Compare"), partial(_open, axis), settings=[*axis.settings, PIN])
