"""The teacher's guide, against the app that it describes."""

import re
from pathlib import Path

import pytest

from gbviz.course.chapters import COURSE, EXERCISES, SCENES
from gbviz.course.exercises.challenge import Challenge
from tests.boards import Drawn

PATH = Path(__file__).parents[2] / "docs" / "teaching.md"
GUIDE = PATH.read_text(encoding="utf-8")
APP = "http://localhost:8501"
LINKS = re.findall(r"\[([^\]]+)\]\((http[^)]+)\)", GUIDE)


def named(parameter):
    """The words of each link that sets `parameter`, by its value."""
    found = ((re.search(f"[?&]{parameter}=([^&]+)", url), words) for words, url in LINKS)
    return [(match[1], words) for match, words in found if match]


@pytest.mark.parametrize("url", sorted({url for _words, url in LINKS}))
def test_a_link_opens_without_a_complaint(url):
    assert url.startswith(APP)
    drawn = Drawn(url.removeprefix(APP))
    assert not drawn.problems and not drawn.board.notices
    assert drawn.board.belongs_at is None and "refusal" not in drawn.panels
    assert bool(drawn.frame.card) == ("scene=" in url)
    assert ("exercise" in drawn.panels) == ("exercise=" in url)


def test_the_plan_follows_the_course():
    planned = dict(named("scene"))
    assert list(planned.items()) == [
        (name, SCENES[name].title) for name in COURSE if name in planned
    ]
    assert {name for name in COURSE if SCENES[name].asks} <= planned.keys()


def test_every_exercise_is_linked_by_its_title():
    assert set(named("exercise")) == {(name, each.title) for name, each in EXERCISES.items()}
    challenges = sum(isinstance(each, Challenge) for each in EXERCISES.values())
    assert f"{len(EXERCISES) - challenges} calculations and {challenges} challenges" in GUIDE


def test_the_minutes_add_up_to_three_hours():
    parts = re.findall(
        r"^## [^\n]*\((\d+) minutes\)$(.*?)(?=^## )", GUIDE, re.MULTILINE | re.DOTALL
    )
    assert sum(int(minutes) for minutes, _text in parts) == 180
    for minutes, text in parts:
        if rows := re.findall(r"^\| (\d+) \|", text, re.MULTILINE):
            assert sum(map(int, rows)) == int(minutes)
