"""Taking the course in a browser."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from gbviz.course.chapters import COURSE, PAGE_OF, SCENES
from gbviz.language.translation import LANGUAGES, _, speaking

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def card(visitor, name, state="asked"):
    found = visitor.page.locator(f'[data-card="{name} {state}"]')
    expect(found).to_be_visible()
    return found


def press(visitor, label):
    visitor.page.locator(".gbviz :is(a, button)").get_by_text(label, exact=True).first.click()


def path(visitor):
    return urlsplit(visitor.page.url).path.strip("/")


def test_next_leads_through_every_scene(visit):
    """Each language takes a third of the way. tests/language reads all screens in each."""
    visitor = visit("/")
    page = visitor.page
    page.locator(".guide .primary").click()
    for place, name in enumerate(COURSE):
        scene, language = SCENES[name], list(LANGUAGES)[3 * place // len(COURSE)]
        if language != visitor.link.get("lang", "en"):
            expect(page.locator(f'[data-card^="{name} "]')).to_be_visible()
            page.locator(".gb-page-buttons select").select_option(language)
        with speaking(language):
            question, lesson = _(scene.question), _(scene.lesson)
        expect(page.locator(f'[data-card^="{name} "]')).to_contain_text(question)
        assert (path(visitor), visitor.link["scene"]) == (PAGE_OF[name].path, name)
        if scene.asks:
            page.locator(".card .choices button").first.click()
            expect(card(visitor, name, "explained")).to_contain_text(lesson)
        expect(page.locator(".card")).to_be_in_viewport(ratio=1)
        for panel in set(scene.watch) - {"exercise reply"}:
            expect(visitor.panel(panel)).to_be_in_viewport(ratio=0.95)
        expect(page.locator("[role=alert] .warning, [data-testid=stException]")).to_have_count(0)
        page.locator(".card a.primary").click()
    expect(page.locator(".card")).to_be_hidden()
    assert path(visitor) == "your-data"


def test_crossing_pages_is_one_step_of_the_history_and_keeps_the_room(visit):
    room = {"present": "1", "hide": "learning_rate"}
    visitor = visit("/?scene=residuals&seed=3&present=1&hide=learning_rate")
    press(visitor, "Skip")
    card(visitor, "six-houses", "explained")
    assert (path(visitor), visitor.link) == ("by-hand", {"scene": "six-houses"} | room)
    visitor.page.go_back()
    card(visitor, "residuals")
    assert (path(visitor), visitor.link["seed"]) == ("", "3")


def test_a_scene_on_the_wrong_page_leads_to_its_own_without_trapping_back(visit):
    visitor = visit("/by-hand").open("/?scene=true-tree&gamma=5")
    card(visitor, "true-tree")
    assert (path(visitor), visitor.value("Gamma")) == ("xgboost", 5)
    visitor.page.go_back()
    visitor.until(lambda: path(visitor) == "by-hand")


def test_the_controls_work_inside_a_scene_and_other_data_leaves_it(visit):
    visitor = visit("/?scene=small-steps")
    expect(visitor.page.locator(".gbviz .panel")).to_have_count(1)
    press(visitor, "Show everything")
    for panel in ("fit", "residuals", "curves", "tree"):
        expect(visitor.panel(panel)).to_be_in_viewport(ratio=0.9)
    visitor.type("Depth", 3)  # the page's default, but not the scene's
    visitor.until(
        lambda: visitor.link == {"scene": "small-steps", "everything": "1", "max_depth": "3"}
    )
    press(visitor, "Show me")
    before = card(visitor, "small-steps", "explained").inner_text()
    visitor.drag("Learning rate", 0.1)
    expect(visitor.page.locator(".card")).to_contain_text("does not show here")
    assert "Small steps let" in before
    visitor.release()
    press(visitor, "Unpin")
    expect(visitor.page.get_by_text("Pin this run")).to_be_visible()
    press(visitor, "Restart")
    card(visitor, "small-steps")
    press(visitor, "Show everything")
    assert visitor.value("Depth") == 2
    visitor.page.get_by_label("Data", exact=True).select_option("circle")
    expect(visitor.page.locator(".card")).to_be_hidden()
    visitor.until(lambda: visitor.link == {"data": "circle"})


def test_the_list_and_the_card_work_by_keyboard(visit):
    visitor = visit("/ridge-lasso?scene=units")
    page = visitor.page
    page.get_by_role("button", name="Scenes").press("Enter")
    expect(page.locator(".course [aria-current=true]")).to_have_text("Units")
    page.get_by_role("link", name="Zigzag").press("Enter")
    expect(card(visitor, "zigzag")).to_be_focused()
    expect(page.locator(".course")).to_be_hidden()
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Previous, Skip, Show me
        page.keyboard.press(key)
    expect(card(visitor, "zigzag", "explained")).to_be_focused()


@pytest.mark.parametrize("name", ["too-many-trees", "zigzag", "hessian-cuts"])
def test_a_phone_shows_the_card_with_the_chart_that_it_is_about(visit, name):
    visitor = visit(f"/{PAGE_OF[name].path}?scene={name}", **PHONE)
    expect(card(visitor, name)).to_be_in_viewport(ratio=1)
    expect(visitor.panel(SCENES[name].watch[0])).to_be_in_viewport(ratio=0.95)


def test_labels_that_had_no_room_come_back_when_the_tree_is_pruned(visit):
    visitor = visit("/xgboost?scene=true-tree")
    press(visitor, "Show me")
    expect(visitor.panel("tree").locator("svg").get_by_text(re.compile("^w "))).to_have_count(4)


def test_the_presenter_view_shows_the_whole_chart_that_a_scene_is_about(visit):
    visitor = visit("/?scene=small-steps&present=1")
    expect(visitor.panel("curves")).to_be_in_viewport(ratio=1)
