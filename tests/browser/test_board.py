"""The board in a real browser. Plotted numbers are checked against scikit-learn's."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.ensemble import GradientBoostingRegressor

from benchmarks import harness
from tests.boards import Drawn


def shows(visitor, stage=20, **changes):
    """Wait until the residuals on screen are those that scikit-learn's tree `stage` was fed."""
    X, y = Drawn("/").dataset.train
    arguments = {"n_estimators": stage, "learning_rate": 0.1, "max_depth": 3} | changes
    model = GradientBoostingRegressor(**arguments).fit(X, y)
    residuals = y - [y.mean(), *model.staged_predict(X)][stage - 1]

    def check():
        np.testing.assert_allclose(visitor.trace("residuals", "residuals")[1], residuals, atol=1e-5)
        edges, levels = visitor.trace("fit", "model")
        staircase = levels[np.searchsorted(edges, X[:, 0]) - 1]
        np.testing.assert_allclose(staircase, model.predict(X), atol=1e-5)

    visitor.until(check)


def without_routes(page):
    """A host that does not pass our routes answers them with Streamlit's own page."""
    page.route("**/api/**", lambda route: route.fulfill(content_type="text/html", body=""))


def test_a_held_slider_redraws_and_only_its_release_writes_the_link(visit):
    visitor = visit()
    shows(visitor)
    visitor.drag("Learning rate", 0.8)
    rate = visitor.value("Learning rate")
    assert rate > 0.3
    shows(visitor, learning_rate=rate)
    assert visitor.link == {}
    visitor.release()
    visitor.until(lambda: visitor.link == {"learning_rate": f"{rate:g}"})


def test_no_chart_is_replaced_or_blank_during_a_change(visit):
    visitor = visit("/?tab=leaves")
    visitor.page.evaluate("""() => {
        const plots = [...document.querySelectorAll('.js-plotly-plot')];
        window.wholeCharts = [];
        (function watch() {
            wholeCharts.push(plots.filter(p => p.isConnected && p.querySelector('.trace')).length);
            requestAnimationFrame(watch);
        })();
    }""")
    visitor.drag("Trees", 0.6)
    visitor.release()
    visitor.until(lambda: "n_estimators" in visitor.link)
    shows(visitor, stage=int(visitor.link["n_estimators"]))
    assert set(visitor.page.evaluate("wholeCharts")) == {4}


def test_scrubbing_makes_no_call_per_step(visit):
    visitor = visit()
    with visitor.page.expect_response("**/api/frames*"):
        visitor.slider("Stage").hover()
    visitor.page.wait_for_timeout(300)
    calls = len(visitor.requests), len(visitor.messages_sent)
    visitor.drag("Stage", 0.2)
    shows(visitor, stage=int(visitor.value("Stage")))
    assert visitor.value("Stage") < 8
    assert (len(visitor.requests), len(visitor.messages_sent)) == calls


def test_play_runs_from_stage_zero_and_pause_writes_the_link(visit):
    visitor = visit("/?n_estimators=40")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.until(lambda: visitor.value("Stage") < 3)
    visitor.until(lambda: visitor.value("Stage") > 3)
    visitor.page.get_by_role("button", name="Pause").click()
    visitor.until(lambda: "stage" in visitor.link)
    assert int(visitor.link["stage"]) == visitor.value("Stage") < 40
    shows(visitor, stage=int(visitor.link["stage"]))


def test_buttons_and_arrow_keys_step(visit):
    visitor = visit("/?stage=0")
    y = Drawn("/").dataset.train.y
    np.testing.assert_allclose(visitor.trace("fit", "model")[1], y.mean(), rtol=1e-5)
    for _ in range(3):
        visitor.page.keyboard.press("ArrowRight")
    shows(visitor, stage=3)
    visitor.page.get_by_role("button", name="Step back").click()
    shows(visitor, stage=2)
    visitor.until(lambda: visitor.link == {"stage": "2"})


def test_a_stage_past_the_end_rests_on_the_last_tree(visit):
    visitor = visit("/?stage=500")
    visitor.page.get_by_role("button", name="Step back").click()
    shows(visitor, stage=19)


def test_back_undoes_one_change_and_reload_keeps_it(visit):
    visitor = visit()
    visitor.type("Learning rate", "0,5")
    visitor.until(lambda: visitor.link == {"learning_rate": "0.5"})
    visitor.type("Depth", 1)
    visitor.until(lambda: len(visitor.link) == 2)
    shows(visitor, learning_rate=0.5, max_depth=1)
    visitor.page.go_back()
    shows(visitor, learning_rate=0.5)
    assert visitor.value("Depth") == 3
    visitor.type("Depth", 1)  # the same change again must not be lost
    shows(visitor, learning_rate=0.5, max_depth=1)
    visitor.until(lambda: len(visitor.link) == 2)
    visitor.page.reload()
    shows(visitor, learning_rate=0.5, max_depth=1)
    visitor.page.go_back()
    shows(visitor, learning_rate=0.5)
    visitor.page.go_back()
    shows(visitor)


