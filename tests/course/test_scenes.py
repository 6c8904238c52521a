"""The scenes: their claims, their numbers, their links, and the teacher's guide."""

import json
import re
from html import unescape
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBRegressor

from gbviz.course.chapters import BUILT_IN, COURSE, PAGE_OF, SCENES
from gbviz.course.contents import contents
from gbviz.pages import VIEWS
from tests.boards import Drawn
from tests.views.test_every_page import values

NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"
QUESTIONS = [name for name in COURSE if SCENES[name].asks]


def asked(name, **changes):
    return Drawn(f"/{PAGE_OF[name].path}?{urlencode({'scene': name, 'everything': 1} | changes)}")


def explained(name, **changes):
    """Press “Show me”, and then change something."""
    pressed = json.loads(unescape(re.search('data-set="(.*?)"', asked(name).frame.card.html)[1]))
    return asked(name, **{k: v for k, v in (pressed | changes).items() if v is not None})


def teaches(drawn):
    return SCENES[drawn.settings.scene].lesson in drawn.frame.card.html.striptags()


def quoted(drawn):
    """The run's own numbers, which the card sets in bold."""
    return [float(n) for n in re.findall(rf"<b [^>]*>({NUMBER})%?</b>", drawn.frame.card.html)]


@pytest.mark.slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_scene_asks_first_and_then_shows_its_effect_in_sample_after_sample(name):
    scene, question, answer = SCENES[name], asked(name).validate(), explained(name).validate()
    assert question.settings.link == {"scene": name, "everything": "1"}
    assert {key: question.settings[key] for key in scene.before} == scene.before
    assert scene.question in question.frame.card.html.striptags()
    assert not teaches(question) and not quoted(question)
    assert not answer.problems and not answer.board.notices
    assert {*scene.watch, *scene.withheld} <= answer.panels.keys()
    for panel in {*scene.withheld} & question.panels.keys():
        assert question.text(panel) == "Predict first."
    in_tab = {panel.id for panel in answer.frame.tab_panels} >= {*scene.watch}
    assert answer.board.tabs_first == in_tab
    assert bool(answer.frame.headline) != in_tab
    assert teaches(answer)
    assert [seed for seed in range(1, 6) if not teaches(explained(name, seed=seed))] == []


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("deep-tree", {"max_depth": 1}),
        ("averaging", {"stage": 1}),
        ("bias", {"learning_rate": 0.001}),
        ("adaboost-noise", {"flipped": 0}),
        ("residuals", {"learning_rate": 2.5}),
        ("small-steps", {"learning_rate": 0.001}),
        ("too-many-trees", {"stage": 10}),
        ("overshooting", {"stage": 0}),
        ("xor", {"stage": 0}),
        ("outliers", {"outliers": 0}),
        ("no-extrapolation", {"stage": 0}),
        ("rare-class", {"noise": 0.2}),
        ("junk-columns", {"junk": 0}),
        ("twins", {"l1_ratio": 1}),
        ("units", {"alpha": 0}),
        ("zigzag", {"correlation": 0}),
        ("boosting-lasso", {"learning_rate": 1}),
        ("true-tree", {"gamma": 0.1}),
        ("gamma-ends-learning", {"gamma": 0}),
        ("small-leaves", {"reg_lambda": 0}),
        ("prune-or-stop", {"gamma": 0}),
        ("newton", {"n_estimators": 5}),
        ("taylor", {"base_score": 0.6}),
        ("missing-values", {"gamma": 1e6}),
        ("hessian-cuts", {"stage": 1}),
    ],
)
def test_the_lesson_is_withdrawn_when_the_run_does_not_bear_it_out(name, change):
    drawn = explained(name, **change)
    assert not teaches(drawn) and "does not show here" in drawn.frame.card.html


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("residuals", {"stage": 20}),
        ("too-many-trees", {"early_stopping_rounds": 10}),
        ("overshooting", {"stage": 30}),
        ("rare-class", {"threshold": 0.1}),
        ("rare-class", {"scale_pos_weight": 16}),
        ("zigzag", {"correlation": 0.99}),
        ("true-tree", {"gamma": 100}),
        ("true-tree", {"gamma": 1000}),
        ("taylor", {"reg_lambda": 1}),
    ],
)
def test_doing_what_a_card_advises_keeps_its_lesson(name, advice):
    assert all(teaches(explained(name, seed=seed, **advice)) for seed in range(3))


