"""A worksheet, and the key that goes with it."""

from collections.abc import Iterable, Iterator
from functools import partial

from markupsafe import Markup

from gbviz.board.board import Download
from gbviz.board.printable import printable, section
from gbviz.board.setting_kinds import Choice
from gbviz.charts import markup
from gbviz.course.chapters import EXERCISES
from gbviz.course.exercises.challenge import Challenge, Exercise, free_controls, full_title, set_up
from gbviz.course.exercises.problem import Problem, write
from gbviz.language.translation import N_, _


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


def _document(sections: Iterable[tuple[Exercise, Markup]]) -> Markup:
    return Markup("").join(
        section(
            f"{number}. {full_title(exercise)}",
            Markup('<div class="exercise">{}</div>').format(body),
        )
        for number, (exercise, body) in enumerate(sections, 1)
    )


def worksheet(exercises: Iterable[Exercise], variant: int) -> Markup:
    def body(exercise: Exercise) -> Markup:
        if isinstance(exercise, Challenge):
            return _task(exercise, variant) + _blank(_("Your settings, and why they work"), "roomy")
        return exercise.problem(variant).statement + _blank(_("Your answer"), "roomy")

    heading = _blank(_("Your name")) + markup.paragraph(_("Two decimals are enough."), "aside")
    return heading + _document((exercise, body(exercise)) for exercise in exercises)


def key(exercises: Iterable[Exercise], variant: int) -> Markup:
    def body(exercise: Exercise) -> Markup:
        if isinstance(exercise, Challenge):
            return _challenge_key(exercise, variant)
        return _problem_key(exercise.problem(variant))

    return _document((exercise, body(exercise)) for exercise in exercises)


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
