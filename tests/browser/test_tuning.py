"""The heat map in a real browser."""

from playwright.sync_api import expect


def test_the_grid_fills_in_unasked_and_a_click_adopts_its_best_cell(visit):
    visitor = visit("/xgboost?tab=tune")
    cells = visitor.panel("grid").get_by_role("button")
    expect(cells).to_have_count(20)
    assert visitor.link == {"tab": "tune"}
    best = cells.filter(has_text="★")
    best.click()
    expect(best).to_have_attribute("aria-pressed", "true")
    expect(best).to_contain_text(f"{visitor.value('Stage'):.0f} tree")
    box = visitor.page.get_by_label("Its values", exact=True).first
    box.fill("0,2; 0,5")
    box.press("Enter")
    expect(cells).to_have_count(8)
    expect(box).to_have_value("0.2, 0.5")
