"""What all pictures of a prediction share. They can draw any model that is a `Predictor`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS, Label
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language.translation import _, ngettext

# From a stage to (outputs, rows): one row of predicted values, or one of probabilities per class.
Staged = Callable[[int], Floats]

MAX_NAMED_CLASSES = len(palette.SERIES)


@dataclass(frozen=True)
class Predictor:
    follow: Callable[[Floats], Staged]  # given X, which is (rows, features)
    # With one feature: the first x of each of the model's steps, to draw them exactly.
    cuts: Floats = field(default_factory=lambda: np.empty(0))
    # With two: a quicker way to `follow` every pair of xs and ys, x varying fastest.
    follow_grid: Callable[[Floats, Floats], Staged] | None = None


def prediction_title(stage: int) -> str:
    if stage == 0:
        return _("Prediction before any tree")
    title = ngettext("Prediction after {n} tree", "Prediction after {n} trees", stage)
    return title.format(n=stage)


def class_colours(dataset: Dataset) -> tuple[str, ...]:
    count = len(dataset.classes or ())
    if count == 2:
        return palette.NEGATIVE, palette.POSITIVE
    return tuple(map(palette.series_colour, range(count)))


def class_name(dataset: Dataset, k: int, most: int = 14) -> str:
    name = marks.clipped((dataset.classes or ())[k], most)
    return _("class {name}").format(name=name) if name.isdigit() else name


def class_names(dataset: Dataset) -> list[str]:
    """Short enough for a margin, and safe for Plotly."""
    return [marks.as_text(class_name(dataset, k, 10)) for k in range(len(dataset.classes or ()))]


def followed_class(dataset: Dataset, output: int) -> int:
    """The class whose probability a tree raises. Of two classes, it is always the second."""
    return 1 if len(dataset.classes or ()) == 2 else output


def probability_title(dataset: Dataset, k: int = 1) -> str:
    return _("probability of {name}").format(name=class_name(dataset, k))


def class_key(dataset: Dataset, bounds: marks.Range) -> list[Label]:
    """The classes' names in their colours, from the top of an axis down."""
    top, gap = bounds[1], 0.1 * (bounds[1] - bounds[0])
    named = zip(class_names(dataset), class_colours(dataset), strict=True)
    return [Label(top - gap * (k + 0.5), f"● {n}", colour) for k, (n, colour) in enumerate(named)]


@dataclass(eq=False)
class Picture(ABC):
    dataset: Dataset
    predictor: Predictor
    span: int = 6
    id: str = "fit"
    pick: str = ""  # the setting that a click on a training row sets to its number, from 1
    threshold: float = 0.5  # between two classes

    def __post_init__(self) -> None:
        self.X, self.y = (part[:MAX_POINTS] for part in self.dataset.train)
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Work out all that stays the same from stage to stage."""

    @abstractmethod
    def places(self, stage: int) -> tuple[Floats, Floats]:
        """Where the first training rows, at most MAX_POINTS, stand in the picture."""

    @abstractmethod
    def figure(self, stage: int) -> tuple[list[Trace], Layout, str]:
        """The traces, the layout and the description."""

    def at(self, stage: int, title: str = "", extra: Sequence[Trace] = ()) -> Chart:
        """`extra` traces are drawn on top."""
        traces, layout, description = self.figure(stage)
        if spoiled := self.dataset.spoiled_rows:
            x, y = self.places(stage)
            traces = [*traces, marks.rings("spoiled", x[:spoiled], y[:spoiled], palette.MUTED)]
        title = title or prediction_title(stage)
        return Chart(self.id, title, [*traces, *extra], layout, description, self.span)

    def pickable(self, trace: Trace, rows: Sequence[int]) -> Trace:
        numbers = map(self.dataset.train_numbers.of, rows)
        return marks.clickable(trace, self.pick, list(numbers)) if self.pick else trace

    def class_clouds(self, x: Floats, y: Floats) -> list[Trace]:
        """The training rows, in the colours of their classes."""
        size, clouds = marks.point_size(len(x)), []
        for k, colour in enumerate(class_colours(self.dataset)):
            rows = np.flatnonzero(self.y == k)
            cloud = marks.points(f"class {k}", x[rows], y[rows], colour, size, opacity=0.9)
            clouds.append(self.pickable(cloud, rows.tolist()))
        return clouds
