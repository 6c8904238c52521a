"""The files that the browser loads. All come from this server, so the app works offline."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from gbviz.hosts.streamlit.compat import PLOTLY_SCRIPT
from gbviz.player import script

# Addresses are relative to the app's root. Streamlit serves component/ on any host, but compresses
# plotly.js anew for each visit, so the browser tries our own route first.
PLOTLY_ROUTE = f"api/plotly-{plotly.__version__}.min.js"
PLOTLY_URLS = [PLOTLY_ROUTE, f"component/{__name__}.plotly/{PLOTLY_SCRIPT.name}"]


@cache
def _serve() -> TemporaryDirectory[str]:
    """Call during a script run: only then does Streamlit register a folder."""
    folder, entry = (
        TemporaryDirectory(prefix="gbviz-"),
        Path(__file__).with_name("static") / "app.js",
    )
    Path(folder.name, entry.name).write_text(script(entry), "utf-8")
    declare_component("app", path=folder.name)
    declare_component("plotly", path=PLOTLY_SCRIPT.parent)
    return folder


@cache
def component(name: str) -> Any:
    """The component that app.js exports under this name.

    Streamlit sends a component's script with every rerun, so this one only fetches the real one.
    The address that the tab first loaded is the one that Streamlit finds its own files from, too.
    """
    _serve()
    loader = f"""export default function (component) {{
  const root = new URL(".", performance.getEntriesByType("navigation")[0].name);
  import(root + "component/{__name__}.app/app.js")
    .then((app) => app.{name}(component, root, {PLOTLY_URLS}));
}}"""
    return st.components.v2.component(name, js=loader, isolate_styles=False)
