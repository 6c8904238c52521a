"""What axe can check of our own markup, text alternatives, and reduced motion."""

import pytest
from playwright.sync_api import expect

from gbviz.course.chapters import COURSE, PAGE_OF, SCENES
from gbviz.pages import VIEWS
from tests.browser.axe import OURS, violations

FIRST_SCENES = {PAGE_OF[name].path: name for name in reversed(COURSE) if SCENES[name].asks}


def faults(page, context=OURS):
    return [
        words for impact, words in violations(page, context) if impact in ("serious", "critical")
    ]


def assert_charts_have_text_alternatives(page):
    charts = page.locator(".gbviz .figure").all()
    assert charts
    for chart in charts:
        expect(chart).to_have_role("application" if chart.get_attribute("tabindex") else "img")
        assert len(chart.get_attribute("aria-label").split()) >= 4


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


@pytest.mark.parametrize("path", VIEWS)
def test_a_page_its_common_tabs_and_the_share_dialog(visit, path):
    page = visit(f"/{path}").page
    assert_charts_have_text_alternatives(page)
    page.evaluate("document.querySelectorAll('.rail details').forEach((d) => (d.open = true))")
    found = faults(page)
    for name in page.locator(".tabs .common button").all_inner_texts():
        if name != "Glossary":  # it is the same on every page, and has its turn below
            open_tab(page, name)
            found += faults(
                page, OURS | {"include": [".tabs[role]", ".in-tab", ".in-tab + .panels"]}
            )
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    found += faults(page, "dialog[open]")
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


@pytest.mark.parametrize(
    "link",
    [
        "/ridge-lasso?scene=junk-columns",
        "/xgboost?scene=newton&explain=1",
        "/?tab=exercises&answer=999",
        "/?tab=exercises&answer=?",
        "/?tab=glossary",
    ],
)
def test_a_scene_an_exercise_and_the_glossary_have_not_even_a_minor_fault(visit, link):
    assert violations(visit(link).page, ".gbviz") == []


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
