"""The teacher's downloads, under the Exercises tab."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st
from markupsafe import Markup

from gbviz.board.board import View
from gbviz.board.settings import Settings
from gbviz.course.exercises import TAB, worksheets
from gbviz.course.exercises.catalogue import BY_PAGE, EXERCISES, Exercise
from gbviz.hosts.streamlit.printable import printable
from gbviz.language import N_, _, speaking

Writer = Callable[[Iterable[Exercise], int], Markup]

_FILES: dict[str, tuple[str, str, Writer]] = {
    "worksheet": (N_("Download the worksheet"), N_("Worksheet, variant {n}"), worksheets.worksheet),
    "key": (N_("Download the key"), N_("Answer key, variant {n}"), worksheets.key),
}


def _document(title: str, write: Writer, exercises: Iterable[Exercise], settings: Settings) -> str:
    with speaking(settings.lang):  # Streamlit calls this later, in another thread
        body = write(exercises, settings.variant)
        return printable(_(title).format(n=settings.variant), body, settings.lang)


def show_exercise_downloads(view: View, settings: Settings) -> None:
    if settings.get("tab") != TAB:
        return
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        st.caption(_("For teachers: this variant, ready to print."), width="content")
        everything = st.toggle(_("Exercises of all pages"), key="all_exercises")
        exercises = list(EXERCISES.values()) if everything else BY_PAGE[view.path]
        for name, (label, title, write) in _FILES.items():
            st.download_button(
                _(label),
                partial(_document, title, write, exercises, settings),
                f"{name}-{settings.variant}.html",
                "text/html",
                on_click="ignore",
            )
