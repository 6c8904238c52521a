"""A waterfall from the base value to one row's F, with a bar for each feature's contribution."""

from collections.abc import Collection, Sequence

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats, Mask
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import _, ngettext

MAX_BARS = 9
HALF_BAR = 0.32
PIXELS_PER_LETTER = 6.4
ROOM_FOR_NUMBERS = 0.3  # of the bars' range, on their right


def signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'}{short(abs(value))}" if value else "0"


class FeatureWaterfall:
    """The bars keep their order and their scale while the stage moves."""

    def __init__(
        self, shares: Floats, base: Floats, names: Sequence[str], order: Sequence[int], tame: slice
    ) -> None:
        """`shares` is (stages, features). Features beyond the first of `order` share one bar."""
        own = len(order) if len(order) <= MAX_BARS else MAX_BARS - 1
        self.names, bars = [names[j] for j in order[:own]], shares[:, order[:own]]
        if rest := list(order[own:]):
            others = ngettext("{n} other feature", "{n} other features", len(rest))
            self.names.append(others.format(n=len(rest)))
            bars = np.column_stack([bars, shares[:, rest].sum(axis=1)])
        self.bars, self.ends = bars, np.column_stack([base, bars]).cumsum(axis=1)
        low, high = marks.padded(self.ends[tame])
        self.bounds = low, high + ROOM_FOR_NUMBERS * (high - low)
        # From the top: the base value, the bars, and F.
        lines = [_("base value"), *self.names, "F"]
        ticks = {"tickvals": list(range(len(lines))), "ticktext": list(map(marks.as_text, lines))}
        yaxis = marks.axis("", (len(lines) - 0.5, -0.5), zeroline=False, showgrid=False) | ticks
        margin = 12 + round(PIXELS_PER_LETTER * max(map(len, lines)))
        self.layout = marks.layout(marks.axis("F", self.bounds, zeroline=False), yaxis, l=margin)

    @staticmethod
    def including(order: Sequence[int], wanted: Collection[int]) -> list[int]:
        """`order`, in which the wanted features have moved up just far enough to get a bar."""
        own = sorted(order, key=lambda j: j not in wanted)[: MAX_BARS - 1]
        return sorted(order, key=lambda j: j not in own)

    def at(self, stage: int) -> Chart:
        ends, count = marks.in_view(self.ends[stage], self.bounds), len(self.names)
        before, after, level = ends[:-1], ends[1:], np.arange(1, count + 1)
        top, bottom, gap = level - HALF_BAR, level + HALF_BAR, np.full(count, np.nan)

        def bars(name: str, chosen: Mask, colour: str) -> Trace:
            x = np.column_stack([before, before, after, after, before, gap])[chosen].ravel()
            y = np.column_stack([top, bottom, bottom, top, top, gap])[chosen].ravel()
            return marks.line(name, x, y, colour, 1, fill="toself", fillcolor=colour)

        scale = float(np.abs(self.ends[stage]).max())
        numbers = [signed(denoised(share, scale)) for share in self.bars[stage]]
        totals = [short(denoised(total, scale), 4) for total in self.ends[stage, [0, -1]]]
        links = np.arange(count + 1)[:, None] + [0, 1, np.nan]
        both_ends, colours = (ends[[0, -1]], [0, count + 1]), [palette.MUTED, palette.MODEL]
        traces = [
            marks.line("links", ends.repeat(3), links.ravel(), palette.MUTED, 1, dash="dot"),
            bars("up", after > before, palette.POSITIVE),
            bars("down", after < before, palette.NEGATIVE),
            marks.points("totals", *both_ends, colours, 10, opacity=1),
            _beside("contributions", np.fmax(before, after), level, numbers, palette.INK),
            _beside("total values", *both_ends, totals, colours),
        ]
        listed = ", ".join(f"{n}: {number}" for n, number in zip(self.names, numbers, strict=True))
        description = _("From the base value {base} to F = {total}, by feature. {bars}.")
        description = description.format(base=totals[0], total=totals[1], bars=listed)
        title = _("What each feature adds, at stage {n}").format(n=stage)
        return Chart("by feature", title, traces, self.layout, description)


def _beside(name: str, x: Floats, y: object, texts: Sequence[str], colour: object) -> Trace:
    spaced = [f"\N{EN SPACE}{text}" for text in texts]
    return marks.labels(name, x, np.asarray(y), spaced, colour, "middle right", 12)
