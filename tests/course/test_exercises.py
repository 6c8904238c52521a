"""Answers come from the libraries or from plain arithmetic, given only what a student is told."""

import json
import math
import re
from html import unescape
from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.ensemble import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)
from sklearn.linear_model import Lasso, Ridge
from xgboost import XGBClassifier, XGBRegressor

from gbviz.board.setting_kinds import Number
from gbviz.course import worksheets
from gbviz.course.chapters import EXERCISES, EXERCISES_OF
from gbviz.course.exercises.challenge import MAX_VARIANT, Challenge, set_up
from gbviz.course.exercises.problem import Arithmetic, Problem, write
from gbviz.language.translation import speaking
from tests.boards import Drawn

VARIANTS = range(1, MAX_VARIANT + 1)
ARITHMETIC = [name for name, each in EXERCISES.items() if isinstance(each, Arithmetic)]
CHALLENGES = [name for name, each in EXERCISES.items() if isinstance(each, Challenge)]
STUMP = {"n_estimators": 1, "max_depth": 1}


def sigmoid(raw):
    return 1 / (1 + math.exp(-raw))


def column(x):
    return np.reshape(x, (-1, 1))


def start(x, y):
    model = GradientBoostingRegressor(**STUMP).fit(column(x), y)
    return model.init_.constant_.item(), {"median": sorted(y)[2], "sum": sum(y)}


def residual(x, y):
    r = y[x - 1] - y.mean()
    return r, {"sign": -r, "half": 2 * r, "loss": r * r / 2}


def leaf(x, y, start, rate, cut):
    tree = GradientBoostingRegressor(**STUMP).fit(column(x), y).estimators_[0, 0]
    assert tree.tree_.threshold[0] == cut and start == pytest.approx(y.mean())
    value, left = tree.predict([[1]])[0], y[x < cut]
    slips = {"sum": sum(left - start), "targets": left.mean(), "rate": rate * value}
    return value, slips | {"sign": -value}


def update(x, y, rate, cut):
    model = GradientBoostingRegressor(**STUMP, learning_rate=rate).fit(column(x), y)
    mean, left = y.mean(), y[x < cut].mean()
    step = rate * (left - mean)
    slips = {"rate": left, "sign": mean - step, "step": step, "scaled": rate * left}
    return model.predict([[1]])[0], slips


def log_odds(x, y):
    p = y.mean()
    odds = p / (1 - p)
    slips = {"probability": p, "odds": odds, "base": math.log10(odds), "sign": -math.log(odds)}
    return math.log(odds), slips


def class_leaf(x, y, start, cut):
    tree = GradientBoostingClassifier(**STUMP).fit(column(x), y).estimators_[0, 0]
    assert tree.tree_.threshold[0] == cut

    def newton(p):
        return sum(y[x < cut] - p) / (sum(x < cut) * p * (1 - p))

    p = sigmoid(start)
    r = y[x < cut] - p
    slips = {"log-odds": newton(start), "one h": sum(r) / (p * (1 - p)), "mean": r.mean()}
    return tree.predict([[1]])[0], slips | {"sign": -newton(p)}


def probability(start, rate, value):
    raw = start + rate * value
    slips = {"rate": sigmoid(start + value), "added": sigmoid(start) + rate * value}
    return sigmoid(raw), slips | {"log-odds": raw, "sign": sigmoid(-raw)}


def xgboost_stump(x, y, cut, model=XGBRegressor, **arguments):
    """The root's gain, and the left leaf as the library prints it."""
    fitted = model(tree_method="exact", n_jobs=1, **arguments).fit(column(x), y)
    dump = fitted.get_booster().get_dump(with_stats=True)[0]
    threshold, gain, value = re.search(r"<(.*?)].*?gain=(.*?),.*?leaf=(.*?),", dump, re.S).groups()
    assert float(threshold) == cut
    return float(gain), float(value)


def weight(x, y, cut, **arguments):
    step = xgboost_stump(x, y, cut, **arguments)[1]
    w = step / arguments["learning_rate"]
    return w, {"lambda": y[x < cut].mean() - arguments["base_score"], "sign": -w, "rate": step}


