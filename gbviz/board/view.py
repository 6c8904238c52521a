"""A View is one page: its settings, its data, its study, its main panels and its tabs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gbviz.board.board import IN_TAB, KEPT, MAIN, TABS, Action, Board, Control, Frame
from gbviz.board.derivation import UNFOLDED, working
from gbviz.board.effort import CannotDraw
from gbviz.board.engines import as_fitted
from gbviz.board.put_aside import PUT_ASIDE, guarding_work
from gbviz.board.setting_kinds import Choice, Number, Setting
from gbviz.board.settings import Link, Settings, read_link
from gbviz.board.study import Study
from gbviz.board.tab import Tab, opened
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.language.translation import _


@dataclass(frozen=True, eq=False)
class View[OwnSettings: Settings, OwnStudy: Study[Any]]:
    path: str
    title: str
    settings: type[OwnSettings]
    load: Callable[[OwnSettings, OwnTable | None], Dataset]
    study: type[OwnStudy]
    draw: Callable[[OwnStudy], Board]
    tabs: Sequence[Tab[OwnStudy]] = ()
    canvases: Sequence[str] = ()  # the ids of the charts that can be drawn on
    more_settings: Sequence[Setting[Any]] = ()  # of what surrounds the page

    @cached_property
    def table(self) -> dict[str, Setting[Any]]:
        """All that a link to this page may say."""
        row = replace(self.settings.tab, options={tab.name: tab.label for tab in self.tabs})
        of_tabs = (setting for tab in self.tabs for setting in tab.settings)
        others: list[Setting[Any]] = [row, UNFOLDED, *of_tabs, *self.more_settings]
        table = self.settings.declared() | {setting.name: setting for setting in others}
        takes_work = any(setting.put_aside for setting in table.values())
        return table | ({PUT_ASIDE.name: PUT_ASIDE} if takes_work else {})

    def read(self, link: Link, fallback: Settings | None = None) -> tuple[OwnSettings, list[str]]:
        return read_link(self.table, link, self.settings, fallback)

    def search(
        self, link: Link, settings: OwnSettings, table: OwnTable | None
    ) -> tuple[OwnSettings, list[str]]:
        """The settings with what a commit's searches found, and a message for each that failed."""
        searches = {name: find for tab in self.tabs for name, find in tab.searches.items()}
        problems = []
        for name, find in searches.items():
            try:
                settings = (
                    settings.but(**find(link[name], as_fitted(table, settings)))
                    if table and link.get(name)
                    else settings
                )
            except ValueError as error:
                problems.append(str(error))
        return settings, problems

    def open(self, settings: OwnSettings, table: OwnTable | None = None) -> OwnStudy:
        table = table and as_fitted(table, settings)
        return self.study.of(settings, self.load(settings, table), table)

    def board(self, study: OwnStudy) -> Board:
        """The main panels, the row of tabs, and the tab that is open."""
        board, tabs = self.draw(study), {tab.name: tab for tab in self.tabs if tab.suits(study)}
        for tab in tabs.values():
            board = tab.amend(study, board) if tab.amend else board
        name = study.settings.tab if study.settings.tab in tabs else study.default_tab
        labels = {key: _(tab.label) for key, tab in tabs.items()}
        common = [key for key, tab in tabs.items() if tab.common]
        folded = [key for key, tab in tabs.items() if tab.folded]
        row = Control(self.table["tab"], name, TABS, options=labels, common=common, folded=folded)
        board = replace(
            board, controls=[*board.controls, row], notices=[*study.notices, *board.notices]
        )
        return _with_tab(board, tabs[name], study) if name else board

    def refusal(self, settings: OwnSettings, reason: CannotDraw) -> Board:
        """The reason, with controls for what the link had changed."""
        note = Note("refusal", markup.paragraph(str(reason), "warning"))
        changed = [self.table[name] for name in settings.link if name not in (*KEPT, "tab")]
        controls = [Control(s, settings[s]) for s in changed if isinstance(s, Number | Choice)]
        reset = Action(_("Back to the defaults"), dict.fromkeys(s.name for s in changed))
        board = Board("", [*controls, reset], lambda position: Frame("", [note]))
        return guarding_work(board, settings)


AnyView = View[Any, Any]


def _with_tab[OwnStudy: Study[Any]](board: Board, tab: Tab[OwnStudy], study: OwnStudy) -> Board:
    contents = opened(tab.open, study)
    source = [*tab.source, *contents.source]
    beneath = working(tab.derivations, tab.textbook, source, unfolded=study.settings[UNFOLDED])

    def with_panels(frame: Frame, position: Any) -> Frame:
        again = [panel for panel in frame.panels if panel.id in contents.repeats]
        width = sum(panel.span for panel in again)
        copies = [replace(p, id=f"again {p.id}", span=12 * p.span // width) for p in again]
        return replace(frame, tab_panels=[*contents.panels(position), *copies, *beneath])

    repeated = [c for c in board.controls if isinstance(c, Control) and c.name in contents.repeats]
    own = [*contents.controls, *(replace(c, place=IN_TAB, note="") for c in repeated)]
    # A control that the tab shows leaves its folded group meanwhile.
    in_tab = {control.name for control in own}
    rest = [c for c in board.controls if c.place == MAIN or c.name not in in_tab]
    board = replace(board, controls=[*rest, *own], unfinished=contents.unfinished)
    return board.with_frames(with_panels)
