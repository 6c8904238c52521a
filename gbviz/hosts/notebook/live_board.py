"""What `gbviz.show` returns."""

import warnings
from collections.abc import Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from gbviz.board.effort import CannotDraw
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.export.animation import gif
from gbviz.export.single_file import single_file
from gbviz.export.single_file.offer import OWN_ROWS
from gbviz.hosts.answers import Question, Site, answer
from gbviz.hosts.notebook.browser_tab import open_tab
from gbviz.language.translation import _, speaking


class LiveBoard:
    """As a cell's last value it is live there. It follows what is done to it on the screen."""

    def __init__(
        self,
        site: Site,
        view: AnyView,
        settings: Settings,
        height: int,
        *,
        problems: Sequence[str] = (),
        holds_own_rows: bool = False,
    ) -> None:
        self._site, self._view, self._settings = site, view, settings
        self._height, self._holds_own_rows = height, holds_own_rows
        for problem in problems:
            warnings.warn(problem, stacklevel=4)

    def __repr__(self) -> str:
        return f"<gbviz board: {self._view.title}. Outside a notebook, use .open() or .save()>"

    @property
    def link(self) -> str:
        """The page and its settings, as they are now."""
        return f"/{self._view.path}?{urlencode(self._settings.link)}".removesuffix("?")

    @cached_property
    def widget(self) -> Any:
        """The anywidget, for a layout of widgets."""
        from gbviz.hosts.notebook.widget import BoardWidget  # a script needs none of IPython

        return BoardWidget(self._answer, height=self._height)

    def open(self) -> str:
        """Show it in a browser tab, whose address is returned. A script ends with that tab."""
        return open_tab(self._answer)

    def save(self, path: str | PathLike[str], slider: str | None = None) -> Path:
        """Write one .html file that works offline, or an animated .gif.

        `slider` names the one setting, such as "learning_rate", that the page lets its reader move.
        """
        file, settings = Path(path), self._settings
        draw, kind = partial(self._site.draw, self._view), file.suffix.lower()
        if kind not in (".html", ".htm", ".gif"):
            raise ValueError(f"path must end in .html or .gif, not {file.name!r}")
        if kind == ".gif" and slider:
            raise ValueError("a picture has no slider: save as .html, or leave slider out")
        with speaking(settings.lang):
            if self._holds_own_rows:
                warnings.warn(_(OWN_ROWS), stacklevel=2)
            try:
                if kind == ".gif":
                    file.write_bytes(gif(draw(settings)))
                else:
                    file.write_text(single_file(self._view, settings, draw, slider), "utf-8")
            except CannotDraw as reason:
                raise ValueError(str(reason)) from None
        return file

    def _answer(self, query: str) -> bytes:
        question = Question.read(query)
        if question.page is None:
            question = Question(self._view.path, self._settings.link)
        settings, message = answer(self._site, question)
        if not question.preview:
            self._view, self._settings = self._site.views[question.page or ""], settings
        return message

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = self.widget._repr_mimebundle_(**options)
        return data | {"text/plain": repr(self)}, metadata

    def _display_(self) -> Any:
        """marimo's way of asking."""
        return self.widget
