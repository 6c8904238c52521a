"""The tables to check by hand, and the questions that they answer."""

import pytest

from gbviz.views.xgboost.tabs.questions import QUESTIONS
from tests.views.xgboost.page import page, press, tree

ANSWERS = {
    "half": "33.3333 + 33.3333 - 0 = 66.6667, to be compared with gamma 10. Paper: 33.3333 -",
    "fall": "100 at any rate. The sum of squared errors falls by 100 at rate 1; 51 at rate 0.3; 19",
    "weak": "gamma 10, but its children gain 50 and 40.5. exact keeps 4 leaves, and hist 1",
    "odds": "0.693147 + 0.211765 = 0.904912, and p = 1 / (1 + exp(-F)) = 0.711958",
    "sum": "5 + 2.5 + 1.25 = 8.75",
    "same": "H = 1.33333, and each of two children would need 1.",
    "three": "is 3, scikit-learn has 2, and XGBoost 1.5",
    "tie": "100 for x1 and 100 for x2. This tree took x1",
}  # fmt: skip


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_question_sets_up_its_own_answer_whatever_was_set_before(name):
    before = page(tab="why", data="blobs", reg_alpha=3, subsample=0.5, rows=50, tree_class=2)
    assert ANSWERS[name] in press(before, "questions", QUESTIONS[name].text).text("answer")


def test_an_answer_follows_the_sliders_and_withdraws_when_it_no_longer_holds():
    def answer(name, **changes):
        return page(**QUESTIONS[name].setup | changes | {"tab": "why", "question": name}).text(
            "answer"
        )

    assert "25 + 25 - 0 = 50" in answer("half", reg_lambda=2)
    assert "no longer happens" in answer("same", min_child_weight=0)
    assert "no longer happens" in answer("weak", gamma=1)


def test_lambda_hits_small_leaves():
    drawn = page(data="groups", base_score=0, reg_lambda=5, gamma=0)
    values = [tree(drawn).nodes[leaf].value for leaf in tree(drawn).leaves]
    assert values == pytest.approx([4 / 6, -2, 200 / 55])
    assert "-4 / 1 + 5 = 0.6667" in drawn.text("leaf")


def test_the_taylor_parabola_misleads_far_from_the_truth():
    drawn = page(data="two_labels", base_score=0.01, reg_lambda=0, min_child_weight=0)
    assert "= 49.49" in drawn.text("leaf") and "minimum is at 4.595" in drawn.text("leaf")