@pytest.mark.parametrize("name", [name for name in COURSE if SCENES[name].watch])
def test_a_scene_shows_only_what_it_speaks_of_until_the_rest_is_asked_for(name):
    scene, drawn = SCENES[name], asked(name, everything=0).validate()
    cursor = [drawn.board.cursor] if drawn.board.cursor else []
    names = {control.name.split()[-1] for control in (*drawn.board.controls, *cursor)}
    assert list(drawn.panels) == list(scene.watch) and names == set(scene.controls)
    assert not drawn.frame.headline and not drawn.board.lead
    assert "everything" in drawn.board.guide and not asked(name).board.focused


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_explanation_speaks_to_the_answer_that_was_chosen(name):
    choices = SCENES[name].choices
    assert len(choices) in (2, 3) and sum(choice.is_right for choice in choices) == 1
    for choice in choices:
        drawn = asked(name).press(str(escape(choice.label)) + "<")
        card = drawn.frame.card.html.striptags()
        assert teaches(drawn) and f"“{choice.label}”" in card and choice.reply in card
        assert ("You were right" in card) == choice.is_right == (not choice.reply)


@pytest.mark.parametrize("remedy", [{"threshold": 0.1}, {"scale_pos_weight": 16}])
def test_either_remedy_finds_many_of_the_ill_where_the_plain_model_found_none(remedy):
    for seed in range(4):
        drawn = explained("rare-class", seed=seed, **remedy)
        *plain, found, alarms = quoted(drawn)
        assert plain == [94, 0, 60, 94] and found >= 20
        assert re.search(
            f"healthy \\d+ {alarms:.0f} .* ill \\d+ {found:.0f} ", drawn.text("confusion")
        )


def test_lambda_reins_in_the_step_and_leaves_the_true_minimum_where_it_was():
    assert quoted(explained("taylor", reg_lambda=1)) == near(
        0.98 / 0.0198, np.log(99), 0.98 / 1.0198
    )


def test_no_title_tells_which_method_prunes_before_the_student_has_predicted():
    panels = asked("prune-or-stop").frame.tab_panels
    assert not [
        p.title for p in panels if p.id.startswith("tree") and re.search("prun|stop", p.title)
    ]


@pytest.mark.parametrize(
    ("name", "change", "places", "panels"),
    [
        ("deep-tree", {"max_depth": 6}, [3, 5], ["scores"]),
        ("averaging", {"stage": 7}, [1, 2], ["parts"]),
        ("bias", {"learning_rate": 0.1}, [1, 2], ["parts"]),
        ("adaboost-noise", {"stage": 40}, [1, 2], ["vote"]),
        ("residuals", {"stage": 4}, [2], [None]),
        ("small-steps", {"n_estimators": 50, "tab": "compare"}, [0, 2], ["pin"]),
        ("too-many-trees", {"max_depth": 4}, [0, 2], [None]),
        ("twins", {"alpha": 0.01}, [1, 2], ["tally"]),
        ("units", {"alpha": 50, "factor": 10}, [0, 2], ["slopes"]),
        ("boosting-lasso", {"n_estimators": 300}, [1, 2], ["stopping"]),
        ("prune-or-stop", {"reg_lambda": 9}, [0, 1, 2, 3], ["result-exact", "result-hist"]),
        ("newton", {"learning_rate": 0.5}, [1, 2], ["finding"]),
        ("taylor", {"base_score": 0.05}, [0, 1], ["leaf"]),
        ("missing-values", {"noise": 1}, [0, 1], ["finding"]),
    ],
)
def test_the_card_quotes_the_numbers_that_the_page_prints(name, change, places, panels):
    drawn = explained(name, seed=7, **change)
    printed = [float(n) for panel in panels for n in re.findall(NUMBER, drawn.text(panel))]
    for place in places:
        assert pytest.approx(quoted(drawn)[place], rel=5e-3) in printed


def near(*expected):
    return pytest.approx(expected, rel=6e-3)


def test_the_boosting_scenes_agree_with_scikit_learn():
    def model(drawn, kind=GradientBoostingRegressor, **changes):
        names = ("learning_rate", "max_depth", "n_estimators", "min_samples_leaf")
        arguments = {name: drawn.settings[name] for name in names} | changes
        return kind(**arguments, random_state=0).fit(*drawn.dataset.train)

    drawn = explained("overshooting")
    X, y = drawn.dataset.train
    fits = [model(drawn, learning_rate=rate, n_estimators=6) for rate in (1.9, 2, 2.1)]
    assert quoted(drawn) == near(y.var(), 6, *(np.mean((f.predict(X) - y) ** 2) for f in fits))

    drawn = explained("xor")
    fits = [model(drawn, GradientBoostingClassifier, max_depth=depth) for depth in (1, 2)]
    shares = [100 * fit.score(*drawn.dataset.held_out) for fit in fits]
    assert quoted(drawn)[1:3] == pytest.approx(shares, abs=1)

    drawn = explained("outliers")
    X, truth = drawn.dataset.held_out.X, drawn.dataset.truth
    misses = [
        root_mean_squared_error(truth(X), model(drawn, loss=loss).predict(X))
        for loss in ("squared_error", "absolute_error", "huber")
    ]
    assert quoted(drawn) == pytest.approx(misses, abs=0.02)  # absolute error is full of ties

    drawn = explained("no-extrapolation")
    line = make_pipeline(StandardScaler(), Ridge()).fit(*drawn.dataset.train)
    assert quoted(drawn) == near(model(drawn).predict([[200]])[0], line.predict([[200]])[0], 11)


