"""Every tab opens, and so does all that is folded beneath it."""

import pytest
from playwright.sync_api import expect

from gbviz.pages import VIEWS


@pytest.mark.parametrize("path", VIEWS)
def test_each_tab_and_each_fold_opens_without_an_error(visit, path):
    page = visit(f"/{path}").page
    tabs, folds = page.locator(".gbviz [role=tab]"), page.get_by_test_id("stExpander")
    assert tabs.count() >= 3
    for tab in tabs.all():
        tab.click()
        expect(tab).to_have_attribute("aria-selected", "true")
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        for fold in folds.all():
            if fold.locator("details[open]").count() == 0:
                fold.locator("summary").click()
            expect(fold.locator(".katex, [data-testid=stCode]").first).to_be_visible()
        expect(page.locator(".katex-error, [data-testid=stException]")).to_have_count(0)
