"""Clicking about on the Boosting page."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.boards import Drawn


def test_a_leaf_a_fork_and_a_row_can_each_be_clicked(visit):
    visitor = visit("/?stage=2")
    visitor.page.keyboard.press("ArrowRight")  # clicks must also work after a quick redraw
    visitor.until(lambda: visitor.link == {"stage": "3"})
    visitor.click_point("tree", "leaves", 2)
    expect(visitor.panel("leaf")).to_contain_text("Why leaf C has its value")
    lit = Drawn("/?stage=3&leaf=C").trace("fit", "leaf rows")
    np.testing.assert_allclose(visitor.trace("fit", "leaf rows"), lit, rtol=1e-6)

    visitor.click_point("residuals", "leaves", 6)
    expect(visitor.panel("leaf")).to_contain_text("Why leaf G has its value")
    visitor.click_point("tree", "forks", 0)
    visitor.page.get_by_role("button", name="Explain below").click()
    expect(visitor.panel("split")).to_contain_text("the best of 119 candidates")
    visitor.page.get_by_role("button", name="Left child").click()
    visitor.until(lambda: visitor.link["node"] == "1")

    visitor.open("/?data=moons")
    dataset = Drawn("/?data=moons").dataset
    rows = np.flatnonzero(dataset.train.y == 1)
    lowest = int(dataset.train.X[rows, 1].argmin())
    visitor.click_point("fit", "class 1", lowest)
    expect(visitor.panel("row")).to_contain_text(f"Row {rows[lowest] + 1} has")


def test_a_pinned_run_stays_while_the_settings_move_on(visit):
    visitor = visit("/?learning_rate=1")
    before = visitor.trace("curves", "validation")
    visitor.page.get_by_role("button", name="Pin this run").click()
    visitor.until(lambda: "pin" in visitor.link)
    visitor.type("Learning rate", 0.05)
    visitor.until(lambda: visitor.link["learning_rate"] == "0.05")
    visitor.page.reload()
    np.testing.assert_allclose(visitor.trace("curves", "pinned validation"), before)
    assert not np.allclose(visitor.trace("curves", "validation"), before)


@pytest.mark.parametrize("link", ["/?data=moons&tab=stages&leaf=B", "/?data=exam&row=4"])
def test_maps_and_tabs_are_redrawn_quickly_as_they_would_be_in_full(visit, link):
    def picture(visitor):
        expect(visitor.panel("tree")).to_contain_text("Tree 6")
        visitor.page.wait_for_timeout(400)  # panels that were out of sight are drawn last
        shot = visitor.page.locator(".gbviz .stage").screenshot()
        return np.asarray(Image.open(BytesIO(shot)).convert("L"), float)

    link, tall = f"{link}&learning_rate=0.5", {"viewport": {"width": 1280, "height": 2200}}
    stepped = visit(f"{link}&stage=4", **tall)
    for stage in (5, 6):
        stepped.page.keyboard.press("ArrowRight")
        expect(stepped.panel("tree")).to_contain_text(f"Tree {stage}")
    fresh = visit(f"{link}&stage=6", **tall)
    assert np.count_nonzero(np.abs(picture(stepped) - picture(fresh)) > 70) < 40
    sources = "images => images.map(image => image.href.baseVal)"
    maps = [each.page.locator(".gbviz image").evaluate_all(sources) for each in (stepped, fresh)]
    assert maps[0] == maps[1]


def test_a_held_slider_repaints_the_map_without_a_full_redraw(visit):
    visitor = visit("/?data=circle")
    plot, image = (visitor.panel("fit").locator(part) for part in (".js-plotly-plot", "image"))
    revision, before = "plot => plot.layout.datarevision", image.get_attribute("href")
    drawn = plot.evaluate(revision)
    visitor.drag("Learning rate", 0.85)
    visitor.until(lambda: image.get_attribute("href") != before)
    assert plot.evaluate(revision) == drawn


def test_the_algorithm_stands_beside_the_loop_that_runs_it(visit):
    page = visit().page
    for name in ("More", "Algorithm"):
        page.get_by_role("tab", name=name).click()
    expect(page.locator(".code")).to_contain_text("def boosting_stages")
    page.get_by_role("button", name="The mathematics and the code").click()
    expect(page.get_by_text("one Newton step away")).to_be_visible()
    expect(page.locator("math").first).to_be_visible()


def test_the_dot_on_the_roc_curve_follows_the_threshold(visit):
    visitor = visit("/?scene=rare-class&explain=1")
    visitor.until(lambda: not visitor.trace("roc", "threshold").any())
    visitor.type("Threshold", 0.01)
    visitor.until(lambda: visitor.trace("roc", "threshold").all())
    expect(visitor.page.locator(".gbviz")).to_contain_text("With your settings it finds 60")
