"""The buttons beside the navigation: language, presenter view and sharing.

They lie outside the board's fragment, so a commit costs them nothing. Each use reruns the whole
page, and that is when the link to share is read.
"""

from functools import cache
from typing import Any

import streamlit as st

from gbviz.board.board import LANGUAGE, View
from gbviz.board.settings import read_link
from gbviz.board.wire import Json
from gbviz.course.sharing import HIDE, PRESENT, hidden_names, invitation
from gbviz.hosts.streamlit.assets import PLAYER_URL, serve_assets
from gbviz.hosts.streamlit.link import change_room, link_language, room_settings
from gbviz.language import LANGUAGES, _

_LOADER = f"""
export default function (component) {{
  const player = new URL("{PLAYER_URL}", performance.getEntriesByType("navigation")[0].name);
  import(new URL("room.js", player)).then((room) => room.receive(component));
}}
"""


@cache
def _component() -> Any:
    serve_assets()
    return st.components.v2.component("room", js=_LOADER, isolate_styles=False)


def _take_request() -> None:
    request = st.session_state.room.request
    if changes := request.get("changes"):
        change_room(changes)
    st.session_state.sharing = request.get("sharing")


def _sharing(view: View, address: str, controls: list[str]) -> Json:
    """`controls` names those on the screen. The ones already hidden are listed with them."""
    settings = read_link(view.table, st.query_params.to_dict())[0]
    hidden = hidden_names(settings)
    return invitation(address, settings.link)._asdict() | {
        "controls": [
            {"name": name, "label": _(setting.label), "hidden": name in hidden}
            for name, setting in view.table.items()
            if name in controls or name in hidden
        ]
    }


def _words() -> dict[str, str]:
    return {
        "language": _(LANGUAGE.label),
        "present": _(PRESENT.label),
        "share": _("Share"),
        "title": _("Share this page as it is now"),
        "link": _("Link"),
        "copy": _("Copy"),
        "copied": _("Copied"),
        "close": _("Close"),
        "qrCode": _("QR code of the link"),
        "hide": _(HIDE.label),
        "hideHelp": _("A hidden control keeps its value."),
    }


def show_room(view: View) -> None:
    sharing = st.session_state.get("sharing")
    data = {
        "language": link_language(),
        "languages": LANGUAGES,
        "present": room_settings().present,
        "sharing": sharing and _sharing(view, sharing["address"], sharing["controls"]),
        "asked": sharing and sharing["asked"],
        "words": _words(),
    }
    st.session_state.pop("sharing", None)
    _component()(key="room", data=data, on_request_change=_take_request, width="content")
