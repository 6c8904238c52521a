"""Adding a tab to a page that knows nothing about it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, cast

from gbviz.board.board import IN_TAB, TABS, Action, Board, Control, Frame, View
from gbviz.board.settings import Choice, Setting, Settings
from gbviz.charts.panels import Panel
from gbviz.data.dataset import Dataset
from gbviz.language import N_, _

_NO_TABS = Choice("tab", N_("Go deeper"), None, {})


class Tab(NamedTuple):
    panels: Callable[[Any], Sequence[Panel]]  # by cursor position
    controls: Sequence[Control | Action] = ()


def with_tab(
    view: View,
    name: str,
    label: str,
    draw_tab: Callable[[Settings, Dataset, Board], Tab],
    settings: Sequence[Setting] = (),
) -> View:
    """`view` with one more tab. `draw_tab` is called only while it is open."""
    before = cast(Choice, view.table.get("tab", _NO_TABS))
    tabs = replace(before, options={**before.options, name: label})

    def draw(chosen: Settings, dataset: Dataset) -> Board:
        is_open = chosen.tab == name
        board = view.draw(chosen.but(tab=before.default) if is_open else chosen, dataset)
        own = next((c for c in board.controls if isinstance(c, Control) and c.place == TABS), None)
        listed = (own and own.options) or {key: _(text) for key, text in before.options.items()}
        value = own.value if own and not is_open else chosen.tab
        common = (*own.common, name) if own else (name,)
        row = Control(tabs, value, TABS, options={**listed, name: _(label)}, common=common)
        controls = [*(control for control in board.controls if control is not own), row]
        if not is_open:
            return replace(board, controls=controls)
        board = replace(board, frame=lru_cache(1)(board.frame))  # the tab may read it too
        tab = draw_tab(chosen, dataset, board)

        def frame(position: Any) -> Frame:
            return replace(board.frame(position), tab_panels=tab.panels(position))

        outside = [control for control in controls if control.place != IN_TAB]
        return replace(board, controls=[*outside, *tab.controls], frame=frame)

    kept = [setting for setting in view.settings if setting.name != "tab"]
    return replace(view, settings=(*kept, tabs, *settings), draw=draw)
