"""The entry point: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from gbviz.hosts.streamlit import compat
from gbviz.hosts.streamlit.arrival import Arrival
from gbviz.hosts.streamlit.navigation import run_page
from gbviz.hosts.streamlit.routes import routes
from gbviz.hosts.streamlit.warm_up import warm_up

PAGES = Path(__file__).parent / "pages"


def main() -> None:
    run_page(PAGES)


compat.check()
compat.keep_private()
app = st.App(main, routes=routes(), middleware=[Middleware(Arrival)], lifespan=warm_up)
