"""A page's board, as drawing changes it."""

from dataclasses import replace
from typing import Any, TypeGuard

from gbviz.board.board import Action, Board, Control, Frame
from gbviz.board.effort import CannotDraw
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.board.view import AnyView
from gbviz.charts import markup
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.charts.picture import class_name
from gbviz.data.sketch import MAX_SAMPLE_ROWS, MIN_ROWS, Sketch, can_draw_on
from gbviz.drawing import canvas
from gbviz.drawing.settings import BASE, BLANK, HOLD_OUT, INSPECT, MAX_CLICKS, PEN, POINTS
from gbviz.drawing.toolbar import toolbar
from gbviz.language.translation import _
from gbviz.views.shared.data import DATA_GROUP, DRAWN


def lack(sketch: Sketch) -> str:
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
        if isinstance(control, Control) and control.name == "data":
            shown.append(replace(control, note=_validation_note(sketch)))
            if sketch.is_blank:
                shown.append(Control(HOLD_OUT, sketch.holds_out))
        elif control.place != DATA_GROUP:
            shown.append(control)
    return shown


def sketch_of(view: AnyView, settings: Settings) -> Sketch | None:
    if settings["data"] != DRAWN:
        return None
    sample = view.load(settings.but(data=settings[BASE]), None)
    if not can_draw_on(sample):
        raise CannotDraw(_("Drawing needs data with one or two features and no gaps."))
    parts = settings[POINTS], settings[BLANK], settings[HOLD_OUT]
    return sample.remember(("sketch", *parts), lambda: Sketch(sample, *parts))


def _is_canvas(panel: Panel, view: AnyView) -> TypeGuard[Chart]:
    return panel.id in view.canvases


def waiting(view: AnyView, settings: Settings, sketch: Sketch) -> Board:
    """The points alone. The other panels leave gaps, so that the first fit moves no canvas."""
    board = view.draw(view.study.of(settings, replace(sketch, clicks=(), is_blank=False).dataset))
    gap = markup.paragraph(_("No model yet."), "withheld")
    panels = [
        canvas.unfitted(p, sketch) if _is_canvas(p, view) else Note(p.id, gap, span=p.span)
        for p in board.frame(board.cursor.value if board.cursor else None).panels
    ]
    frame = Frame(markup.strong(lack(sketch)), panels)
    controls = [replace(c, note="") if isinstance(c, Control) else c for c in board.controls]
    return replace(board, controls=controls, frame=lambda position: frame)


def with_pens(view: AnyView, board: Board, settings: Settings, sketch: Sketch) -> Board:
    tools = toolbar(sketch, settings)
    takes_clicks = settings[PEN] != INSPECT and len(sketch.clicks) < MAX_CLICKS

    def prepare(frame: Frame, position: Any) -> Frame:
        panels = [
            canvas.prepared(p, sketch, takes_clicks=takes_clicks) if _is_canvas(p, view) else p
            for p in frame.panels
        ]
        return replace(frame, panels=panels, card=tools)

    board = replace(board, controls=_controls(board, sketch), spotlight=view.canvases)
    return board.with_frames(prepare)


def with_offer(board: Board, study: Study[Any]) -> Board:
    """With the button that starts a drawing, where the page and its data allow one."""
    settings, bases = study.settings, study.settings.table.get(BASE)
    if not bases or settings.data not in bases.options or not can_draw_on(study.dataset):
        return board
    fresh = dict.fromkeys(setting.name for setting in (BLANK, HOLD_OUT, PEN, POINTS))
    start = Action(_(POINTS.label), fresh | {"data": DRAWN, BASE: settings.data})
    return replace(board, controls=[*board.controls, start])
