"""For a classroom: large type, controls that a link hides, and a link to pass around."""

from collections.abc import Collection
from dataclasses import replace
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import segno
from markupsafe import Markup

from gbviz.board.board import Action, Board, Control
from gbviz.board.put_aside import PUT_ASIDE
from gbviz.board.setting_kinds import Flag, Text
from gbviz.board.settings import Settings
from gbviz.course.exercises.tab import without_answers
from gbviz.language.translation import N_, _
from gbviz.views.shared.data import UPLOAD

PRESENT = Flag(N_("Presenter view"), False, name="present")
HIDE = Text(N_("Hide controls"), "", max_length=1000, name="hide")  # names, with commas between

MAX_QR_LETTERS = 1000  # the format holds 2,953, but no phone reads so fine a grid off a wall
_IFRAME = Markup(
    '<iframe src="{}" title="gbviz" width="100%" height="720" style="border:0"></iframe>'
)


def hidden_names(settings: Settings) -> list[str]:
    return [name.strip() for name in settings[HIDE].split(",") if name.strip()]


def _is_hidden(control: Control | Action, names: Collection[str]) -> bool:
    if isinstance(control, Action):
        hidden = [name for name in control.changes if name in names]
        return "data" in hidden or 0 < len(hidden) == len(control.changes)
    return control.name in names


def hiding(board: Board, settings: Settings, known: Collection[str]) -> Board:
    """A hidden control keeps the value that the link gives it. The list goes along from page to
    page, so it may name any page's settings: those are `known`."""
    names, cursor = hidden_names(settings), board.cursor
    message = _("The link hides “{name}”, which is not a setting of any page.")
    unknown = [message.format(name=name[:40]) for name in names if name not in known]
    shown = [control for control in board.controls if not _is_hidden(control, names)]
    board = replace(board, controls=shown, notices=[*board.notices, *unknown[:3]])
    return board.without_cursor() if cursor and _is_hidden(cursor, names) else board


class Invitation(NamedTuple):
    url: str
    qr_code: str | None  # an SVG picture, as a data URI
    warnings: list[str]
    iframe: str  # the line of HTML that embeds the board in another site


def _is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def invitation(address: str, settings: Settings) -> Invitation:
    """`address` is the page's, as the visitor's browser knows it, without a query."""
    link = without_answers(settings).but(guess=None).link
    link.pop(PUT_ASIDE.name, None)
    url = f"{address}?{urlencode(link, safe=',')}" if link else address
    warnings, qr_code = [], None
    if link.get("data") == UPLOAD:
        warnings.append(_("A link cannot carry your table. Send its file as well."))
    if _is_this_computer(urlsplit(address).hostname or ""):
        message = _(
            "This address works on this computer only: phones cannot reach it. "
            "Start the app with {command}, and open it by this computer's network address."
        )
        warnings.append(message.format(command="gbviz --address 0.0.0.0"))
    if len(url) > MAX_QR_LETTERS:
        warnings.append(_("This link is too long for a QR code. Copy it instead."))
    else:
        qr_code = segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
    root, _slash, page = address.rpartition("/")
    iframe = _IFRAME.format(f"{root}/embed/{page}{url.removeprefix(address)}")
    return Invitation(url, qr_code, warnings, str(iframe))
