import inspect

import streamlit as st

from gbviz.board.settings import Settings
from gbviz.hosts.streamlit.board import show_board
from gbviz.hosts.streamlit.prose import folded_steps
from gbviz.language import _
from gbviz.models.boosting.loop import boosting_stages
from gbviz.views.boosting import BOOSTING
from gbviz.views.boosting.tabs.algorithm import DERIVATIONS, STEPS


def algorithm(settings: Settings) -> None:
    if settings.tab != "algorithm":
        return
    steps, code = st.columns([1, 2], gap="medium")
    for number, step in enumerate(STEPS, 1):
        steps.markdown(f"**{number}.** {_(step.text)}")
        steps.latex(step.formula)
    code.markdown(_("This is the very loop that computed everything above."))
    code.code(inspect.getsource(boosting_stages), wrap_lines=True)
    for title, passages in DERIVATIONS.items():
        folded_steps(_(title), *((_(passage.text), passage.formula) for passage in passages))


show_board(BOOSTING, below=algorithm)
