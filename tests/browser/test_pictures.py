"""Charts that glide, slide and turn; the gallery; and the tabs behind More."""

import pytest
from playwright.sync_api import expect


def drag(visitor, panel, start, end):
    figure = visitor.panel(panel).locator(".figure")
    figure.hover()
    box, mouse = figure.bounding_box(), visitor.page.mouse
    mouse.move(box["x"] + start * box["width"], box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + end * box["width"], box["y"] + box["height"] / 2, steps=4)


def test_the_split_follows_a_drag_in_the_chart(visit):
    visitor = visit("/start?picture=split")
    drag(visitor, "picture", 0.3, 0.7)
    visitor.until(lambda: 15 < visitor.trace("picture", "split")[0][0] < 17)
    assert "split" not in visitor.link
    visitor.release()
    visitor.until(lambda: float(visitor.link.get("split", 0)) == visitor.value("Split"))


def test_the_dots_drop_to_their_residuals_and_do_so_again(visit):
    visitor = visit("/start?picture=residuals", reduced_motion="reduce")

    def height():
        return visitor.trace("picture", "residuals")[1].mean()

    assert abs(height()) < 1e-3
    visitor.page.get_by_role("button", name="Again").click()
    visitor.until(lambda: height() > 5)
    visitor.until(lambda: abs(height()) < 1e-3)


def test_the_surface_turns_without_the_server_and_follows_the_cursor(visit):
    visitor = visit("/?data=moons&tab=surface")
    image = visitor.panel("surface").locator("image")
    seen = [image.get_attribute("href")]

    def changes():
        visitor.until(lambda: image.get_attribute("href") not in seen)
        seen.append(image.get_attribute("href"))

    drag(visitor, "surface", 0.5, 0.55)
    visitor.release()
    changes()
    visitor.panel("surface").locator(".figure").press("ArrowLeft")
    changes()
    assert visitor.link == {"data": "moons", "tab": "surface"}
    visitor.type("Stage", 2)
    changes()


def test_data_is_chosen_by_its_picture_with_the_keyboard(visit):
    visitor = visit("/?noise=1")
    visitor.page.get_by_role("button", name="Choose by picture").press("Enter")
    expect(visitor.page.get_by_role("button", name="Sine wave")).to_be_focused()
    for key in ("ArrowRight", "Enter"):
        visitor.page.keyboard.press(key)
    visitor.until(lambda: visitor.link == {"data": "trips"})
    expect(visitor.page.locator(".gallery")).to_be_hidden()


def test_more_brings_the_other_tabs_and_a_link_brings_its_own(visit):
    visitor = visit("/ridge-lasso?tab=twins")
    tabs = visitor.page.locator(".tabs .own button")
    expect(tabs).to_have_text(
        ["Choosing", "Side by side", "Bias, variance", "Geometry", "Twins", "More"]
    )
    tabs.last.click()
    expect(tabs).to_have_count(10)
    visitor.page.keyboard.press("Enter")
    visitor.until(lambda: visitor.link == {"tab": "shrinkage"})


@pytest.mark.parametrize("link", ["/?data=moons", "/xgboost?data=moons"])
def test_the_row_of_tabs_is_on_the_first_screen(visit, link):
    expect(visit(link).page.get_by_role("tab", name="More")).to_be_in_viewport(ratio=1)
