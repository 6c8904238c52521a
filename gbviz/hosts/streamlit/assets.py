"""The files that the browser loads. All come from this server, so the app works offline."""

from functools import cache
from pathlib import Path

import plotly
from streamlit.components.v1 import declare_component

PLOTLY_FOLDER = Path(plotly.__file__).parent / "package_data"

# Addresses are relative to the app's root. Streamlit serves component/ on any host, but compresses
# plotly.js anew for each visit, so the browser tries our own route first.
PLAYER_URL = f"component/{__name__}.player/player.js"
PLOTLY_ROUTE = f"api/plotly-{plotly.__version__}.min.js"
PLOTLY_URLS = [PLOTLY_ROUTE, f"component/{__name__}.plotly/plotly.min.js"]


@cache
def serve_assets() -> None:
    """Call during a script run: only then does Streamlit register a folder."""
    declare_component("player", path=Path(__file__).parents[2].joinpath("player"))
    declare_component("plotly", path=PLOTLY_FOLDER)
