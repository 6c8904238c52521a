"""The buttons beside the navigation: language, presenter view and sharing.

They lie outside the board's fragment, so a commit costs them nothing. Each use reruns the whole
page, and that is when the link to share is read.
"""

import streamlit as st

from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.board.wire import Json
from gbviz.course.exercises.tab import without_answers
from gbviz.course.sharing import HIDE, PRESENT, hidden_names, invitation
from gbviz.course.teacher import step_to_paste
from gbviz.hosts.streamlit.assets import component
from gbviz.hosts.streamlit.link import change_kept, kept_settings, link_language
from gbviz.language.translation import LANGUAGES, _


def _take_request() -> None:
    request = st.session_state.page_buttons.request
    if changes := request.get("changes"):
        change_kept(changes)
    st.session_state.sharing = request.get("sharing")


def _sharing(view: AnyView, address: str, controls: list[str]) -> Json:
    """`controls` names those on the screen. The ones already hidden are listed with them."""
    settings = view.read(st.query_params.to_dict())[0]
    hidden = hidden_names(settings)
    return invitation(address, settings)._asdict() | {
        "step": step_to_paste(view.path, without_answers(settings)),
        "controls": [
            {"name": name, "label": _(setting.label), "hidden": name in hidden}
            for name, setting in view.table.items()
            if name in controls or name in hidden
        ],
    }


def _words() -> dict[str, str]:
    return {
        "language": _(Settings.lang.label),
        "present": _(PRESENT.label),
        "share": _("Share"),
        "title": _("Share this page as it is now"),
        "link": _("Link"),
        "copy": _("Copy"),
        "copied": _("Copied"),
        "close": _("Close"),
        "qrCode": _("QR code of the link"),
        "embed": _("Embed in another site"),
        "step": _("For teachers: as a step of your own course"),
        "hide": _(HIDE.label),
        "hideHelp": _("A hidden control keeps its value."),
    }


def show_page_buttons(view: AnyView) -> None:
    sharing = st.session_state.get("sharing")
    data = {
        "language": link_language(),
        "languages": LANGUAGES,
        "present": kept_settings()[PRESENT],
        "sharing": sharing and _sharing(view, sharing["address"], sharing["controls"]),
        "asked": sharing and sharing["asked"],
        "words": _words(),
    }
    st.session_state.pop("sharing", None)
    component("pageButtons")(
        key="page_buttons", data=data, on_request_change=_take_request, width="content"
    )
