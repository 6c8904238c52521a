"""A pinned run: the settings of another model and of its sample, kept in the link."""

from typing import Any, NamedTuple

from gbviz.board.board import Action
from gbviz.board.fit import Fit
from gbviz.board.settings import Settings, read_link
from gbviz.charts import marks, markup, palette
from gbviz.charts.fit import fit_chart
from gbviz.charts.panels import Note, Panel, Trace
from gbviz.charts.picture import Picture
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.models.boosting.run import Run
from gbviz.views.shared.stages import BoostedSettings
from gbviz.views.shared.tuning.study import PIN, Tunable

SAMPLE = ("rows", "noise", "seed", "outliers", "flipped")


def _names(study: Tunable, with_sample: bool = True) -> list[str]:
    sample = [name for name in SAMPLE if with_sample and name in study.settings]
    return [*study.model_settings, *sample]


def write_pin(study: Tunable) -> str:
    """Such as "learning_rate:0.1,seed:0". The seed says that the pin has a sample of its own."""
    settings = study.settings
    values = {"learning_rate": settings.learning_rate}
    values |= {name: settings[name] for name in _names(study) if name in settings.link}
    if settings.data in SOURCES:
        values["seed"] = settings.sample["seed"]
    return ",".join(f"{name}:{settings.table[name].write(v)}" for name, v in values.items())


def pinned_settings(study: Tunable) -> BoostedSettings | None:
    """None if there is no pin, or none that can be read."""
    settings = study.settings
    link = dict(part.partition(":")[::2] for part in settings[PIN].split(","))
    names = _names(study, with_sample="seed" in link)
    pinned, problems = read_link({name: settings.table[name] for name in names}, link, Settings)
    return None if problems or not link.keys() <= set(names) else settings.but(**pinned)


def pin_action(study: Tunable) -> Action:
    if study.settings[PIN]:
        return Action(_("Unpin"), PIN.set_to(None))
    return Action(_("Pin this run"), PIN.set_to(write_pin(study)))


def pin_notices(study: Tunable) -> list[str]:
    unread = _("The pinned run in this link cannot be read, so it is left out.")
    return [unread] if study.settings[PIN] and not pinned_settings(study) else []


def _values(study: Tunable, settings: BoostedSettings, dataset: Dataset) -> dict[str, Any]:
    """With all that the link leaves to the data."""
    sample = settings.sample if settings.data in SOURCES else {}
    return {**settings, **sample, **study.arguments(settings, dataset)}


class Pinned(NamedTuple):
    study: Tunable  # of the current run
    settings: BoostedSettings
    fit: Fit[Run]
    picture: Picture

    @classmethod
    def beside(cls, study: Tunable) -> "Pinned | None":
        if not (settings := pinned_settings(study)):
            return None
        fit = study.rival(settings, dataset := study.sample(settings))
        picture = fit_chart(dataset, fit.model, id="pinned fit", threshold=settings.threshold)
        return cls(study, settings, fit, picture)

    def stage(self, stage: int) -> int:
        """It keeps pace with the cursor, and the two runs come to rest together."""
        own = self.fit.position
        return own if stage >= self.study.fit.position else min(stage, own)

    def outline(self, stage: int) -> list[Trace]:
        """With one feature, its staircase, to lay over the current one."""
        if len(self.study.names) > 1:
            return []
        traces, layout, _description = self.picture.figure(self.stage(stage))
        left, top, colour = layout["xaxis"]["range"][0], layout["yaxis"]["range"][1], palette.MUTED
        models = [trace for trace in traces if trace["name"] == "model"]
        return [
            *(marks.line("pinned", t["x"], t["y"], colour, 1.5, shape="hv") for t in models),
            marks.labels("key", [left], [top], [" — " + _("pinned")], colour, "bottom right"),
        ]

    def panels(self, stage: int) -> list[Panel]:
        """Its picture, beside a table of how the two runs differ."""
        study, own = self.study, self.stage(stage)
        fits = self.fit.at(own), study.fit.at(stage)
        pairs = zip((self.settings, study.settings), fits, strict=True)
        sides = [_values(study, settings, fit.dataset) for settings, fit in pairs]
        texts = [
            [_(study.settings.table[name].label), *(study.value_text(name, s[name]) for s in sides)]
            for name in _names(study)
        ]
        rows: list[list[object]] = [list(row) for row in texts if row[1] != row[2]]
        html = markup.paragraph("" if rows else _("Now change a setting, and compare."), "aside")
        rows += [
            [_("Stage"), own, stage],
            [_("Training error"), *(short(fit.errors[0], 4) for fit in fits)],
            [_("Validation error"), *(short(fit.errors[1], 4) for fit in fits)],
            [_("Best stage"), *(fit.curves.best_stage for fit in fits)],
            [_("Its error"), *(short(fit.at(fit.curves.best_stage).errors[1], 4) for fit in fits)],
        ]
        html += markup.table([study.measure, _("Pinned"), _("Current")], rows)
        if study.settings.data not in SOURCES:
            html += markup.paragraph(_("Both are fitted to the data as it is now."), "aside")
        html += markup.button(_("Pin the current run instead"), pin=write_pin(study))
        title = ngettext("The pinned run after {n} tree", "The pinned run after {n} trees", own)
        return [self.picture.at(own, title.format(n=own)), Note("pin", html, span=6)]
