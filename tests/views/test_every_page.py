"""What must hold on every page, whatever its link says."""

from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gbviz.board import wire
from gbviz.board.setting_kinds import Choice, Flag, Number
from gbviz.pages import VIEWS
from tests.boards import Drawn

# Sizes only make a test slow; their limits are tested on their own.
SMALL = {"rows": 150, "n_estimators": 40, "junk": 60}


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


@pytest.mark.parametrize("path", VIEWS)
@settings(max_examples=150)
@given(data=st.data())
def test_any_link_draws_and_survives_being_written_again(path, data):
    drawn = Drawn(f"/{path}?{urlencode(data.draw(links(VIEWS[path])))}")
    assert drawn.frame.panels
    again, problems = drawn.view.read(drawn.settings.link)
    assert dict(again) == dict(drawn.settings) and not problems


@pytest.mark.parametrize(
    "link",
    [
        f"/{path}?{name}={option}"
        for path, view in VIEWS.items()
        for name, setting in view.table.items()
        if isinstance(setting, Choice)
        for option in setting.options
    ],
)
def test_each_option_gives_valid_figures_along_the_whole_cursor(link):
    drawn = Drawn(link).validate()
    if cursor := drawn.board.cursor:
        ends = wire.frames(drawn.board, [cursor.ticks[0], cursor.ticks[-1]])["frames"]
        assert ends[0] != ends[1] or len(cursor.ticks) == 1
