"""A table outlives its owner's connection, and even their session.

The browser tab remembers the key that its table is kept under, and nobody else is told it. If
Streamlit has dropped the session meanwhile, the new one takes the table over by that key.
"""

import streamlit as st

from gbviz.hosts.streamlit.compat import session_id
from gbviz.hosts.streamlit.upload.session import STORAGE, held
from gbviz.hosts.streamlit.upload.storage import GRACE_SECONDS
from gbviz.language.translation import _


def table_key() -> str | None:
    if held() is None:
        return None
    st.session_state.had_table = True
    return session_id()


def reclaim(key: str | None) -> None:
    if key and key != session_id():
        STORAGE.hand_over(key, session_id())
        st.session_state.had_table = True


def news_of_loss() -> list[str]:
    if held() or not st.session_state.get("had_table"):
        return []
    message = _(
        "Your table is no longer on the server: the connection was away for over {minutes} "
        "minutes, or the server restarted or needed the room. Please upload it again."
    )
    return [message.format(minutes=GRACE_SECONDS // 60)]
