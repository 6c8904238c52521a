from playwright.sync_api import expect

from benchmarks.upload import upload
from tests.views.test_one_row import FLATS


def test_a_row_is_found_and_changed_and_no_word_of_it_enters_a_link(visit):
    visitor = visit("/your-data")
    page = visitor.page
    upload(page, "flats.csv", FLATS.encode())
    expect(visitor.panel("steps")).to_contain_text("flats.csv")
    page.locator(".st-key-other-pages").get_by_role("link", name="XGBoost").click()
    page.get_by_role("tab", name="One row").click()
    page.get_by_label("Id", exact=True).fill("K-704")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Line in the file", exact=True)).to_have_value("8")
    page.get_by_label("What if", exact=True).select_option(label="town")
    page.get_by_role("combobox", name="had the value").select_option(label="Hue")
    expect(visitor.panel("row")).to_contain_text("With town = Hue")
    page.get_by_label("What if", exact=True).select_option(label="area")
    visitor.type("had the value", 99)
    expect(visitor.panel("row")).to_contain_text("With area = 99, town = Hue")
    page.go_back()
    expect(visitor.panel("row")).to_contain_text("With town = Hue")
    visitor.slider("had the value").scroll_into_view_if_needed()
    visitor.drag("had the value", 0.1)
    visitor.release()
    visitor.until(lambda: float(visitor.link.get("what_if_value", "inf")) < 40)
    page.get_by_label("Id", exact=True).fill("K-999")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No row in use has the id")).to_be_in_viewport()
    for address in (page.url, *visitor.requests):
        assert not any(word in address for word in ("K-704", "K-999", "Hue", "=town"))
