"""One person at one browser tab."""

import time
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import expect

from tests.browser.tabs import TabPool

PATIENCE_SECONDS = 30
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


class Visitor:
    def __init__(self, browser, url, **options):
        """`browser` may be a pool of tabs."""
        pool = browser if isinstance(browser, TabPool) else TabPool(browser)
        origin = urlsplit(url)._replace(path="").geturl()
        tab, self._leave = pool.take(origin, **options)
        self.url, self.context, self.page = url, tab.context, tab.page
        self.faults, self.requests, self.messages_sent = tab.faults, tab.requests, tab.messages_sent
        if pool is not browser:
            self._leave = tab.context.close

    def open(self, link):
        self.page.goto(self.url + link)
        expect(self.page.locator(".gbviz .panel").first).to_be_visible()
        expect(self.page.locator(".gb-arriving")).to_have_count(0)  # plotly.js has come
        self.until_drawn()
        return self

    def until_drawn(self):
        """Panels that are out of sight are drawn a moment after the others."""
        self.page.wait_for_function("!document.querySelector('.panel[aria-busy=true]')")

    def close(self):
        """Close the tab, and list what went wrong in it."""
        self.faults += self.page.get_by_test_id("stException").all_inner_texts()
        self._leave()
        own = (urlsplit(self.url).netloc, "")
        return self.faults + [url for url in self.requests if urlsplit(url).netloc not in own]

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def until(self, check):
        """Wait until `check` stops failing its assertions, or stops returning False."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                outcome = check()
                assert outcome is None or outcome
                return
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
            self.page.wait_for_timeout(40)

    def slider(self, label):
        return self.page.locator(f'input[type=range][aria-label^="{label}"]')

    def value(self, label):
        return float(self.slider(label).get_attribute("aria-valuetext"))

    def type(self, label, value):
        box = self.page.get_by_label(f"Exact value: {label}")
        box.fill(str(value))
        box.press("Enter")

    def drag(self, label, share):
        """Hold a slider with the mouse and move it to `share` of its length. `release` lets go."""
        box = self.slider(label).bounding_box()
        middle = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] / 2, middle)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] * share, middle, steps=8)

    def release(self):
        self.page.mouse.up()

    def panel(self, name):
        return self.page.locator(f'[data-panel="{name}"]')

    def trace(self, panel, name):
        """The x and y that Plotly has plotted."""
        self.until_drawn()
        plot = self.panel(panel).locator(".js-plotly-plot")
        read = "(plot, name) => plot._fullData.filter(t => t.name === name).map(t => [t.x, t.y])[0]"
        return np.array(plot.evaluate(read, name), float)

    def click_point(self, panel, name, index):
        plot = self.panel(panel).locator(".js-plotly-plot")
        plot.scroll_into_view_if_needed()
        self.until_drawn()
        place = """(plot, [name, i]) => {
            const trace = plot._fullData.find(t => t.name === name);
            const box = plot.getBoundingClientRect();
            const {xaxis: x, yaxis: y} = plot._fullLayout;
            return [box.x + x._offset + x.c2p(trace.x[i]), box.y + y._offset + y.c2p(trace.y[i])];
        }"""
        self.page.mouse.move(*plot.evaluate(place, [name, index]), steps=2)
        self.page.wait_for_timeout(100)  # Plotly finds the point under the mouse in its own time
        self.page.mouse.down()
        self.page.mouse.up()