def gain(x, y, cut, **arguments):
    g, gamma = arguments["base_score"] - y, arguments["gamma"]

    def children(price):
        return sum(sum(side) ** 2 / (len(side) + price) for side in (g[x < cut], g[x > cut]))

    reported = xgboost_stump(x, y, cut, **arguments)[0]
    slips = {"half": reported / 2, "gamma": reported - gamma, "paper": reported / 2 - gamma}
    slips |= {"lambda": children(0) - sum(g) ** 2 / 5, "parent": children(arguments["reg_lambda"])}
    return reported, slips


def minimum(objective):
    grid = np.arange(-300_000, 300_000) / 1e4
    return grid[objective(grid).argmin()]


def l1_weight(G, H, reg_lambda, reg_alpha):
    def best(l2, l1):
        return minimum(lambda w: G * w + (H + l2) * w * w / 2 + l1 * abs(w))

    w = best(reg_lambda, reg_alpha)
    slips = {"alpha": best(reg_lambda, 0), "lambda": best(0, reg_alpha), "sign": -w}
    return w, slips | {"swapped": best(reg_alpha, reg_lambda), "away": best(reg_lambda, -reg_alpha)}


def class_weight(x, y, cut, start, **arguments):
    w = xgboost_stump(x, y, cut, XGBClassifier, learning_rate=1, **arguments)[1]
    p, left, price = sigmoid(start), y[x < cut], arguments["reg_lambda"]
    return w, {
        "log-odds": sum(left - start) / (len(left) * start * (1 - start) + price),
        "rows": sum(left - p) / (len(left) + price),
        "lambda": sum(left - p) / (len(left) * p * (1 - p)),
        "sign": -w,
    }


def tree_price(Leaf, w, gamma, reg_lambda):
    leaves, squares = gamma * len(Leaf), reg_lambda * sum(w * w)
    slips = {"half": leaves + squares, "splits": gamma * (len(Leaf) - 1) + squares / 2}
    return leaves + squares / 2, slips | {"absolute": leaves + reg_lambda * sum(abs(w)) / 2}


def soft_threshold(z, price):
    slips = {"none": z, "ridge": z / (1 + price), "away": math.copysign(abs(z) + price, z)}
    if abs(z) <= price:
        slips["past"] = -math.copysign(price - abs(z), z)
    return minimum(lambda w: (w - z) ** 2 / 2 + price * abs(w)), slips


def ridge_slope(x, y, alpha):
    prices = {"none": 0, "rows": len(x) * alpha, "half": 2 * alpha}
    slips = {name: x @ y / (x @ x + price) for name, price in prices.items()}
    return Ridge(alpha).fit(column(x), y).coef_[0], slips


def lasso_slope(x, y, alpha):
    prices = {"none": 0, "lambda": alpha, "half": len(x) * alpha / 2}
    slips = {name: max(x @ y - price, 0) / (x @ x) for name, price in prices.items()}
    return Lasso(alpha).fit(column(x), y).coef_[0], slips


def lasso_alpha(price, rows):
    return price / rows, {"lambda": price, "times": price * rows, "half": price / (2 * rows)}


def vote(wrong, rows):
    y = np.arange(rows) < wrong  # with a constant feature, the stump gets just these wrong
    answer = AdaBoostClassifier(n_estimators=1).fit(np.ones((rows, 1)), y).estimator_weights_[0]
    slips = {"half": answer / 2, "odds": math.exp(answer), "base": answer / math.log(10)}
    return answer, slips | {"sign": -answer}


def row_weight(wrong, rows):
    """Afterwards, the wrong rows and the right rows each hold half of the weight."""
    slips = {"unscaled": (rows - wrong) / wrong / rows, "right": 0.5 / (rows - wrong)}
    return 0.5 / wrong, slips | {"unchanged": 1 / rows}


