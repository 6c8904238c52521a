"""The files that the browser loads. All come from this server, so the app works offline."""

import json
from functools import cache
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from gbviz.hosts.streamlit.compat import PLOTLY_SCRIPT
from gbviz.player import script

STATIC = Path(__file__).with_name("static")
APP_SCRIPT = script(STATIC / "app.js").encode()

# Addresses are relative to the app's root. Ours name their version, so a browser may keep them.
# Streamlit serves component/ on any host, but anew for each visit, so that is the second choice.
APP_ROUTE = f"api/app-{blake2b(APP_SCRIPT, digest_size=6).hexdigest()}.js"
PLOTLY_ROUTE = f"api/plotly-{plotly.__version__}.min.js"
_FILES = {
    "app": [APP_ROUTE, f"component/{__name__}.app/app.js"],
    "plotly": [PLOTLY_ROUTE, f"component/{__name__}.plotly/{PLOTLY_SCRIPT.name}"],
    "plotlySize": PLOTLY_SCRIPT.stat().st_size,
}
LOADER = (STATIC / "loader.js").read_text("utf-8").replace("= FILES", f"= {json.dumps(_FILES)}")


def app_root() -> str:
    """Streamlit puts its own routes under server.baseUrlPath, but not ours."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/") + "/"


@cache
def _serve() -> TemporaryDirectory[str]:
    """Call during a script run: only then does Streamlit register a folder."""
    folder = TemporaryDirectory(prefix="gbviz-")
    Path(folder.name, "app.js").write_bytes(APP_SCRIPT)
    declare_component("app", path=folder.name)
    declare_component("plotly", path=PLOTLY_SCRIPT.parent)
    return folder


@cache
def component(name: str) -> Any:
    """The component that app.js offers under this name.

    Streamlit sends a component's script with every rerun, so this one only fetches the real one.
    """
    _serve()
    mount = f"export default (component) => void gbviz.then((app) => app.{name}(component));"
    return st.components.v2.component(name, js=LOADER + mount, isolate_styles=False)
