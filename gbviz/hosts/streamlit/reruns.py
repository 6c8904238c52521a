"""What we need of Streamlit's reruns, and its public interface does not offer."""

from functools import cache

import streamlit as st
from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.watcher.polling_path_watcher import PollingPathWatcher


def is_fragment_rerun() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def give_way_to_a_newer_change() -> None:
    """Streamlit ends a run when its page is left, but lets a fragment's next rerun wait."""
    context = get_script_run_ctx()
    if context and context.script_requests and context.script_requests._state.name == "RERUN":
        st.rerun(scope="fragment" if is_fragment_rerun() else "app")


def settle_options() -> None:
    """Each rerun searches all options six times, and a thread polls their files meanwhile."""
    config.get_options_for_section = cache(config.get_options_for_section)
    PollingPathWatcher._schedule = lambda self: None  # type: ignore[method-assign]
