"""All that we need of Streamlit, Starlette and Plotly, and that they do not offer in public.

pyproject.toml bounds their versions, and `check` stops a server that would lack any of it. In the
browser, player/internals.js alone knows Plotly's insides, and static/first.js and
static/connection.js know Streamlit's.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import plotly
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import config, net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests
from streamlit.web import cli

from gbviz.player import PLAYER_FOLDER

PLOTLY_SCRIPT = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
MAIN_SCRIPT = "static/js/index."  # how its address begins
_STATIC = Path(st.__file__).parent / "static"
_FIRST_ELEMENTS = ("BidiComponent", "Html", "PageLink")  # on every page; each has its own script
_TITLE, _ROOT = "<title>Streamlit</title>", '<div id="root">'
_IN_STREAMLITS_FILES = {
    "index.html": (_TITLE, _ROOT),
    f"{MAIN_SCRIPT}*.js": ("__streamlit", "blockErrorDialogs", "data-test-connection-state"),
    **{f"static/js/{name}.*.js": ("export",) for name in _FIRST_ELEMENTS},
}
_NEEDED = (
    "starlette.formparsers:MultiPartParser.spool_max_size",
    "streamlit.config:get_options_for_section",
    "streamlit.net_util:get_external_ip",
    "streamlit.net_util:get_internal_ip",
    "streamlit.runtime:Runtime.is_active_session",
    "streamlit.runtime.scriptrunner:ScriptRunContext.fragment_ids_this_run",
    "streamlit.runtime.uploaded_file_manager:UploadedFileManager.remove_session_files",
)


def check() -> None:
    missing = [] if hasattr(ScriptRequests(), "_state") else ["ScriptRequests._state"]
    for name in _NEEDED:
        try:
            resolve_name(name)
        except (ImportError, AttributeError):
            missing.append(name)
    script = PLOTLY_SCRIPT.read_text("utf-8")
    used = re.findall(r"\.(_\w+)", (PLAYER_FOLDER / "internals.js").read_text("utf-8"))
    missing += [f"plotly.js:{name}" for name in set(used) if f".{name}" not in script]
    for pattern, names in _IN_STREAMLITS_FILES.items():
        text = "".join(path.read_text("utf-8") for path in _STATIC.glob(pattern))
        missing += [f"{pattern}:{name}" for name in names if name not in text]
    if missing:
        raise RuntimeError(
            f"These versions of Streamlit, Starlette and Plotly lack {', '.join(missing)}. "
            "Install the ones in gbviz's requirements.txt."
        )


def static_files() -> dict[str, Path]:
    """Streamlit's scripts and styles, by address. Each name holds a hash of the content."""
    found = (path for kind in ("js", "css") for path in _STATIC.glob(f"static/{kind}/*.{kind}"))
    return {path.relative_to(_STATIC).as_posix(): path for path in found}


def _with_imports(path: Path) -> set[str]:
    names = re.findall(r'from"\./(?!index)([^"]+)"', path.read_text("utf-8"))
    return {path.name}.union(*(_with_imports(path.with_name(name)) for name in names))


def index_page(head: str, placeholder: str) -> str:
    """Streamlit's, asking at once for the scripts that it would ask for one after another."""
    elements = (p for name in _FIRST_ELEMENTS for p in _STATIC.glob(f"static/js/{name}.*.js"))
    needed = sorted(set[str]().union(*map(_with_imports, elements)))
    links = "".join(f'<link rel="modulepreload" href="./static/js/{name}">' for name in needed)
    page = (_STATIC / "index.html").read_text("utf-8").replace("</head>", f"{links}</head>")
    return page.replace(_TITLE, head).replace(_ROOT, _ROOT + placeholder)


def keep_private() -> None:
    """Contact no other host, and write no upload to disk."""
    # Streamlit checks an unknown Origin against this machine's public address, which it asks an
    # outside service for. No option turns that off, and the app's own pages never need it.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    MultiPartParser.spool_max_size = 0  # no limit but Streamlit's server.maxUploadSize


def settle_options() -> None:
    """Each rerun would search all the options six times, for a theme that never changes."""
    config.get_options_for_section = cache(config.get_options_for_section)


def run(script: Path, options: Mapping[str, object]) -> None:
    """`streamlit run`, which also reads the .streamlit/config.toml beside the script."""
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    cli.main(["run", str(script), *flags], prog_name="gbviz")


def _context() -> Any:
    return get_script_run_ctx()


def session_id() -> str:
    return str(_context().session_id)


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def drop_uploaded_files() -> None:
    """Streamlit would keep each file until the session ends."""
    _context().uploaded_file_mgr.remove_session_files(session_id())


def is_fragment_rerun() -> bool:
    return bool(_context().fragment_ids_this_run)


def give_way_to_a_newer_change() -> None:
    """Streamlit ends a run when its page is left, but lets a fragment's next rerun wait."""
    if _context().script_requests._state.name == "RERUN":
        st.rerun(scope="fragment" if is_fragment_rerun() else "app")
