"""A scene's card: its question or its explanation, and the ways on."""

from collections.abc import Sequence

from markupsafe import Markup

from gbviz.board.board import page_link
from gbviz.board.setting_kinds import Flag, Number
from gbviz.charts import markup
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.course.course import Course
from gbviz.course.progress import record
from gbviz.course.scenes.scene import Finding, Scene
from gbviz.language.translation import N_, _

MAX_CHOICES = 9
EXPLAIN = Flag(N_("Show me"), False, name="explain")
GUESS = Number[int | None](
    N_("Your answer"), None, 1, MAX_CHOICES, step=1, whole=True, name="guess"
)
EVERYTHING = Flag(N_("Show everything"), False, name="everything")
_CARD = Markup(
    '<header data-course="{course}" data-here="./{path}?scene={name}"><h2>{title} '
    "<small>{place}</small></h2><nav aria-label='{place}'>{ways}</nav></header>{body}"
)


def withholding(scene: Scene, panels: Sequence[Panel]) -> list[Panel]:
    """A chart that would give the answer away keeps its place. A note goes, unless watched."""
    curtain = markup.paragraph(_("Predict first."), "withheld")
    return [
        Note(panel.id, curtain, panel.title, panel.span) if panel.id in scene.withheld else panel
        for panel in panels
        if panel.id not in scene.withheld or isinstance(panel, Chart) or panel.id in scene.watch
    ]


def asking(course: Course, scene: Scene, cursor: str) -> Note:
    """The answer is read where the scene meant it, wherever the student has wandered since."""
    place = {name: scene.before.get(name) for name in (cursor, "tab") if name}
    changes = {**place, **scene.after, EXPLAIN.name: 1}
    choices = Markup().join(
        markup.button(_(choice.label), "primary", **changes, guess=number)
        for number, choice in enumerate(scene.choices, 1)
    )
    body = markup.paragraph(_(scene.question)) + Markup(
        '<nav class="choices" aria-label="{}">{}</nav>'
    ).format(_(GUESS.label), choices)
    show = markup.button(_(EXPLAIN.label), "" if choices else "primary", **changes)
    return _card(course, scene, body, show)


def explaining(course: Course, scene: Scene, found: Finding, guess: int | None) -> Note:
    chosen = scene.choices[guess - 1] if guess and guess <= len(scene.choices) else None
    state, told = "seen", [found.facts, _(scene.lesson)]
    if chosen and any(choice.is_right for choice in scene.choices):
        state = "right" if chosen.is_right else "wrong"
    if not found.holds:
        told[1] = _("The scene's effect does not show here. Keep exploring, or press Restart.")
    elif chosen:
        said = {
            "right": _("✓ You were right: “{answer}”."),
            "wrong": _("You said “{answer}”. Not so."),
            "seen": _("You said “{answer}”."),
        }[state]
        told[:0] = markup.strong(said.format(answer=_(chosen.label))), _(chosen.reply)
    done = record(scene, state, _(chosen.label) if chosen else "")
    return _card(course, scene, markup.paragraph(Markup(" ").join(told)) + done)


def telling(course: Course, scene: Scene, found: Finding) -> Note:
    """A plain step. One that sets an exercise leaves the record to that."""
    text = Markup(" ").join(
        [_(scene.question), found.facts, _(scene.lesson) if found.holds else ""]
    )
    done = "" if "exercise" in scene.before else record(scene, "seen")
    return _card(course, scene, markup.paragraph(text) + done)


def _card(course: Course, scene: Scene, body: Markup, show: str = "") -> Note:
    """The button to press always comes last, so that a whole course is one spot to click on."""
    order, ways = course.order, []
    place, onward = order.index(scene.name), "button" if show else "button primary"
    if scene.asks and not show:
        ways.append(course.link(scene.name, _("Restart"), "button"))
    if place:
        ways.append(course.link(order[place - 1], _("Previous"), "button"))
    if place + 1 < len(order):
        label = _("Next") if scene.watch else _("Next scene")  # a whole page may have a Next too
        ways.append(course.link(order[place + 1], _("Skip") if show else label, onward))
    elif not show:
        ways.append(page_link(_("Try your own data"), "your-data", onward))
    html = _CARD.format(
        course=course.title,
        path=course.page_of[scene.name].path,
        name=scene.name,
        title=_("Predict first") if show else _(scene.title),  # most titles tell the answer
        place=_("Scene {n} of {all}").format(n=place + 1, all=len(order)),
        ways=Markup().join([*ways, show]),
        body=body,
    )
    return Note(f"{scene.name} {'asked' if show else 'explained'}", html)
