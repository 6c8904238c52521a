"""The board component: it shows a view, and turns what the visitor commits into the link."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import orjson
import streamlit as st

from gbviz.board import wire
from gbviz.board.effort import CannotDraw, Declined, only_light_work
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.course.contents import contents
from gbviz.data.upload import OwnTable
from gbviz.hosts.answers import packed
from gbviz.hosts.replies import reply
from gbviz.hosts.streamlit.assets import component
from gbviz.hosts.streamlit.heavy import in_turn
from gbviz.hosts.streamlit.link import (
    is_new,
    link_language,
    menu_links,
    remember_link,
    start_travelling,
    write_link,
)
from gbviz.hosts.streamlit.upload import absence
from gbviz.hosts.streamlit.upload.session import decide, held
from gbviz.language.translation import _, speaking
from gbviz.pages import SERVED, VIEWS, draw
from gbviz.views.shared.data import UPLOAD


def _take_commit(view: AnyView, key: str) -> None:
    """A commit carries the whole link, so a lost or repeated one does no harm."""
    commit = st.session_state[key].commit
    absence.reclaim(commit.get("table"))
    before, _problems = view.read(st.query_params.to_dict())
    with speaking(before.lang):
        settings, problems = view.read(commit["link"], fallback=before)
        settings, not_found = view.search(commit["link"], settings, held())
    write_link(settings)
    st.session_state.commit = commit | {"problems": problems + not_found}


def _answer(
    view: AnyView, settings: Settings, table: OwnTable | None, commit: wire.Json
) -> tuple[wire.Json, bytes]:
    """The board, and what else the player asked for: a batch of frames, or a file."""
    batch, name = commit.get("batch"), commit.get("file")
    if commit and batch is name is None and settings.tab == "export" and is_new(view, settings):
        # The tab opens without the library's numbers, and the player asks again for those.
        with suppress(CannotDraw, Declined), only_light_work():
            return {"board": orjson.Fragment(bytes(reply(view, settings, None, table)))}, b""
    wanted = {"board": None} | ({} if batch is None else {"batch": batch})
    try:
        parts = {
            k: orjson.Fragment(bytes(reply(view, settings, i, table))) for k, i in wanted.items()
        }
        file = draw(view, settings, table).file(name) if name else None
    except CannotDraw as reason:
        return {"board": wire.whole(view, settings, view.refusal(settings, reason))}, b""
    return {**parts, "fileName": None if file is None else name}, file or b""


@st.fragment
def show_board(page: AnyView, below: Callable[[Any], None] | None = None) -> None:
    """Show the page as the link describes it. `below` adds the page's own widgets.

    This is a fragment, so a commit reruns it alone, without the navigation.
    """
    view, language = VIEWS[page.path], link_language()
    if language != st.session_state.navigation_language:
        st.rerun()
    commit, table = st.session_state.get("commit", {}), held()
    if "decision" in commit:
        with speaking(language):
            decide(st.session_state.pop("commit")["decision"])
        st.rerun()  # the bar above the board reads the table again
    start_travelling(view, view.read(st.query_params.to_dict())[0])
    if menu_links(view, table is not None) != st.session_state.menu_links:
        st.rerun()
    with speaking(language), in_turn(st.empty()):
        settings, problems = view.read(st.query_params.to_dict())
        message, file = _answer(view, settings, table, commit)
        lost = absence.news_of_loss() if settings.get("data") == UPLOAD else []
        message |= {
            "sequence": commit.get("sequence"),
            "problems": [*lost, *commit.get("problems", problems)],
            "table": absence.table_key(),
            "run": time.monotonic(),  # so that the player can tell a rerun from a change of theme
        }
        if not commit:  # no commit changes it, so the player keeps it
            message["contents"] = str(contents(SERVED))
            message["offline"] = _("No connection. Your changes are sent when it is back.")
        key = f"board-{view.path}"
        take_commit = partial(_take_commit, view, key)
        data = packed(message, file)
        component("board")(key=key, data=data, on_commit_change=take_commit)
        st.session_state.pop("commit", None)
        remember_link(view, settings)
        if below:
            below(settings)
