"""The whole run at a glance: every row's residual, and every leaf's value, by stage."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.images import signed_backdrop
from gbviz.charts.marks import Label
from gbviz.charts.panels import Chart
from gbviz.charts.picture import followed_class
from gbviz.charts.stage_lines import stage_axis
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.run import Replay, Run
from gbviz.models.trees.nodes import Stop

MAX_ROWS, MAX_COLUMNS, MAX_DASHES = 150, 120, 1200


class ResidualHistory:
    def __init__(self, dataset: Dataset, run: Run, output: int) -> None:
        last, rows = run.n_estimators, slice(MAX_ROWS)
        replay = Replay(run, run.data.features[:, rows].copy())
        followed = followed_class(dataset, output)
        stages = np.linspace(0, last, min(last + 1, MAX_COLUMNS)).round().astype(int).tolist()
        predictions = np.column_stack([replay.prediction(stage)[followed] for stage in stages])
        residuals = run.data.targets[output, rows, None] - predictions
        by_feature = len(dataset.feature_names) == 1
        order = np.argsort(
            dataset.train.X[rows, 0] if by_feature else residuals[:, 0], kind="stable"
        )
        name = marks.clipped(dataset.feature_names[0] if by_feature else dataset.target_name)
        reach = float(np.quantile(np.abs(residuals[:, 0]), 0.95)) or 1.0
        half_cell = 0.5 * last / (len(stages) - 1)
        across, self.up = (-half_cell, last + half_cell), (0.0, 1.0)
        key = [
            Label(0.9, f"■ +{short(reach, 2)}", palette.POSITIVE),
            Label(0.8, "□ 0", palette.MUTED),
            Label(0.7, f"■ −{short(reach, 2)}", palette.NEGATIVE),
        ]
        self.key = marks.side_labels(across[1], key, self.up)
        plain = {"showgrid": False, "zeroline": False}
        yaxis = marks.axis(_("rows, sorted by {name}").format(name=name), self.up)
        self.layout = marks.layout(
            stage_axis(last) | plain | {"range": across},
            yaxis | plain | {"showticklabels": False},
            l=28,
            r=62,
        ) | {"images": [signed_backdrop(residuals[order], reach, across, self.up)]}

    def at(self, stage: int) -> Chart:
        traces = [self.key, marks.cursor_line(stage, self.up)]
        description = _("A line of colour for each row: the paler, the smaller its residual.")
        title = _("Each row's residual, stage by stage")
        return Chart("residual history", title, traces, self.layout, description)


class LeafHistory:
    def __init__(self, run: Run, output: int, diverged_at: int | None) -> None:
        self.run, self.output, last = run, output, run.n_estimators
        leaves = np.flatnonzero(run.nodes["stop"] != Stop.NONE)
        stages, outputs = np.divmod(
            run.roots.ravel().searchsorted(leaves, "right") - 1, len(run.roots.T)
        )
        every = min(last, -(-int(np.sum(outputs == output)) // MAX_DASHES))
        drawn = (outputs == output) & (stages % every == 0)
        stages, values = stages[drawn] + 1, run.nodes["value"][leaves[drawn]]
        tame = np.abs(values[stages <= (diverged_at or last)])
        reach = 1.1 * float(np.quantile(tame, 0.995, method="higher")) or 1.0
        self.bounds = (-reach, reach)
        # Dashes of one line draw much faster than as many markers.
        half = max(0.35 * every, last / 400)
        x = stages[:, None] + [-half, half, np.nan]
        y = np.repeat(marks.in_view(values, self.bounds), 3)
        self.dashes = marks.line("leaf values", x.ravel(), y, palette.MODEL, 2, opacity=0.6)
        xaxis = stage_axis(last) | {"range": (0, last + 2 * half)}
        self.layout = marks.layout(xaxis, marks.axis(_("leaf value γ"), self.bounds))
        self.title = _("Every leaf's value, stage by stage")
        if every > 1:
            self.title = _("The leaf values of one tree in {n}").format(n=every)

    def at(self, stage: int) -> Chart:
        values = np.empty(0)
        if stage:
            tree = self.run.tree(stage, self.output)
            values = marks.in_view(tree.records["value"][tree.leaves], self.bounds)
        colours = [palette.series_colour(position) for position in range(len(values))]
        now = marks.points(
            "now", [stage] * len(values), values, colours or [palette.INK], 8, opacity=1
        )
        traces = [self.dashes, marks.cursor_line(stage, self.bounds), now]
        description = _("A dash for each leaf of each tree, at the height of its value.")
        return Chart("leaf history", self.title, traces, self.layout, description)
