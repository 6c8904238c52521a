"""Each leaf of one tree, as a row of numbers."""

from collections.abc import Callable, Mapping
from functools import cache

from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.charts.panels import Note
from gbviz.data.dataset import Dataset
from gbviz.explain.question import leaf_rule
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.step import Leaf, Step

MAX_ROWS = 64


@cache
def _leaf_button(position: int) -> Markup:
    return markup.button(markup.leaf_badge(position), "plain", leaf=palette.leaf_name(position))


def leaf_table(
    step: Step, title: str, dataset: Dataset, columns: Mapping[str, Callable[[Leaf], float]]
) -> Note:
    """Each leaf's letter is a button that picks it."""
    rows = [
        (
            _leaf_button(position),
            leaf_rule(step.tree, leaf.node, dataset),
            leaf.rows,
            *(short(read(leaf), 5) for read in columns.values()),
        )
        for position, leaf in enumerate(step.leaves[:MAX_ROWS])
    ]
    html = markup.table([_("Leaf"), _("Holds"), _("Rows"), *columns], rows, left=2)
    if len(step.leaves) > MAX_ROWS:
        more = _("The first {shown} of {all} leaves.").format(shown=MAX_ROWS, all=len(step.leaves))
        html += markup.paragraph(more, "aside")
    return Note("leaves", html, title)
