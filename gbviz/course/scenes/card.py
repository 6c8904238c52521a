"""What the student sees of the course: the way in, the list of scenes, and a scene's card."""

from collections.abc import Sequence

from markupsafe import Markup

from gbviz.board.board import page_link
from gbviz.charts import markup
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.course.chapters import CHAPTERS, COURSE, PAGE_OF, SCENES
from gbviz.course.scenes.scene import Finding, Scene
from gbviz.language.translation import _

_CHAPTER = Markup('<div class="{}"><h2>{}</h2><ol start="{}">{}</ol></div>')
_OPENER = Markup("<button type='button' popovertarget='gb-course'>{}</button>")
_CONTENTS = Markup("<nav id='gb-course' class='course' aria-label='{}' popover>{}</nav>")
_CARD = Markup("<header><h2>{} <small>{}</small></h2><nav aria-label='{}'>{}</nav></header>{}")


def scene_link(name: str, label: str, kind: str = "") -> Markup:
    return page_link(label, PAGE_OF[name].path, kind, scene=name)


def guide(path: str, *, in_scene: bool) -> Markup:
    """The way into the course or out of it, and the button that opens `contents`."""
    listing = _OPENER.format(_("Scenes"))
    if in_scene:
        return listing + page_link(_("Leave the course"), path, "button")
    return scene_link(COURSE[0], _("Start the course"), "button primary") + listing


def contents(path: str) -> Markup:
    """Every scene, with those of the page at `path` marked."""
    chapters = [
        _CHAPTER.format(
            "here" if page.path == path else "",
            _(page.title),
            COURSE.index(scenes[0].name) + 1,
            Markup().join(Markup("<li>") + scene_link(s.name, _(s.title)) for s in scenes),
        )
        for page, scenes, _exercises in CHAPTERS
        if scenes
    ]
    return _CONTENTS.format(_("Scenes"), Markup().join(chapters))


def asking(scene: Scene, cursor: str) -> Note:
    """The answer is read where the scene meant it, wherever the student has wandered since."""
    place = {name: scene.before.get(name) for name in (cursor, "tab")}
    answer = markup.button(_("Show me"), "primary", explain=1, **{**place, **scene.after})
    return _card(scene, _(scene.question), answer)


def withholding(scene: Scene, panels: Sequence[Panel]) -> list[Panel]:
    """A chart that would give the answer away keeps its place, and a note goes."""
    curtain = markup.paragraph(_("Predict first, then press Show me."), "withheld")
    return [
        Note(panel.id, curtain, panel.title, panel.span) if panel.id in scene.withheld else panel
        for panel in panels
        if panel.id not in scene.withheld or isinstance(panel, Chart)
    ]


def explaining(scene: Scene, found: Finding) -> Note:
    lesson = _(scene.lesson)
    if not found.holds:
        lesson = _("The scene's effect does not show here. Keep exploring, or press Restart.")
    return _card(scene, found.facts + " " + lesson)


def _card(scene: Scene, text: str, answer: str = "") -> Note:
    """The button to press always comes last, so that a whole course is one spot to click on."""
    place, ways, explained = COURSE.index(scene.name), [], not answer
    onward = "button primary" if explained else "button"
    if explained:
        ways.append(scene_link(scene.name, _("Restart"), "button"))
    if place:
        ways.append(scene_link(COURSE[place - 1], _("Previous"), "button"))
    if place + 1 < len(COURSE):
        ways.append(scene_link(COURSE[place + 1], _("Next") if explained else _("Skip"), onward))
    elif explained:
        ways.append(page_link(_("Try your own data"), "your-data", onward))
    progress = _("Scene {n} of {all}").format(n=place + 1, all=len(COURSE))
    title = _(scene.title) if explained else _("Predict first")  # most titles tell the answer
    html = _CARD.format(
        title, progress, progress, Markup().join([*ways, answer]), markup.paragraph(text)
    )
    return Note(f"{scene.name} {'explained' if explained else 'asked'}", html)


def elsewhere(name: str) -> Note:
    """For a link that names another page's scene."""
    return Note("elsewhere", scene_link(name, _(SCENES[name].title)))
