"""A teacher's steps: from two pasted links to a scene, and from a screen to a step to paste."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from zlib import crc32

from markupsafe import Markup

from gbviz.board.board import KEPT
from gbviz.board.fit import Fit
from gbviz.board.methods import Penalized, shown_scores
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.board.view import AnyView
from gbviz.charts import markup
from gbviz.course.chapters import EXERCISES, PAGE_OF, SCENES, page_of_exercise
from gbviz.course.course import Chapter, Course
from gbviz.course.scenes.card import MAX_CHOICES
from gbviz.course.scenes.practice import exercise_step
from gbviz.course.scenes.scene import Answer, Finding, Scene
from gbviz.data.course_folder import CourseError, CourseFolder, checked
from gbviz.language.numbers import short
from gbviz.views.shared.data import UPLOAD

_STEP_KEYS = {
    "title": str, "question": str, "choices": list, "answer": str, "before": str, "after": str,
    "lesson": str, "scene": str, "exercise": str,
}  # fmt: skip
_NOT_OF_THE_STEP = (*KEPT, "scene", "explain", "guess", "everything", "answer", "check")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
Views = Mapping[str, AnyView]


def _cross_validated(fit: Fit[Any]) -> float:
    """Ridge and lasso validate on folds, and keep the held-out rows sealed."""
    is_path = isinstance(fit.method, Penalized)
    return float(shown_scores(fit)[1][:, fit.position].mean() if is_path else fit.errors[1])


# What a lesson may quote, of the page's model: on a page that compares several, of boosting.
_NUMBERS: dict[str, Callable[[Fit[Any]], float]] = {
    "training_error": lambda fit: fit.errors[0],
    "validation_error": _cross_validated,
    "stage": lambda fit: fit.position,
    "best_stage": lambda fit: fit.curves.best_stage,
}


def _quoting(lesson: str) -> Callable[[Study[Any], Any], Finding]:
    def find(study: Study[Any], position: Any) -> Finding:
        cursor = "alpha" if "penalty" in study.settings else "stage"
        fits = study.but(**{cursor: position}).fits
        fit = fits[0] if isinstance(fits[0].method, Penalized) else fits[-1]
        parts = _PLACEHOLDER.split(lesson)
        parts[1::2] = [markup.strong(short(_NUMBERS[name](fit))) for name in parts[1::2]]
        return Finding(Markup().join(parts), holds=True)

    return find


def _values(settings: Settings) -> dict[str, Any]:
    """Those that differ from the page's defaults."""
    table = settings.table
    return {
        n: v for n, v in settings.items() if v != table[n].default and n not in _NOT_OF_THE_STEP
    }


def _link(address: str, views: Views, place: str) -> tuple[AnyView, dict[str, Any]]:
    """A link from the address bar, of any host and under any prefix."""
    parts = urlsplit(address.strip())
    last = parts.path.strip("/").rpartition("/")[2]
    if (view := views.get(last) or (views[""] if parts.path.endswith("/") else None)) is None:
        raise CourseError(f"{place}: there is no page “{last}”.")
    link = dict(parse_qsl(parts.query, keep_blank_values=True))
    if link.get("scene", "").startswith("step-"):
        raise CourseError(f"{place} was copied inside a step. Take it from Share, as a step.")
    settings, problems = view.read(link)
    if problems:
        raise CourseError(f"{place}: {problems[0].removesuffix(' Its default is used.')}")
    if settings["data"] == UPLOAD:
        raise CourseError(f"{place} needs an upload. List the table under [data] instead.")
    return view, _values(settings)


def _own_step(step: Mapping[str, Any], views: Views, place: str) -> tuple[AnyView, Scene]:
    if missing := {"title", "question", "before"} - step.keys():
        raise CourseError(f"{place} needs “{min(missing)}”, or else a scene or an exercise.")
    view, before = _link(step["before"], views, f"{place}, before")
    later, after = _link(step.get("after", step["before"]), views, f"{place}, after")
    if later is not view or before.get("data") != after.get("data"):
        raise CourseError(f"{place}: before and after must have the same page and the same data.")
    choices, lesson = [str(choice) for choice in step.get("choices", [])], step.get("lesson", "")
    if len(choices) > MAX_CHOICES:
        raise CourseError(f"{place} may have at most {MAX_CHOICES} choices.")
    if (answer := step.get("answer", "")) not in ("", *choices):
        raise CourseError(f"{place}: the answer must be one of {choices}, not “{answer}”.")
    if unknown := set(_PLACEHOLDER.findall(lesson)) - _NUMBERS.keys():
        raise CourseError(f"{place}: {{{min(unknown)}}} is not one of {', '.join(_NUMBERS)}.")
    changes = {
        name: view.table[name].write(after[name]) if name in after else None
        for name in before | after
        if before.get(name) != after.get(name)
    }
    answers = [Answer(label, is_right=label == step.get("answer")) for label in choices]
    # The name is in links and in students' progress, so it does not change with the step's place.
    name = f"step-{crc32((step['title'] + step['question']).encode()):08x}"
    before = {"data": view.table["data"].default} | before
    return view, Scene(
        name,
        step["title"],
        step["question"],
        "",
        before,
        changes,
        _quoting(lesson),
        choices=answers,
    )


def _step(entry: object, views: Views, place: str) -> tuple[AnyView, Scene]:
    step = checked(entry, _STEP_KEYS, place)
    kind = next((key for key in ("scene", "exercise") if key in step), None)
    if kind is None:
        return _own_step(step, views, f"{place} (“{step.get('title', '')}”)")
    known, name = SCENES if kind == "scene" else EXERCISES, step[kind]
    if len(step) > 1 or name not in known:
        raise CourseError(f"{place}: “{kind}” stands alone, and is one of {', '.join(known)}.")
    if kind == "scene":
        return PAGE_OF[name], SCENES[name]
    return page_of_exercise(name), exercise_step(EXERCISES[name])


def read_course(folder: CourseFolder, views: Views) -> Course:
    chapters: dict[str, Chapter] = {}
    for number, entry in enumerate(folder.steps, 1):
        page, scene = _step(entry, views, f"Step {number}")
        if scene.name in chapters:
            raise CourseError(f"Step {number} repeats an earlier one.")
        chapters[scene.name] = Chapter(page, [scene], folder.title)
    return Course(folder.title, list(chapters.values()))


def step_to_paste(path: str, settings: Settings) -> str:
    """This screen, as the start of a step in course.toml."""
    values = {name: settings.table[name].write(v) for name, v in _values(settings).items()}
    link = json.dumps(f"/{path}?{urlencode(values, safe=',:')}".removesuffix("?"))
    return (
        f'[[step]]\ntitle = ""\nquestion = ""\nchoices = []\nanswer = ""\nbefore = {link}\n'
        f'after = {link}  # replace with the link that answers the question\nlesson = ""\n'
    )
