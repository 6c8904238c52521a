"""What axe finds in our own markup."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

OURS = {"include": [".gbviz", ".gb-page-buttons"], "exclude": [".plot-container"]}  # Plotly's own
RUN = "([ours, options]) => axe.run(ours, options).then((results) => results.violations)"
_SCRIPT = Axe().axe_script


def violations(page, context=OURS):
    """By every rule in the light theme. The dark one differs only in its colours."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SCRIPT)
    found = []
    for scheme, rules in (
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
        ("light", {}),
    ):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".gbviz")).to_have_css("color-scheme", scheme)
        expect(page.locator(".gbviz")).not_to_have_attribute("aria-busy", "true")
        for rule in page.evaluate(RUN, [context, {"resultTypes": ["violations"], **rules}]):
            node = rule["nodes"][0]
            words = f"{scheme} {rule['id']}: {node['html'][:200]} {node['failureSummary']}"
            found.append((rule["impact"], words))
    return found
