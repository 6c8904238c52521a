"""The opening steps: their words, their numbers, and what they ask the student to do."""

import re

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from gbviz.course.chapters import COURSE, SCENES
from gbviz.course.scenes.opening_boosting import ARRIVAL, STEPS
from tests.boards import Drawn
from tests.course.test_scenes import asked, near, quoted

FIRST_MET = {
    "split": "your-split",
    "stump": "stump",
    "tree": "stump",
    "lea(f|ves)": "stump",
    "residual": "left-over",
    "learning rate": "learning-rate",
    "boosting": "press-play",
    "stage": "new-trips",
    "validation": "new-trips",
}

# In the rest of the course: the scene whose card explains each word.
EXPLAINED_IN = {
    "truth|noise": "truth-and-noise",
    "depth": "depth",
    "gradient boosting": "whole-page",
    "loss": "six-houses",
    "pinned": "small-steps",
    "overfit|early stopping": "too-many-trees",
    "class|feature|xor": "xor",
    "threshold|recall": "rare-class",
    "forest|variance": "averaging",
    "penalt": "junk-columns",
    "gains? (is|far|less)|−g/h": "reading-a-tree",
    "prun": "true-tree",
    "log loss|hessian|newton|taylor": "slope-and-curvature",
}


def words_on_screen(name):
    drawn = asked(name, everything=0)
    (chart,) = drawn.panels.values()
    labels = [text for trace in chart.traces for text in trace.get("text", ())]
    controls = [c.setting.label for c in (*drawn.board.controls, drawn.board.cursor) if c]
    return " ".join([drawn.frame.card.html.striptags(), chart.title, *labels, *controls]).lower()


def test_the_course_opens_on_them_and_no_word_is_used_before_its_own_step():
    steps = {step.name: step for step in (*STEPS, ARRIVAL[0])}
    assert COURSE[: len(steps)] == tuple(steps)
    screens = {name: words_on_screen(name) for name in steps}
    for word, home in FIRST_MET.items():
        assert next(name for name in steps if re.search(word, screens[name])) == home
        assert re.search(word, steps[home].question.lower())


@pytest.mark.parametrize(("word", "home"), EXPLAINED_IN.items())
def test_no_later_card_uses_a_word_before_the_one_that_explains_it(word, home):
    def words(scene):
        answers = (f"{choice.label} {choice.reply}" for choice in scene.choices)
        return " ".join([scene.title, scene.question, scene.lesson, *answers]).lower()

    assert next(name for name in COURSE if re.search(word, words(SCENES[name]))) == home


def test_each_exercise_of_the_course_comes_with_its_rule():
    steps = [scene for scene in SCENES.values() if "exercise" in scene.before]
    assert steps
    for step in steps:
        assert step.lesson and step.lesson in asked(step.name).frame.card.html.striptags()


def test_the_last_step_scores_all_the_trees_that_are_asked_for():
    drawn = asked(COURSE[-1], n_estimators=200)
    assert quoted(drawn) == near(drawn.study.fit.curves.validation[200])


def test_the_cards_quote_scikit_learns_errors():
    dataset = Drawn("/start").dataset

    def error(model, rows=dataset.train):
        return root_mean_squared_error(rows.y, model.fit(*dataset.train).predict(rows.X))

    def stumps(n, rate):
        return GradientBoostingRegressor(n_estimators=n, learning_rate=rate, max_depth=1)

    line = error(LinearRegression())
    assert quoted(asked("straight-line")) == near(line)
    assert quoted(asked("add-it")) == near(error(stumps(1, 1)), error(stumps(2, 1)))
    assert quoted(asked("press-play", stage=30)) == near(error(stumps(30, 0.5)), line)
    last = stumps(60, 0.5)
    known, new = error(last), error(last, dataset.held_out)
    assert quoted(asked("new-trips")) == near(60, known, new, known**2, new**2)


def test_the_card_says_when_the_computer_is_equalled():
    assert "You equal" not in asked("your-split", split=15).frame.card.html
    assert "You equal" in asked("your-split", split=15.4).frame.card.html


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("ridge-shrinks", {"alpha": 3}),
        ("lasso-removes", {"alpha": 2}),
        ("split-price", {"gamma": 400}),
        ("leaf-price", {"reg_lambda": 1}),
    ],
)
def test_raising_a_price_lowers_the_error_on_new_trips(name, advice):
    now, free = quoted(asked(name, **advice))
    assert now < 0.95 * free


def test_the_lasso_can_remove_all_dice_and_keep_the_rest():
    drawn = asked("lasso-removes", alpha=2)
    real, dice = (drawn.trace("picture", name)[0][1::3] for name in ("real", "dice"))
    assert np.all(real) and not np.any(dice)
