"""AdaBoost's votes, one bar for each tree."""

import numpy as np

from gbviz.board.methods import ADABOOST
from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart, Trace
from gbviz.charts.stage_lines import stage_axis
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import _

PIXELS_FOR_BARS = 150


def votes_chart(votes: Floats, stage: int, last: int) -> Chart:
    """The trees after `stage` have not voted yet."""
    width = min(12.0, max(1.0, PIXELS_FOR_BARS / last))

    def bars(name: str, first: int, end: int, colour: str) -> Trace:
        trees = np.arange(first, end)
        return marks.stems(name, trees + 1, 0, votes[trees].round(4), colour, width)

    traces = [
        bars("earlier", 0, stage - 1, ADABOOST.colour),
        bars("this tree", stage - 1, stage, palette.INK),
        bars("later", stage, len(votes), palette.FAINT),
    ]
    layout = marks.layout(
        stage_axis(last) | {"range": (0.3, last + 0.7)},
        marks.axis(_("vote"), (0, 1.1 * votes.max() or 1.0)),
    )
    description = _("Tree {n} has a vote of {vote}.").format(n=stage, vote=short(votes[stage - 1]))
    return Chart("votes", _("Each tree's vote"), traces, layout, description, 4)
