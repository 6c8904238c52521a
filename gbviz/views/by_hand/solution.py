"""The whole walk as one document."""

from collections.abc import Sequence

from markupsafe import Markup

from gbviz.board.board import Column
from gbviz.board.settings import Settings
from gbviz.charts import markup
from gbviz.data.dataset import Dataset
from gbviz.explain.arithmetic import in_full, remark
from gbviz.language import _
from gbviz.views.by_hand import setup
from gbviz.views.by_hand.walk import walk


def _table(columns: Sequence[Column]) -> Markup:
    rows = enumerate(zip(*(column.cells for column in columns), strict=True), 1)
    headings = [_("Row"), *(column.heading for column in columns)]
    return markup.table(headings, ([number, *cells] for number, cells in rows))


def section(heading: str, *parts: str) -> Markup:
    return Markup("<section><h2>{}</h2>{}</section>\n").format(heading, Markup("").join(parts))


def _problem(settings: Settings, dataset: Dataset, given: Sequence[Column]) -> Markup:
    settings, arguments = setup.completed(settings, dataset), setup.fit_arguments(settings, dataset)
    chosen = [s for s in (*setup.SIZES, *setup.PENALTIES) if s.name in arguments]
    values = markup.table(
        [_(setting.label) for setting in (setup.METHOD, *chosen)],
        [[_(setup.METHOD.options[settings.method]), *(in_full(settings[s.name]) for s in chosen)]],
    )
    task = markup.paragraph(_("Predict y, the column “{name}”.").format(name=dataset.target_name))
    return section(_("The problem"), task, _table(given), values, remark(_(setup.DECIMALS.help)))


def worked_solution(settings: Settings, dataset: Dataset) -> Markup:
    """Every step, and after each tree the table as it then stands. For a table without faults."""
    table, moves = setup.read_table(settings), walk(setup.calculation(settings, dataset))
    last_of_tree = {move.tree: number for number, move in enumerate(moves, 1) if move.tree}
    given = [Column(name, cells) for name, *cells in zip(table.names, *table.rows, strict=True)]
    sections = [_problem(settings, dataset, given)]
    for number, move in enumerate(moves, 1):
        working = move.working()
        parts = markup.paragraph(working.idea), working.html, working.tree or ""
        sections.append(section(f"{number}. {move.heading(working)}", *parts))
        if number in last_of_tree.values():
            heading = _("The table after tree {n}").format(n=move.tree)
            sections.append(section(heading, _table([given[-1], *move.columns])))
    return Markup("").join(sections)
