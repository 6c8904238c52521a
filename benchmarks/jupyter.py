"""A real JupyterLab, for the benchmark of notebooks and for their browser test."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import harness

RUN_ALL = "() => { jupyterapp.commands.execute('notebook:run-all-cells') }"
KERNEL_IS_READY = """() => window.jupyterapp?.shell.currentWidget?.sessionContext
    ?.kernelDisplayStatus === 'idle'"""


@contextmanager
def jupyter_lab(notebook: Path) -> Iterator[tuple[str, str]]:
    """The server's address and the notebook's link. It reads no one's settings, and no news."""
    port, token, folder = harness.free_port(), secrets.token_hex(), notebook.parent
    command = [
        sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--log-level=ERROR",
        "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}",
        "--expose-app-in-browser", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]  # fmt: skip
    names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    own = {name: str(folder / f".{name.lower()}") for name in names}
    with harness.running(command, port, folder, PYTHONPATH=str(harness.ROOT), **own) as server:
        try:
            yield server.url, f"/lab/tree/{notebook.name}?token={token}"
        finally:
            for kernel in server.process.children():
                kernel.kill()
