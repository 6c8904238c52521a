"""The Export tab: files to download, the script, and what it will print beside the screen."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

from markupsafe import Markup

from gbviz.board import textbook
from gbviz.board.board import IN_TAB, MAIN, Board, Control, Controls, Download
from gbviz.board.derivation import code_note
from gbviz.board.engines import ENGINE, by_library
from gbviz.board.methods import CONSTANT, tuning
from gbviz.board.setting_kinds import Text
from gbviz.board.study import Study
from gbviz.board.tab import Contents, Tab
from gbviz.board.view import AnyView
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.data.spreadsheet import to_csv
from gbviz.export.check import Checks, Wait, explanation
from gbviz.export.documents import Documents
from gbviz.export.figures import FORMAT
from gbviz.export.library import estimator, has_trees
from gbviz.export.screens import Screen, screen_of
from gbviz.export.spreadsheets import listed_stages
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _

# It holds a digest of the models that were checked. So when one of them changes, the button is
# back and the sliders stay quick: a slow library fit runs only when it is asked to.
CHECK = Text(N_("Check against the library"), "", max_length=8, name="check")
_TABLES = {
    "stages": N_("Stages (CSV)"),
    "leaves": N_("Leaves (CSV)"),
    "coefficients": N_("Coefficients (CSV)"),
    "path": N_("Coefficients at every alpha (CSV)"),
}


def _digest(study: Study[Any]) -> str:
    calls = [estimator(fit).source() for fit in study.fits if fit.method is not CONSTANT]
    return f"{crc32(repr(calls).encode() + study.dataset.train.y.tobytes()):08x}"


def _screen(study: Study[Any]) -> Screen:
    return screen_of(study, Checks(asked=study.settings[CHECK] == _digest(study)))


def documents(page: AnyView, study: Study[Any]) -> Documents:
    stem = f"{page.path or 'boosting'}-example".replace("-", "_")
    return Documents(stem, _(page.title), _screen(study))


def _figures(screen: Screen) -> Note:
    """The heading names the stage or the alpha, which a moving cursor may have left."""
    rows = []
    for label, *numbers in screen.figures:
        shown, printed = ("…" if n is None else format(n, FORMAT) for n in numbers)
        rows.append([label, shown, printed if printed == shown else markup.strong(printed)])
    last = screen.models[-1]
    place = _("At stage {n}").format(n=last.position)
    if not has_trees(last):
        place = _("At alpha {alpha}").format(alpha=short(tuning(last)["alpha"]))
    table = markup.table([place, _("In the app"), _("The script prints")], rows)
    return Note("figures", table, span=5)


def _causes(study: Study[Any], checks: Checks) -> Note:
    rows = []
    for trial, outcome in checks.outcomes:
        largest = None if isinstance(outcome, Wait) else outcome.largest
        gap = "" if largest is None else short(largest, 2)
        rows.append([trial.title, explanation(trial, outcome), gap])
    html = markup.table([_("Model"), _("Result"), _("Largest difference")], rows, left=2)
    if checks.waiting_for(Wait.BUTTON):
        html += markup.paragraph(markup.button(_(CHECK.label), "primary", check=_digest(study)))
    if checks.version:
        scope = _(
            "Compared with {library} on every row, and for trees at every stage. The difference is "
            "that of one prediction; for boosted classes, of the raw score F."
        )
        html += markup.paragraph(scope.format(library=checks.version), "aside")
    return Note("check", Markup('<div role="status">{}</div>').format(html), span=7)


def _download(label: str, name: str, make: Callable[[], str | bytes]) -> Download:
    return Download(label, place=IN_TAB, file_name=name, make=make)


def code_downloads(files: Documents) -> Iterator[Download]:
    if files.embeds_data:
        yield _download(_("Script (.py)"), f"{files.stem}.py", files.script)
        yield _download(_("Notebook (.ipynb)"), f"{files.stem}.ipynb", files.notebook)
    else:
        yield _download(_("Script, notebook and data (.zip)"), f"{files.stem}.zip", files.archive)


def _downloads(files: Documents) -> Iterator[Download]:
    yield from code_downloads(files)
    for name, table in files.screen.tables.items():
        yield _download(
            _(_TABLES[name]), f"{name}.csv", partial(lambda rows: to_csv(rows()), table)
        )
    yield _download(_("Algorithms in NumPy (.py)"), textbook.FILE_NAME, textbook.whole_text)


def _hints(screen: Screen) -> Iterator[str]:
    yield _("To save a chart as PNG or SVG, use the arrow in its upper right corner.")
    for model in filter(has_trees, screen.models):
        if listed_stages(model) < model.run.n_estimators:
            message = _("{model}: the table of leaves has room for the first {n} stages.")
            yield message.format(model=model.title, n=listed_stages(model))


def _engine_switch(study: Study[Any], place: str) -> list[Control]:
    return study.controls(ENGINE.name, place=place) if ENGINE.name in study.settings else []


def _with_engine(study: Study[Any], board: Board) -> Board:
    """While the library fits, the page says so, and has the way back at hand."""
    shown = _engine_switch(study, MAIN) if by_library(study.settings) else []
    return replace(board, controls=[*shown, *board.controls])


def _open(page: AnyView, study: Study[Any]) -> Contents:
    files = documents(page, study)
    screen = files.screen
    rest = [
        _causes(study, screen.checks),
        Note("hints", markup.paragraph(" ".join(_hints(screen)), "aside")),
        code_note("script", files.script(), f"{files.stem}.py"),
    ]

    def panels(position: Any) -> list[Panel]:
        """One fit of the library gives every stage. Another alpha would need another fit."""
        moved = _screen(study.but(stage=position)) if "stage" in study.settings else screen
        return [_figures(moved), *rest]

    is_dragged = bool(screen.checks.waiting_for(Wait.RELEASE))
    controls: Controls = [*_engine_switch(study, IN_TAB), *_downloads(files)]
    return Contents(panels, controls, unfinished=is_dragged)


def export_tab(page: AnyView) -> Tab[Study[Any]]:
    return Tab(
        "export",
        N_("Export"),
        partial(_open, page),
        settings=[CHECK],
        amend=_with_engine,
        common=True,
    )
