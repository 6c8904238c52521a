"""Ticks and answers, kept in the browser."""

import json

from playwright.sync_api import expect

# As the first release of the format stores it. Every later release must read it whole.
VERSION_1 = {
    "version": 1,
    "places": {"": "./xgboost?scene=taylor"},
    "items": {
        "scene xor": {"state": "wrong", "answer": "A little", "variant": 0},
        "exercise gain": {"state": "solved", "answer": "12.5", "variant": 7},
    },
}


def ticks(page):
    page.get_by_role("button", name="Scenes").click()
    expect(page.locator(".course")).to_be_visible()
    marked = page.locator(".course [data-state]:not([data-state=''])")
    return dict(marked.evaluate_all("all => all.map((i) => [i.dataset.key, i.dataset.state])"))


def sheet(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answer sheet").click()
    return download.value.path().read_text("utf-8")


def test_a_first_prediction_and_a_shown_solution_stand_after_a_reload(visit):
    visitor = visit("/?scene=xor")
    page = visitor.page
    for answer, reply in (("A little", "Not so"), ("A lot", "You were right")):
        page.get_by_role("button", name=answer).click()
        expect(page.locator(".card")).to_contain_text(reply)
        page.get_by_role("link", name="Restart").click()
    visitor.open("/?scene=try-leaf")
    box, reply = page.get_by_label("Your answer", exact=True), visitor.panel("exercise reply")
    page.get_by_role("button", name="Show the solution").click()
    answer = reply.locator(".working b").last.inner_text()
    box.fill(answer)
    box.press("Enter")
    expect(reply).to_contain_text("Solved")
    visitor.open("/by-hand")
    expect(page.get_by_role("link", name="Continue")).to_have_attribute("href", "./?scene=try-leaf")
    assert ticks(page) == {"scene xor": "wrong", "exercise leaf": "shown"}
    assert "<td>A little</td><td>predicted otherwise" in (text := sheet(page))
    assert "solution shown" in text


def test_progress_of_the_first_format_opens_whole_and_can_be_cleared(visit):
    visitor = visit("/by-hand")
    page = visitor.page
    page.evaluate("(text) => localStorage.setItem('gbviz-progress', text)", json.dumps(VERSION_1))
    page.reload()
    page.get_by_role("link", name="Continue").click()
    expect(page.locator('[data-card="taylor asked"]')).to_be_visible()
    assert ticks(page) == {"scene xor": "wrong", "exercise gain": "solved"}
    assert "(Variant 7)</td><td>12.5</td><td>solved" in sheet(page)
    page.evaluate("window.confirm = () => true")
    page.get_by_role("button", name="Clear my progress").click()
    expect(page.locator(".course [data-state]:not([data-state=''])")).to_have_count(0)
    assert page.evaluate("localStorage.getItem('gbviz-progress')") is None
