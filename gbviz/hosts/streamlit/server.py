"""Starting Streamlit from the `gbviz` command."""

from pathlib import Path

from streamlit.web import cli


def serve(script: Path, address: str | None, port: int | None, *, open_browser: bool) -> None:
    """`streamlit run`, which also reads the .streamlit/config.toml beside the script."""
    options = {"server.address": address, "server.port": port, "server.headless": not open_browser}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    cli.main(["run", str(script), *flags], prog_name="gbviz")
