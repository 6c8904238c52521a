"""The link in the address bar, and the last link of each page that the visitor has seen."""

import streamlit as st

from gbviz.board.board import LANGUAGE, View
from gbviz.board.settings import Link, Settings, read_link
from gbviz.course.sharing import HIDE, PRESENT
from gbviz.language import LANGUAGES

_ROOM = {setting.name: setting for setting in (LANGUAGE, PRESENT, HIDE)}


def room_settings() -> Settings:
    """The part of the link that belongs to the buttons beside the navigation."""
    link = {name: st.query_params[name] for name in _ROOM if name in st.query_params}
    return read_link(_ROOM, link)[0]


def _write(link: Link) -> None:
    """Each write is one step of the browser's history, so write once, and only a change."""
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)


def write_link(settings: Settings) -> None:
    """Whatever a board resets, the room's settings stay."""
    _write(settings.but(**room_settings()).link)


def change_room(changes: Link) -> None:
    room = read_link(_ROOM, {**room_settings().link, **changes})[0]
    rest = {name: text for name, text in st.query_params.items() if name not in _ROOM}
    _write(rest | room.link)


def follow_browser_language() -> None:
    """It goes into the link, because the frames route and the shared boards know nothing else."""
    language = (st.context.locale or "").partition("-")[0].lower()
    if LANGUAGE.name not in st.query_params and language != "en" and language in LANGUAGES:
        change_room({LANGUAGE.name: language})


def link_language() -> str:
    return room_settings().lang or "en"


def remember_link(view: View, settings: Settings) -> None:
    st.session_state.setdefault("links", {})[view.path] = settings.link


def last_link(view: View) -> Link:
    """Where the visitor left this page, in the language and the type size that they read now."""
    link = st.session_state.get("links", {}).get(view.path, {})
    return read_link(view.table, link)[0].but(**room_settings().pick([LANGUAGE, PRESENT])).link
