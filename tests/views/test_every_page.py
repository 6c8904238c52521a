"""What must hold on every page, whatever its link says."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gbviz.board import wire
from gbviz.board.setting_kinds import Choice, Flag, Number
from gbviz.board.tab import Contents, Tab
from gbviz.charts.panels import Note
from gbviz.data.sample_table import sample_file
from gbviz.data.sketch import can_draw_on
from gbviz.pages import VIEWS, draw
from gbviz.views.boosting.tabs.algorithm import STEPS
from gbviz.views.xgboost.tabs.questions import QUESTIONS
from tests.boards import Drawn
from tests.tables import own

# Sizes only make a test slow; their limits are tested on their own.
SMALL = {"rows": 150, "n_estimators": 40, "junk": 60}
# The only reasons for which a link of valid values may give no picture.
REFUSALS = "cannot carry|no training rows|base score is a|two classes, not|Drawing needs|limit is"
# What else a setting, or one of its options, needs in order to have an effect.
NEEDS = {
    "exercise": {"tab": "exercises"},
    "topic": {"tab": "additions"},
    "question": {"tab": "why"},
    "sweep": {"tab": "compare"},
    **{name: {"tab": "tune", "grid_trees": 2} for name in ("grid_down", "grid_across")},
    "base": {"data": "drawn"},
    "pen": {"data": "drawn", "base": "quadratic"},
    **{name: {"data": "exam"} for name in ("log_loss", "exponential", "probability", "adaboost")},
    "surface": {"data": "moons"},
    "classification": {"data": "people"},
    **{name: {"data": "upload"} for name in ("test", "predictions")},
}


def values(setting):
    nonsense = st.text(max_size=6) | st.sampled_from(["nan", "inf", "-1", "1e999", "0", "9" * 400])
    if isinstance(setting, Number):
        high = min(setting.high, SMALL.get(setting.name, setting.high))
        draw = st.integers if setting.whole else st.floats
        valid = draw(setting.low, high) | st.sampled_from([setting.low, high])
    elif isinstance(setting, Choice):
        valid = st.sampled_from(list(setting.options))
    else:
        valid = st.sampled_from("01") if isinstance(setting, Flag) else st.text(max_size=30)
    return st.one_of(*[valid.map(str)] * 5, nonsense)


def links(view):
    optional = {name: values(setting) for name, setting in view.table.items()}
    return st.fixed_dictionaries({}, optional=optional)


@pytest.mark.slow
@pytest.mark.parametrize("path", VIEWS)
@settings(max_examples=80)
@given(data=st.data())
def test_any_link_draws_and_survives_being_written_again(path, data):
    drawn = Drawn(f"/{path}?{urlencode(data.draw(links(VIEWS[path])))}")
    if "refusal" in drawn.panels:
        assert re.search(REFUSALS, drawn.text("refusal"))
    elif drawn.board.belongs_at is None:
        board = drawn.board
        assert drawn.frame.panels
        assert drawn.frame.card if board.focused else board.lead and board.controls
    again, problems = drawn.view.read(drawn.settings.link)
    assert dict(again) == dict(drawn.settings) and not problems


def option_links():
    """Each option, with all else that it takes for the option to matter."""
    for path, view in VIEWS.items():
        for name, setting in view.table.items():
            for option in setting.options if isinstance(setting, Choice) else ():
                if option != "upload" and name not in ("scene", "chosen_model"):  # tested apart
                    needs = {} if name == "exercise" else NEEDS.get(option, {})
                    link = {**NEEDS.get(name, {}), **needs, name: option}
                    if name == "question":
                        link |= {k: v for k, v in QUESTIONS[option].setup.items() if v is not None}
                    if name != "base" or can_draw_on(Drawn(f"/{path}?data={option}").dataset):
                        yield f"/{path}?{urlencode({k: link[k] for k in link if k in view.table})}"


def reaches(drawn, name):
    """Whether the board says that the link's value of this setting is the one in use."""
    value, sent = drawn.settings[name], orjson.loads(drawn.sent)
    if name == "lang":
        return (sent["words"]["play"] == "Play") == (value == "en")
    if value == "upload":
        return drawn.study.table is drawn.table
    if name == "base":
        return drawn.dataset.target_name == drawn.changed({"data": value}).dataset.target_name
    if name == "pen":
        return f"{value}&#34;}}" in str(drawn.frame.card.html)
    if name == "question":
        return drawn.panels["answer"].title == QUESTIONS[value].text
    shown = [control["value"] for control in sent["controls"] if control["name"] == name]
    return value in shown or value == drawn.settings.table[name].default


@pytest.fixture(scope="module")
def table():
    rows = sample_file().content
    return own(rows, new=rows, test_part=True)


@pytest.mark.slow
@pytest.mark.parametrize("link", dict.fromkeys(option_links()))
def test_each_option_is_reached_and_gives_valid_figures_along_the_whole_cursor(link, table):
    drawn = Drawn(link, table).validate()
    assert not drawn.problems and not {"refusal", "reason"} & drawn.panels.keys()
    for name in drawn.settings.link:
        assert not isinstance(drawn.view.table[name], Choice) or reaches(drawn, name), name
    if (cursor := drawn.board.cursor) and len(cursor.ticks) > 1:
        first, last = wire.frames(drawn.board, [cursor.ticks[0], cursor.ticks[-1]])["frames"]
        assert first["panels"] != last["panels"]


def test_every_formula_is_typeset_with_no_command_left_over():
    tabs = [tab for view in VIEWS.values() for tab in view.tabs]
    derivations = [STEPS, *(derivation for tab in tabs for derivation in tab.derivations)]
    assert len(derivations) > 15
    for derivation in derivations:
        assert "<math" in derivation.note().html and "\\" not in derivation.note().html


def test_one_new_tab_serves_two_pages():
    def size(study):
        return Contents(lambda stage: [Note("size", str(study.run.roots[:stage].size))])

    for path in ("", "xgboost"):
        view = replace(VIEWS[path], tabs=(*VIEWS[path].tabs, Tab("size", "Size", size)))
        board = draw(view, view.read({"tab": "size", "data": "wine"})[0])
        assert board.frame(4).tab_panels[0].html == "12"
