"""The XGBoost page under a real mouse."""

import numpy as np
from playwright.sync_api import expect


def leaves(visitor, panel="tree"):
    return len(visitor.trace(panel, "leaves")[0])


def test_the_first_screen_fits_and_gamma_prunes_while_it_is_held(visit):
    visitor = visit("/xgboost")
    for name in ("tree", "fit", "lambda-path", "gamma-path", "curves"):
        box = visitor.panel(name).bounding_box()
        assert box["y"] + box["height"] <= 720
    assert leaves(visitor) == 6
    visitor.drag("Gamma", 0.8)
    visitor.until(lambda: leaves(visitor) == 2)
    assert visitor.trace("gamma-path", "now")[1] == [2] and not visitor.link
    visitor.release()
    visitor.until(lambda: float(visitor.link.get("gamma", 0)) > 3)


def test_a_clicked_fork_tells_its_fate_and_opens_the_growth_at_that_node(visit):
    visitor = visit("/xgboost")
    visitor.click_point("tree", "forks", int(visitor.trace("tree", "forks")[1].argmax()))
    expect(visitor.page.locator(".gbviz .headline")).to_contain_text("40.2, reaches gamma 0.5")
    visitor.page.get_by_role("button", name="See it grow").click()
    expect(visitor.panel("growing")).to_contain_text("0 of 7 splits")
    visitor.page.get_by_role("button", name="Next", exact=True).click()
    expect(visitor.panel("growing")).to_contain_text("1 of 7 splits")
    visitor.click_point("growing", "leaf targets", 1)
    expect(visitor.panel("growing")).to_contain_text("2 of 7 splits")
    assert np.nanmax(visitor.trace("gains", "gains")[1]).round(2) == 2.22


def test_a_question_loads_its_table_and_the_answer_follows_lambda(visit):
    visitor = visit("/xgboost?tab=why")
    visitor.page.get_by_role("button", name="Why is my gain half").click()
    expect(visitor.panel("answer")).to_contain_text("= 66.6667")
    expect(visitor.panel("tree")).to_contain_text("gain 66.7")
    visitor.type("Lambda", 0)
    expect(visitor.panel("answer")).to_contain_text("50 + 50 - 0 = 100")


def test_the_derivation_unfolds_and_the_penalty_paths_lead_to_ridge_and_lasso(visit):
    visitor = visit("/xgboost?tab=objective")
    visitor.page.get_by_role("button", name="The mathematics and the code").click()
    expect(visitor.page.locator("math").first).to_be_visible()
    visitor.page.get_by_role("tab", name="Penalty paths").click()
    visitor.page.get_by_role("link", name="See the same paths").click()
    expect(visitor.page.locator(".gbviz h1")).to_have_text("Ridge and lasso")
