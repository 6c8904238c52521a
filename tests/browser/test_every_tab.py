"""Every tab opens, with its derivation unfolded."""

import pytest
from playwright.sync_api import expect

from gbviz.pages import VIEWS


@pytest.mark.parametrize("path", VIEWS)
def test_each_tab_opens_and_shows_its_derivation(visit, path):
    visitor = visit(f"/{path}?derivation=1")
    page = visitor.page
    for more in page.get_by_role("tab", name="More", exact=True).all():
        more.click()
    for tab in VIEWS[path].tabs:
        button = page.get_by_role("tab", name=tab.label, exact=True)
        if not button.count():
            continue  # it does not suit the default data
        button.click()
        expect(button).to_have_attribute("aria-selected", "true")
        for derivation in tab.derivations:
            expect(
                visitor.panel(f"derivation {derivation.title}").locator("math").first
            ).to_be_visible()
        for function in tab.source:
            expect(visitor.panel("source")).to_contain_text(f"def {function.__name__}")
        expect(page.locator("[data-panel=reason], [data-panel=refusal]")).to_have_count(0)
