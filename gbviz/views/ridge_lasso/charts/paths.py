"""Each coefficient as a line along the path."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range, rounded
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats, Integers
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.linear.path import Path
from gbviz.views.ridge_lasso.charts.alpha_axis import NAME_MARGIN, AlphaAxis

COLOURS = (*palette.SERIES, palette.INK, palette.MUTED)  # the last two, only if no line is grey
MAX_NAMED = len(COLOURS)
MAX_OTHERS = 40  # more grey lines than this hide the named ones
MAX_NAME_LENGTH = 11


class Named(NamedTuple):
    text: str  # safe for Plotly
    colour: str


@dataclass(frozen=True, eq=False)
class Cast:
    """Which columns are drawn, under what name and colour, and on what scale."""

    named: dict[int, Named]  # by column
    others: Integers
    others_name: str
    undrawn: int
    bounds: Range

    @classmethod
    def of(cls, dataset: Dataset, path: Path) -> "Cast":
        """The true columns where they are known, and otherwise those that matter most."""
        size = np.abs(path.coefs[1:])
        ranked = np.argsort(-(size / (size.max(axis=1, keepdims=True) + 1e-300)).sum(axis=0))
        if dataset.true_coefs is None:
            count = MAX_NAMED if len(ranked) <= MAX_NAMED else len(palette.SERIES)
            chosen, others_name = np.sort(ranked[:count]), _("others")
        else:
            chosen, others_name = np.flatnonzero(dataset.true_coefs), _("junk")
        others = np.sort(ranked[~np.isin(ranked, chosen)][:MAX_OTHERS])
        named = {
            int(j): Named(_shortened(dataset.feature_names[j]), COLOURS[i])
            for i, j in enumerate(chosen)
        }
        undrawn = len(ranked) - len(named) - len(others)
        return cls(named, others, others_name, undrawn, _bounds(path))


def _shortened(name: str) -> str:
    fits = len(name) <= MAX_NAME_LENGTH
    return marks.as_text(name if fits else f"{name[: MAX_NAME_LENGTH - 5]}…{name[-4:]}")


def _bounds(path: Path) -> Range:
    """Wild coefficients near least squares may leave the scale: they would flatten the rest."""
    gains = path.train_error[-1] - path.train_error
    sensible = gains <= max(0.9 * gains[0], gains[path.best_index])
    limit = 2.5 * np.abs(path.coefs[sensible]).max(initial=0) or np.inf
    low, high = marks.padded(np.clip([path.coefs.min(), path.coefs.max(), 0], -limit, limit))
    return low - 0.1 * (high - low), high  # with a line of room for the names of the two ends


class PathChart:
    """Against alpha, or against the L1 norm Σ|w|."""

    def __init__(self, id: str, path: Path, cast: Cast, by_norm: bool, span: int) -> None:
        self.id, self.cast, self.by_norm, self.span = id, cast, by_norm, span
        self.alpha_axis, bounds = AlphaAxis(path.alphas), cast.bounds
        if by_norm:
            x, self.ends = _norms(path.coefs, bounds)
            xaxis = marks.axis(_("L1 norm Σ|w|"), self.ends)
            yaxis = marks.axis(_("coefficient"), bounds)
            self.layout = marks.layout(xaxis, yaxis, r=NAME_MARGIN, t=22)
        else:
            x, self.ends = self.alpha_axis.x, self.alpha_axis.bounds
            self.layout = self.alpha_axis.layout(_("coefficient"), bounds, t=22)
        loose_end, side = (self.ends[1], "right") if by_norm else (self.ends[0], "left")
        last = path.coefs[np.abs(x - loose_end).argmin()]
        names = [Label(last[j], *label) for j, label in cast.named.items()]
        names += [Label(0, cast.others_name, palette.MUTED)] * bool(len(cast.others))
        below_counts = bounds[0], bounds[1] - 0.06 * (bounds[1] - bounds[0])
        self.still = [
            _grey_lines(x, path.coefs[:, cast.others], bounds),
            *(
                marks.line(label.text, x, rounded(path.coefs[:, j], bounds), label.colour)
                for j, label in cast.named.items()
            ),
            marks.side_labels(loose_end, names, below_counts, side),
            self._counts(x, path.coefs, loose_end, side),
            self._end_names(reaches_least_squares=x[0] <= self.ends[1]),
        ]

    def _counts(self, x: Floats, coefs: Floats, loose_end: float, side: str) -> Trace:
        """How many coefficients are not zero, along the top."""
        wanted = (np.linspace if self.by_norm else np.geomspace)(*self.ends, 17)[1::2]
        rows = np.unique(np.abs(x[:, None] - wanted).argmin(axis=0))
        rows = rows[np.r_[True, np.abs(np.diff(x[rows])) > self.by_norm * self.ends[1] / 12]]
        text = [_("not zero") + " ", *map(str, np.count_nonzero(coefs[rows], axis=1))]
        top = np.full(len(text), self.cast.bounds[1])
        places = [f"top {side}", *["top center"] * len(rows)]
        return marks.labels("counts", [loose_end, *x[rows]], top, text, palette.MUTED, places, 12)

    def _end_names(self, reaches_least_squares: bool) -> Trace:
        loose = _("least squares") if reaches_least_squares else ""
        text = [_("just the mean"), loose] if self.by_norm else [loose, _("just the mean")]
        floor, places = [self.cast.bounds[0]] * 2, ["top right", "top left"]
        text = [f"  {name}  " for name in text]
        return marks.labels("ends", self.ends, floor, text, palette.MUTED, places, 12)

    def at(self, alpha: float, coefs: Floats, title: str) -> Chart:
        named, bounds = self.cast.named, self.cast.bounds
        norm = min(np.abs(coefs).sum(), self.ends[1])
        x = norm if self.by_norm else self.alpha_axis.place(alpha)
        colours, y = [label.colour for label in named.values()], coefs[list(named)]
        dots = marks.points("now", [x] * len(y), marks.in_view(y, bounds), colours, 8, opacity=1)
        description = _("A line for each coefficient. At alpha {alpha}, {n} are not zero.").format(
            alpha=short(alpha), n=np.count_nonzero(coefs)
        )
        traces = [*self.still, marks.cursor_line(x, bounds), dots]
        return Chart(self.id, title, traces, self.layout, description, self.span)


def _norms(coefs: Floats, bounds: Range) -> tuple[Floats, Range]:
    """Each model's L1 norm, and an axis that ends soon after a coefficient leaves the scale."""
    norms = np.array([float(f"{norm:.5g}") for norm in np.abs(coefs).sum(axis=1)])
    on_scale = ((coefs >= bounds[0]) & (coefs <= bounds[1])).all(axis=1)
    return norms, (0.0, float(min(norms.max(), 1.2 * norms[on_scale].max(initial=0))) or 1.0)


def _grey_lines(x: Floats, coefs: Floats, bounds: Range) -> Trace:
    """Many coefficients as one trace, at every third alpha and without their runs of zeros."""
    rows = np.unique(np.r_[0, 1 : len(x) : 3, len(x) - 1])
    y = np.vstack([rounded(coefs[rows], bounds), np.full(coefs.shape[1], np.nan)]).T.ravel()
    places = np.tile([*(float(f"{value:.3g}") for value in x[rows]), np.nan], coefs.shape[1])
    needed = (y != 0) | (np.nan_to_num(np.roll(y, 1)) != 0) | (np.nan_to_num(np.roll(y, -1)) != 0)
    return marks.line("others", places[needed], y[needed], palette.FAINT, 1)
