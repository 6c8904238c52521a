"""Browser tabs that serve one test after another.

A new tab spends about four seconds of processor time on compiling Streamlit's and Plotly's scripts.
One that has seen them spends one.
"""

from collections import defaultdict
from functools import partial

DESKTOP = {"width": 1280, "height": 720}
# What a test may do to a tab, and wiping cannot undo.
LASTING = (
    "add_init_script", "route", "route_web_socket", "set_offline", "new_cdp_session", "new_page",
    "expose_function", "grant_permissions", "set_default_timeout", "on", "once", "close",
)  # fmt: skip


class BrowserTab:
    def __init__(self, browser, options):
        self.context = browser.new_context(**options)
        self.page = page = self.context.new_page()
        self.devtools, self.is_spoiled = self.context.new_cdp_session(page), False
        self.faults, self.requests, self.messages_sent = [], [], []
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda ws: ws.on("framesent", lambda f: self.messages_sent.append(f)))
        for owner in (page, self.context):
            for name in (name for name in LASTING if hasattr(owner, name)):
                setattr(owner, name, partial(self._spoil, getattr(owner, name)))

    def _spoil(self, method, *arguments, **keywords):
        self.is_spoiled = True
        return method(*arguments, **keywords)

    def wipe(self, origin):
        """Leave nothing of the last visitor but the browser's cache of files."""
        page = self.page
        page.mouse.up()
        page.mouse.move(0, 0)
        page.evaluate("() => { try { sessionStorage.clear() } catch {} }")
        page.goto("about:blank")
        stores = {"origin": origin, "storageTypes": "cookies,local_storage,indexeddb"}
        self.devtools.send("Storage.clearDataForOrigin", stores)
        self.devtools.send("Page.resetNavigationHistory")
        self.faults, self.requests, self.messages_sent = [], [], []


class TabPool:
    def __init__(self, browser):
        self.browser, self.idle = browser, defaultdict(list)

    def take(self, origin, viewport=DESKTOP, color_scheme="light", reduced_motion=None, **options):
        """Returns a tab, and the function that hands it back."""
        idle = self.idle[repr(sorted(options.items()))]
        tab = idle.pop() if idle else BrowserTab(self.browser, options)
        tab.page.set_viewport_size(viewport)
        motion = reduced_motion or "no-preference"
        tab.page.emulate_media(color_scheme=color_scheme, reduced_motion=motion, media="null")

        def hand_back():
            if tab.is_spoiled or len(idle) >= 2:
                return tab.context.close()
            tab.wipe(origin)
            idle.append(tab)

        return tab, hand_back
