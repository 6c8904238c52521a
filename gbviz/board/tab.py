"""A Tab turns a Study into the panels beneath a page's main ones. It may serve several pages."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gbviz.board.board import Board, Controls
from gbviz.board.derivation import Derivation, Function
from gbviz.board.effort import CannotDraw
from gbviz.board.setting_kinds import Setting
from gbviz.board.study import Study
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.data.upload import OwnTable


class Contents(NamedTuple):
    """An open tab."""

    panels: Callable[[Any], Sequence[Panel]]  # at a position of the cursor
    controls: Controls = ()
    source: Sequence[Function] = ()  # where that depends on the settings
    repeats: Collection[str] = ()  # the page's own charts and controls to show here again
    unfinished: bool = False  # as in `Board`


@dataclass(frozen=True)
class Tab[Suited: Study[Any]]:
    name: str  # in the link
    label: str
    open: Callable[[Suited], Contents]  # called only while the tab is open
    derivations: Sequence[Derivation] = ()
    source: Sequence[Function] = ()  # the code that computes what it shows
    settings: Sequence[Setting[Any]] = ()  # those that only this tab reads
    suits: Callable[[Suited], bool] = lambda study: True
    amend: Callable[[Suited, Board], Board] | None = None  # its say in the page, open or not
    textbook: Sequence[str] = ()  # the functions of gbviz/textbook.py that say the same plainly
    # Text boxes that look something up in the visitor's table, by name. Each turns its text into
    # changes of the link, or raises a ValueError; the text itself never enters a link.
    searches: Mapping[str, Callable[[str, OwnTable], Mapping[str, Any]]] = field(
        default_factory=dict
    )
    common: bool = False  # every page has it, so it stands apart in the row
    folded: bool = False  # it waits behind More


def behind_more(*tabs: Tab[Any]) -> list[Tab[Any]]:
    """So that the row of tabs stays one line."""
    return [replace(tab, folded=True) for tab in tabs]


def still(*panels: Panel, controls: Controls = ()) -> Contents:
    """Contents that do not follow the cursor."""
    return Contents(lambda position: panels, controls)


def opened[Suited: Study[Any]](open_tab: Callable[[Suited], Contents], study: Suited) -> Contents:
    """A tab that cannot be drawn says why, and leaves the rest of the page standing."""
    try:
        return open_tab(study)
    except CannotDraw as reason:
        return still(Note("reason", markup.paragraph(str(reason), "warning")))
