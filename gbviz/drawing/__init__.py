"""Draw data: `data=drawn` is a data set made of a built-in one and the clicks in the link."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, NoReturn, TypeGuard, cast

from gbviz.board.board import IN_TAB, TABS, Action, Board, Control, Frame, View
from gbviz.board.effort import CannotDraw
from gbviz.board.settings import Choice, Settings
from gbviz.charts import markup
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.charts.picture import class_name
from gbviz.data.built_in.xgboost_sets import TABLES
from gbviz.data.dataset import Dataset
from gbviz.data.sketch import MAX_SAMPLE_ROWS, MIN_ROWS, Sketch, can_draw_on
from gbviz.drawing import canvas
from gbviz.drawing.settings import BASE, BLANK, HOLD_OUT, INSPECT, MAX_CLICKS, PEN, POINTS
from gbviz.drawing.toolbar import toolbar
from gbviz.language import N_, _
from gbviz.views.ensembles.study import FITTERS
from gbviz.views.shared.data import DATA_GROUP, DRAWN, UPLOAD

# By page, the ids of the charts that can be drawn on.
CANVASES = {"": ("fit",), "ensembles": tuple(FITTERS), "xgboost": ("fit",)}


@dataclass(frozen=True, eq=False)
class Unready(Dataset):
    """Stands in for a drawing that cannot be fitted yet, and refuses whoever tries."""

    lack: str = ""

    def remember(self, what: Hashable, compute: Callable[[], Any]) -> NoReturn:
        raise CannotDraw(self.lack)


def _lack(sketch: Sketch) -> str:
    y, sample = sketch.train.y, sketch.sample
    if len(y) < MIN_ROWS:
        return _("A model needs at least {n} points.").format(n=MIN_ROWS)
    if missing := [k for k in range(len(sample.classes or ())) if k not in y]:
        message = _("Every class needs a training point. Add one for “{name}”.")
        return message.format(name=class_name(sample, missing[0]))
    return ""


def _validation_note(sketch: Sketch) -> str:
    if sketch.is_blank:
        if len(sketch.held_out.y):
            return _("The ringed points are held out for validation.")
        return _("No rows are held out: validation repeats the training rows.")
    note = _("Validation uses the sample's own held-out rows, which drawing leaves as they are.")
    if len(sketch.sample.train.y) > MAX_SAMPLE_ROWS:
        note += " " + _("A drawing keeps the sample's first {n} rows.").format(n=MAX_SAMPLE_ROWS)
    return note


def _controls(board: Board, sketch: Sketch) -> list[Control | Action]:
    """The sample's own controls are left out: they would move the plane under the drawing."""
    shown: list[Control | Action] = []
    for control in board.controls:
        if isinstance(control, Control) and control.setting.name == "data":
            shown.append(replace(control, note=_validation_note(sketch)))
            if sketch.is_blank:
                shown.append(Control(HOLD_OUT, sketch.holds_out))
        elif control.place != DATA_GROUP:
            shown.append(control)
    return shown


def _is_canvas(panel: Panel, view: View) -> TypeGuard[Chart]:
    return panel.id in CANVASES[view.path]


def _waiting(view: View, settings: Settings, sketch: Sketch, lack: str) -> Board:
    """The points alone. The other panels leave gaps, so that the first fit moves no canvas."""
    sample = replace(sketch, clicks=(), is_blank=False).dataset
    closed = {name: view.table[name].default for name in ("tab", "scene")}
    board = view.draw(settings.but(**closed), sample)
    gap = markup.paragraph(_("No model yet."), "withheld")
    panels = [
        canvas.unfitted(p, sketch) if _is_canvas(p, view) else Note(p.id, gap, span=p.span)
        for p in board.frame(board.cursor.value if board.cursor else None).panels
    ]
    frame = Frame(markup.strong(lack), panels)
    controls = [
        replace(control, note="") if isinstance(control, Control) else control
        for control in board.controls
        if control.place not in (TABS, IN_TAB)
    ]
    return replace(board, controls=controls, frame=lambda position: frame)


def _drawing(view: View, board: Board, settings: Settings, sketch: Sketch) -> Board:
    tools = toolbar(sketch, settings)
    takes_clicks = settings.pen != INSPECT and len(sketch.clicks) < MAX_CLICKS

    def frame(position: Any) -> Frame:
        plain = board.frame(position)
        panels = [
            canvas.prepared(p, sketch, takes_clicks=takes_clicks) if _is_canvas(p, view) else p
            for p in plain.panels
        ]
        return replace(plain, panels=panels, card=tools)

    first = CANVASES[view.path]
    return replace(board, controls=_controls(board, sketch), frame=frame, spotlight=first)


def with_drawing(view: View) -> View:
    if view.path not in CANVASES:
        return view
    data = cast(Choice, view.table["data"])
    bases = {name: title for name, title in data.options.items() if name not in (UPLOAD, *TABLES)}
    own = (Choice(BASE, N_("Start from"), data.default, bases), BLANK, HOLD_OUT, PEN, POINTS)
    names = [setting.name for setting in own]
    options = {**data.options, DRAWN: N_("Your drawing")}
    data = replace(data, options=options, resets=(*data.resets, *names))

    def sketch_of(settings: Settings) -> Sketch:
        sample = view.load(settings.but(data=settings.base))
        if not can_draw_on(sample):
            raise CannotDraw(_("Drawing needs data with one or two features and no gaps."))
        parts = settings.points, settings.blank, settings.hold_out
        return sample.remember(("sketch", *parts), lambda: Sketch(sample, *parts))

    def load(settings: Settings) -> Dataset:
        if settings.data != DRAWN:
            return view.load(settings)
        sketch = sketch_of(settings)
        lack = _lack(sketch)
        return Unready(**vars(sketch.sample), lack=lack) if lack else sketch.dataset

    def draw(settings: Settings, dataset: Dataset) -> Board:
        if isinstance(dataset, Unready):
            sketch = sketch_of(settings)
            return _drawing(view, _waiting(view, settings, sketch, dataset.lack), settings, sketch)
        board = view.draw(settings, dataset)
        if settings.data == DRAWN:
            return _drawing(view, board, settings, sketch_of(settings))
        if settings.scene or settings.data not in bases or not can_draw_on(dataset):
            return board
        start = dict.fromkeys(names) | {"data": DRAWN, BASE: settings.data}
        return replace(board, controls=[*board.controls, Action(_(POINTS.label), start)])

    settings = [data if setting.name == data.name else setting for setting in view.settings]
    return replace(view, settings=(*settings, *own), load=load, draw=draw)
