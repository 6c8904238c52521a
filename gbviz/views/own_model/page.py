"""The board of one fitted Run. It has no control that would need another fit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Self

from markupsafe import Markup

from gbviz.board.board import Board, Control
from gbviz.board.view import AnyView, View
from gbviz.charts import markup, palette
from gbviz.charts.curves import CurvesChart
from gbviz.charts.panels import Chart
from gbviz.charts.stage_lines import Line, StageLines
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.explain import unknown
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Run
from gbviz.views.boosting.page import frames
from gbviz.views.boosting.settings import BoostingSettings
from gbviz.views.boosting.study import BoostingStudy
from gbviz.views.boosting.tabs.all_stages import ALL_STAGES, SUM
from gbviz.views.boosting.tabs.split import SPLIT
from gbviz.views.own_model.fit import fit_of, target_name
from gbviz.views.shared.leaves_tab import LEAVES
from gbviz.views.shared.one_row.tab import ONE_ROW
from gbviz.views.shared.probability.tab import PROBABILITY
from gbviz.views.shared.stages import BoostedStudy, rescored
from gbviz.views.shared.verdict import verdict


class OwnSettings(BoostingSettings):
    stage = replace(BoostingSettings.stage, high=10**6)


def _is_validated(study: BoostedStudy[Any]) -> bool:
    return len(study.dataset.held_out.y) > 0


def _errors(study: BoostingStudy) -> Callable[[int], Chart]:
    if _is_validated(study):
        return CurvesChart(study.fit.curves, study.measure).at
    errors = study.fit.curves.training
    line = Line("training", errors, palette.TRAINING, label=_("training"))
    lines = StageLines([line], study.measure, (0.0, 1.15 * errors[0] or 1.0))
    return lambda stage: lines.at(stage, "curves", _("Error by stage"))


def _headline(study: BoostingStudy, stage: int) -> Markup:
    if _is_validated(study):
        return verdict(study.fit, stage)
    error = markup.strong(short(study.fit.curves.training[stage]), palette.TRAINING)
    message = _("Training error {training}. To see whether it overfits, pass {argument}.")
    return markup.sentence(message, training=error, argument="validation=(X, y)")


def _draw(study: BoostingStudy) -> Board:
    run, dataset = study.run, study.dataset
    facts = _("{library}: {stages} stages, {rows} training rows, {features} features.")
    rows, features = dataset.train.X.shape
    library = run.origin.library if run.origin else "gbviz"
    return Board(
        lead=facts.format(library=library, stages=run.n_estimators, rows=rows, features=features),
        controls=study.class_controls,
        cursor=study.cursor,
        frame=frames(study, partial(_headline, study), _errors(study)),
        notices=unknown.notices(run.unknown),
    )


TABS = (
    SUM,
    LEAVES,
    SPLIT,
    ONE_ROW,
    ALL_STAGES,
    replace(PROBABILITY, suits=lambda study: PROBABILITY.suits(study) and _is_validated(study)),
)


def run_page(run: Run, y: Any, validation: tuple[Any, Any] | None) -> AnyView:
    """`y` only lends its name."""
    fit = fit_of(run, target_name(y), validation)

    class OwnStudy(BoostingStudy):
        most_frames = 501  # a kernel is near, so every tree of a usual model can be fetched ahead

        @classmethod
        def of(cls, settings: Any, dataset: Dataset, table: OwnTable | None = None) -> Self:
            return cls(settings, dataset, table, rescored(fit, settings.threshold))

        def weight_controls(self, place: str) -> list[Control]:
            return []  # another weight would need another fit

    def load(settings: Any, table: OwnTable | None) -> Dataset:
        return fit.dataset

    return View("model", N_("Your model"), OwnSettings, load, OwnStudy, _draw, TABS)
