"""The `gbviz` command."""

import argparse
import os
import sys
import webbrowser
from pathlib import Path
from threading import Thread

from gbviz.data.course_folder import FILE_NAME, VARIABLE, CourseError
from gbviz.hosts.streamlit import compat, greeting


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return int(text)


def _open_browser() -> None:
    # On Linux with no desktop, a text browser would take over the terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(greeting.ready.result())


def _load_course(folder: Path) -> None:
    os.environ[VARIABLE] = str(folder.resolve())
    try:
        from gbviz.pages import check_course  # the pages read the course as they are imported

        check_course()
    except CourseError as mistake:
        sys.exit(f"{folder / FILE_NAME} has a mistake. {mistake}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="gbviz", description="Serve the gbviz app.")
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free port")
    parser.add_argument("--address", help="default: 127.0.0.1; 0.0.0.0 lets a network in")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")
    parser.add_argument("--course", metavar="FOLDER", help="serve the course.toml in this folder")
    arguments = parser.parse_args()
    greeting.say("Starting gbviz.")
    if folder := arguments.course or os.environ.get(VARIABLE):
        _load_course(Path(folder))
    if not arguments.no_browser:
        Thread(target=_open_browser, daemon=True).start()
    package = Path(__file__).parent
    # A wheel carries the entry script inside the package; a checkout has it beside the package.
    script = next(p for p in (package / "site/app.py", package.parent / "app.py") if p.exists())
    compat.run(script, {"server.address": arguments.address, "server.port": arguments.port})
