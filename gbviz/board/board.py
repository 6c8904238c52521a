"""A Board is what a page shows, as data: its controls, and a frame for each cursor position."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from gbviz.board.setting_kinds import Cells, Setting
from gbviz.charts.panels import Note, Panel

# Where a control goes. Any other place is the title of a folded group under the main controls.
MAIN = "main"
TABS = "tabs"  # a Choice, shown as the row of tabs under the main panels
IN_TAB = "in tab"  # above the open tab's panels

KEPT = ("lang", "present", "hide")  # these describe the visitor, not the page


@dataclass(frozen=True)
class Control:
    setting: Setting[Any]
    value: Any
    place: str = MAIN
    ticks: Sequence[float] | None = None  # a slider's stops, where they depend on the data
    options: Mapping[str, str] | None = None  # a Choice's options, already translated
    note: str = ""  # shown beneath it; above all, why it has no effect just now
    common: Sequence[str] = ()  # the tabs that other pages have too; they stand apart
    submit: str = ""  # the label of a button beside a text box
    folded: Sequence[str] = ()  # the tabs that wait behind More
    pictured: bool = False  # its options are data sets, which have thumbnails
    also: Mapping[str, Any] = field(default_factory=dict)  # other changes that using it makes

    @property
    def name(self) -> str:
        return self.setting.name


@dataclass(frozen=True)
class Action:
    """A button among the controls."""

    label: str
    changes: Mapping[str, Any]  # None puts a setting back to its default
    place: str = MAIN

    @property
    def name(self) -> str:
        return " ".join(["set", *self.changes])


@dataclass(frozen=True, kw_only=True)
class Download(Action):
    """A button that saves a file. The file is made only when it is asked for."""

    changes: Mapping[str, Any] = field(default_factory=dict)
    file_name: str
    make: Callable[[], str | bytes]

    @property
    def name(self) -> str:
        return self.file_name


Controls = Sequence[Control | Action]


class Column(NamedTuple):
    """A computed column of a sheet, as text or Markup."""

    heading: str
    cells: Sequence[str]
    is_new: bool = False


@dataclass(frozen=True)
class Sheet(Note):
    """A table that the visitor edits in place, beside computed columns. `html` is its caption."""

    _: KW_ONLY
    setting: Cells
    value: str
    columns: Sequence[Column] = ()
    faded_rows: Sequence[int] = ()  # here and below, the names are row 0
    faulty_cells: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True)
class Frame:
    headline: str  # a sentence computed from the run, as text or Markup
    panels: Sequence[Panel]
    tab_panels: Sequence[Panel] = ()
    card: Note | None = None  # above all else; it takes the focus whenever its id changes


@dataclass(frozen=True)
class Board:
    lead: str  # the page's idea in one sentence
    controls: Controls
    # Called with a cursor position, or None if there is no cursor. A batch calls it in ascending
    # order, so do the costly work once, outside it.
    frame: Callable[[Any], Frame]
    cursor: Control | None = None  # its ticks are the positions that can be played
    notices: Sequence[str] = field(default_factory=tuple)
    stepwise: bool = False  # the frames are for reading: Back and Next take the place of Play
    guide: str = ""  # Markup under the lead, with ways to go elsewhere
    spotlight: Sequence[str] = ()  # the panels to look at; on a narrow screen they come first
    focused: bool = False  # there are only those, so they fill the screen
    files: Iterable[Download] = ()  # for buttons that lie outside the board
    tabs_first: bool = False  # the open tab comes before the main panels
    belongs_at: str | None = None  # the path of the page that this link was meant for
    unfinished: bool = False  # drawn again, it may show more: none keeps it, and the player asks on

    def with_frames(self, edit: Callable[[Frame, Any], Frame]) -> "Board":
        """`edit` gets each frame, with its position."""
        return replace(self, frame=lambda position: edit(self.frame(position), position))

    def without_cursor(self) -> "Board":
        """It stays where it is."""
        position = self.cursor.value if self.cursor else None
        return replace(self, cursor=None, stepwise=False, frame=lambda at: self.frame(position))

    def file(self, name: str) -> bytes | None:
        for control in (*self.controls, *self.files):
            if isinstance(control, Download) and control.name == name:
                content = control.make()
                return content.encode() if isinstance(content, str) else content
        return None


def page_link(label: str, path: str, kind: str = "", /, **link: str) -> Markup:
    """Opens a link afresh, on any page, as one step of the history. `KEPT` settings come along."""
    address = f"./{path}?{urlencode(link)}".removesuffix("?")
    style = Markup(" class='{}'").format(kind) if kind else ""
    return Markup("<a href='{}'{}>{}</a>").format(address, style, label)