def test_junk_columns_sink_least_squares_as_in_scikit_learn_and_in_new_samples_too():
    drawn = explained("junk-columns")
    fits = [
        make_pipeline(StandardScaler(), model).fit(*drawn.dataset.train)
        for model in (LinearRegression(), Ridge(3), Lasso(0.1))
    ]
    kept = np.count_nonzero(fits[-1][-1].coef_)
    assert quoted(drawn) == near(32, kept, *(fit.score(*drawn.dataset.held_out) for fit in fits))
    samples = [quoted(explained("junk-columns", junk=36, seed=seed))[2:] for seed in range(9)]
    plain, ridge, lasso = np.median(samples, axis=0)
    assert plain < 0.3 < 0.6 < ridge < 0.85 < lasso


def test_the_gamma_scenes_agree_with_xgboost():
    def leaves(drawn, gamma):
        names = ("learning_rate", "max_depth", "n_estimators", "reg_lambda")
        model = XGBRegressor(
            **{name: drawn.settings[name] for name in names},
            gamma=gamma,
            tree_method="exact",
            n_jobs=1,
        )
        trees = model.fit(*drawn.dataset.train).get_booster().get_dump()
        return [tree.count("leaf") for tree in trees]

    drawn = explained("true-tree")
    assert quoted(drawn) == [*leaves(drawn, 0), *leaves(drawn, 20), 20]
    drawn = explained("gamma-ends-learning")
    assert quoted(drawn)[0] == sum(count > 1 for count in leaves(drawn, 1))


def test_the_worked_scenes_give_their_reference_values():
    assert quoted(explained("small-leaves")) == near(4 / 6, -20 / 10, 200 / 55)
    assert quoted(explained("taylor")) == near(0.98 / 0.0198, np.log(99))
    assert quoted(explained("zigzag", correlation=0.99)) == [1, 337, 0.99]
    drawn = explained("hessian-cuts")
    cuts = [drawn.trace(f"cuts-{method}", "cuts")[0][::3] for method in ("approx", "hist")]
    assert quoted(drawn) == [9, (abs(cuts[0]) < 1.5).sum(), 1.5, (abs(cuts[1]) < 1.5).sum()]


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE)
@settings(max_examples=6)
@given(data=st.data())
def test_a_scene_survives_any_sliders(name, data):
    table = VIEWS[PAGE_OF[name].path].table
    names = sorted(table.keys() - {"scene", "explain", "data"})
    moved = data.draw(st.lists(st.sampled_from(names), max_size=5, unique=True))
    drawn = asked(name, explain=1, **{key: data.draw(values(table[key])) for key in moved})
    assert drawn.frame.card or "refusal" in drawn.panels or "exercise" in moved
    again, problems = drawn.view.read(drawn.settings.link)
    assert dict(again) == dict(drawn.settings) and not problems


class TestLinks:
    def read(self, path="", **link):
        settings, problems = VIEWS[path].read(link)
        assert not problems
        return settings

    def test_the_pages_own_default_overrides_the_scenes(self):
        link = {"scene": "small-steps", "learning_rate": "0.1", "max_depth": "3"}
        assert self.read(**link, n_estimators="30").link == link

    def test_an_empty_text_asks_for_the_pages_default(self):
        settings = self.read(scene="small-steps", pin="", rows="", max_depth="")
        assert (settings["pin"], settings.rows, settings.max_depth) == ("", None, 3)
        assert settings.link == {"scene": "small-steps", "pin": "", "rows": "", "max_depth": "3"}

    @pytest.mark.parametrize(("data", "link"), [("circle", {"data": "circle"}), ("", {})])
    def test_other_data_leaves_the_scene(self, data, link):
        assert self.read(scene="xor", explain="1", data=data).link == link

    def test_a_pin_holds_the_values_that_the_scene_supplied(self):
        actions = {getattr(c, "label", ""): c for c in asked("overshooting").board.controls}
        pin = actions["Pin this run"].changes["pin"]
        assert pin == "learning_rate:1.9,max_depth:2,n_estimators:30,rows:80,noise:0.5,seed:0"

    def test_a_scene_on_the_wrong_page_points_to_its_own(self):
        assert Drawn("/by-hand?scene=xor").board.belongs_at == ""
        assert Drawn("/?scene=twins").board.belongs_at == "ridge-lasso"
        assert Drawn("/?scene=xor").board.belongs_at is None

    def test_an_unknown_scene_is_explained(self):
        drawn = Drawn("/?scene=nothing")
        assert "scene must be one of" in drawn.problems[0] and drawn.frame.card is None

    def test_the_contents_list_the_whole_course_in_order(self):
        listed = re.findall(r"href='\./(.*?)\?scene=(.*?)'", contents(BUILT_IN))
        assert listed == [(PAGE_OF[name].path, name) for name in COURSE]
