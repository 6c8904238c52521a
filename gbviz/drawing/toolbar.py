"""The row of pens and buttons above a drawing."""

import json
from typing import Any

from markupsafe import Markup

from gbviz.board.settings import Settings
from gbviz.charts import markup, palette
from gbviz.charts.panels import Note
from gbviz.charts.picture import class_colours, class_name
from gbviz.data.sketch import ERASER, Sketch
from gbviz.drawing.settings import BLANK, INSPECT, MAX_CLICKS, PEN, POINTS
from gbviz.language.numbers import short
from gbviz.language.translation import _


def ink_colours(sketch: Sketch) -> tuple[str, ...]:
    return class_colours(sketch.sample) or (palette.NEGATIVE, palette.MUTED, palette.POSITIVE)


def _pens(sketch: Sketch) -> list[str]:
    sample = sketch.sample
    if not sketch.inks:
        return [_("Add")]
    names = [
        class_name(sample, k) if sample.classes else f"{sample.target_name} = {short(ink)}"
        for k, ink in enumerate(sketch.inks)
    ]
    dots = (markup.strong("●", colour) for colour in ink_colours(sketch))
    template = Markup('<span aria-hidden="true">{}</span> {}')
    return [template.format(dot, name) for dot, name in zip(dots, names, strict=True)]


def _button(label: str, state: str, holds: bool, changes: dict[str, Any]) -> Markup:
    template = Markup('<button type="button" aria-{}="{}" data-set="{}">{}</button>')
    return template.format(state, json.dumps(holds), json.dumps(changes), label)


def _group(label: str, buttons: list[Markup]) -> Markup:
    return Markup('<div role="group" aria-label="{}">{}</div>').format(
        label, Markup().join(buttons)
    )


def toolbar(sketch: Sketch, settings: Settings) -> Note:
    inks, clicks = _pens(sketch), sketch.clicks
    pens = {str(k): label for k, label in enumerate(inks)}
    pens |= {str(ERASER): _("Erase"), INSPECT: _("Inspect")}
    chosen = settings[PEN] if settings[PEN] in pens else str(len(inks) - 1)
    starts = {False: _("Sample"), True: _(BLANK.label)}
    groups = {
        _(PEN.label): [
            _button(label, "pressed", pen == chosen, {PEN.name: pen}) for pen, label in pens.items()
        ],
        _("Start from"): [
            _button(label, "pressed", blank == sketch.is_blank, {BLANK.name: int(blank)})
            for blank, label in starts.items()
        ],
        _(POINTS.label): [
            _button(label, "disabled", not clicks, {POINTS.name: POINTS.write(kept) or None})
            for label, kept in ((_("Undo"), clicks[:-1]), (_("Clear all"), ()))
        ],
    }
    count = _("Click or tap a framed chart: {n} of {limit} clicks used.")
    if chosen == INSPECT:
        count = _("Clicks do not draw now.")
    if len(clicks) == MAX_CLICKS:
        count = _("The link is full: it holds {limit} clicks.")
    html = Markup('<div class="toolbar">{}<span>{}</span></div>').format(
        Markup().join(_group(*group) for group in groups.items()),
        count.format(n=len(clicks), limit=MAX_CLICKS),
    )
    return Note("drawing", html)
