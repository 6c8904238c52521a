"""Every tab, data set and scene, from the click to the picture, on a server that is new to them."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Locator, Page

from benchmarks.harness import chromium, gbviz
from benchmarks.report import Figure
from gbviz.course.chapters import COURSE, SCENES
from gbviz.pages import LISTED

LIMIT_MS = 300
REST_MS = 500  # for what follows a paint, such as the charts that are out of sight

CLICK = "node => timeAction(() => node.click())"
CHOOSE = """(menu, value) => timeAction(() => {
    menu.value = value;
    menu.dispatchEvent(new Event('change', {bubbles: true}));
})"""

Times = Iterator[tuple[str, float]]


def _timed(target: Locator, action: str, value: str | None = None) -> float:
    target.page.wait_for_timeout(REST_MS)
    return target.evaluate(action, value)


def _open(page: Page, url: str) -> None:
    page.goto(url)
    page.locator(".gbviz .panel").first.wait_for()


def _tabs(page: Page) -> Times:
    for more in page.get_by_role("tab", name="More", exact=True).all():
        more.click()
    for tab in page.locator(".gbviz [role=tab]").all():
        if tab.get_attribute("aria-selected") != "true":
            yield tab.inner_text(), _timed(tab, CLICK)


def _data_sets(page: Page) -> Times:
    menu = page.locator('[data-setting="data"] select')
    for name in menu.locator("option").evaluate_all("all => all.map(o => o.value)")[1:]:
        yield name, _timed(menu, CHOOSE, name)


def _scenes(page: Page) -> Times:
    forward = page.locator(".guide .primary")
    for name in COURSE:
        yield name, _timed(forward, CLICK)
        if SCENES[name].asks:
            yield f"{name}, explained", _timed(page.locator(".card .choices button").first, CLICK)
        forward = page.locator(".card a.primary")


def _summary(what: str, times: dict[str, float]) -> Iterator[Figure]:
    """The median, the slowest, and any other that misses the limit."""
    yield Figure(f"{what}: median of {len(times)}", statistics.median(times.values()))
    slowest, *others = sorted(times, key=times.__getitem__, reverse=True)
    for name in (slowest, *(name for name in others if times[name] > LIMIT_MS)):
        yield Figure(f"{what}: {name}", times[name], limit=LIMIT_MS)


def measure() -> Iterator[Figure]:
    with chromium() as browser, gbviz() as server:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(path=Path(__file__).with_name("action_timer.js"))
        for what, actions in (("Opening a tab", _tabs), ("Choosing data", _data_sets)):
            times = {}
            for path, view in LISTED.items():
                _open(page, f"{server.url}/{path}")
                times |= {f"{view.title}, {name}": ms for name, ms in actions(page)}
            yield from _summary(what, times)
        _open(page, server.url)
        yield from _summary("A scene", dict(_scenes(page)))
