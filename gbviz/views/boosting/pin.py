"""A pinned run: another set of model settings, kept in the link and fitted to the same data."""

from typing import NamedTuple

from gbviz.board.board import Action
from gbviz.board.settings import Setting, Settings, read_link
from gbviz.charts import marks, markup, palette
from gbviz.charts.fit import fit_chart
from gbviz.charts.panels import Note, Panel, Trace
from gbviz.charts.picture import Picture
from gbviz.data.dataset import Dataset
from gbviz.language import _, ngettext
from gbviz.language.numbers import short
from gbviz.views.boosting import study
from gbviz.views.boosting.settings import LOSS, MODEL, PIN
from gbviz.views.boosting.study import Shown
from gbviz.views.shared import stages
from gbviz.views.shared.stages import LEARNING_RATE, Fitted

_TABLE = {setting.name: setting for setting in MODEL}


def write_pin(settings: Settings) -> str:
    """Such as "learning_rate:0.1,max_depth:2". The rate is always there, so it is never empty."""
    rate = {LEARNING_RATE.name: LEARNING_RATE.write(settings.learning_rate)}
    changed = {name: text for name, text in settings.link.items() if name in _TABLE}
    return ",".join(f"{name}:{text}" for name, text in (rate | changed).items())


def read_pin(settings: Settings) -> tuple[Settings | None, list[str]]:
    """The page's settings with the pinned model in them, or else why the pin is of no use."""
    if not settings.pin:
        return None, []
    link = dict(part.partition(":")[::2] for part in settings.pin.split(","))
    pinned, problems = read_link(_TABLE, link)
    if problems or not link.keys() <= _TABLE.keys():
        return None, [_("The pinned run in this link cannot be read, so it is left out.")]
    return settings.but(**pinned), []


def pin_action(settings: Settings) -> Action:
    if settings.pin:
        return Action(_("Unpin"), {PIN.name: None})
    return Action(_("Pin this run"), {PIN.name: write_pin(settings)})


def value_text(setting: Setting, settings: Settings, dataset: Dataset) -> str:
    if setting is LOSS:
        return _(LOSS.options[study.loss_name(settings, dataset)])
    return setting.write(settings[setting.name])


class Pinned(NamedTuple):
    shown: Shown
    settings: Settings
    fitted: Fitted
    picture: Picture

    @classmethod
    def beside(cls, shown: Shown, settings: Settings) -> "Pinned":
        fitted = study.fit(settings, shown.dataset, study.common_judge(shown.run))
        picture = fit_chart(
            shown.dataset, fitted.run, id="pinned fit", threshold=settings.threshold
        )
        return cls(shown, settings, fitted, picture)

    def stage(self, stage: int) -> int:
        """It keeps pace with the cursor, and the two runs reach their ends together."""
        last = self.fitted.run.n_estimators
        return last if stage == self.shown.run.n_estimators else min(stage, last)

    def outline(self, stage: int) -> list[Trace]:
        """With one feature, its staircase, to lay over the current one."""
        if len(self.shown.dataset.feature_names) > 1:
            return []
        traces, layout, _description = self.picture.figure(self.stage(stage))
        left, top = layout["xaxis"]["range"][0], layout["yaxis"]["range"][1]
        return [
            *(
                marks.line("pinned", trace["x"], trace["y"], palette.MUTED, 1.5, shape="hv")
                for trace in traces
                if trace["name"] == "model"
            ),
            marks.labels(
                "key", [left], [top], [" — " + _("pinned")], palette.MUTED, "bottom right"
            ),
        ]

    def panels(self, stage: int) -> list[Panel]:
        """Its picture, beside a table of how the two runs differ."""
        shown, own = self.shown, self.stage(stage)
        both = (
            (self.settings, self.fitted.curves, own),
            (shown.settings, shown.fitted.curves, stage),
        )
        texts = [
            [_(setting.label), *(value_text(setting, side[0], shown.dataset) for side in both)]
            for setting in MODEL
        ]
        rows: list[list[object]] = [list(row) for row in texts if row[1] != row[2]]
        html = markup.paragraph("" if rows else _("Now change a setting, and compare."), "aside")
        rows += [
            [_("Stage"), own, stage],
            [_("Training error"), *(short(c.training[at], 4) for _s, c, at in both)],
            [_("Validation error"), *(short(c.validation[at], 4) for _s, c, at in both)],
            [_("Best stage"), *(c.best_stage for _s, c, _at in both)],
            [_("Its error"), *(short(c.validation[c.best_stage], 4) for _s, c, _at in both)],
        ]
        html += markup.table([stages.measure_name(shown.run), _("Pinned"), _("Current")], rows)
        html += markup.button(_("Pin the current run instead"), pin=write_pin(shown.settings))
        title = ngettext("The pinned run after {n} tree", "The pinned run after {n} trees", own)
        return [self.picture.at(own, title.format(n=own)), Note("pin", html, span=6)]
