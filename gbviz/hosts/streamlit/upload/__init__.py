"""The bar above the Your data board: bring a table, and say how to read, use and split it."""

import re
from pathlib import Path
from weakref import ref

import streamlit as st
from markupsafe import Markup

from gbviz.data.limits import MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS
from gbviz.data.reading import Table
from gbviz.data.remarks import DataError
from gbviz.data.upload import Upload
from gbviz.hosts.streamlit.link import link_to_table
from gbviz.hosts.streamlit.upload import options, session
from gbviz.hosts.streamlit.upload.uploader import show_uploader, uploader_style
from gbviz.language.numbers import grouped
from gbviz.language.translation import _
from gbviz.pages import VIEWS
from gbviz.views.shared.data import UPLOAD
from gbviz.views.your_data.page import PAGE as YOUR_DATA
from gbviz.views.your_data.settings import TableSettings

SHOWN_DOUBTS = 5
_STYLE = Path(__file__).with_name("bar.css").read_text()


def show_upload_bar() -> None:
    st.html(f"<style>{_STYLE}{uploader_style()}</style>")
    bar, message = st.container(key="upload-bar", horizontal=True), st.container()
    with message:
        problem = session.settle()
    upload, table = session.draft(), _readable(session.draft())
    data = session.page_settings().data
    st.session_state.bar_shows = data, ref(upload)  # only the storage may keep a table
    with bar:
        _bring()
        if session.held() and data != UPLOAD and not problem:
            st.button(_("Back to your table"), on_click=session.show_own)
            return
        if table:
            options.target_choice(upload, table)
            with st.popover(_("Task and features"), key="features-box"):
                options.feature_options(upload, table)
            with st.popover(_("Split"), key="split-box"):
                options.split_options(upload, table)
            with st.popover(_("Rows to predict"), key=session.fresh("predict-box")):
                options.prediction_options(upload)
        with st.popover(_("Reading"), key="reading-box"), st.container(width=620):
            options.reading_options(upload, table)
        if session.held():
            st.button(_("Forget my table"), on_click=session.forget, type="tertiary")
    if problem:
        with message.container(key="upload-problem", horizontal=True, wrap=False):
            kept = _("The results below are still the previous ones.")
            st.html(Markup('<p role="alert">{} {}</p>').format(problem, kept))
            if session.has_draft():
                st.button(_("Undo"), on_click=session.discard_draft)
        if session.has_draft():
            with message:
                _doubts(upload)


def _doubts(upload: Upload) -> None:
    """A table that cannot be used has no board, yet a doubt in its reading may be the cause."""
    doubts = [remark for remark in upload.remarks_on_reading if remark.doubtful]
    for i, remark in enumerate(doubts[:SHOWN_DOUBTS]):
        with st.container(key=f"upload-doubt-{i}", horizontal=True):
            st.html(Markup("<p>{}</p>").format(remark.text()))
            for way in remark.alternatives:
                label = re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", way.text())  # or it would be Markdown
                st.button(label, key=f"{i}-{way.token}", on_click=session.take, args=(way,))


def _readable(upload: Upload) -> Table | None:
    try:
        return upload.file.table
    except DataError:
        return None


def _bring() -> None:
    with st.popover(_("Upload or paste a table"), type="primary", key=session.fresh("bring")):
        show_uploader("file", _("CSV, TSV, text or xlsx"), session.take_file)
        cells = session.fresh("cells")
        with st.form(session.fresh("paste"), border=False):
            st.text_area(_("Or paste cells from a spreadsheet"), key=cells, height=110)
            st.form_submit_button(
                _("Use these cells"), on_click=session.take_pasted, args=(cells, _("pasted cells"))
            )
        limits = _(
            "At most {size} MB, {rows} rows and {columns} columns: beyond that, remove some. "
            "The table is kept in the server's memory, for this browser tab alone, until you "
            "reload or close it."
        )
        st.caption(
            limits.format(size=MAX_MEGABYTES, rows=grouped(MAX_ROWS), columns=grouped(MAX_COLUMNS))
        )


def show_other_pages(settings: TableSettings) -> None:
    """Below the board: the pages that can open the visitor's table."""
    if (settings.data, ref(session.draft())) != st.session_state.bar_shows:
        st.rerun()  # the board ran alone, but the table has changed: the bar must follow
    table = session.held()
    if settings.data != UPLOAD or table is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="other-pages"):
        st.markdown(_("Explore this table on:"), width="content")
        for path, view in VIEWS.items():
            if path != YOUR_DATA.path and (link := link_to_table(view)):
                script = f"pages/{path.replace('-', '_') or 'boosting'}.py"
                st.page_link(script, label=_(view.title), query_params=dict(link))
