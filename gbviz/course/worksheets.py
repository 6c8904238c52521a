"""A worksheet, and the key that goes with it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from markupsafe import Markup

from gbviz.board.board import Download
from gbviz.board.printable import printable, section
from gbviz.board.setting_kinds import Choice
from gbviz.charts import markup
from gbviz.course.chapters import EXERCISES
from gbviz.course.course import Course
from gbviz.course.exercises.challenge import Challenge, Exercise, free_controls, full_title, set_up
from gbviz.course.exercises.problem import Problem, write
from gbviz.course.scenes.scene import Scene
from gbviz.language.translation import N_, _

Item = Exercise | Scene


def _blank(label: str, kind: str = "") -> Markup:
    return markup.paragraph(label, f"blank {kind}")


def _task(challenge: Challenge, variant: int) -> Markup:
    way = _("On the page “{page}”, open Exercises and start this challenge in variant {n}.")
    way = way.format(page=_(challenge.arena.view.title), n=variant)
    hints = markup.paragraph(f"{way} {free_controls(challenge)}", "aside")
    return markup.paragraph(_(challenge.task)) + hints


def _problem_key(problem: Problem) -> Markup:
    rows = [(write(slip.value), slip.diagnosis) for slip in problem.slips.values()]
    slips = markup.table([_("Wrong answer"), _("What to tell the student")], rows, left=2)
    return (
        problem.statement + problem.solution + Markup('<div class="slips">{}</div>').format(slips)
    )


def _challenge_key(challenge: Challenge, variant: int) -> Markup:
    view, (start, solution) = challenge.arena.view, set_up(challenge, variant)
    settings = view.settings(view.table, {**start, **solution})
    moves = []
    for name, value in solution.items():
        setting = view.table[name]
        text = _(setting.options[value]) if isinstance(setting, Choice) else setting.write(value)
        moves.append(f"“{_(setting.label)}” = {text}")
    way = markup.strong(_("One solution: {settings}.").format(settings=", ".join(moves)))
    outcome = challenge.judge(view.open(settings)).text
    parts = _(challenge.task), way + " " + outcome, _(challenge.lesson)
    return Markup("").join(map(markup.paragraph, parts))


def _title(item: Item, *, with_key: bool) -> str:
    if not isinstance(item, Scene):
        return full_title(item)
    return _(item.title) if with_key else _("Predict first")  # most titles tell the answer


def _scene(scene: Scene, *, with_key: bool) -> Markup:
    choices = (
        markup.paragraph(("☑ " if with_key and choice.is_right else "☐ ") + _(choice.label))
        for choice in scene.choices
    )
    ending = (
        markup.paragraph(_(scene.lesson))
        if with_key
        else _blank(_("What happened, and why?"), "roomy")
    )
    return markup.paragraph(_(scene.question)) + Markup().join(choices) + ending


def _body(item: Item, variant: int, *, with_key: bool) -> Markup:
    if isinstance(item, Scene):
        return _scene(item, with_key=with_key)
    if isinstance(item, Challenge):
        asked = _blank(_("Your settings, and why they work"), "roomy")
        return _challenge_key(item, variant) if with_key else _task(item, variant) + asked
    problem = item.problem(variant)
    return (
        _problem_key(problem) if with_key else problem.statement + _blank(_("Your answer"), "roomy")
    )


def _document(items: Iterable[Item], variant: int, *, with_key: bool) -> Markup:
    return Markup().join(
        section(
            f"{number}. {_title(item, with_key=with_key)}",
            Markup('<div class="exercise">{}</div>').format(
                _body(item, variant, with_key=with_key)
            ),
        )
        for number, item in enumerate(items, 1)
    )


def worksheet(items: Iterable[Item], variant: int) -> Markup:
    heading = _blank(_("Your name")) + markup.paragraph(_("Two decimals are enough."), "aside")
    return heading + _document(items, variant, with_key=False)


def key(items: Iterable[Item], variant: int) -> Markup:
    return _document(items, variant, with_key=True)


def course_downloads(course: Course) -> Iterator[Download]:
    """Its questions and its exercises, in its own order."""
    tasks = [s for s in course.scenes.values() if s.asks or "exercise" in s.before]
    items = [scene if scene.asks else EXERCISES[scene.before["exercise"]] for scene in tasks]

    def make(label: str, write_body: Callable[[Iterable[Item], int], Markup]) -> str:
        return printable(f"{label}: {course.title or 'gbviz'}", write_body(items, 1))

    for label, write_body in ((_("Worksheet"), worksheet), (_("Answer key"), key)):
        name = f"course-{write_body.__name__}.html"
        yield Download(label, file_name=name, make=partial(make, label, write_body))


def downloads(exercises: Iterable[Exercise], variant: int) -> Iterator[Download]:
    documents = {
        "worksheet": (_("Worksheet, variant {n}").format(n=variant), worksheet),
        "key": (_("Answer key, variant {n}").format(n=variant), key),
    }

    def make(name: str, chosen: Iterable[Exercise]) -> str:
        title, write_body = documents[name]
        return printable(title, write_body(chosen, variant))

    for name, (title, _write_body) in documents.items():
        for label, ending, chosen in (
            (title, "", exercises),
            (_("{document}, all pages").format(document=title), "-all", EXERCISES.values()),
        ):
            file, content = f"{name}-{variant}{ending}.html", partial(make, name, chosen)
            yield Download(label, place=N_("For teachers: to print"), file_name=file, make=content)
