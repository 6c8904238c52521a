"""What axe can check of our own markup, text alternatives, and reduced motion."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gbviz.course.chapters import COURSE, PAGE_OF, SCENES
from gbviz.pages import VIEWS

OURS = {"include": [".gbviz", ".gb-page-buttons"], "exclude": [".plot-container"]}  # Plotly's own
FIRST_SCENES = {PAGE_OF[name].path: name for name in reversed(COURSE) if SCENES[name].asks}


def faults(page):
    """The serious and critical ones, in the light theme and in the dark."""
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".gbviz")).to_have_css("color-scheme", scheme)
        expect(page.locator(".gbviz")).not_to_have_attribute("aria-busy", "true")
        for rule in Axe().run(page, OURS).response["violations"]:
            if rule["impact"] in ("serious", "critical"):
                node = rule["nodes"][0]
                found.append(
                    f"{scheme} {rule['id']}: {node['html'][:200]} {node['failureSummary']}"
                )
    return found


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


@pytest.mark.parametrize("path", VIEWS)
def test_a_page_its_common_tabs_and_the_share_dialog(visit, path):
    page = visit(f"/{path}").page
    page.evaluate("document.querySelectorAll('.rail details').forEach((d) => (d.open = true))")
    found = faults(page)
    for name in page.locator(".tabs .common button").all_inner_texts():
        open_tab(page, name)
        found += faults(page)
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    found += faults(page)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("path", "scene"), FIRST_SCENES.items())
def test_a_scene_its_explanation_and_the_list_of_scenes(visit, path, scene):
    page = visit(f"/{path}?scene={scene}").page
    found = faults(page)
    page.locator(".card button").last.click()
    expect(page.locator(f'[data-card="{scene} explained"]')).to_be_visible()
    page.get_by_role("button", name="Scenes").click()
    expect(page.locator(".course")).to_be_visible()
    found += faults(page)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("link", ["/?data=drawn&base=blobs&blank=1", "/xgboost?tab=glossary"])
def test_a_phone(visit, link):
    found = faults(visit(link, viewport={"width": 390, "height": 844}).page)
    assert not found, "\n".join(found)


def test_axe_would_notice_a_fault(visit):
    page = visit("/by-hand").page
    page.evaluate("document.querySelector('.rail').append(document.createElement('button'))")
    assert any("button-name" in fault for fault in faults(page))


@pytest.mark.parametrize("path", VIEWS)
def test_every_chart_has_a_text_alternative(visit, path):
    charts = visit(f"/{path}").page.locator(".gbviz .figure").all()
    assert charts
    for chart in charts:
        expect(chart).to_have_role("application" if chart.get_attribute("tabindex") else "img")
        assert len(chart.get_attribute("aria-label").split()) >= 4


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_reduced_motion_ends_fades_and_glides_and_slows_play(visit, motion):
    page = visit("/?n_estimators=60", reduced_motion=motion).page
    page.evaluate("""() => {
        const [scroll, repeat] = [Element.prototype.scrollIntoView, setInterval];
        Element.prototype.scrollIntoView = function (options) {
            window.scrolled = options.behavior;
            scroll.call(this, options);
        };
        window.setInterval = (step, pause) => repeat(step, (window.pause = pause));
    }""")
    fade = page.evaluate("""() => {
        document.querySelector('.gbviz').ariaBusy = true;
        return getComputedStyle(document.querySelector('.panels')).transitionDuration;
    }""")
    open_tab(page, "Glossary")
    scrolled = page.wait_for_function("window.scrolled").json_value()
    pause = page.evaluate("document.querySelector('.cursor .play').click(), window.pause")
    still = [fade == "0s", scrolled == "instant", pause >= 1000]
    assert still == [motion == "reduce"] * 3
