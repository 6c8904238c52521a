"""The language, the presenter view and sharing, in a real browser."""

import pytest
import segno
from playwright.sync_api import expect

from benchmarks.upload import upload

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def speaks(visitor, language):
    expect(visitor.page.locator("html")).to_have_attribute("lang", language)


def choose(visitor, language):
    visitor.page.locator(".gb-page-buttons select").select_option(language)
    speaks(visitor, language)


def go_to(visitor, position, panel):
    visitor.page.locator(".st-key-navigation a").nth(position).click()
    expect(visitor.panel(panel)).to_be_visible()


def test_the_language_follows_the_browser_until_one_is_chosen(visit):
    visitor = visit("/?max_depth=2", locale="vi-VN")
    speaks(visitor, "vi")
    visitor.page.locator(".rail [type=range]").first.press("ArrowRight")
    visitor.until(lambda: "learning_rate" in visitor.link)
    previews = [url for url in visitor.requests if "api/frames" in url or "api/stops" in url]
    assert previews and all("lang=vi" in url for url in previews)

    before = visitor.link
    choose(visitor, "en")
    assert visitor.link == before | {"lang": "en"}
    visitor.type("Depth", 4)
    visitor.until(lambda: visitor.link == before | {"lang": "en", "max_depth": "4"})
    visitor.page.reload()
    assert visitor.value("Depth") == 4
    speaks(visitor, "en")


def test_a_language_that_we_lack_gives_english_and_a_bare_link(visit):
    visitor = visit("/", locale="de-DE")
    expect(visitor.page.get_by_label("Language")).to_have_value("en")
    assert visitor.link == {}


def test_an_upload_outlives_a_change_of_language(visit):
    visitor = visit("/your-data")
    page = visitor.page
    rows = "".join(f"{i % 7},{i % 5},{i % 7 * 3 + i % 4}\n" for i in range(60))
    upload(page, "pond.csv", f"a,b,frogs\n{rows}".encode())
    visitor.until(lambda: visitor.link.get("data") == "upload")
    expect(page.locator(".gbviz")).to_contain_text("frogs")
    choose(visitor, "id")
    choose(visitor, "en")
    expect(page.locator(".gbviz")).to_contain_text("frogs")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("cannot carry your table")


def test_the_presenter_view_is_larger_fits_the_screen_and_follows_to_other_pages(visit):
    visitor = visit("/?lang=en")
    texts = [visitor.page.locator(name).first for name in (".gbviz h1", ".xtick text")]
    before = [text.bounding_box()["height"] for text in texts]
    visitor.page.get_by_role("button", name="Presenter view").click()
    visitor.until(
        lambda: all(
            (text.bounding_box() or {"height": 0})["height"] > 1.15 * height
            for text, height in zip(texts, before, strict=True)
        )
    )
    tree = visitor.panel("tree").bounding_box()
    assert tree["y"] + tree["height"] <= 720 and tree["x"] + tree["width"] <= 1280
    go_to(visitor, 2, "forest")
    assert visitor.link == {"lang": "en", "present": "1"}
    visitor.page.get_by_role("button", name="Presenter view").click()
    expect(visitor.page.locator("html[data-present]")).to_have_count(0)
    go_to(visitor, 0, "fit")
    assert visitor.link == {"lang": "en"}


@pytest.mark.parametrize("device", [{}, PHONE], ids=["laptop", "phone"])
def test_sharing_shows_the_link_as_it_is_now_and_hides_controls(visit, device):
    visitor = visit("/", **device)
    page, dialog = visitor.page, visitor.page.get_by_role("dialog")
    visitor.type("Depth", 5)
    visitor.until(lambda: visitor.link == {"max_depth": "5"})
    page.get_by_role("button", name="Share").click()
    expect(dialog.get_by_role("textbox")).to_have_value(page.url)
    expect(dialog).to_contain_text("phones cannot reach")

    dialog.get_by_label("Learning rate").check()
    dialog.get_by_label("Depth").check()
    url = f"{visitor.url}/?max_depth=5&hide=learning_rate,max_depth"
    expect(dialog.get_by_role("textbox")).to_have_value(url)
    picture = segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
    expect(dialog.get_by_role("img")).to_have_attribute("src", picture)
    expect(visitor.slider("Depth")).to_have_count(0)
    dialog.get_by_role("button", name="Copy").click()
    expect(dialog.get_by_role("button", name="Copied")).to_be_visible()

    page.keyboard.press("Escape")
    page.get_by_role("button", name="Share").click()
    dialog.get_by_label("Depth").uncheck()
    expect(visitor.slider("Depth")).to_have_count(1)
    assert visitor.link == {"max_depth": "5", "hide": "learning_rate"}


def test_back_to_the_defaults_keeps_the_rooms_settings(visit):
    visitor = visit("/?data=upload&present=1&lang=en")
    visitor.page.get_by_role("button", name="Back to the defaults").click()
    expect(visitor.panel("fit")).to_be_visible()
    assert visitor.link == {"present": "1", "lang": "en"}
