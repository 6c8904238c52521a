"""A link to everything that a page can show, for the benchmarks and the tests to go through."""

from collections.abc import Iterator
from urllib.parse import urlencode

from gbviz.board.setting_kinds import Choice
from gbviz.course.chapters import PAGE_OF, SCENES
from gbviz.pages import VIEWS
from gbviz.views.shared.data import UPLOAD

# These menus lie within a tab.
_TAB_OF = {"exercise": "exercises", "topic": "additions", "question": "why", "sweep": "compare"}


def option_links(*names: str) -> Iterator[str]:
    """Each option of each page's menus, or of the named ones."""
    for path, view in VIEWS.items():
        for name, setting in view.table.items():
            if type(setting) is Choice and name in (names or view.table.keys() - {"lang"}):
                tab = f"&tab={_TAB_OF[name]}" if name in _TAB_OF else ""
                options = (option for option in setting.options if option != UPLOAD)
                yield from (f"/{path}?{name}={option}{tab}" for option in options)


def scene_links() -> Iterator[str]:
    """Each scene's question, then its explanation."""
    for name, scene in SCENES.items():
        yield (asked := f"/{PAGE_OF[name].path}?scene={name}")
        changes = {
            setting: "" if value is None else value for setting, value in scene.after.items()
        }
        yield f"{asked}&explain=1&{urlencode(changes)}"
