"""The Export tab's downloads. They are Streamlit's own, and each file is made when asked for."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from gbviz.board.board import View
from gbviz.board.effort import CannotDraw
from gbviz.board.settings import Settings
from gbviz.export import TAB, documents
from gbviz.export.documents import Documents
from gbviz.export.models import Trees
from gbviz.export.screens import Screen
from gbviz.export.spreadsheets import listed_stages, to_csv
from gbviz.hosts.streamlit.upload import session
from gbviz.language import N_, _, speaking
from gbviz.views.own_table import holding

_TABLES = {
    "stages": N_("Stages (CSV)"),
    "leaves": N_("Leaves (CSV)"),
    "coefficients": N_("Coefficients (CSV)"),
    "path": N_("Coefficients at every alpha (CSV)"),
}


def _button(
    view: View, settings: Settings, label: str, name: str, make: Callable[[Documents], str | bytes]
) -> None:
    """Streamlit keeps `content` long after the visit, so it must hold no table and no fit."""
    owner = session.visitor()

    def content() -> str | bytes:  # called later, in another thread
        with speaking(settings.lang), holding(session.STORAGE.locker(owner).table):
            return make(documents(view, settings))

    # A plain type keeps browsers from adding an extension of their own.
    st.download_button(label, content, name, "application/octet-stream", on_click="ignore")


def _csv(name: str, files: Documents) -> bytes:
    return to_csv(files.screen.tables[name]())


def _show_buttons(view: View, settings: Settings, files: Documents) -> None:
    button = partial(_button, view, settings)
    if files.embeds_data:
        button(_("Script (.py)"), f"{files.stem}.py", Documents.script)
        button(_("Notebook (.ipynb)"), f"{files.stem}.ipynb", Documents.notebook)
    else:
        button(_("Script, notebook and data (.zip)"), f"{files.stem}.zip", Documents.archive)
    for name in files.screen.tables:
        button(_(_TABLES[name]), f"{name}.csv", partial(_csv, name))


def _show_limits(screen: Screen) -> None:
    for model in screen.models:
        if isinstance(model, Trees) and listed_stages(model) < model.run.n_estimators:
            message = _("{model}: the table of leaves has room for the first {n} stages.")
            st.caption(message.format(model=model.name, n=listed_stages(model)))


def show_export_downloads(view: View, settings: Settings) -> None:
    if settings.tab != TAB:
        return
    try:
        files = documents(view, settings)
    except CannotDraw:
        return  # the board says why
    with st.container(key="export"):
        with st.container(horizontal=True):
            _show_buttons(view, settings, files)
        st.caption(_("To save a chart as PNG or SVG, use the arrow in its upper right corner."))
        _show_limits(files.screen)
        st.code(files.script())
