"""Slider to picture in Chromium, and the server's cost per change, beside a plain Streamlit app."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import Server, chromium, streamlit
from benchmarks.report import Figure

HERE = Path(__file__).parent
ROUNDS, REPEATS = 3, 10  # the two apps take turns, so that a slow minute hits both
SAME_WORK = "rows=300&n_estimators=100&max_depth=3&stage=50"

RATE = 'input[type=range][aria-label="Learning rate"]'

# An `input` event alone is what a slider sends while it is held.
DRAG = """slider => {
    slider.stepUp();
    slider.dispatchEvent(new Event('input', {bubbles: true}));
}"""


class Case(NamedTuple):
    name: str
    link: str
    slider: str
    charts: int  # that the slider changes
    target: float

    @property
    def is_step(self) -> bool:
        return self.slider in ("Stage", "Alpha")


SLOW = f"{SAME_WORK}&learning_rate=0.02"  # leaves the slider room to rise
CASES = [
    Case("Boosting, drag the learning rate", f"?{SLOW}", "Learning rate", 4, 25),
    Case("The same with two features and classes", f"?data=moons&{SLOW}", "Learning rate", 4, 25),
    Case("Boosting, step the stage", f"?{SAME_WORK}", "Stage", 4, 20),
    Case("Ensembles, drag the rate", "ensembles?learning_rate=0.05", "Learning rate", 2, 10),
    Case("Ensembles, step the stage", "ensembles?stage=20", "Stage", 4, 10),
    Case("XGBoost, drag lambda", "xgboost?", "Lambda", 5, 10),
    Case("XGBoost, step the stage", "xgboost?", "Stage", 3, 10),
    Case("Ridge and lasso, step alpha", "ridge-lasso?alpha=0.02", "Alpha", 3, 20),
]


@dataclass
class Tab:
    page: Page
    received: int = 0  # bytes, over the websocket

    def count(self, frame: bytes | str) -> None:
        self.received += len(frame)


def open_tab(browser: Browser, url: str, charts: int) -> Tab:
    tab = Tab(browser.new_page(viewport={"width": 1500, "height": 950}))
    tab.page.on("websocket", lambda socket: socket.on("framereceived", tab.count))
    tab.page.add_init_script(path=HERE / "paint_timer.js")
    tab.page.goto(url)
    wait_for_charts(tab.page, charts)
    return tab


def wait_for_charts(page: Page, charts: int) -> None:
    # Checked on every frame; a locator would look only twice a second.
    drawn = "n => document.querySelectorAll('.js-plotly-plot:has(.trace)').length >= n"
    page.wait_for_function(drawn, arg=charts, timeout=60_000)


def reach_for(page: Page, label: str) -> Locator:
    """A slider, one second after the hand has come to it."""
    slider = page.locator(f'input[type=range][aria-label^="{label}"]')
    slider.focus()
    page.wait_for_timeout(1000)
    return slider


def paint_ms(page: Page, label: str, charts: int, *, drag: bool, pause_ms: int = 450) -> float:
    slider, times = reach_for(page, label), []
    for _ in range(REPEATS + 1):
        page.evaluate("charts => { window.painted = timePaint(charts) }", charts)
        time.sleep(random.uniform(0, 1 / 60))  # a hand does not keep time with the screen
        if drag:
            slider.evaluate(DRAG)
        else:
            page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.painted"))
        page.wait_for_timeout(pause_ms)
    return statistics.median(times[1:])


def commit_cost(tab: Tab, server: Server, commit: Callable[[], None]) -> tuple[float, float]:
    """The server's CPU (ms) and the bytes sent (kB) for each call of `commit`."""
    cpu, tab.received = server.cpu_seconds(), 0
    for _ in range(REPEATS):
        commit()
    return 1000 * (server.cpu_seconds() - cpu) / REPEATS, tab.received / 1000 / REPEATS


def _plain_round(browser: Browser, server: Server) -> dict[str, float]:
    tab = open_tab(browser, server.url, 4)

    def press() -> None:
        tab.page.locator(RATE).press("ArrowRight")
        tab.page.wait_for_timeout(1200)

    drag = paint_ms(tab.page, "Learning rate", 4, drag=False)
    step = paint_ms(tab.page, "Stage", 3, drag=False)
    cpu, _sent = commit_cost(tab, server, press)
    tab.page.close()
    return {"drag": drag, "step": step, "cpu": cpu}


def _commits(tab: Tab, server: Server) -> dict[str, float]:
    """A release follows the preview of its value. A typed value has yet to be fitted."""
    page, released = tab.page, []

    def type_rate() -> None:
        box = page.get_by_label("Exact value: Learning rate")
        box.fill(f"{random.uniform(0.05, 0.5):.6f}")
        box.press("Enter")
        page.wait_for_timeout(200)

    reach_for(page, "Learning rate")
    for _ in range(REPEATS):
        page.locator(RATE).evaluate(DRAG)
        page.wait_for_timeout(800)  # until the stops ahead of the hand have been drawn too
        before = server.cpu_seconds()
        page.locator(RATE).dispatch_event("change")
        page.wait_for_timeout(500)
        released.append(1000 * (server.cpu_seconds() - before))
    typed, sent = commit_cost(tab, server, type_rate)
    return {"released": statistics.mean(released), "typed": typed, "sent": sent}


def _own_round(browser: Browser, server: Server) -> dict[str, float]:
    times, fresh = {}, f"&seed={random.randrange(10**6)}"  # so that no cache has seen it
    for case in CASES:
        tab = open_tab(browser, f"{server.url}/{case.link}{fresh}", case.charts)
        times[case.name] = paint_ms(tab.page, case.slider, case.charts, drag=not case.is_step)
        tab.page.close()
    tab = open_tab(browser, f"{server.url}/?{SLOW}{fresh}0", 4)
    times |= _commits(tab, server)
    tab.page.close()
    return times


def _seconds_to_start(browser: Browser) -> float:
    start = time.perf_counter()
    with streamlit() as server:
        tab = open_tab(browser, server.url, 1)
        seconds = time.perf_counter() - start
        tab.page.close()
    return seconds


def measure() -> Iterator[Figure]:
    with chromium() as browser:
        with streamlit(HERE / "plain_app.py") as plain, streamlit() as own:
            rounds = [
                _plain_round(browser, plain) | _own_round(browser, own) for _ in range(ROUNDS)
            ]
        start = statistics.median(_seconds_to_start(browser) for _ in range(7))
    median = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
    for case in CASES:
        baseline = median["step" if case.is_step else "drag"]
        yield Figure(case.name, median[case.name], baseline, "plain app", case.target)
    for how in ("released", "typed"):
        yield Figure(f"Server CPU, a {how} value", median[how], median["cpu"], "plain app", 25)
    yield Figure("Sent per committed change", median["sent"], limit=50, unit="kB")
    yield Figure("Start to first chart", start, limit=5, unit="s")
