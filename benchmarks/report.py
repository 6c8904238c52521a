"""One measured figure, and how a list of them is printed."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass
class Figure:
    name: str
    ours: float
    baseline: float | None = None
    baseline_name: str = ""
    at_least: float | None = None  # baseline / ours
    limit: float | None = None  # on ours
    unit: str = "ms"
    floor: float | None = None  # under ours

    @property
    def met(self) -> bool:
        if self.baseline is not None and self.at_least is not None:
            return self.baseline / self.ours >= self.at_least
        if self.floor is not None:
            return self.ours >= self.floor
        return self.limit is None or self.ours <= self.limit

    def __str__(self) -> str:
        against = ratio = ""
        if self.baseline is not None:
            against = f"{self.baseline_name} {self.baseline:,.1f} {self.unit}"
            ratio = f"{self.baseline / self.ours:.1f}x"
        target = f"{self.at_least:g}x" if self.at_least else ""
        target += f"{self.limit:g} {self.unit}" if self.limit is not None else ""
        target += f"at least {self.floor:g}" if self.floor is not None else ""
        cells = self.name, f"{self.ours:,.1f} {self.unit}", against, ratio, target
        return f"| {' | '.join(cells)}{'' if self.met else ' MISSED'} |"


def print_table(title: str, figures: Iterable[Figure]) -> bool:
    """Print Markdown as the figures arrive, and say whether all met their targets."""
    print(f"\n## {title}\n\n| Work | gbviz | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    met = True
    for figure in figures:
        print(figure, flush=True)
        met &= figure.met
    return met


def fastest_ms(
    work: Callable[[], object], seconds: float = 0.5, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The fastest of at least three runs, and of as many as fit into `seconds`."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        start = clock()
        work()
        times.append(clock() - start)
    return 1000 * min(times)
