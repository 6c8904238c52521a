"""The whole walk as one document."""

from collections.abc import Sequence

from markupsafe import Markup

from gbviz.board.board import Column
from gbviz.board.printable import printable, section
from gbviz.charts import markup
from gbviz.explain.arithmetic import in_full, remark
from gbviz.language.translation import _
from gbviz.views.by_hand.settings import PENALTIES, HandSettings
from gbviz.views.by_hand.study import HandStudy
from gbviz.views.by_hand.walk import walk
from gbviz.views.shared.stages import TREES


def _table(columns: Sequence[Column]) -> Markup:
    rows = enumerate(zip(*(column.cells for column in columns), strict=True), 1)
    headings = [_("Row"), *(column.heading for column in columns)]
    return markup.table(headings, ([number, *cells] for number, cells in rows))


def _problem(study: HandStudy, given: Sequence[Column]) -> Markup:
    settings, dataset, (fit,) = study.settings, study.dataset, study.fits
    names = (*TREES, *PENALTIES, "base_score")
    chosen = [settings.table[name] for name in names if fit.arguments.get(name) is not None]
    values = markup.table(
        [_(setting.label) for setting in (HandSettings.method, *chosen)],
        [[fit.title, *(in_full(settings[setting]) for setting in chosen)]],
    )
    task = markup.paragraph(_("Predict y, the column “{name}”.").format(name=dataset.target_name))
    return section(
        _("The problem"), task, _table(given), values, remark(_(HandSettings.decimals.help))
    )


def worked_solution(study: HandStudy) -> str:
    """Every step, and after each tree the table as it then stands. For a table without faults."""
    table, moves = study.typed, walk(study.calculation)
    last_of_tree = {move.tree: number for number, move in enumerate(moves, 1) if move.tree}
    given = [Column(name, cells) for name, *cells in zip(table.names, *table.rows, strict=True)]
    sections = [_problem(study, given)]
    for number, move in enumerate(moves, 1):
        working = move.working()
        parts = markup.paragraph(working.idea), working.html, working.tree or ""
        sections.append(section(f"{number}. {move.heading(working)}", *parts))
        if number in last_of_tree.values():
            heading = _("The table after tree {n}").format(n=move.tree)
            sections.append(section(heading, _table([given[-1], *move.columns])))
    return printable(_("Boosting by hand: a worked solution"), Markup("").join(sections))
