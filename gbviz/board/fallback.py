"""The board for settings that cannot be drawn."""

from gbviz.board.board import Action, Board, Control, Frame, View
from gbviz.board.effort import CannotDraw
from gbviz.board.settings import Choice, Number, Settings
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.language import _


def explain(view: View, settings: Settings, reason: CannotDraw) -> Board:
    """The reason, with controls for what the link had changed."""
    note = Note("reason", markup.paragraph(str(reason), "warning"))
    changed = [view.table[name] for name in settings.link if name != "lang"]
    controls = [Control(s, settings[s.name]) for s in changed if isinstance(s, Number | Choice)]
    reset = Action(_("Back to the defaults"), dict.fromkeys(s.name for s in changed))
    return Board("", [*controls, reset], lambda position: Frame("", [note]))
