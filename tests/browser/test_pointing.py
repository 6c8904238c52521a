"""Drawing and picking in a real browser: by mouse, by touch and by keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def press(visitor, name):
    button = visitor.page.get_by_role("button", name=name, exact=True)
    button.click()
    return button


def choose(visitor, name):
    expect(press(visitor, name)).to_have_attribute("aria-pressed", "true")


def plane(visitor, panel="fit"):
    return visitor.panel(panel).locator(".nsewdrag").bounding_box()


def pixel(box, across, up):
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def shares(visitor, panel="fit", trace="training"):
    """Where the points stand, as shares of the two axes."""
    plot = visitor.panel(panel).locator(".js-plotly-plot")
    low, high = np.transpose(plot.evaluate("p => [p.layout.xaxis.range, p.layout.yaxis.range]"))
    return (visitor.trace(panel, trace).T - low) / (high - low)


def shows(visitor, places):
    visitor.until(lambda: np.testing.assert_allclose(shares(visitor), places, atol=0.012))


@pytest.mark.parametrize(
    ("link", "device"),
    [("/", {}), ("/", PHONE), ("/xgboost", PHONE), ("/xgboost?present=1", {})],
    ids=["mouse", "touch", "touch on xgboost", "presenter"],
)
def test_points_land_where_they_are_put_and_can_be_taken_back(visit, link, device):
    visitor = visit(link, **device)
    page, places = visitor.page, [(0.1, 0.2), (0.35, 0.9), (0.6, 0.4), (0.9, 0.7)]
    tap = page.touchscreen.tap if device else page.mouse.click
    press(visitor, "Draw data")
    choose(visitor, "Empty plane")
    expect(page.locator(".headline")).to_contain_text("at least 3 points")
    box = plane(visitor)
    for count, place in enumerate(places, 1):
        tap(*pixel(box, *place))
        shows(visitor, places[:count])
        assert plane(visitor) == pytest.approx(box, abs=1)
    expect(page.locator(".headline")).to_contain_text("Training error")
    assert len(visitor.link["points"]) == 12 and "row" not in visitor.link

    choose(visitor, "Erase")
    tap(*pixel(plane(visitor), 0.37, 0.88))
    shows(visitor, [places[0], *places[2:]])
    page.go_back()
    shows(visitor, places)
    page.reload()
    press(visitor, "Undo")
    shows(visitor, places[:3])
    press(visitor, "Clear all")
    visitor.until(lambda: "points" not in visitor.link)


def test_no_click_of_a_quick_run_is_lost(visit):
    visitor = visit("/?data=drawn&blank=1")
    box, places = plane(visitor), [(0.04 * i, 0.5 + 0.4 * np.sin(i)) for i in range(1, 21)]
    for place in places:
        visitor.page.mouse.click(*pixel(box, *place))
    shows(visitor, places)


def test_each_class_has_a_pen_and_any_method_takes_the_click(visit):
    visitor = visit("/ensembles?data=drawn&blank=1")
    for across in (0.2, 0.3, 0.4):
        visitor.page.mouse.click(*pixel(plane(visitor, "forest"), across, 0.5))
    expect(visitor.page.locator(".headline")).to_contain_text("Add one for “class 1”")
    choose(visitor, "class 1")
    visitor.page.mouse.click(*pixel(plane(visitor, "boosting"), 0.8, 0.3))
    expect(visitor.panel("scores")).to_contain_text("Random forest")
    np.testing.assert_allclose(shares(visitor, "tree", "class 1"), [(0.8, 0.3)], atol=0.012)


def test_drawing_by_keyboard(visit):
    visitor = visit("/?data=drawn&blank=1")
    keyboard = visitor.page.keyboard
    visitor.slider("Stage").focus()
    for key in ["Tab", "Tab", "Enter", *["ArrowRight"] * 6, *["ArrowDown"] * 3, "Enter"]:
        keyboard.press(key)
    shows(visitor, [(0.5, 0.5), (0.75, 0.375)])
    expect(visitor.page.locator(".chart-keys")).to_contain_text("Arrow keys move")
    assert "stage" not in visitor.link


def test_a_fork_a_leaf_and_a_row_are_picked_by_keyboard(visit):
    visitor = visit("/?max_depth=2")
    status = visitor.page.locator(".chart-keys [role=status]")

    def pick(panel, *keys):
        visitor.page.keyboard.press("Tab")
        visitor.panel(panel).get_by_role("application").focus()
        for key in (*keys, "Enter"):
            visitor.page.keyboard.press(key)

    pick("tree", "ArrowRight")
    visitor.until(lambda: visitor.link.get("node") == "0")
    pick("tree", "ArrowDown", "ArrowRight")
    expect(status).to_have_text("Leaf C")
    visitor.until(lambda: visitor.link.get("leaf") == "C")
    pick("fit", "Shift+ArrowRight")
    eleventh = visitor.trace("fit", "training")[0].argsort()[10]
    visitor.until(lambda: visitor.link.get("row") == str(eleventh + 1))
    assert "stage" not in visitor.link


@pytest.mark.parametrize(
    ("link", "panel", "setting"),
    [
        ("/xgboost", "tree", "node"),
        ("/ridge-lasso", "cv", "alpha"),
        ("/your-data", "importance", "feature"),
    ],
)
def test_the_other_pages_charts_take_keys_too(visit, link, panel, setting):
    visitor = visit(link)
    visitor.panel(panel).get_by_role("application").press("Shift+ArrowRight")
    visitor.page.keyboard.press("Enter")
    visitor.until(lambda: setting in visitor.link)


@pytest.mark.parametrize(
    ("panel", "trace", "link"),
    [("tree", "leaf targets", {"leaf": "A"}), ("tree", "forks", {"node": "0"})],
)
def test_a_tap_near_a_point_picks_it_once(visit, panel, trace, link):
    visitor = visit("/?max_depth=2", **PHONE)
    visitor.panel(panel).scroll_into_view_if_needed()
    x, y = pixel(plane(visitor, panel), *shares(visitor, panel, trace)[0])
    visitor.page.touchscreen.tap(x + 12, y)
    visitor.until(lambda: visitor.link == {"max_depth": "2"} | link)
    visitor.page.wait_for_timeout(600)  # a second click would clear it
    assert visitor.link == {"max_depth": "2"} | link


def test_after_a_click_in_a_chart_the_arrow_keys_still_step(visit):
    visitor = visit()
    visitor.click_point("tree", "leaf targets", 1)
    visitor.until(lambda: visitor.link == {"leaf": "B"})
    visitor.page.keyboard.press("ArrowLeft")
    visitor.until(lambda: visitor.link == {"leaf": "B", "stage": "19"})
