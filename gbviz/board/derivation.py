"""Derivations and source code beneath a tab. Until they are unfolded, they cost nothing."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from latex2mathml.converter import convert
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gbviz.board.setting_kinds import Flag
from gbviz.board.textbook import excerpt
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.language.translation import N_, _

Function = Callable[..., object]
Passage = tuple[str, str]  # a sentence, and the formula in LaTeX that follows it, if any

UNFOLDED = Flag(N_("The mathematics and the code"), False, name="derivation")


class Derivation:
    def __init__(self, title: str, *passages: Passage) -> None:
        self.title, self.passages = title, passages

    def note(self, span: int = 12) -> Note:
        parts = (markup.paragraph(_(text)) + _typeset(formula) for text, formula in self.passages)
        return Note(f"derivation {self.title}", Markup().join(parts), _(self.title), span)


@cache
def _typeset(formula: str) -> Markup:
    """As MathML, which browsers draw with no script or font to download. Lines break at \\qquad."""
    parts = (convert(part, display="block") for part in formula.split(r"\qquad") if part)
    return Markup('<div class="mathematics">{}</div>').format(Markup("".join(parts)))  # noqa: S704


@lru_cache(maxsize=64)
def _source(function: Function) -> str:
    return inspect.getsource(function)


def code_note(name: str, code: str, title: str, span: int = 12) -> Note:
    coloured = Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))  # noqa: S704
    block = Markup('<button type="button" data-copy>{}</button><pre>{}</pre>')
    html = Markup('<div class="code">{}</div>').format(block.format(_("Copy"), coloured))
    return Note(name, html, title, span)


def source_note(functions: Sequence[Function], span: int = 12) -> Note:
    return code_note("source", "\n\n".join(map(_source, functions)), _("The code that ran"), span)


def textbook_note(names: Sequence[str]) -> Note:
    title = _("In plain NumPy, from textbook.py (the whole file is under Export)")
    return code_note("textbook", excerpt(names), title)


def working(
    derivations: Sequence[Derivation],
    textbook: Sequence[str],
    source: Sequence[Function],
    *,
    unfolded: bool,
) -> list[Panel]:
    if not (derivations or textbook or source):
        return []
    label = ("▾ " if unfolded else "▸ ") + _(UNFOLDED.label)
    fold = Note("fold", markup.button(label, "fold", **UNFOLDED.set_to(None if unfolded else 1)))
    if not unfolded:
        return [fold]
    return [
        fold,
        *(each.note() for each in derivations),
        *([textbook_note(textbook)] if textbook else []),
        *([source_note(source)] if source else []),
    ]
