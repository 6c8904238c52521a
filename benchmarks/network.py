"""Arriving and dragging through a slow link, and on a slow phone."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.harness import Server, chromium, streamlit
from benchmarks.paint import CASES, HERE, Case, paint_ms, reach_for, wait_for_charts
from benchmarks.report import Figure
from benchmarks.slow_link import SlowLink, slow_link

STOPS, STOPS_A_SECOND = 36, 30  # a steady drag
PAUSE_MS = 100  # between the moves that are timed one by one


class Conditions(NamedTuple):
    name: str
    round_trip_ms: int
    cpu_slowdown: int = 1


USUAL = Conditions("150 ms", 150)
WORSE = [Conditions("300 ms", 300), Conditions("150 ms, CPU / 4", 150, 4)]
DRAGS = [case for case in CASES if case.slider != "Stage"]
ONE_A_PAGE = [DRAGS[0], *DRAGS[2:]]

# Goes to a link as the app's own links do, and waits until the sliders are that link's.
GO_TO = """async (address) => {
    const sliders = () => [...document.querySelectorAll("[type=range]")]
        .map((slider) => slider.ariaValueText).join();
    const before = sliders();
    document.activeElement.blur();
    history.pushState({}, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
    while (["", before].includes(sliders())) await new Promise(requestAnimationFrame);
}"""


def _new_page(browser: Browser, conditions: Conditions) -> Page:
    """With an empty cache."""
    page = browser.new_page(viewport={"width": 1500, "height": 950})
    for script in ("paint_timer.js", "drag_timer.js"):
        page.add_init_script(path=HERE / script)
    slowdown = {"rate": conditions.cpu_slowdown}
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", slowdown)
    return page


def _unseen(address: str) -> str:
    """With a sample that no cache holds."""
    return f"/{address}&seed={random.randrange(10**6)}"


def _visit(page: Page, link: SlowLink) -> float:
    """The seconds until the charts are drawn."""
    page.goto("about:blank")
    start = time.perf_counter()
    page.goto(link.url + _unseen("?"), wait_until="commit")
    wait_for_charts(page, 4)
    return time.perf_counter() - start


def _open(page: Page, case: Case) -> None:
    page.evaluate(GO_TO, _unseen(case.link))
    wait_for_charts(page, case.charts)
    page.wait_for_timeout(300)  # for the charts that are out of sight


def _arrive(page: Page, link: SlowLink) -> Iterator[Figure]:
    yield Figure("First visit", _visit(page, link), limit=12, unit="s")
    page.wait_for_timeout(500)  # what comes after the charts counts too
    yield Figure("First visit, downloaded", link.downloaded / 1e6, limit=2.4, unit="MB")
    yield Figure("Second visit", _visit(page, link), limit=2, unit="s")


def _drag(page: Page, case: Case) -> Iterator[Figure]:
    _open(page, case)
    milliseconds = paint_ms(page, case.slider, case.charts, drag=True, pause_ms=PAUSE_MS)
    yield Figure(f"{case.name}: a move", milliseconds, limit=35)

    _open(page, case)
    count = "(slider, pace) => picturesASecond(slider, ...pace)"
    pictures = reach_for(page, case.slider).evaluate(count, [STOPS, STOPS_A_SECOND])
    yield Figure(f"{case.name}: a steady drag", pictures, floor=25, unit="pictures/s")


def _under(conditions: Conditions, browser: Browser, server: Server) -> Iterator[Figure]:
    with slow_link(server.port, conditions.round_trip_ms) as link:
        page = _new_page(browser, conditions)
        yield from _arrive(page, link)
        for case in DRAGS if conditions is USUAL else ONE_A_PAGE:
            yield from _drag(page, case)
        page.close()


def measure() -> Iterator[Figure]:
    with chromium() as browser, streamlit() as server:
        for conditions in (USUAL, *WORSE):
            targets = {} if conditions is USUAL else {"limit": None, "floor": None}
            for figure in _under(conditions, browser, server):
                yield replace(figure, name=f"{conditions.name}: {figure.name}", **targets)
