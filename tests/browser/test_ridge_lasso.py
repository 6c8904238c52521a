"""The Ridge and lasso page in a real browser, with plotted numbers checked by scikit-learn."""

import numpy as np
from playwright.sync_api import expect
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler

from gbviz.board.wire import BATCH_SIZE
from tests.boards import Drawn


def shows(visitor, alpha):
    X, y = Drawn("/ridge-lasso").dataset.train
    w = Lasso(alpha, tol=1e-12, max_iter=100_000).fit(StandardScaler().fit_transform(X), y).coef_

    def check():
        np.testing.assert_allclose(visitor.trace("path", "now"), [[alpha] * 2, w[:2]], atol=1e-6)
        np.testing.assert_allclose(visitor.trace("bars", "others")[0][1::4], w[2:], atol=1e-3)
        np.testing.assert_allclose(visitor.trace("cv", "cursor")[0], alpha)

    visitor.until(check)


def test_dragging_alpha_moves_every_chart_without_a_call(visit):
    visitor, answers = visit("/ridge-lasso?tab=geometry"), []
    visitor.page.on("requestfinished", lambda r: "api/frames" in r.url and answers.append(r))
    visitor.slider("Alpha").hover()
    batches = -(-len(Drawn("/ridge-lasso").board.cursor.ticks) // BATCH_SIZE)
    visitor.until(lambda: len(answers) == batches)
    calls = len(visitor.requests), len(visitor.messages_sent)

    visitor.drag("Alpha", 0.2)
    box, seen = visitor.slider("Alpha").bounding_box(), []
    for share in (0.3, 0.55, 0.75):
        visitor.page.mouse.move(box["x"] + share * box["width"], box["y"] + 10, steps=6)
        seen.append(alpha := visitor.value("Alpha"))
        shows(visitor, alpha)
    assert seen == sorted(set(seen))
    solution = np.subtract([[2], [1]], alpha / 1.5)  # both are positive, at correlation 0.5
    visitor.until(lambda: np.allclose(visitor.trace("plane lasso", "solution"), solution))
    assert (len(visitor.requests), len(visitor.messages_sent)) == calls

    visitor.release()
    visitor.until(lambda: visitor.link.get("alpha") == f"{alpha:g}")


def test_any_alpha_can_be_typed_and_committing_reveals_the_test_score(visit):
    visitor = visit("/ridge-lasso")
    visitor.type("Alpha", 0.123)
    shows(visitor, 0.123)
    visitor.type("Alpha", 0.2)
    expect(visitor.panel("candidates")).not_to_contain_text("0.349")
    visitor.page.get_by_role("button", name="Commit to alpha 0.2").click()
    expect(visitor.panel("commit")).to_contain_text("test R² is 0.891")
    expect(visitor.panel("candidates")).to_contain_text("0.349")
    visitor.page.get_by_role("button", name="New sample").click()
    visitor.until(lambda: visitor.link == {"alpha": "0.2", "seed": "2"})


def test_coordinate_descent_steps_one_update_at_a_time(visit):
    visitor = visit("/ridge-lasso?tab=descent&alpha=0.3&update=1")
    visitor.page.get_by_role("button", name="Next update").click()
    expect(visitor.panel("arithmetic")).to_contain_text("w₂ = 0.9 − 0.3 = 0.6")
    visitor.until(lambda: np.allclose(visitor.trace("descent", "now"), [[2.2], [0.6]]))
    visitor.page.get_by_role("button", name="The mathematics and the code").click()
    expect(visitor.panel("source")).to_contain_text("def coordinate_descent")
