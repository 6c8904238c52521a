"""Pictures of a prediction from two features: a map beneath the rows."""

from collections.abc import Iterator

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.images import backdrop, signed_backdrop
from gbviz.charts.marks import Label
from gbviz.charts.panels import Layout, Trace
from gbviz.charts.picture import Picture, class_colours, class_key
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import _

# Cells across and up. A predictor that has to visit every cell gets fewer.
FINE, COARSE = (128, 72), (64, 48)
SHADES = 4  # of each colour, for the rows


def cell_centres(bounds: marks.Range, cells: int) -> Floats:
    return bounds[0] + (bounds[1] - bounds[0]) * (np.arange(cells) + 0.5) / cells


class Map(Picture):
    def prepare(self) -> None:
        around = (marks.padded(x, share=0.04) for x in self.dataset.train.X.T)
        self.across, self.up = self.dataset.plane or around
        follow_grid = self.predictor.follow_grid
        columns, rows = FINE if follow_grid else COARSE
        xs, ys = cell_centres(self.across, columns), cell_centres(self.up, rows)
        self.shape = (-1, rows, columns)
        if follow_grid:
            self.staged = follow_grid(xs, ys)
        else:
            self.staged = self.predictor.follow(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2))
        names, plain = self.dataset.feature_names, {"zeroline": False, "showgrid": False}
        self.layout = marks.layout(
            marks.axis(names[0], self.across) | plain, marks.axis(names[1], self.up) | plain, r=80
        )

    def places(self, stage: int) -> tuple[Floats, Floats]:
        return self.X[:, 0], self.X[:, 1]


class ValueMap(Map):
    """Red above the mean target and blue below it, for the rows and the model alike."""

    def prepare(self) -> None:
        super().prepare()
        self.middle = float(self.y.mean())
        self.reach = float(np.quantile(np.abs(self.y - self.middle), 0.95)) or 1.0
        low, high = self.middle - self.reach, self.middle + self.reach
        heights = np.interp([0.95, 0.85, 0.75, 0.65], (0, 1), self.up)
        key = [
            Label(heights[0], marks.as_text(marks.clipped(self.dataset.target_name)), palette.INK),
            Label(heights[1], f"● {short(high)}", palette.POSITIVE),
            Label(heights[2], f"○ {short(self.middle)}", palette.MUTED),
            Label(heights[3], f"● {short(low)}", palette.NEGATIVE),
        ]
        self.still = [
            *self._rows(),
            marks.side_labels(self.across[1], key, self.up),
        ]

    def _rows(self) -> Iterator[Trace]:
        """A cloud for each shade: markers with colours of their own are slow to draw."""
        (x, y), size = self.places(0), marks.point_size(len(self.y))
        outlines = marks.points("training", x, y, palette.MUTED, size + 1.4, opacity=1)
        yield self.pickable(outlines, range(len(x)))
        yield marks.points("unshaded", x, y, palette.PAPER, size, opacity=1)
        shades = np.round(SHADES * np.clip((self.y - self.middle) / self.reach, -1, 1))
        for shade in sorted(set(shades) - {0}, key=abs):
            rows, colour = shades == shade, palette.POSITIVE if shade > 0 else palette.NEGATIVE
            strength = abs(float(shade)) / SHADES
            yield marks.points(f"shade {shade:g}", x[rows], y[rows], colour, size, opacity=strength)

    def figure(self, stage: int) -> tuple[list[Trace], Layout, str]:
        offsets = self.staged(stage).reshape(self.shape)[0] - self.middle
        image = signed_backdrop(offsets, self.reach, self.across, self.up)
        description = _("The prediction as a map, and the training rows coloured by their target.")
        return self.still, self.layout | {"images": [image]}, description


class ProbabilityMap(Map):
    """Each place takes the colour of its predicted class: the surer the model, the stronger."""

    def prepare(self) -> None:
        super().prepare()
        key = marks.side_labels(self.across[1], class_key(self.dataset, self.up), self.up)
        self.still = [*self.class_clouds(*self.places(0)), key]

    def figure(self, stage: int) -> tuple[list[Trace], Layout, str]:
        p = self.staged(stage).reshape(self.shape)
        if len(p) == 2:
            winner, sureness = p[1] > self.threshold, np.abs(p[1] - p[0])
        else:
            winner, sureness = p.argmax(axis=0), (len(p) * p.max(axis=0) - 1) / (len(p) - 1)
        colours = class_colours(self.dataset)
        image = backdrop(colours, winner, 0.07 + 0.38 * sureness, self.across, self.up)
        description = _("The predicted class as a map, and the training rows by their true class.")
        return self.still, self.layout | {"images": [image]}, description
