"""A slow link, and one that breaks."""

import pytest
from playwright.sync_api import expect

from benchmarks.slow_link import slow_link
from benchmarks.upload import upload
from tests.browser.test_board import shows
from tests.browser.test_upload import MARKED, SECRET, pick

# The third subprotocol names the session to resume. Without it, the server starts a new one.
FORGETFUL = """window.WebSocket = class extends WebSocket {
    constructor(url, protocols) { super(url, protocols.slice(0, 2)); }
}"""


@pytest.fixture
def link(server):
    with slow_link(server.port, round_trip_ms=0, mbit=10_000) as relay:
        yield relay


def test_a_first_visit_is_small_and_a_second_downloads_next_to_nothing(visit, link):
    visitor = visit(url=link.url)
    shows(visitor)
    first = link.downloaded
    assert first < 2_400_000
    shows(visitor.open("/?max_depth=2"), max_depth=2)
    assert link.downloaded - first < 40_000


def test_the_page_works_before_plotly_and_failed_downloads_are_tried_again(visit, server):
    visitor, blocked = visit("/by-hand"), ["/static/js/index.", "/app", "plotly"]

    def answer(route):
        return route.abort() if any(p in route.request.url for p in blocked) else route.continue_()

    page = visitor.page
    page.route("**/*.js*", answer)
    page.goto(server.url)
    expect(page.get_by_text("gbviz")).to_be_visible()
    del blocked[:2]
    visitor.type("Depth", 2)
    visitor.until(lambda: visitor.link == {"max_depth": "2"})
    expect(page.get_by_role("progressbar", name="plotly.js")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_have_count(0)
    blocked.clear()
    shows(visitor, max_depth=2)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_without_a_connection_stops_fetched_ahead_are_drawn_and_the_change_is_sent_later(
    visit, link
):
    visitor = visit("/?max_depth=2", url=link.url)
    slider = visitor.slider("Learning rate")
    with visitor.page.expect_response(lambda r: "0.12" in r.url and "0.12" in r.text()) as stops:
        slider.focus()
    assert len(stops.value.json()["boards"]) >= 5
    link.cut()
    slider.press("ArrowRight")
    slider.press("ArrowRight")
    shows(visitor, max_depth=2, learning_rate=0.12)
    visitor.type("Trees", 7)
    expect(visitor.page.get_by_text("No connection")).to_be_visible()
    link.mend()
    shows(visitor, stage=7, max_depth=2, learning_rate=0.12)
    expect(visitor.page.get_by_text("No connection")).to_have_count(0)
    wanted = {"max_depth": "2", "learning_rate": "0.12", "n_estimators": "7"}
    visitor.until(lambda: visitor.link == wanted)

    link.cut()
    expect(visitor.page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
    visitor.page.go_back()
    link.mend()
    shows(visitor, max_depth=2)
    assert visitor.link == {"max_depth": "2"}


def test_a_table_is_live_outlasts_its_session_and_is_missed_when_lost(visit, link, server):
    owner = visit("/your-data", url=link.url, prepare=lambda page: page.add_init_script(FORGETFUL))
    page = owner.page
    upload(page, "staff.csv", MARKED.encode())
    expect(owner.panel("steps")).to_contain_text("staff.csv")
    pick(owner, "Target", "age")
    expect(owner.panel("steps")).to_contain_text("The target is “age”")

    link.cut()
    owner.type("Depth", 2)
    link.mend()
    owner.until(lambda: owner.link == {"data": "upload", "max_depth": "2"})
    expect(owner.panel("steps")).to_contain_text("The target is “age”")
    expect(page.get_by_role("button", name="Forget my table")).to_be_visible()

    before = owner.panel("errors").inner_text()
    with page.expect_response(lambda r: "api/stops" in r.url and SECRET in r.text()) as stops:
        owner.drag("Learning rate", 0.2)
    owner.until(lambda: owner.panel("errors").inner_text() != before)
    assert "learning_rate" not in owner.link
    address, key = stops.value.url, stops.value.request.headers["x-table"]
    assert key not in address
    for headers in ({}, {"X-Table": "someone else"}):
        assert not any(page.request.get(address, headers=headers).json()["boards"])
    owner.release()

    link.cut()
    page.request.post(f"{server.url}/api/leave", data=key)
    link.mend()
    expect(page.get_by_text("Your table is no longer on the server")).to_be_visible()
    assert SECRET not in page.locator(".gbviz").inner_text()


def test_a_reload_asks_first_and_then_drops_the_table_at_once(visit):
    owner = visit("/your-data")
    upload(owner.page, "staff.csv", MARKED.encode())
    expect(owner.panel("steps")).to_contain_text("staff.csv")
    with owner.page.expect_request("**/api/frames*") as preview:
        owner.slider("Learning rate").press("Home")

    def status():
        return owner.page.request.fetch(preview.value).status

    assert status() == 200
    asked = []
    owner.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    owner.page.reload()
    assert asked == ["beforeunload"]
    owner.until(lambda: status() == 204)
