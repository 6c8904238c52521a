"""The model written out as a sum of small pictures: F0 + tree + tree + ... = F."""

from dataclasses import replace

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.fit import run_predictor
from gbviz.charts.fit_maps import cell_centres
from gbviz.charts.images import signed_backdrop
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.models.boosting.run import Run

TREES = 3  # that get a picture of their own
BANDS = TREES + 3
WIDTH = 0.86  # of a band; the rest holds the sign before the next
SAMPLES, CELLS = 160, 40
UP = (-1.0, 1.0)


class SumOfTrees:
    """A curve for one feature, a map for two, and for more a dot per row, sorted by target.

    All pictures share one scale, on which the first and the last are centred on F0.
    """

    def __init__(self, dataset: Dataset, run: Run, output: int) -> None:
        self.rate, self.output = run.recipe.learning_rate, output
        predictor, (X, y), names = (
            run_predictor(run, raw=True),
            dataset.train,
            dataset.feature_names,
        )
        self.features = len(names) if not np.isnan(X.max()) else 0
        names = tuple(map(marks.clipped, names[:2]))
        if self.features == 1:
            grid = np.linspace(X.min(), X.max(), SAMPLES)
            self.staged = predictor.follow(grid[:, None])
            self.title = _("The model as a sum of curves over {x}").format(x=names[0])
        elif self.features == 2 and predictor.follow_grid:
            self.staged = predictor.follow_grid(
                *(cell_centres(marks.padded(x), CELLS) for x in X.T)
            )
            title = _("The model as a sum of maps over {x} and {y}")
            self.title = title.format(x=names[0], y=names[1])
        else:
            self.staged = predictor.follow(X[np.argsort(y[:SAMPLES], kind="stable")])
            title = _("The model as a sum, for rows sorted by {target}")
            self.title = title.format(target=marks.clipped(dataset.target_name))
        self.caution = _("Each tree is drawn before the learning rate shrinks it")
        self.early = [
            self.staged(stage)[output] for stage in range(min(TREES, run.n_estimators) + 1)
        ]
        self.start = run.data.tidy(float(run.recipe.start[output]))
        self.reach = 4.0 if dataset.classes else 1.1 * float(np.abs(y - self.start).max()) or 1.0
        self.layout = marks.layout(
            marks.hidden_axis((-0.02, BANDS - 1 + WIDTH + 0.02)),
            marks.hidden_axis((-1.04, 1.04)),
            l=2, r=2, t=24, b=4,
        )  # fmt: skip

    def _terms(self, stage: int) -> list[tuple[str, Floats]]:
        """Each band's heading and values. A tree that is still to come has neither."""
        now, shown = self.staged(stage)[self.output], min(stage, TREES)
        terms = [(f"F₀ = {short(self.start)}", np.zeros(len(now)))]
        for n in range(1, shown + 1):
            heading = _("{rate} × tree {n}").format(rate=short(self.rate), n=n)
            terms.append((heading, (self.early[n] - self.early[n - 1]) / self.rate))
        if rest := stage - shown:
            heading = ngettext("{n} more step", "{n} more steps", rest).format(n=rest)
            terms.append((heading, now - self.early[shown]))
        terms += [("", np.full(len(now), np.nan))] * (BANDS - 1 - len(terms))
        return [*terms, (_("F at stage {n}").format(n=stage), now - self.start)]

    def at(self, stage: int) -> Chart:
        with np.errstate(all="ignore"):
            headings, terms = zip(*self._terms(stage), strict=True)
        bands = np.arange(BANDS)
        signs = ["+" * bool(heading) for heading in headings[1:-1]] + ["="]
        box_x = (bands[:, None] + WIDTH * np.array([0, 1, 1, 0, 0, np.nan])).ravel()
        traces: list[Trace] = [
            marks.line("boxes", box_x, [-1, -1, 1, 1, -1, np.nan] * BANDS, palette.FAINT, 1),
            marks.labels(
                "headings", bands + WIDTH / 2, [1.02] * BANDS, headings, position="top center"
            ),
            marks.labels("signs", bands[1:] - (1 - WIDTH) / 2, [0] * (BANDS - 1), signs, size=22),
        ]
        layout: Layout = self.layout
        if self.features == 2:
            maps = [
                signed_backdrop(term.reshape(CELLS, CELLS), self.reach, (band, band + WIDTH), UP)
                for band, term in enumerate(terms)
            ]
            layout = layout | {"images": maps}
        else:
            traces += [self._term(band, term) for band, term in enumerate(terms)]
        description = _("Small pictures of F₀, the first trees, the other steps, and their sum.")
        title = f"{self.title}. {self.caution}"
        return Chart("sum", title, traces, layout, description, 12, 0.68, 680)

    def halves(self, stage: int) -> list[Chart]:
        """One line on a wide screen, and two on a phone: each is a window on the same traces."""
        whole, size, halves = self.at(stage), BANDS // 2, []
        for first, name, title in ((0, "sum", self.title), (size, "sum-continued", self.caution)):
            window = marks.hidden_axis((first + WIDTH - 0.99, first + size + WIDTH - 0.98))
            images = whole.layout.get("images", [])[first : first + size]
            layout = whole.layout | {"xaxis": window, "images": images}
            halves.append(replace(whole, id=name, title=title, layout=layout, span=6, min_width=0))
        return halves

    def _term(self, band: int, values: Floats) -> Trace:
        x = np.round(band + WIDTH * np.linspace(0.02, 0.98, len(values)), 3)
        y = values.clip(-self.reach, self.reach) / self.reach
        colour = palette.MODEL if band in (0, BANDS - 1) else palette.TRAINING
        if self.features == 1:
            corners = np.r_[True, ~(np.abs(np.diff(y[:-1])) < 1e-9), True]  # not rounding noise
            return marks.line("term", x[corners], y[corners], colour, shape="hv")
        return marks.points("term", x, y, colour, 3)
