"""The rows on a map of two features, coloured by their target."""

import numpy as np

from gbviz.charts import palette
from tests.boards import Drawn


def test_each_row_takes_the_shade_of_its_target_and_no_marker_has_its_own_colour():
    drawn = Drawn("/?data=gapminder").validate()
    traces = [trace for trace in drawn.panels["fit"].traces if trace["name"].startswith("shade")]
    places = np.column_stack(drawn.trace("fit", "training"))
    y, shown = drawn.dataset.train.y[: len(places)], np.zeros(len(places))
    for trace in traces:
        own = np.column_stack(drawn.trace("fit", trace["name"]))
        gaps = np.abs(own[:, None] - places).sum(axis=2)  # each trace is rounded on its own
        assert gaps.min(axis=1).max() < 0.002
        sign = {palette.POSITIVE: 1, palette.NEGATIVE: -1}[trace["marker"]["color"]]
        shown[gaps.argmin(axis=1)] = sign * trace["opacity"]
    gaps = np.abs(places[:, None] - places).sum(axis=2)
    alone = (gaps < 0.004).sum(axis=1) == 1  # closer rows cannot be told apart here
    by_target = shown[alone][np.argsort(y[alone])]
    assert alone.mean() > 0.6 and (np.diff(by_target) >= 0).all()
    assert set(by_target) == set(np.linspace(-1, 1, 9))