def test_each_page_reopens_where_it_was_left(visit):
    visitor = visit()
    visitor.type("Depth", 2)
    visitor.until(lambda: visitor.link == {"max_depth": "2"})
    visitor.page.get_by_role("link", name="XGBoost").click()
    visitor.type("Lambda", 7)
    visitor.until(lambda: visitor.link == {"reg_lambda": "7"})
    visitor.page.get_by_role("link", name="Boosting").click()
    expect(visitor.page.locator(".gbviz h1")).to_have_text("Boosting")
    shows(visitor, max_depth=2)
    assert visitor.link == {"max_depth": "2"}
    visitor.page.go_back()
    visitor.until(lambda: visitor.value("Lambda") == 7)


def test_a_bad_link_value_is_named_and_the_rest_holds(visit):
    visitor = visit("/?learning_rate=<b>fast</b>&max_depth=2")
    expect(visitor.page.locator(".gbviz .warning")).to_contain_text("learning_rate")
    expect(visitor.page.locator(".gbviz .warning")).to_contain_text("<b>fast</b>")
    shows(visitor, max_depth=2)


def test_a_bad_typed_value_loses_nothing(visit):
    visitor = visit("/?learning_rate=0.5")
    visitor.type("Learning rate", 99)
    expect(visitor.page.locator(".gbviz .warning")).to_contain_text("from 0.001 to 2.5")
    assert visitor.value("Learning rate") == 0.5
    shows(visitor, learning_rate=0.5)


def test_a_late_preview_does_not_replace_a_newer_commit(visit):
    held = []
    visitor = visit(prepare=lambda page: page.route("**/api/frames*", lambda r: held.append(r)))
    visitor.page.route("**/api/stops*", lambda route: route.abort())
    visitor.drag("Learning rate", 0.8)
    visitor.release()
    visitor.type("Learning rate", 0.05)
    shows(visitor, learning_rate=0.05)
    assert len(held) == 1
    with visitor.page.expect_response("**/api/frames*"):
        held[0].continue_()
    visitor.page.wait_for_timeout(300)
    shows(visitor, learning_rate=0.05)


def test_everything_works_without_our_routes(visit):
    visitor = visit("/?n_estimators=60", prepare=without_routes)
    visitor.drag("Learning rate", 0.7)
    visitor.release()
    rate = visitor.value("Learning rate")
    shows(visitor, stage=60, learning_rate=rate)
    visitor.drag("Stage", 0.1)
    shows(visitor, stage=int(visitor.value("Stage")), learning_rate=rate)
    assert "stage" not in visitor.link
    visitor.release()
    visitor.until(lambda: "stage" in visitor.link)


def test_a_deep_link_opens_on_a_fresh_server_under_a_path_prefix(visit):
    with harness.streamlit(harness.ROOT / "app.py", "--server.baseUrlPath=class/a") as fresh:
        visitor = visit("/xgboost?reg_lambda=5", url=f"{fresh.url}/class/a")
        assert visitor.value("Lambda") == 5
        with visitor.page.expect_response("**/class/a/api/frames*") as reply:
            visitor.slider("Gamma").press("End")
        assert reply.value.json()["link"]["reg_lambda"] == "5"
        visitor.page.goto("about:blank")


@pytest.mark.parametrize(
    ("link", "slider"),
    [
        ("/?stage=1", "Stage"),
        ("/?stage=1&data=diabetes", "Stage"),
        ("/?data=moons&learning_rate=0.3", "Learning rate"),
        ("/?learning_rate=1.6", "Learning rate"),
        ("/xgboost", "Stage"),
        ("/xgboost", "Gamma"),
        ("/ensembles?data=sine&stage=1", "Stage"),
        ("/ridge-lasso", "Alpha"),
    ],
)
def test_the_quick_redraw_paints_what_a_full_one_does(visit, link, slider):
    def picture(visitor):
        visitor.page.wait_for_timeout(400)
        shot = visitor.page.locator(".gbviz .panels").first.screenshot()
        return np.asarray(Image.open(BytesIO(shot)).convert("L"), float)

    stepped = visit(link)
    for _ in range(4):
        before = stepped.link
        stepped.slider(slider).press("ArrowRight")
        stepped.until(lambda before=before: stepped.link != before)
    by_plotly = visit(stepped.page.url.removeprefix(stepped.url))
    by_plotly.page.evaluate("""() => {
        for (const cloud of document.querySelectorAll(".cloud")) cloud.remove();
        document.querySelectorAll(".js-plotly-plot").forEach((plot) => Plotly.redraw(plot));
    }""")
    difference = np.abs(picture(stepped) - picture(by_plotly))
    assert np.count_nonzero(difference > 70) < 20  # edges are smoothed a little differently


def test_charts_follow_a_change_of_theme(visit):
    visitor = visit(color_scheme="light")
    model = visitor.panel("fit").locator(".js-line").last
    expect(model).to_have_css("stroke", "rgb(138, 47, 158)")
    visitor.page.emulate_media(color_scheme="dark")
    expect(model).to_have_css("stroke", "rgb(220, 156, 240)")
