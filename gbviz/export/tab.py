"""The Export tab: files to download, a check against the real library, and the script."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from zlib import crc32

from markupsafe import Markup

from gbviz.board import textbook
from gbviz.board.board import IN_TAB, Download
from gbviz.board.derivation import code_note
from gbviz.board.setting_kinds import Text
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.board.tab import Contents, Tab, still
from gbviz.board.view import AnyView
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.export import check
from gbviz.export.documents import Documents
from gbviz.export.library import estimator, has_trees, library_of
from gbviz.export.screens import Screen, screen_of
from gbviz.export.spreadsheets import listed_stages, to_csv
from gbviz.language.translation import N_, _

# It holds a digest of the models that were checked. So when one of them changes, the button is
# back and the sliders stay quick: the library runs only when it is asked to.
CHECK = Text(N_("Check against the library"), "", max_length=8, name="check")
_TABLES = {
    "stages": N_("Stages (CSV)"),
    "leaves": N_("Leaves (CSV)"),
    "coefficients": N_("Coefficients (CSV)"),
    "path": N_("Coefficients at every alpha (CSV)"),
}


def documents(page: AnyView, study: Study[Any]) -> Documents:
    stem = f"{page.path or 'boosting'}-example".replace("-", "_")
    return Documents(stem, _(page.title), screen_of(study))


def _check(screen: Screen, settings: Settings) -> Markup:
    obstacles = [check.obstacle(model) for model in screen.models]
    calls = [estimator(model).source() for model in screen.models]
    digest = f"{crc32(repr(calls).encode() + screen.dataset.train.y.tobytes()):08x}"
    if all(obstacles):
        return markup.paragraph(obstacles[0] or "", "warning")
    if settings[CHECK] == digest:
        return check.report(screen.models)
    offer = _("Fit the same model with the real {library}, and compare every prediction.")
    button = markup.button(_(CHECK.label), "primary", check=digest)
    text = offer.format(library=library_of(screen.models[0]))
    return Markup('<p class="offer">{}<span>{}</span></p>').format(button, text)


def _downloads(files: Documents) -> Iterator[Download]:
    def download(label: str, name: str, make: Callable[[], str | bytes]) -> Download:
        return Download(label, place=IN_TAB, file_name=name, make=make)

    if files.embeds_data:
        yield download(_("Script (.py)"), f"{files.stem}.py", files.script)
        yield download(_("Notebook (.ipynb)"), f"{files.stem}.ipynb", files.notebook)
    else:
        yield download(_("Script, notebook and data (.zip)"), f"{files.stem}.zip", files.archive)
    for name, table in files.screen.tables.items():
        yield download(_(_TABLES[name]), f"{name}.csv", partial(lambda rows: to_csv(rows()), table))
    yield download(_("Algorithms in NumPy (.py)"), textbook.FILE_NAME, textbook.whole_text)


def _hints(screen: Screen) -> Iterator[str]:
    yield _("To save a chart as PNG or SVG, use the arrow in its upper right corner.")
    for model in filter(has_trees, screen.models):
        if listed_stages(model) < model.run.n_estimators:
            message = _("{model}: the table of leaves has room for the first {n} stages.")
            yield message.format(model=model.title, n=listed_stages(model))


def _open(page: AnyView, study: Study[Any]) -> Contents:
    files = documents(page, study)
    checked = Markup('<div role="status">{}</div>').format(_check(files.screen, study.settings))
    return still(
        Note("hints", markup.paragraph(" ".join(_hints(files.screen)), "aside")),
        Note("check", checked),
        code_note("script", files.script(), f"{files.stem}.py"),
        controls=list(_downloads(files)),
    )


def export_tab(page: AnyView) -> Tab[Study[Any]]:
    return Tab("export", N_("Export"), partial(_open, page), settings=[CHECK], common=True)
