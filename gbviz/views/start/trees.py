"""The pictures that lead from a straight line to boosting, and on to XGBoost's two prices."""

from collections.abc import Callable

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart, Trace
from gbviz.data.built_in.trips import FIRST_HOUR, LAST_HOUR
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.views.start.day import HOURS, TEXT_SIZE, Day, Model, gliding
from gbviz.views.start.study import StartStudy

STUMP_COLOUR = palette.TRUTH


def _key(name: str, *ghosts: str) -> list[tuple[str, str]]:
    return [(f"━ {name}", palette.MODEL), *((f"┄ {ghost}", palette.MUTED) for ghost in ghosts)]


def _residual_key() -> list[tuple[str, str]]:
    return [("● " + _("residuals"), palette.VALIDATION)]


def line(study: StartStudy) -> Chart:
    day, path = Day(study.dataset, np.empty(0)), study.fit.model
    model = Model(*(path.predict(hours[:, None], 0) for hours in (day.hours, day.x)))
    traces = [day.misses(model), day.trips(), day.line("model", model, shape="linear")]
    title = _("{n} trips across a made-up city").format(n=len(day.x))
    return day.chart(title, traces, _key(_("linear regression")))


def split(study: StartStudy) -> Chart:
    hour = study.settings.split
    day = Day(study.dataset, np.array([np.nextafter(hour, np.inf)]))
    model = Model(study.own_stump(day.hours), study.own_stump(day.x))
    grip = day.y.max()
    traces = [
        day.misses(model),
        day.trips(),
        marks.line("split", [hour] * 2, [0, grip], palette.INK, 2, dash="dash"),
        day.line("model", model),
        marks.badges("grip", [hour], [grip], ["↔"], [palette.INK], 32),
    ]
    slides = {"name": "split", "low": FIRST_HOUR, "high": LAST_HOUR, "decimals": 1}
    title = _("Drag the dashed line")
    return day.chart(title, traces, _key(_("mean of each side")), slides=slides)


def _fork(day: Day, model: Model, hour: float) -> list[Trace]:
    """The stump as a tree, whose two branches hang down to the two levels."""
    middles, levels = [(end + hour) / 2 for end in HOURS], model.line[[0, -1]]
    middles[1] = HOURS[1] - 0.8  # clear of the dots
    bar = day.y.max() + 0.12 * day.spread
    question = _("Before hour {hour}?").format(hour=short(hour))
    leaves = [palette.series_colour(position) for position in range(2)]
    values = [_("leaf: {n} min").format(n=f"{level:.0f}") for level in levels]
    below = day.y.min() - 0.07 * day.spread
    return [
        marks.line("split", [hour] * 2, [0, bar], palette.MUTED, 1.5, dash="dash"),
        marks.line("fork", np.repeat(middles, 2), [levels[0], bar, bar, levels[1]], palette.INK, 2),
        marks.labels("question", [hour], [bar + 1], [question], position="top center", size=16),
        marks.labels(
            "answers", middles, [bar - 1] * 2, [" " + _("yes"), _("no") + " "],
            position=["bottom right", "bottom left"], size=TEXT_SIZE,
        ),
        marks.badges("leaves", middles, levels, ["A", "B"], leaves, 24),
        marks.labels(
            "values", [middles[0], (hour + HOURS[1]) / 2], [below] * 2, values, leaves,
            size=TEXT_SIZE,
        ),
    ]  # fmt: skip


def stump(study: StartStudy) -> Chart:
    day = Day.of(fit := study.fit)
    model = day.model(fit, 1)
    fork = _fork(day, model, fit.run.tree(1).nodes[0].threshold)
    traces = [day.trips(), day.line("model", model), *fork]
    return day.chart(_("The computer's split"), traces, _key(_("stump")))


def residuals(study: StartStudy) -> Chart:
    day = Day.of(fit := study.fit)
    model = day.model(fit, 1)
    dropping = map(gliding, day.residuals(model), day.residuals(model, floor=model))
    floor = gliding(day.line("floor", day.zero, palette.MUTED, width=1.5), day.line("", model))
    traces = [day.misses(model), day.trips(), floor, day.line("model", model), *dropping]
    title = _("Residual = real time − prediction")
    return day.chart(title, traces, _key(_("stump")), lower_key=_residual_key(), again=_("Again"))


def second_stump(study: StartStudy) -> Chart:
    day = Day.of(fit := study.fit.at(2))
    first = day.model(fit, 1)
    second = day.line("stump", day.model(fit, 2).less(first), STUMP_COLOUR)
    traces = [
        day.trips(),
        day.line("model", first),
        *day.residuals(first),
        gliding(second, day.line("", day.zero)),
    ]
    lower = [("━ " + _("stump {n}").format(n=2), STUMP_COLOUR), *_residual_key()]
    title, key = _("A stump for the residuals"), _key(_("stump {n}").format(n=1))
    return day.chart(title, traces, key, lower_key=lower, again=_("Again"))


def added(study: StartStudy) -> Chart:
    day = Day.of(fit := study.fit)
    first, both = day.model(fit, 1), day.model(fit, 2)
    rising = day.line("stump", both, STUMP_COLOUR), day.line("", both.less(first))
    traces = [
        day.trips(),
        day.ghost("before", first),
        *map(gliding, day.residuals(both), day.residuals(first)),
        gliding(*rising),
        gliding(day.line("model", both), day.line("", first)),
    ]
    names = [_("stump {n}").format(n=n) for n in (1, 2)]
    title, key = _("The two stumps, added"), _key(" + ".join(names), names[0])
    return day.chart(title, traces, key, lower_key=_residual_key(), again=_("Again"))


def rate(study: StartStudy) -> Chart:
    day = Day.of(fit := study.fit)
    traces = [
        day.trips(),
        day.line("mean", day.model(fit, 0), palette.MUTED, width=1.5),
        day.ghost("whole", day.model(study.stumps(), 1)),
        day.line("model", day.model(fit, 1)),
    ]
    title = _("Model = mean + {rate} × stump").format(rate=short(study.settings.learning_rate))
    key = [*_key(_("model"), _("mean + the whole stump")), ("─ " + _("mean"), palette.MUTED)]
    return day.chart(title, traces, key)


def boosting(study: StartStudy) -> Callable[[int], Chart]:
    day = Day.of(fit := study.stumps(study.settings.learning_rate))

    def at(stage: int) -> Chart:
        model = day.model(fit, stage)
        title = ngettext("The mean + {n} stump", "The mean + {n} stumps", stage).format(n=stage)
        traces = [day.trips(), day.line("model", model), *day.residuals(model)]
        return day.chart(title, traces, _key(_("model")), lower_key=_residual_key())

    return at


def deep_tree(study: StartStudy) -> Chart:
    """With a price in play, the tree without one stays in view."""
    fit, free, picture = study.fit, study.deep_tree(), study.settings.picture
    day, count = Day.of(fit, free), len(fit.run.tree(1).leaves)
    traces, key = [day.trips()], _key(_("tree"))
    if picture != "deep-tree":
        traces.append(day.ghost("free", day.model(free, 1)))
        key = _key(_("tree"), _("with no price"))
    if picture == "lambda":
        traces.append(day.line("mean", day.model(fit, 0), palette.MUTED, width=1.5))
        key.append(("─ " + _("mean"), palette.MUTED))
    title = ngettext("One tree with {n} leaf", "One tree with {n} leaves", count).format(n=count)
    return day.chart(title, [*traces, day.line("model", day.model(fit, 1), width=2.5)], key)
