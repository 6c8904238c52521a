"""The layout on a phone and on a projector, and the way through it by keyboard."""

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
STOPS = """() => {
    const kinds = 'a, button, input, select, summary, [tabindex]';
    const all = document.querySelectorAll(`.gbviz :is(${kinds})`);
    const stops = [...all].filter((node) => node.tabIndex >= 0 && node.checkVisibility());
    stops.forEach((node, index) => (node.dataset.stop = index));
    stops[0].focus();
    return stops.length;
}"""


def test_tab_walks_the_whole_page_in_order(visit):
    page = visit("/?leaf=A").page
    expect(page.locator("[data-panel=leaves] button").first).to_be_visible()
    page.wait_for_timeout(500)  # charts out of sight are drawn last
    count, reached = page.evaluate(STOPS), []
    for _ in range(count):
        reached.append(page.evaluate("document.activeElement.dataset.stop"))
        page.keyboard.press("Tab")
    assert count > 35 and reached == [str(index) for index in range(count)]


@pytest.mark.parametrize(("path", "slider"), [("", "Learning rate"), ("xgboost", "Gamma")])
def test_on_a_phone_the_chart_comes_first_and_the_sliders_stay_with_any_chart(visit, path, slider):
    visitor = visit(f"/{path}", **PHONE)
    page, dock = visitor.page, visitor.page.locator(".dock")
    assert page.locator(".st-key-navigation").bounding_box()["height"] < 60
    first = page.locator(".gbviz .figure").first.bounding_box()
    assert first["y"] > 0 and first["y"] + first["height"] <= dock.bounding_box()["y"]
    visitor.panel("curves").locator(".figure").evaluate("(chart) => chart.scrollIntoView(false)")
    for part in (visitor.slider(slider), visitor.slider("Stage"), visitor.panel("curves")):
        expect(part).to_be_in_viewport(ratio=0.9)
    visitor.slider("Stage").click(trial=True, position={"x": 60, "y": 16})  # nothing covers it
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_old_browser_is_told_so_and_a_new_one_is_not(visit):
    page = visit("/by-hand").page
    expect(page.locator(".too-old")).to_be_hidden()
    page.evaluate("""() => document.querySelectorAll("style").forEach((sheet) => {
        if (sheet.textContent.includes("too-old"))
            sheet.textContent = sheet.textContent.replace("light-dark", "not-yet-known");
    })""")
    expect(page.locator(".too-old")).to_contain_text("Safari 17.5")
    expect(page.locator(".too-old")).to_be_visible()


def test_on_a_small_projector_the_chart_to_watch_is_large(visit):
    link = "/xgboost?scene=gamma-ends-learning&present=1"
    plot = visit(link, viewport={"width": 1024, "height": 768}).panel("curves").locator(".nsewdrag")
    expect(plot).to_be_in_viewport(ratio=1)
    assert plot.bounding_box()["width"] > 400
