import streamlit as st

from gbviz.board.settings import Settings
from gbviz.hosts.streamlit.board import show_board
from gbviz.hosts.streamlit.printable import printable
from gbviz.language import _, speaking
from gbviz.views.by_hand import BY_HAND
from gbviz.views.by_hand.setup import read_table
from gbviz.views.by_hand.solution import worked_solution


def offer_solution(settings: Settings) -> None:
    def document() -> str:
        with speaking(settings.lang):  # Streamlit calls this later, in another thread
            body = worked_solution(settings, BY_HAND.load(settings))
            return printable(_("Boosting by hand: a worked solution"), body, settings.lang)

    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        st.caption(_("Every step in one file, ready to print."), width="content")
        st.download_button(
            _("Download the worked solution"),
            document,
            "worked-solution.html",
            "text/html",
            on_click="ignore",
            disabled=bool(read_table(settings).faults),
        )


show_board(BY_HAND, below=offer_solution)
