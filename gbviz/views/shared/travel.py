"""The settings that follow a visitor's or a teacher's table from page to page."""

from gbviz.board.settings import Link, Settings
from gbviz.board.view import AnyView
from gbviz.views.shared.data import is_brought
from gbviz.views.shared.stages import TREES

PAGES = ("your-data", "", "xgboost")


def travels(view: AnyView, settings: Settings) -> bool:
    return view.path in PAGES and is_brought(settings["data"])


def carried(origin: Settings, view: AnyView, link: Link) -> Link:
    """`link`, with the trees that were chosen on the page of `origin`.

    While nothing is chosen, XGBoost keeps the library's defaults, and keeps them to itself.
    """
    settings = view.read(link)[0]
    if not travels(view, settings) or settings["data"] != origin["data"]:
        return link
    untouched = not origin.link.keys() & set(TREES)
    if untouched and ("gamma" in origin) != ("gamma" in settings):
        return link
    return settings.but(**origin.pick(*TREES)).link
