"""The app as it is deployed: from a wheel, offline, behind the proxy, and under heavy work."""

import os
import shutil
import site
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks import harness
from gbviz.pages import VIEWS

# Stands in for the network: it notes and stops any attempt to reach another host.
NO_NETWORK = """
import sys

def watch(event, arguments):
    host = None
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in (None, "127.0.0.1", "localhost", "::1"):
        print(host, file=open({log!r}, "a"), flush=True)
        raise OSError("no network")

open({log!r}, "w").close()
sys.addaudithook(watch)
"""


def assert_all_is_packed(packages):
    def files(root):
        found = (path for path in (root / "gbviz").rglob("*") if path.is_file())
        return {path.relative_to(root) for path in found if "__pycache__" not in path.parts}

    assert not files(harness.ROOT) - files(packages)


def take_the_example_course(visitor):
    page = visitor.open("/").page
    for label in ("Start the course", "Up where the rows lie above it", "Next", "Better"):
        page.locator(".gbviz :is(a, button)").get_by_text(label, exact=True).click()
    expect(page.locator(".card")).to_contain_text("You were right: “Better”. Validation error is")
    page.reload()
    page.get_by_role("button", name="Scenes").click()
    ticked = page.locator(".course [data-state=right]")
    expect(ticked).to_have_text(["Each tree fits what is left", "Small steps on flats"])


def test_the_wheel_serves_every_page_on_localhost_and_contacts_nobody(visit, tmp_path):
    uv, environment = [sys.executable, "-m", "uv", "--quiet"], tmp_path / "environment"
    subprocess.run([*uv, "build", harness.ROOT, "--out-dir", tmp_path], check=True)
    subprocess.run([*uv, "venv", "--python", sys.executable, environment], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*uv, "pip", "install", "--no-deps", "--python", environment, wheel], check=True)
    (packages,) = environment.glob("lib/*/site-packages")
    assert_all_is_packed(packages)
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    # The kernels as compiled here save half a minute. numba knows a file by its size and its date.
    shutil.copytree(harness.ROOT / "gbviz/models", packages / "gbviz/models", dirs_exist_ok=True)
    contacts, port = tmp_path / "contacts.txt", harness.free_port()
    (packages / "sitecustomize.py").write_text(NO_NETWORK.format(log=str(contacts)))

    command = [environment / "bin/gbviz", "--port", port, "--no-browser"]
    command += ["--course", harness.ROOT / "examples/course"]
    with harness.running(command, port, cwd=tmp_path, PYTHONPATH="") as server:
        listening = [c for c in server.process.net_connections() if c.status == psutil.CONN_LISTEN]
        assert {c.laddr.ip for c in listening} == {"127.0.0.1"}
        visitor = visit(url=server.url)
        for path, view in VIEWS.items():
            expect(visitor.open(f"/{path}").page.locator(".gbviz h1")).to_have_text(view.title)
        take_the_example_course(visitor)
        with pytest.raises(InvalidStatus):
            stream = f"ws://127.0.0.1:{port}/_stcore/stream"
            connect(stream, origin="http://elsewhere.invalid", proxy=None)
        visitor.page.goto("about:blank")
    assert contacts.read_text() == ""


def test_streamlit_s_costly_and_talkative_defaults_are_off():
    code = (
        "import app, streamlit as st;"
        "from starlette.formparsers import MultiPartParser as uploads;"
        "print(*map(st.get_option, ['runner.postScriptGC', 'browser.gatherUsageStats']));"
        "print(uploads.spool_max_size)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=harness.ROOT).split() == [
        b"False",
        b"False",
        b"0",
    ]


def has_a_visitor(server):
    return any(c.status == psutil.CONN_ESTABLISHED for c in server.process.net_connections())


@pytest.mark.skipif(not shutil.which("caddy") and not os.environ.get("CI"), reason="needs Caddy")
def test_students_carry_on_when_their_replica_stops(visit, tmp_path):
    with ExitStack() as stack:
        prefix = {"STREAMLIT_SERVER_BASE_URL_PATH": "workshop"}
        replicas = [stack.enter_context(harness.streamlit(**prefix)) for _ in range(2)]
        port = harness.free_port()
        proxy = harness.running(
            ["caddy", "run", "--config", Path(harness.ROOT, "Caddyfile")],
            port,
            GBVIZ_LISTEN_ADDRESS="127.0.0.1",
            GBVIZ_LISTEN_PORT=str(port),
            GBVIZ_REPLICAS=" ".join(f"127.0.0.1:{replica.port}" for replica in replicas),
            XDG_CONFIG_HOME=str(tmp_path),
            XDG_DATA_HOME=str(tmp_path),
        )
        url = stack.enter_context(proxy).url + "/workshop"

        students = {}  # one on each replica, by the cookie that keeps them there
        for _ in range(20):
            student = visit("/?max_depth=2", url=url)
            cookies = {cookie["name"]: cookie["value"] for cookie in student.context.cookies()}
            if students.setdefault(cookies["gbviz_replica"], student) is not student:
                student.page.goto("about:blank")
            if len(students) == 2:
                break
        assert len(students) == 2 and all(map(has_a_visitor, replicas))

        replicas[0].process.kill()
        for student in students.values():
            student.type("Trees", 7)
            student.until(lambda s=student: s.link == {"max_depth": "2", "n_estimators": "7"})
            expect(student.panel("fit")).to_contain_text("after 7 trees")
            student.page.goto("about:blank")


def test_a_heavy_fit_shows_progress_and_gives_way_to_a_newer_change(visit):
    visitor = visit("/?data=friedman&rows=5000&max_depth=8&n_estimators=2")
    visitor.page.evaluate("""() => {
        window.titles = new Set();
        const fit = document.querySelector('[data-panel=fit]');
        const watcher = new MutationObserver(() => titles.add(fit.innerText));
        watcher.observe(fit, {subtree: true, childList: true});
    }""")
    visitor.type("Trees", 5000)
    expect(visitor.page.get_by_role("progressbar")).to_be_visible()
    visitor.type("Trees", 3)
    expect(visitor.panel("fit")).to_contain_text("after 3 trees")
    assert not any("5000 trees" in title for title in visitor.page.evaluate("[...titles]"))


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("max_depth=2", 200),
        ("data=friedman&rows=5000&n_estimators=4999", 204),
        ("max_depth=two", 400),
        ("_page=nowhere", 404),
        ("_batch=-1", 404),
    ],
)
def test_the_frames_route_checks_its_input_and_declines_heavy_work(server, query, status):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", f"/api/frames?{query}")
        assert connection.getresponse().status == status
