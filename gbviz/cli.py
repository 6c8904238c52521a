"""The `gbviz` command."""

import argparse
from pathlib import Path

from gbviz.hosts.streamlit import compat


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"must be a number from 1 to 65535, not {text!r}")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="gbviz", description="Serve the gbviz app.")
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free port")
    parser.add_argument("--address", help="default: 127.0.0.1; 0.0.0.0 lets a network in")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")
    arguments = parser.parse_args()
    package = Path(__file__).parent
    # A wheel carries the entry script inside the package; a checkout has it beside the package.
    script = next(p for p in (package / "site/app.py", package.parent / "app.py") if p.exists())
    server = {
        "address": arguments.address,
        "port": arguments.port,
        "headless": arguments.no_browser,
    }
    compat.run(script, {f"server.{name}": value for name, value in server.items()})
