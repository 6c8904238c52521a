"""The way into a course, and the list of all that is in it."""

from markupsafe import Markup

from gbviz.board.board import page_link
from gbviz.course import progress
from gbviz.course.chapters import EXERCISES, page_of_exercise
from gbviz.course.course import Course
from gbviz.course.exercises.challenge import full_title
from gbviz.course.worksheets import course_downloads
from gbviz.language.translation import _

_OPENER = Markup("<button type='button' popovertarget='gb-course'>{}</button>")
_PART = Markup('<div><h2>{}</h2><ol start="{}">{}</ol></div>')
_ITEM = Markup('<li data-key="{}">{}</li>')


def guide(course: Course, path: str, *, in_scene: bool) -> Markup:
    """The way in or out, and the button that opens `contents`."""
    listing = _OPENER.format(_("Scenes"))
    if in_scene:
        return listing + page_link(_("Leave the course"), path, "button")
    start = course.link(course.order[0], _("Start the course"), "button primary")
    template = Markup('<span data-course="{}" data-continue="{}">{}</span>')
    return template.format(course.title, _("Continue"), start) + listing


def contents(course: Course) -> Markup:
    parts = [
        _PART.format(
            _(title),
            course.order.index(scenes[0].name) + 1,
            Markup().join(
                _ITEM.format(progress.key_of(s), course.link(s.name, _(s.title))) for s in scenes
            ),
        )
        for title, scenes in course.parts()
    ]
    exercises = Markup().join(
        _ITEM.format(
            progress.key_of(exercise),
            page_link(
                full_title(exercise), page_of_exercise(name).path, tab="exercises", exercise=name
            ),
        )
        for name, exercise in EXERCISES.items()
    )
    files = Markup().join(
        Markup('<button type="button" data-file="{}">{}</button>').format(file.name, file.label)
        for file in course_downloads(course)
    )
    return Markup(
        "<nav id='gb-course' class='course' aria-label='{}' popover><div class='parts'>{}</div>"
        "<details><summary>{}</summary><ul>{}</ul></details>{}"
        "<p class='progress'><span class='aside'>{}</span>{}</p></nav>"
    ).format(
        _("Scenes"),
        Markup().join(parts),
        _("Exercises"),
        exercises,
        progress.toolbar(course),
        _("For teachers: to print"),
        files,
    )
