"""A real server and a real Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from gbviz.hosts.workers import FIRST_VISIT_SECONDS

ROOT = Path(__file__).parent.parent
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@dataclass
class Server:
    port: int
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def cpu_seconds(self) -> float:
        """With its workers'."""
        return sum(sum(each.cpu_times()[:2]) for each in (self.process, *self.process.children()))

    def wait_until_idle(self) -> None:
        """Its workers start after it has opened."""
        time.sleep(FIRST_VISIT_SECONDS)
        before = -1.0
        while (now := self.cpu_seconds()) > before + 0.03:
            before = now
            time.sleep(0.5)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _answers(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request("GET", "/_stcore/health")
        return bool(connection.getresponse())
    except OSError:
        return False
    finally:
        connection.close()


@contextmanager
def running(command: Sequence[object], port: int, cwd: Path = ROOT, **env: str) -> Iterator[Server]:
    """Run a server until the block ends."""
    usual = {"STREAMLIT_BROWSER_GATHER_USAGE_STATS": "false", "PYTHONDONTWRITEBYTECODE": ""}
    environment = os.environ | usual | env
    process = subprocess.Popen(
        list(map(str, command)), cwd=cwd, env=environment, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + 300
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.05)
        yield Server(port, psutil.Process(process.pid))
    finally:
        process.kill()
        process.wait()


@contextmanager
def streamlit(script: Path = ROOT / "app.py", *flags: str, **env: str) -> Iterator[Server]:
    """Serve a script from its own folder, so that only its own configuration applies."""
    port = free_port()
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", script, *options, *flags]
    with running(command, port, script.parent, **env) as server:
        yield server


@contextmanager
def gbviz(checkout: Path = ROOT) -> Iterator[Server]:
    """The `gbviz` command of a checkout, once all of it has started."""
    port, main = free_port(), "from gbviz.cli import main; main()"
    command = [sys.executable, "-c", main, "--port", port, "--no-browser"]
    with running(command, port, checkout) as server:
        server.wait_until_idle()
        yield server


def installed_chromium() -> str | None:
    """A Chromium on the PATH, or the one that $CHROMIUM names. None means Playwright's own."""
    names = (
        os.environ.get("CHROMIUM", "chromium"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path, args = installed_chromium(), [*QUIET_FLAGS, *flags]
        browser = playwright.chromium.launch(executable_path=path, args=args)
        yield browser
        browser.close()
