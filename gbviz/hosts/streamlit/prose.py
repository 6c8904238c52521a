"""Derivations and source code under a board. Until they are unfolded, they cost nothing."""

import inspect
from collections.abc import Callable

import streamlit as st

from gbviz.language import _

Function = Callable[..., object]
Step = tuple[str, str]  # a sentence, and the formula that follows it


def folded(title: str, write: Callable[[], object]) -> None:
    box = st.expander(title, on_change="rerun")
    if box.open:
        with box:
            write()


def _show_source(*functions: Function) -> None:
    st.code("\n\n".join(map(inspect.getsource, functions)))


def folded_source(*functions: Function) -> None:
    folded(_("The code that ran"), lambda: _show_source(*functions))


def folded_steps(title: str, *steps: Step, source: Function | None = None) -> None:
    def write() -> None:
        for words, formula in steps:
            st.markdown(words)
            st.latex(formula)
        if source:
            _show_source(source)

    folded(title, write)
