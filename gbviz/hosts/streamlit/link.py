"""The link in the address bar, and the last link of each page that the visitor has seen."""

import streamlit as st

from gbviz.board.setting_kinds import Choice
from gbviz.board.settings import Link, Settings, read_link
from gbviz.board.view import AnyView
from gbviz.course.sharing import HIDE, PRESENT
from gbviz.language.translation import LANGUAGES
from gbviz.pages import LISTED
from gbviz.views.shared.data import UPLOAD, is_brought
from gbviz.views.shared.travel import carried, travels

_KEPT = {setting.name: setting for setting in (Settings.lang, PRESENT, HIDE)}


def kept_settings() -> Settings:
    """The part of the link that belongs to the buttons beside the navigation."""
    link = {name: st.query_params[name] for name in _KEPT if name in st.query_params}
    return read_link(_KEPT, link, Settings)[0]


def _write(link: Link) -> None:
    """Each write is one step of the browser's history, so write once, and only a change."""
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)


def write_link(settings: Settings) -> None:
    """Whatever a board resets, the visitor's settings stay."""
    _write(settings.but(**kept_settings()).link)


def change_kept(changes: Link) -> None:
    kept = read_link(_KEPT, {**kept_settings().link, **changes}, Settings)[0]
    rest = {name: text for name, text in st.query_params.items() if name not in _KEPT}
    _write(rest | kept.link)


def follow_browser_language() -> None:
    """It goes into the link, because the frames route and the shared boards know nothing else."""
    language = (st.context.locale or "").partition("-")[0].lower()
    if "lang" not in st.query_params and language != "en" and language in LANGUAGES:
        change_kept({"lang": language})


def link_language() -> str:
    return kept_settings().lang or "en"


def remember_link(view: AnyView, settings: Settings) -> None:
    st.session_state.setdefault("links", {})[view.path] = settings.link


def is_new(view: AnyView, settings: Settings) -> bool:
    """Whether the page was last drawn for another link."""
    return bool(st.session_state.get("links", {}).get(view.path) != settings.link)


def forget_links(data: str) -> None:
    """Pages that were left on this data open afresh."""
    st.session_state.pop("travelling", None)
    links = st.session_state.get("links", {})
    st.session_state.links = {
        path: link for path, link in links.items() if link.get("data") != data
    }


def start_travelling(view: AnyView, settings: Settings) -> None:
    """Let these settings follow the table."""
    if travels(view, settings):
        st.session_state.travelling = settings


def _with_travelling(view: AnyView, link: Link) -> Link:
    origin = st.session_state.get("travelling")
    return link if origin is None else carried(origin, view, link)


def last_link(view: AnyView) -> Link:
    """Where the visitor left this page, in the language and the type size that they read now."""
    link = st.session_state.get("links", {}).get(view.path, {})
    return dict(
        view.read(_with_travelling(view, link))[0]
        .but(**kept_settings().pick("lang", PRESENT.name))
        .link
    )


def link_to_table(view: AnyView, table: str = UPLOAD) -> Link | None:
    """The last link, on this table. None if this page cannot open it."""
    data, link = view.table.get("data"), last_link(view)
    if not isinstance(data, Choice) or table not in data.options:
        return None
    if link.get("data") == table:
        return link
    kept = {name: text for name, text in link.items() if name not in (*data.resets, "scene")}
    return dict(_with_travelling(view, kept | {"data": table}))


def menu_links(current: AnyView, holds_table: bool) -> dict[str, Link]:
    """To the other pages. A visitor's or a teacher's table that is on the screen comes along."""
    data = current.read(st.query_params.to_dict())[0].get("data", "")
    on_table = is_brought(data) and (holds_table or data != UPLOAD)
    return {
        path: (link_to_table(view, data) if on_table else None) or last_link(view)
        for path, view in LISTED.items()
        if path != current.path
    }
