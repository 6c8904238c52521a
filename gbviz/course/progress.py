"""What a student has done. Python marks it in the page, and player/progress.js keeps it."""

import json

from markupsafe import Markup

from gbviz.course.course import Course
from gbviz.course.exercises.challenge import Exercise
from gbviz.course.scenes.scene import Scene
from gbviz.language.translation import _


def key_of(item: Scene | Exercise) -> str:
    """A step that sets an exercise is done when that exercise is."""
    if not isinstance(item, Scene):
        return f"exercise {item.name}"
    return (
        f"exercise {item.before['exercise']}" if "exercise" in item.before else f"scene {item.name}"
    )


def record(item: Scene | Exercise, state: str, answer: str = "", variant: int = 0) -> Markup:
    """`state` is seen, right, wrong, tried, shown or solved."""
    entry = {"key": key_of(item), "state": state, "answer": answer, "variant": variant}
    return Markup('<data value="{}"></data>').format(json.dumps(entry))


def toolbar(course: Course) -> Markup:
    words = {
        "seen": _("seen"),
        "right": _("predicted rightly"),
        "wrong": _("predicted otherwise"),
        "tried": _("tried"),
        "shown": _("solution shown"),
        "solved": _("solved"),
        "title": _("Answer sheet") + (f": {course.title}" if course.title else ""),
        "name": _("Your name"),
        "headings": [_("Task"), _("Your answer"), _("Result")],
        "variant": _("Variant"),
        "sure": _("Clear all your ticks and answers in this browser?"),
    }
    buttons = Markup('<button type="button" data-progress="{}">{}</button>')
    return Markup(
        '<p class="progress" data-words="{}">{}{}<span class="aside">{}</span></p>'
    ).format(
        json.dumps(words),
        buttons.format("sheet", _("Download my answer sheet")),
        buttons.format("clear", _("Clear my progress")),
        _("Your ticks and answers are kept in this browser only."),
    )
