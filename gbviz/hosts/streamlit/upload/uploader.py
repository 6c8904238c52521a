"""Streamlit's file uploader, in the visitor's language, and with a word on a file too large.

Its texts cannot be set, and it refuses a large file without telling Python. So bar.css puts these
texts in place of its own, and shows the warning whenever the uploader marks a file as failed.
"""

import json
from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from gbviz.data.limits import MAX_MEGABYTES
from gbviz.hosts.streamlit.upload import session
from gbviz.language.translation import _


def uploader_style() -> str:
    texts = {"choose": _("Choose a file"), "drop": _("or drop it here")}
    rules = (f"--upload-{name}:{json.dumps(t, ensure_ascii=False)};" for name, t in texts.items())
    return f":root{{{''.join(rules)}}}"


def show_uploader(name: str, label: str, take: Callable[[str], None]) -> None:
    """`take` is called with the widget's key."""
    key = session.fresh(name)
    message = _(
        "This file did not arrive. A file may have at most {size} MB: "
        "remove some rows or columns, and choose it again."
    ).format(size=MAX_MEGABYTES)
    with st.container(key=f"uploader-{name}", gap=None):
        st.file_uploader(label, key=key, on_change=take, args=(key,))
        st.html(Markup('<p class="not-arrived" role="alert">{}</p>').format(message))
