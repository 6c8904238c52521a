"""Under Export: the board itself, as one file or as an animated picture."""

from dataclasses import replace
from functools import partial

from gbviz.board.board import IN_TAB, Board, Control, Download
from gbviz.board.setting_kinds import Choice, Text
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.export.animation import gif
from gbviz.export.single_file import Draw, single_file, sliders
from gbviz.language.translation import N_, _

FILE_SLIDER = Text(
    N_("Slider in the web page"), "", max_length=40, name="file_slider",
    help=N_("The page is one file that plays without a network. Its reader can move one setting."),
)  # fmt: skip
OWN_ROWS = N_("A saved board shows rows of your table to whoever gets the file.")


def with_offer(
    board: Board, view: AnyView, settings: Settings, draw: Draw, *, holds_own_rows: bool
) -> Board:
    """What is saved is the page with its usual tab, in place of Export."""
    saved, found = settings.but(tab=view.table["tab"].default), sliders(board)
    chosen = settings[FILE_SLIDER] if settings[FILE_SLIDER] in found else None
    options = {"": _("None")} | {name: _(control.setting.label) for name, control in found.items()}
    menu = Choice(FILE_SLIDER.label, "", options, name=FILE_SLIDER.name, help=FILE_SLIDER.help)
    stem, download = view.path or "boosting", partial(Download, place=IN_TAB)
    page = partial(single_file, view, saved, draw, chosen)
    offers: list[Control | Download] = [
        Control(menu, chosen or "", IN_TAB, options=options, note=_(OWN_ROWS) * holds_own_rows),
        download(_("Web page (.html)"), file_name=f"{stem}.html", make=page),
    ]
    if board.cursor and not board.stepwise:
        label = _("Animated picture (.gif)")
        offers.append(download(label, file_name=f"{stem}.gif", make=lambda: gif(draw(saved))))
    return replace(board, controls=[*board.controls, *offers])
