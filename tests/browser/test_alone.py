"""The board outside Streamlit: in JupyterLab, in a script's tab, and in a file."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import gbviz
from benchmarks import harness, jupyter
from tests.boards import Drawn
from tests.browser.visitor import Visitor

EXAMPLE = harness.ROOT / "docs/example.ipynb"
PLOTTED = "(plot, name) => plot._fullData.find(t => t.name === name).y"


@pytest.fixture
def guest(browser):
    """Makes visitors to any address, who must meet no error and contact no other host."""
    visitors = []

    def arrive(url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield arrive
    assert not [fault for visitor in visitors for fault in visitor.close()]


def plotted(scope, panel, name):
    plot = scope.locator(f'[data-panel="{panel}"] .js-plotly-plot')
    return np.array(plot.evaluate(PLOTTED, name), float)


def type_into(scope, label, value):
    scope.get_by_label(f"Exact value: {label}").fill(str(value))
    scope.get_by_label(f"Exact value: {label}").press("Enter")


def shows(scope, link, panel="fit", name="model"):
    """Whether the chart has the numbers that the app draws for this link."""
    seen, expected = plotted(scope, panel, name), Drawn(link).trace(panel, name)[1]
    return seen.shape == expected.shape and np.allclose(seen, expected, atol=1e-6, equal_nan=True)


def test_the_example_notebook_is_live_in_jupyterlab(guest, tmp_path):
    fitting = {}
    exec(nbformat.read(EXAMPLE, 4).cells[1].source, fitting)
    staged = list(fitting["model"].staged_predict(fitting["X"]))
    with jupyter.jupyter_lab(tmp_path / shutil.copy(EXAMPLE, tmp_path)) as (url, link):
        visitor = guest(url, viewport={"width": 1280, "height": 2400})
        page = visitor.page
        page.goto(url + link)
        page.wait_for_function(jupyter.KERNEL_IS_READY, timeout=60_000)
        page.evaluate(jupyter.RUN_ALL)
        own, linked = (page.locator("iframe[title=gbviz]").nth(i).content_frame for i in (0, 1))

        def is_at(stage):
            return np.allclose(plotted(own, "fit", "training"), staged[stage - 1], rtol=1e-6)

        own.locator(".js-plotly-plot").first.wait_for(timeout=120_000)  # kernels may compile
        visitor.until(lambda: is_at(100))
        expect(own.locator("input[type=range]")).to_have_count(1)  # nothing that needs a refit
        type_into(own, "Stage", 7)
        visitor.until(lambda: is_at(7))
        own.get_by_role("button", name="Step forward").click()
        visitor.until(lambda: is_at(8))
        own.get_by_role("tab", name="One row").click()
        expect(own.locator('[data-panel="row"]')).to_contain_text("Row 1 ")

        visitor.until(lambda: shows(linked, "/xgboost?gamma=2"))
        type_into(linked, "Gamma", 0)
        visitor.until(lambda: shows(linked, "/xgboost?gamma=0"))
        assert is_at(8)
        visitor.until((tmp_path / "lesson.html").exists)
        expect(page.get_by_text("Waiting for the kernel")).to_have_count(0)


def test_a_saved_file_plays_and_slides_with_the_network_off(guest, tmp_path):
    file = gbviz.show("/?max_depth=2").save(tmp_path / "lesson.html", slider="learning_rate")
    visitor = guest("file://", offline=True).open(str(file))
    page = visitor.page
    visitor.until(lambda: shows(page, "/?max_depth=2"))
    expect(page.locator("input[type=range]")).to_have_count(2)
    expect(page.locator("[data-set], select, a, [role=tab], [role=application]")).to_have_count(0)

    visitor.drag("Learning rate", 0.8)
    visitor.release()
    link = f"/?max_depth=2&learning_rate={visitor.value('Learning rate')}"
    assert visitor.value("Learning rate") > 0.1
    visitor.until(lambda: shows(page, link))
    visitor.type("Stage", 17)
    visitor.until(lambda: shows(page, f"{link}&stage=17"))
    page.get_by_role("button", name="Play").click()
    visitor.until(lambda: visitor.value("Stage") == 20 and shows(page, link))

    visitor.type("Learning rate", "0,101")  # only some values are stored
    visitor.until(lambda: visitor.value("Learning rate") == 0.1 and shows(page, "/?max_depth=2"))


def test_a_script_serves_its_tab_until_that_is_closed(guest):
    script = "import gbviz, webbrowser; webbrowser.open = lambda url: not print(url, flush=True)"
    command = [sys.executable, "-c", f"{script}; gbviz.show('/?stage=5').open()"]
    with subprocess.Popen(command, cwd=harness.ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            visitor = guest(address).open("")
            visitor.type("Depth", 1)
            visitor.until(lambda: shows(visitor.page, "/?stage=5&max_depth=1"))
            visitor.page.reload()
            visitor.until(lambda: shows(visitor.page, "/?stage=5&max_depth=1"))
            without_key = address.rstrip("/").rpartition("/")[0]
            assert visitor.page.request.get(f"{without_key}/answer?").status == 404
            visitor.page.goto("about:blank")
            assert process.wait(30) == 0
        finally:
            process.kill()


@contextmanager
def other_site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}/"
        finally:
            site.shutdown()


def test_share_gives_a_line_that_embeds_the_board_in_another_site(visit, guest, server, tmp_path):
    app = visit("/xgboost?gamma=2&max_depth=2").page
    app.get_by_role("button", name="Share").click()
    app.get_by_text("Embed in another site").click()
    line = app.get_by_role("textbox", name="Embed in another site").input_value()
    chosen = f'<iframe src="{server.url}/embed/?charts=curves,fit" width="900" height="600">'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{line}{chosen}</iframe>')
    with other_site(tmp_path) as address:
        visitor = guest(server.url, viewport={"width": 1280, "height": 1400})
        visitor.page.goto(address, wait_until="domcontentloaded")
        visitor.requests.remove(address)
    whole, part = (visitor.page.locator("iframe").nth(i).content_frame for i in (0, 1))
    visitor.until(lambda: shows(whole, "/xgboost?gamma=2&max_depth=2"))
    type_into(whole, "Gamma", 0)
    visitor.until(lambda: shows(whole, "/xgboost?gamma=0&max_depth=2"))
    whole.get_by_role("tab", name="Export").click()
    with visitor.page.expect_download() as started:
        whole.get_by_role("button", name="Web page (.html)").click()
    saved = guest("file://", offline=True).open(
        shutil.copy(started.value.path(), f"{tmp_path}/a.html")
    )
    saved.until(lambda: shows(saved.page, "/xgboost?gamma=0&max_depth=2"))

    type_into(part, "Trees", 5000)  # too heavy for a preview
    visitor.until(lambda: shows(part, "/?n_estimators=5000"))
    ids = part.locator("[data-panel]").evaluate_all("all => all.map(p => p.dataset.panel)")
    assert ids == ["curves", "fit"] and not part.get_by_role("tab").count()
    assert not [url for url in visitor.requests if "/static/" in url or "_stcore" in url]
    assert visitor.page.request.get(f"{server.url}/embed/xgbost").status == 404