@pytest.mark.parametrize("name", ARITHMETIC)
def test_answers_and_slips_equal_an_independent_calculation(name):
    oracle = globals()[name.replace("-", "_")]
    for variant in VARIANTS[:12]:
        problem = EXERCISES[name].problem(variant)
        told = {key: np.array(values) for key, values in problem.table.items()} | problem.given
        answer, slips = oracle(**told)
        assert problem.answer == pytest.approx(answer, rel=1e-5, abs=1e-4)
        named = {key: slip.value for key, slip in problem.slips.items()}
        assert named == pytest.approx(slips, rel=1e-5, abs=1e-4)


def as_typed(value):
    texts = [f"{value:.2f}", f"{value:.3f}".replace(".", ","), f" {value:.6f} ".replace("-", "−")]
    return [
        *texts,
        str(math.trunc(round(100 * value, 6)) / 100),
        *[f"{value:.1f}"] * int(abs(value) >= 1),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", ARITHMETIC)
def test_every_variant_accepts_its_answer_and_names_each_slip(name):
    problems = [EXERCISES[name].problem(variant) for variant in VARIANTS]
    for problem in problems:
        assert all(problem.grade(text).solved for text in as_typed(problem.answer))
        assert len({slip.diagnosis for slip in problem.slips.values()}) == len(problem.slips)
        for value, diagnosis in problem.slips.values():
            assert {problem.grade(text) for text in as_typed(value)} == {(False, diagnosis)}
        assert not problem.grade(str(1.1 * problem.answer + 0.1 * (problem.answer or 1))).solved
        assert f">{write(problem.answer)}</b>" in problem.working[-1]
    assert len({problem.statement for problem in problems}) >= 15


def test_fractions_near_misses_and_nonsense():
    problem = EXERCISES["ridge-slope"].problem(5)
    assert problem.answer == pytest.approx(5 / 3)
    assert problem.grade("5 / 3").solved
    assert "close" in problem.grade("1.62").text
    assert "none of the usual" in problem.grade("77").text
    for text in ("abc", "1/0", "1/2/3", "nan", "1e999", "1,2,3", "/", "<b>"):
        assert problem.grade(text) == (False, "Type one number, such as -1.25 or -1,25 or -5/4.")


def test_every_decimal_that_is_typed_must_be_right():
    sixth = Problem("", {}, 1 / 6, [], {})
    assert all(sixth.grade(text).solved for text in ("0.17", "0.16", "0.167", "0,1667", "1/6"))
    assert not any(sixth.grade(text).solved for text in ("0.157", "0.176", "0.169", "0.2", "3/19"))
    assert not any(Problem("", {}, 0.25, [], {}).grade(text).solved for text in ("0.24", "0.26"))


@pytest.mark.parametrize("language", ["vi", "id"])
def test_no_answer_reads_as_thousands_and_each_can_be_typed_back(language):
    with speaking(language):
        assert write(60.075) == "60.0750" and write(5 / 3) == "1.6667" and write(0.125) == "0.125"
        for name in ARITHMETIC:
            for problem in map(EXERCISES[name].problem, VARIANTS[:8]):
                text = (problem.statement + problem.solution).replace("<", " <").striptags()
                assert not re.search(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)", text)
                assert problem.grade(write(problem.answer)).solved


def test_the_solution_stays_hidden_until_it_is_earned_or_asked_for():
    problem = EXERCISES["gain"].problem(3)

    def reply(answer):
        query = urlencode({"tab": "exercises", "exercise": "gain", "variant": 3, "answer": answer})
        return Drawn(f"/xgboost?{query}").text("exercise reply")

    result = write(problem.answer)
    assert result not in reply("")
    assert "paper's ½" in reply(problem.answer / 2) and result not in reply(problem.answer / 2)
    assert "Solved" in reply(result)
    assert result in reply("?") and "Solved" not in reply("?")


@pytest.mark.parametrize("name", ["update", "probability"])
def test_the_link_to_every_step_arrives_at_the_same_answer(name):
    reply = Drawn(f"/?tab=exercises&exercise={name}&answer=?").panels["exercise reply"].html
    link = "/" + unescape(re.search(r'href="(.*?)"', reply)[1]) + "&decimals=3"
    board = Drawn(link).board
    steps = [Drawn(f"{link}&step={step}").text("formula") for step in board.cursor.ticks]
    assert any(write(EXERCISES[name].problem(1).answer) in text for text in steps)


def play(name, variant, **moves):
    challenge = EXERCISES[name]
    chosen = {"tab": "exercises", "exercise": name, "variant": variant}
    link = {**chosen, **set_up(challenge, variant).start, **moves}
    return Drawn(f"/{challenge.arena.view.path}?{urlencode(link)}")


@pytest.mark.slow
@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_starts_unsolved_and_its_controls_can_solve_it(name):
    challenge = EXERCISES[name]
    for variant in (1, 2, 3, 4, 5, 50, MAX_VARIANT):
        solution = set_up(challenge, variant).solution
        before, after = play(name, variant), play(name, variant, **solution)
        assert not before.problems and not after.problems
        assert "Not yet" in before.text("exercise reply") and "Not yet" in before.text()
        assert "Solved" in after.text("exercise reply") and "Solved" in after.text()
        for key, value in solution.items():
            control = after.board.cursor if key == challenge.arena.cursor else after.control(key)
            if isinstance(control.setting, Number) and not control.setting.step:
                assert value in (control.ticks or control.setting.ticks)
    assert {f"again {chart}" for chart in challenge.charts} < after.validate().panels.keys()


def test_the_library_agrees_with_a_challenges_count_of_leaves():
    for gamma in (0, 0.5, 10, 100):
        drawn = play("four-leaves", 1, gamma=gamma)
        arguments = {"max_depth": 4, "reg_lambda": 0, "gamma": gamma, "tree_method": "exact"}
        model = XGBRegressor(n_estimators=1, n_jobs=1, **arguments).fit(*drawn.dataset.train)
        leaves = model.get_booster().get_dump()[0].count("leaf")
        assert f"in the tree: {leaves}." in drawn.text()
        assert ("Solved" in drawn.text()) == (leaves == 4)


@pytest.mark.parametrize("name", CHALLENGES)
def test_the_buttons_of_a_challenge_start_it_and_solve_it(name):
    def press(drawn, label):
        changes = re.search(f'data-set="([^"]*)">{label}', drawn.panels["exercise"].html)[1]
        link = drawn.settings.link | json.loads(unescape(changes))
        given = {key: value for key, value in link.items() if value is not None}
        return Drawn(f"/{drawn.view.path}?{urlencode(given)}")

    path = EXERCISES[name].arena.view.path
    started = press(Drawn(f"/{path}?tab=exercises&exercise={name}&rows=33"), "Start the challenge")
    solved = press(started, "Show a solution")
    assert "Not yet" in started.text() and "This is one solution" in solved.text()
    assert "Solved" not in solved.text()
    assert "Not yet" in press(solved, "Start again").text()
    assert "Not yet" in press(solved, "Other numbers").text()


def test_a_challenge_is_not_won_by_changing_what_is_fixed():
    drawn = play("four-leaves", 1, max_depth=2)
    assert "Challenge" not in drawn.text() and "Start the challenge" in drawn.text("exercise")


def test_a_challenge_follows_the_cursor():
    drawn = play("overfit", 1, **set_up(EXERCISES["overfit"], 1).solution)
    assert "Solved" in drawn.text() and "Not yet" in drawn.board.frame(1).headline


def test_the_key_answers_the_worksheet_and_the_worksheet_gives_nothing_away():
    exercises = list(EXERCISES.values())
    worksheet, key = worksheets.worksheet(exercises, 7), worksheets.key(exercises, 7)
    assert re.findall("<h2>.*?</h2>", worksheet) == re.findall("<h2>.*?</h2>", key)
    assert worksheet.count("<h2>") == len(exercises)
    for name in ARITHMETIC:
        problem = EXERCISES[name].problem(7)
        assert problem.statement in worksheet and problem.statement + problem.solution in key
    assert key.count("One solution") == len(CHALLENGES)
    assert "One solution" not in worksheet and 'class="working"' not in worksheet


def test_names_are_unique():
    assert all(EXERCISES[each.name] is each for own in EXERCISES_OF.values() for each in own)
