"""The Exercises tab: one exercise, its verdict, and the way on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast
from urllib.parse import urlencode

from markupsafe import Markup

from gbviz.board.board import IN_TAB, Action, Board, Control
from gbviz.board.settings import Choice, Number, Setting, Settings, Text
from gbviz.board.tab import Tab
from gbviz.charts import markup
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.course.exercises.catalogue import EXERCISES, Exercise
from gbviz.course.exercises.challenge import MAX_VARIANT, Challenge, set_up
from gbviz.course.exercises.problem import Arithmetic, Verdict
from gbviz.data.dataset import Dataset
from gbviz.language import N_, _
from gbviz.views.by_hand import BY_HAND

GIVE_UP = "?"  # the answer that asks for the solution

VARIANT = Number(
    "variant", N_("Variant"), 1, 1, MAX_VARIANT, step=1, whole=True, resets=("answer",),
    help=N_("The same exercise with other numbers. A variant is the same for everyone."),
)  # fmt: skip
ANSWER = Text(
    "answer", N_("Your answer"), "", max_length=40,
    help=N_("Two decimals are enough. A decimal comma or a fraction will do. Press Enter."),
)  # fmt: skip


def exercise_settings(exercises: Sequence[Exercise]) -> list[Setting]:
    titles = {exercise.name: exercise.title for exercise in exercises}
    choice = Choice("exercise", N_("Exercise"), exercises[0].name, titles, resets=("answer",))
    return [choice, VARIANT, ANSWER]


def full_title(exercise: Exercise) -> str:
    if isinstance(exercise, Challenge):
        return _("Challenge: {title}").format(title=_(exercise.title))
    return _(exercise.title)


def free_controls(challenge: Challenge) -> str:
    labels = ", ".join(f"“{_(challenge.arena.view.table[name].label)}”" for name in challenge.free)
    return _("Settings that you may change: {controls}.").format(controls=labels)


def judged(challenge: Challenge, settings: Settings, dataset: Dataset, position: Any) -> Verdict:
    return challenge.judge(settings.but(**{challenge.arena.cursor: position}), dataset)


def verdict_line(verdict: Verdict) -> Markup:
    kind, mark = ("solved", "✓ " + _("Solved.")) if verdict.solved else ("open", _("Not yet."))
    return Markup('<span class="verdict {}"><b>{}</b> {}</span>').format(kind, mark, verdict.text)


def _note(name: str, title: str, *parts: str) -> Note:
    html = Markup('<div class="exercise">{}</div>').format(Markup("").join(parts))
    return Note(name, html, title, span=6)


def _buttons(*buttons: str) -> Markup:
    return markup.paragraph(Markup("").join(buttons), "buttons")


def _names(settings: Settings) -> list[str]:
    return list(cast(Choice, settings.table["exercise"]).options)


def _next_button(settings: Settings, *, solved: bool) -> str:
    names = _names(settings)
    following = names[names.index(settings.exercise) + 1 :]
    if not following:
        return ""
    kind = "primary" if solved else ""
    return markup.button(_("Next exercise"), kind, exercise=following[0], answer=None)


def _another(settings: Settings) -> dict[str, Any]:
    return {"variant": settings.variant % MAX_VARIANT + 1, "answer": None}


def _arithmetic_tab(exercise: Arithmetic, settings: Settings) -> Tab:
    problem, answer = exercise.problem(settings.variant), settings.answer.strip()
    verdict = None if answer in ("", GIVE_UP) else problem.grade(answer)
    solved = bool(verdict and verdict.solved)
    reply = [Markup('<p role="alert">{}</p>').format(verdict_line(verdict))] if verdict else []
    buttons: list[str] = [markup.button(_("Other numbers"), **_another(settings))]
    if solved or answer == GIVE_UP:
        reply.append(problem.solution)
        if problem.by_hand:
            query = urlencode({**problem.by_hand, "lang": settings.lang})
            link = Markup('<p><a href="{}?{}" target="_blank">{}</a></p>')
            reply.append(link.format(BY_HAND.path, query, _("See every step on the By hand page")))
    else:
        buttons.append(markup.button(_("Show the solution"), answer=GIVE_UP))
    if not answer:
        reply.append(markup.paragraph(_(ANSWER.help), "aside"))
    buttons.append(_next_button(settings, solved=solved))
    notes = [
        _note("exercise", full_title(exercise), problem.statement, _buttons(*buttons)),
        _note("exercise reply", "", *reply),
    ]
    typed = Control(ANSWER, "" if answer == GIVE_UP else settings.answer, IN_TAB)
    return Tab(lambda position: notes, [typed])


def _challenge_tab(challenge: Challenge, settings: Settings, dataset: Dataset, board: Board) -> Tab:
    """The free controls and the telling charts are repeated here, beside the task."""
    title, restart = full_title(challenge), challenge.restart(settings.variant)
    task = markup.paragraph(_(challenge.task)) + markup.paragraph(free_controls(challenge), "aside")
    if not challenge.is_on(settings):
        start = markup.button(_("Start the challenge"), "primary", **restart)
        warning = _(
            "Starting replaces this page's data and model. "
            "The challenge ends if you change a setting that it does not allow."
        )
        notes = [
            _note("exercise", title, task, _buttons(start, _next_button(settings, solved=False))),
            _note("exercise reply", "", markup.paragraph(warning, "aside")),
        ]
        return Tab(lambda position: notes)

    another = _another(settings)
    other = markup.button(_("Other numbers"), **another, **challenge.restart(another["variant"]))
    again = markup.button(_("Start again"), **restart)
    solution = {**restart, **set_up(challenge, settings.variant).solution}
    give_up = markup.button(_("Show a solution"), **solution)

    def panels(position: Any) -> list[Panel]:
        verdict = judged(challenge, settings, dataset, position)
        lesson = markup.paragraph(_(challenge.lesson)) if verdict.solved else ""
        following = _next_button(settings, solved=verdict.solved)
        onwards = _buttons(other, again if verdict.solved else give_up, following)
        shown = {panel.id: panel for panel in board.frame(position).panels}
        charts = [cast(Chart, shown[name]) for name in challenge.charts]
        width = sum(chart.span for chart in charts)
        return [
            _note("exercise", title, task, onwards),
            _note("exercise reply", "", markup.paragraph(verdict_line(verdict)), lesson),
            *(replace(c, id=f"exercise {c.id}", span=12 * c.span // width) for c in charts),
        ]

    free = [
        replace(control, place=IN_TAB, note="")
        for control in board.controls
        if isinstance(control, Control) and control.setting.name in challenge.free
    ]
    return Tab(panels, free)


def exercises_tab(settings: Settings, dataset: Dataset, board: Board) -> Tab:
    exercise = EXERCISES[settings.exercise]
    if isinstance(exercise, Challenge):
        tab = _challenge_tab(exercise, settings, dataset, board)
    else:
        tab = _arithmetic_tab(exercise, settings)
    numbered = enumerate(_names(settings), 1)
    titles = {name: f"{number}. {full_title(EXERCISES[name])}" for number, name in numbered}
    choosers: list[Control | Action] = [
        Control(settings.table["exercise"], exercise.name, IN_TAB, options=titles),
        Control(VARIANT, settings.variant, IN_TAB),
    ]
    return Tab(tab.panels, [*choosers, *tab.controls])
