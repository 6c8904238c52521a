"""Installing the app, and what the terminal and the browser do as it starts."""

import os
import re
import subprocess
import sys
import time
import tomllib
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from benchmarks import harness

PROJECT = tomllib.loads((harness.ROOT / "pyproject.toml").read_text())["project"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_the_command_says_what_it_does_and_opens_a_browser_once_it_can_answer(tmp_path):
    browser, opened, port = tmp_path / "browser", tmp_path / "opened", harness.free_port()
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    browser.chmod(0o755)
    command = [sys.executable, "-c", "from gbviz.cli import main; main()", "--port", str(port)]
    environment = os.environ | {"BROWSER": str(browser)}
    options = {"cwd": harness.ROOT, "env": environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as server:
        try:
            assert server.stdout.readline() == "Starting gbviz.\n"
            assert server.stdout.readline().startswith("Preparing the engine.")
            assert not opened.exists()
            url = f"http://127.0.0.1:{port}/"
            assert server.stdout.readline() == f"gbviz is ready at {url}\n"
            with build_opener(ProxyHandler({})).open(f"{url}_stcore/health", timeout=5) as answer:
                assert answer.read() == b"ok"
            deadline = time.monotonic() + 10
            while not opened.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            assert opened.read_text().strip() == url
        finally:
            server.kill()
        assert server.stdout.read() == "Press Ctrl+C to stop it.\n"


def test_streamlit_run_advertises_nothing_on_a_desktop_with_a_coding_assistant(tmp_path):
    code = (
        "from streamlit.web import skills;"
        "print(skills.nudge_suppression_reason(), skills.should_recommend_skills_in_console())"
    )
    (tmp_path / ".claude").mkdir()
    desktop = os.environ | {"DISPLAY": ":0", "HOME": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", code], cwd=harness.ROOT, env=desktop)
    assert said.split() == [b"headless", b"False"]


def test_the_readme_names_the_pythons_that_the_package_accepts():
    accepted = SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(30))
    first, *_between, last = accepted
    named = re.search(r"Python (3\.\d+) to (3\.\d+)", (harness.ROOT / "README.md").read_text())
    assert named.groups() == (first, last)


@pytest.mark.parametrize("python", ["3.12", "3.13"])
def test_an_intel_mac_is_given_a_numba_that_has_wheels_for_it(python):
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64", "python_full_version": python}
    lines = (harness.ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line.startswith("numba==")]
    (pin,) = (pin for pin in pins if not pin.marker or pin.marker.evaluate(mac))
    assert str(pin.specifier).startswith("==0.62.")
