"""The board component: it shows a view, and turns what the visitor commits into the link."""

import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import orjson
import streamlit as st

from gbviz.board import wire
from gbviz.board.board import View
from gbviz.board.effort import CannotDraw, supervised_by
from gbviz.board.fallback import explain
from gbviz.board.settings import Settings, read_link
from gbviz.course.scenes.card import contents
from gbviz.hosts.replies import reply
from gbviz.hosts.streamlit.assets import PLAYER_URL, PLOTLY_URLS, serve_assets
from gbviz.hosts.streamlit.export import show_export_downloads
from gbviz.hosts.streamlit.heavy import in_turn
from gbviz.hosts.streamlit.link import link_language, remember_link, write_link
from gbviz.hosts.streamlit.reruns import is_fragment_rerun
from gbviz.hosts.streamlit.upload.session import held
from gbviz.hosts.streamlit.worksheet import show_exercise_downloads
from gbviz.language import speaking
from gbviz.pages import VIEWS
from gbviz.views.own_table import holding

# Streamlit sends a component's script with every rerun, so this one only fetches the player. The
# address that the tab first loaded is the one that Streamlit finds its own files from, too.
_LOADER = f"""
export default function (component) {{
  const root = new URL(".", performance.getEntriesByType("navigation")[0].name);
  import(root + "{PLAYER_URL}").then((player) => player.receive(component, root, {PLOTLY_URLS}));
}}
"""


@cache
def _component() -> Any:
    serve_assets()
    return st.components.v2.component("board", js=_LOADER, isolate_styles=False)


def _take_commit(view: View, key: str) -> None:
    """A commit carries the whole link, so a lost or repeated one does no harm."""
    commit = st.session_state[key].commit
    if "link" not in commit:
        st.session_state.commit = commit
        return
    before, _problems = read_link(view.table, st.query_params.to_dict())
    with speaking(before.lang):
        settings, problems = read_link(view.table, commit["link"], fallback=before)
    write_link(settings)
    st.session_state.commit = commit | {"problems": problems}


def _boards(view: View, settings: Settings, batch: int | None, *, shared: bool) -> wire.Json:
    """The board, and a batch of frames if the player could not get it from the route."""
    wanted = {"board": None} | ({} if batch is None else {"batch": batch})
    try:
        replies = {name: reply(view, settings, i, shared=shared) for name, i in wanted.items()}
    except CannotDraw as reason:
        return {"board": wire.whole(view, settings, explain(view, settings, reason))}
    return {name: orjson.Fragment(bytes(text)) for name, text in replies.items()}


@st.fragment
def show_board(page: View, below: Callable[[Settings], None] | None = None) -> None:
    """Show the page as the link describes it. `below` adds the page's prose and widgets.

    This is a fragment, so a commit reruns it alone, without the navigation.
    """
    view, language = VIEWS[page.path], link_language()
    if language != st.session_state.navigation_language:
        st.rerun()
    commit, table = st.session_state.get("commit", {}), held()
    with speaking(language), supervised_by(partial(in_turn, st.empty())), holding(table):
        settings, problems = read_link(view.table, st.query_params.to_dict())
        message = _boards(view, settings, commit.get("batch"), shared=table is None) | {
            "sequence": commit.get("sequence"),
            "problems": commit.get("problems", problems),
            "wholePage": not is_fragment_rerun(),
            "run": time.monotonic(),  # so that the player can tell a rerun from a change of theme
        }
        if not commit:  # no commit changes it, so the player keeps it
            message["contents"] = str(contents(view.path))
        key = f"board-{view.path}"
        take_commit = partial(_take_commit, view, key)
        _component()(key=key, data=wire.to_json(message), on_commit_change=take_commit)
        st.session_state.pop("commit", None)
        remember_link(view, settings)
        if below:
            below(settings)
        show_exercise_downloads(view, settings)
        show_export_downloads(view, settings)
