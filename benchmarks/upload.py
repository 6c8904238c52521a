"""From an upload to its first chart in a real browser, and the server's memory meanwhile."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from benchmarks import harness
from benchmarks.report import Figure, fastest_ms
from gbviz import DataError, read_table
from gbviz.data.limits import MAX_ROWS

PATIENCE_MS = 120_000


def mixed_table(rows: int) -> bytes:
    """Ten columns: the target, five of numbers (one with gaps), three of text and one of dates."""
    rng = np.random.default_rng(rows)
    numbers = rng.normal(size=(rows, 5)).round(4)
    frame = pd.DataFrame(numbers, columns=["a", "b", "c", "d", "e"])
    frame["e"] = frame["e"].mask(rng.random(rows) < 0.1)
    frame["region"] = rng.choice(["north", "south", "east", "west", "centre"], rows)
    frame["grade"] = rng.choice(list("ABCDEFGH"), rows)
    frame["member"] = rng.choice(["yes", "no"], rows)
    frame["day"] = np.datetime64("2020-01-01") + rng.integers(0, 1500, rows)
    signal = np.sin(2 * frame["a"]) + frame["b"] * frame["c"] + (frame["region"] == "north")
    frame.insert(0, "price", (10 + signal + rng.normal(0, 0.3, rows)).round(4))
    return frame.to_csv(index=False).encode()


def upload(page: Page, name: str, content: bytes) -> None:
    """Hand a file to the Your data page."""
    box = page.get_by_role("button", name="Upload or paste a table")
    if box.get_attribute("aria-expanded") != "true":
        box.click()
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def _peak_megabytes(server: harness.Server, done: Event) -> float:
    peak = 0
    while not done.wait(0.02):
        peak = max(peak, server.process.memory_info().rss)
    return peak / 2**20


def _trial(browser: Browser, rows: int) -> tuple[float, float, float]:
    """On a fresh server: milliseconds to the charts, and megabytes before and at the peak."""
    content, done = mixed_table(rows), Event()
    with harness.streamlit() as server, ThreadPoolExecutor() as pool:
        page = browser.new_page()
        page.goto(f"{server.url}/your-data")
        page.locator('[data-panel="errors"] .bars').first.wait_for(timeout=PATIENCE_MS)
        page.get_by_role("button", name="Upload or paste a table").click()
        page.locator("input[type=file]").wait_for(state="attached")
        before = server.process.memory_info().rss / 2**20
        peak, start = pool.submit(_peak_megabytes, server, done), time.perf_counter()
        try:
            upload(page, "trial.csv", content)
            page.get_by_text(f"validation ({rows // 4})").wait_for(timeout=PATIENCE_MS)
            elapsed = 1000 * (time.perf_counter() - start)
        finally:
            done.set()
        page.close()
        return elapsed, before, peak.result()


def _refusal_ms(content: bytes) -> float:
    def refuse() -> None:
        try:
            read_table(content)
        except DataError:
            return
        raise AssertionError("a table beyond the limits was read")

    return fastest_ms(refuse)


def measure() -> Iterator[Figure]:
    with harness.chromium() as browser:
        small_ms, small_before, small_peak = _trial(browser, 20_000)
        large_ms, large_before, large_peak = _trial(browser, MAX_ROWS)
    yield Figure("20,000 x 10, upload to charts", small_ms, limit=3000)
    yield Figure("200,000 x 10, upload to charts", large_ms, limit=round(12 * small_ms))
    yield Figure("20,000 x 10, memory added", small_peak - small_before, unit="MB")
    yield Figure("200,000 x 10, memory added", large_peak - large_before, unit="MB")
    yield Figure("200,000 x 10, the server's peak", large_peak, limit=1000, unit="MB")
    yield Figure("Refusing 300,000 rows", _refusal_ms(mixed_table(300_000)), limit=1000)
