"""The Export tab: a check against the real library. `ui.export` adds the downloads beneath it."""

from functools import partial
from zlib import crc32

from markupsafe import Markup

from gbviz.board.board import Board, View
from gbviz.board.settings import Settings, Text
from gbviz.board.tab import Tab, with_tab
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.dataset import Dataset
from gbviz.export import check
from gbviz.export.documents import Documents
from gbviz.export.screens import SCREENS, NoFit, Screen
from gbviz.language import N_, _

TAB = "export"
# It holds a digest of the settings that were checked. So when one of them changes, the button is
# back and the sliders stay quick: the library runs only when it is asked to.
CHECK = Text("check", N_("Check against the library"), "", max_length=8)
_NO_EFFECT_ON_THE_FIT = (CHECK.name, "tab", "lang", "stage", "step")


def _digest(settings: Settings) -> str:
    link = [pair for pair in settings.link.items() if pair[0] not in _NO_EFFECT_ON_THE_FIT]
    return f"{crc32(repr(link).encode()):08x}"


def _check_note(screen: Screen, settings: Settings) -> Markup:
    obstacles = [check.obstacle(model) for model in screen.models]
    if all(obstacles):
        return markup.paragraph(obstacles[0] or "", "warning")
    if settings.check == _digest(settings):
        return check.report(list(screen.models))
    offer = _("Fit the same model with the real {library}, and compare every prediction.")
    button = markup.button(_(CHECK.label), "primary", check=_digest(settings))
    text = offer.format(library=screen.models[0].library)
    return Markup('<p class="offer">{}<span>{}</span></p>').format(button, text)


def _draw_tab(path: str, settings: Settings, dataset: Dataset, board: Board) -> Tab:
    try:
        html = _check_note(SCREENS[path](settings, dataset), settings)
    except NoFit as reason:
        html = markup.paragraph(str(reason), "warning")
    note = Note("check", Markup('<div role="status">{}</div>').format(html))
    return Tab(lambda position: [note])


def documents(view: View, settings: Settings) -> Documents:
    """Raises `CannotDraw` if the page has no fit just now."""
    stem = f"{view.path or 'boosting'}-example".replace("-", "_")
    return Documents(stem, _(view.title), SCREENS[view.path](settings, view.load(settings)))


def with_export(view: View) -> View:
    return with_tab(view, TAB, N_("Export"), partial(_draw_tab, view.path), [CHECK])
