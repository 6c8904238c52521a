"""A course is a row of scenes, in chapters. The app has one, and a teacher may bring another."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from gbviz.board.board import page_link
from gbviz.board.view import AnyView
from gbviz.course.scenes.scene import Scene


class Chapter(NamedTuple):
    page: AnyView
    scenes: Sequence[Scene]
    title: str = ""  # by default the page's. Neighbours with one title are listed as one.


class Course:
    def __init__(self, title: str, chapters: Sequence[Chapter]) -> None:
        self.title, self.chapters = title, chapters
        self.scenes = {scene.name: scene for chapter in chapters for scene in chapter.scenes}
        self.page_of = {s.name: chapter.page for chapter in chapters for s in chapter.scenes}
        self.order = tuple(self.scenes)

    def link(self, name: str, label: str, kind: str = "") -> Markup:
        return page_link(label, self.page_of[name].path, kind, scene=name)

    def parts(self) -> Iterator[tuple[str, list[Scene]]]:
        """Each title, with its scenes."""
        for title, chapters in groupby(self.chapters, lambda c: c.title or c.page.title):
            yield title, [scene for chapter in chapters for scene in chapter.scenes]
