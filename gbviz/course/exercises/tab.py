"""The Exercises tab: one exercise, its verdict, and the way on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast
from urllib.parse import urlencode

from markupsafe import Markup

from gbviz.board.board import IN_TAB, Board, Control, Frame
from gbviz.board.setting_kinds import Choice, Number, Text
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.course import worksheets
from gbviz.course.chapters import EXERCISES
from gbviz.course.exercises.challenge import (
    MAX_VARIANT,
    Challenge,
    Exercise,
    free_controls,
    full_title,
    set_up,
)
from gbviz.course.exercises.problem import Arithmetic, Verdict
from gbviz.course.progress import record
from gbviz.language.translation import N_, _

GIVE_UP = "?"  # the answer that asks for the solution

VARIANT = Number(
    N_("Variant"), 1, 1, MAX_VARIANT, step=1, whole=True, name="variant", resets=("answer",),
    help=N_("The same exercise with other numbers. A variant is the same for everyone."),
)  # fmt: skip
ANSWER = Text(
    N_("Your answer"), "", max_length=40, name="answer",
    help=N_("Two decimals are enough. A decimal comma or a fraction will do. Press Enter."),
)  # fmt: skip


def verdict_line(verdict: Verdict, *, shown: bool = False) -> Markup:
    kind, mark = ("solved", "✓ " + _("Solved.")) if verdict.solved else ("open", _("Not yet."))
    if verdict.solved and shown:
        kind, mark = "open", _("This is one solution.")
    return Markup('<span class="verdict {}"><b>{}</b> {}</span>').format(kind, mark, verdict.text)


def _note(name: str, title: str, *parts: str) -> Note:
    html = Markup('<div class="exercise">{}</div>').format(Markup("").join(parts))
    return Note(name, html, title, span=6)


def _buttons(*buttons: str) -> Markup:
    return markup.paragraph(Markup("").join(buttons), "buttons")


def _next_button(settings: Settings, *, solved: bool) -> str:
    names = list(cast(Choice[str], settings.table["exercise"]).options)
    following = names[names.index(settings["exercise"]) + 1 :]
    if not following:
        return ""
    return markup.button(
        _("Next exercise"), "primary" if solved else "", exercise=following[0], answer=None
    )


def _another(settings: Settings) -> dict[str, Any]:
    return VARIANT.set_to(settings[VARIANT] % MAX_VARIANT + 1)


def _arithmetic_tab(exercise: Arithmetic, settings: Settings) -> Contents:
    problem, answer = exercise.problem(settings[VARIANT]), settings[ANSWER].strip()
    verdict = None if answer in ("", GIVE_UP) else problem.grade(answer)
    solved = bool(verdict and verdict.solved)
    reply = [Markup('<p role="alert">{}</p>').format(verdict_line(verdict))] if verdict else []
    if answer:
        state = "solved" if solved else "tried" if verdict else "shown"
        reply.append(record(exercise, state, answer.strip(GIVE_UP), settings[VARIANT]))
    buttons: list[str] = [markup.button(_("Other numbers"), **_another(settings))]
    if solved or answer == GIVE_UP:
        reply.append(problem.solution)
        if problem.by_hand:
            query = urlencode(
                {**problem.by_hand, **({"lang": settings.lang} if settings.lang else {})}
            )
            link = Markup('<p><a href="{}?{}" target="_blank">{}</a></p>')
            reply.append(link.format("by-hand", query, _("See every step on the By hand page")))
    else:
        buttons.append(markup.button(_("Show the solution"), answer=GIVE_UP))
    if not answer:
        reply.append(markup.paragraph(_(ANSWER.help), "aside"))
    buttons.append(_next_button(settings, solved=solved))
    notes = [
        _note("exercise", full_title(exercise), problem.statement, _buttons(*buttons)),
        _note("exercise reply", "", *reply),
    ]
    typed = Control(
        ANSWER, "" if answer == GIVE_UP else settings[ANSWER], IN_TAB, submit=_("Check")
    )
    return still(*notes, controls=[typed])


def _running(settings: Settings) -> Challenge | None:
    exercise = EXERCISES.get(settings.get("exercise", ""))
    is_on = isinstance(exercise, Challenge) and exercise.is_on(settings, settings[VARIANT])
    return cast(Challenge, exercise) if is_on else None


def without_answers(settings: Settings) -> Settings:
    """What a class should get: the exercise, but neither an answer nor a solution."""
    if settings.get(ANSWER.name) == GIVE_UP and (challenge := _running(settings)):
        values = dict(settings) | challenge.restart(settings[VARIANT])
        given = {name: value for name, value in values.items() if value is not None}
        return type(settings)(settings.table, given)
    return settings.but(answer="")


def _judged(challenge: Challenge, study: Study[Any], position: Any) -> tuple[bool, Markup]:
    study = study.but(**{challenge.arena.cursor: position})
    verdict = challenge.judge(study)
    settings, shown = study.settings, study.settings[ANSWER] == GIVE_UP
    tried = ", ".join(
        f"{name} = {settings.link.get(name, settings[name])}" for name in challenge.free
    )
    state = "shown" if shown else "solved" if verdict.solved else "tried"
    done = record(challenge, state, "" if shown else tried, settings[VARIANT])
    return verdict.solved, verdict_line(verdict, shown=shown) + done


def _challenge_tab(challenge: Challenge, study: Study[Any]) -> Contents:
    """The free controls and the telling charts are repeated here, beside the task."""
    settings, title = study.settings, full_title(challenge)
    restart, another = challenge.restart(settings[VARIANT]), _another(settings)
    task = markup.paragraph(_(challenge.task)) + markup.paragraph(free_controls(challenge), "aside")
    if not _running(settings):
        start = markup.button(
            _("Start the challenge"), "primary", **restart, scene=None, explain=None
        )
        warning = _(
            "Starting replaces this page's data and model. "
            "The challenge ends if you change a setting that it does not allow."
        )
        return still(
            _note("exercise", title, task, _buttons(start, _next_button(settings, solved=False))),
            _note("exercise reply", "", markup.paragraph(warning, "aside")),
        )
    other = markup.button(_("Other numbers"), **another | challenge.restart(another["variant"]))
    again = markup.button(_("Start again"), **restart)
    solution = {**restart, **set_up(challenge, settings[VARIANT]).solution, "answer": GIVE_UP}
    give_up = markup.button(_("Show a solution"), **solution)

    def panels(position: Any) -> list[Panel]:
        solved, verdict = _judged(challenge, study, position)
        lesson = markup.paragraph(_(challenge.lesson)) if solved else ""
        onwards = _buttons(
            other, again if solved else give_up, _next_button(settings, solved=solved)
        )
        return [
            _note("exercise", title, task, onwards),
            _note("exercise reply", "", markup.paragraph(verdict), lesson),
        ]

    return Contents(panels, repeats={*challenge.charts, *challenge.free})


def _with_verdict(study: Study[Any], board: Board) -> Board:
    """While a challenge is on, its verdict follows the headline, whichever tab is open."""
    if not (challenge := _running(study.settings)):
        return board

    def judge(frame: Frame, position: Any) -> Frame:
        verdict = _judged(challenge, study, position)[1]
        template = Markup('{}<span class="challenge">{}. {}</span>')
        return replace(
            frame, headline=template.format(frame.headline, full_title(challenge), verdict)
        )

    return board.with_frames(judge)


def exercises_tab(exercises: Sequence[Exercise]) -> Tab[Study[Any]]:
    titles = {exercise.name: exercise.title for exercise in exercises}
    choice = Choice(N_("Exercise"), exercises[0].name, titles, name="exercise", resets=("answer",))

    def open_tab(study: Study[Any]) -> Contents:
        exercise = EXERCISES[study.settings[choice]]
        if isinstance(exercise, Challenge):
            contents = _challenge_tab(exercise, study)
        else:
            contents = _arithmetic_tab(exercise, study.settings)
        numbered = {each.name: f"{n}. {full_title(each)}" for n, each in enumerate(exercises, 1)}
        choosers = (
            study.control(choice.name, IN_TAB, options=numbered),
            study.control("variant", IN_TAB),
        )
        sheets = worksheets.downloads(exercises, study.settings[VARIANT])
        return contents._replace(controls=[*choosers, *contents.controls, *sheets])

    own = choice, VARIANT, ANSWER
    return Tab(
        "exercises", N_("Exercises"), open_tab, settings=own, amend=_with_verdict, common=True
    )
