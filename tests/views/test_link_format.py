"""Links that people have saved must keep their meaning.

links.json records what a link may say. After adding a setting, an option or a scene, record it with
`python -m tests.views.test_link_format`. What is recorded may only be widened.
"""

import json
from pathlib import Path

import pytest

from gbviz.board.setting_kinds import Choice, Number
from gbviz.course.chapters import SCENES
from gbviz.pages import VIEWS

RECORD = Path(__file__).with_name("links.json")


def allowed(setting):
    if isinstance(setting, Number):
        return [setting.write(setting.low), setting.write(setting.high)]
    return list(setting.options) if isinstance(setting, Choice) else []


def default(setting):
    return None if setting.default is None else setting.write(setting.default)


def present_format():
    pages = {
        f"/{path}?{name}": {"default": default(setting), "allows": allowed(setting)}
        for path, view in VIEWS.items()
        for name, setting in view.table.items()
    }
    scenes = {f"scene {name}": {"default": dict(scene.before)} for name, scene in SCENES.items()}
    return pages | scenes


@pytest.fixture(scope="module")
def recorded():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def test_no_default_has_changed_and_none_is_unrecorded(recorded):
    def defaults(format):
        return {name: entry["default"] for name, entry in format.items()}

    assert defaults(present_format()) == defaults(recorded)


def test_every_value_that_was_allowed_still_is(recorded):
    for place, entry in recorded.items():
        path, _, name = place[1:].partition("?")
        for text in entry.get("allows", []):
            setting = VIEWS[path].table[name]
            assert setting.write(setting.read(text)) == text


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in present_format().items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
