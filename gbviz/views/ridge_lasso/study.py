"""From settings and data to cached fits: what every part of this page starts from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np

from gbviz.board.effort import CannotDraw, remembered
from gbviz.board.fit import Fit
from gbviz.board.methods import PENALTIES, Penalized, held_out_r2, shown_scores
from gbviz.board.setting_kinds import log_ticks
from gbviz.board.study import Study
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.data.memo import Measured
from gbviz.data.upload import OwnTable
from gbviz.language.translation import _
from gbviz.models.boosting.loop import Progress
from gbviz.models.linear.path import Path, default_alphas, estimated_seconds, fit_path
from gbviz.models.linear.penalized import Penalty, Problem, Scaler
from gbviz.views.ridge_lasso.charts.alpha_axis import AlphaAxis
from gbviz.views.ridge_lasso.charts.paths import Cast
from gbviz.views.ridge_lasso.settings import MAX_ALPHA, LinearSettings
from gbviz.views.shared.data import UPLOAD, load_data

MIN_ROWS = 4
MAX_JUNK_CELLS = 1_000_000
MAX_TICKS = 90
FINE_ALPHAS = 500
# The leading digits that a cursor keeps, as its range grows.
_COARSER = ((1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8), (1, 2, 3, 5), (1,))


def round_alphas(low: float, high: float) -> Floats:
    """0, and round numbers over the whole decades or half decades that cover the range."""
    ends = np.clip([low, high], [1e-120, 1e-117], [MAX_ALPHA / 1e4, MAX_ALPHA / 10])
    rungs = [tick for tick in log_ticks(ends[0] / 10, ends[1] * 10) if _leading(tick) in (1, 3)]
    ticks = log_ticks(max(r for r in rungs if r <= ends[0]), min(r for r in rungs if r >= ends[1]))
    for digits in _COARSER:
        if len(ticks) >= MAX_TICKS:
            ticks = tuple(tick for tick in ticks if _leading(tick) in digits)
    return np.array([0, *ticks])


def _leading(number: float) -> float:
    return float(f"{number:.1e}"[:3])


def load(settings: LinearSettings, table: OwnTable | None) -> Dataset:
    if settings.data == "houses" and (settings.rows or 0) * settings.junk > MAX_JUNK_CELLS:
        message = _("Rows × junk columns may be at most {n}. Use fewer of either.")
        raise CannotDraw(message.format(n=MAX_JUNK_CELLS))
    dataset = load_data(settings, table)
    if dataset.test is None:
        return dataset
    # The folds validate here, so the held-out rows are the test.
    return replace(dataset, held_out=dataset.test, key=(dataset.key, "test"))


class Along[Result: Measured]:
    """Something computed for all the cursor's alphas at once, and for a typed alpha on its own."""

    def __init__(self, study: "LinearStudy", for_alphas: Callable[[Floats], Result]) -> None:
        self._for_alphas, self.whole = for_alphas, for_alphas(study.alphas)
        self._places = {alpha: i for i, alpha in enumerate(study.alphas.tolist())}

    def at(self, alpha: float) -> tuple[Result, int]:
        """The result that holds this alpha, and its place there."""
        if alpha in self._places:
            return self.whole, self._places[alpha]
        return self._for_alphas(np.array([alpha])), 0

    def row(self: "Along[Floats]", alpha: float) -> Floats:
        values, place = self.at(alpha)
        return values[place]


@dataclass(frozen=True, eq=False)
class LinearStudy(Study[LinearSettings]):
    def __post_init__(self) -> None:
        if self.dataset.classes:
            message = _("Ridge and lasso predict a number, but “{target}” holds classes.")
            advice = _("Choose a target that is a number, or use the boosting pages.")
            raise CannotDraw(f"{message.format(target=self.dataset.target_name)} {advice}")
        if self.rows < MIN_ROWS:
            raise CannotDraw(_("Cross-validation needs at least {n} rows.").format(n=MIN_ROWS))

    @property
    def method(self) -> Penalized:
        return PENALTIES[self.settings.penalty]

    @property
    def rows(self) -> int:
        return len(self.dataset.train.y)

    @property
    def name(self) -> str:
        return _(self.method.title)

    @cached_property
    def arguments(self) -> dict[str, Any]:
        """What the page passes to `fit_path`, but for the penalty and the alphas."""
        settings = self.settings
        folds = min(settings.cv, self.rows // 2 if settings.scoring == "r2" else self.rows)
        mix = settings.pick("l1_ratio") if settings.penalty == "elastic_net" else {}
        return settings.pick("standardize", "scoring") | {"cv": folds, "fill_missing": True} | mix

    @cached_property
    def penalty(self) -> Penalty:
        return Penalty.of(self.settings.penalty, self.settings.l1_ratio, self.rows)

    def per_row(self, alphas: Any) -> Any:
        """λ / n, the one measure of a price that means the same under every penalty."""
        return alphas * (self.penalty.total / self.rows)

    def shares(self, penalty: str) -> Penalty:
        """How `penalty` divides a price of 1 between Σ|w| and Σw²/2."""
        return Penalty.of(penalty, self.settings.l1_ratio, n_rows=1)

    def seconds(self, penalty: str = "") -> float:
        """For one fit on this data."""
        rows, columns = self.dataset.train.X.shape
        penalty = penalty or self.settings.penalty
        return estimated_seconds(rows, columns, penalty, len(self.alphas), cv=None)

    def remember[Result: Measured](
        self, what: Hashable, seconds: float, compute: Callable[[Progress | None], Result]
    ) -> Result:
        """Cache something that follows from the data, the model's settings and `what`."""
        key = what, self.method, *self.arguments.items()
        return remembered(self.dataset, key, seconds, _("Use fewer rows or columns."), compute)

    def along[Result: Measured](
        self, what: Hashable, seconds: float, compute: Callable[[Floats, Progress | None], Result]
    ) -> Along[Result]:
        def for_alphas(alphas: Floats) -> Result:
            key = what, alphas.tobytes()
            return self.remember(key, seconds, lambda progress: compute(alphas, progress))

        return Along(self, for_alphas)

    def fit_rows(self, X: Floats, y: Floats, alphas: Floats, **changes: Any) -> Path:
        """This page's model on any table, without folds unless `changes` asks for them."""
        arguments: dict[str, Any] = {**self.arguments, "cv": None, **changes}
        return fit_path(X, y, self.method.name, alphas, **arguments)

    def problem(self) -> Problem:
        X, y = self.dataset.train
        return Problem.of(X, y, Scaler.learn(X, self.settings.standardize))

    @cached_property
    def _scales(self) -> Floats:
        """The alpha at which the lasso drops its last column, then the cursor's alphas."""

        def compute(progress: Progress | None) -> Floats:
            problem = self.problem()
            last_dropped = problem.strongest_pull / self.rows
            return np.r_[last_dropped, round_alphas(*self._range(problem))]

        rows, columns = self.dataset.train.X.shape
        return self.remember("scales", estimated_seconds(rows, columns, "lasso", 1, None), compute)

    def _range(self, problem: Problem) -> tuple[float, float]:
        """From nearly least squares to just the mean, by whichever price acts first."""
        lengths = np.linalg.norm(problem.X, axis=0)
        # Short columns feel a smaller alpha, and so do the nearly equal powers of a polynomial.
        uneven = max(lengths[lengths > 0].min() / lengths.max(), 1e-4) if lengths.any() else 1.0
        uneven *= 0.03 if self.settings.data == "polynomial" else 1
        ends = []
        if self.penalty.l1:
            alphas = default_alphas(problem, Penalty(self.penalty.l1, 0))
            ends.append((alphas[-1] * uneven, 2 * alphas[0]))
        if self.penalty.l2:
            alphas = default_alphas(problem, Penalty(0, self.penalty.l2))
            ends.append((3 * alphas[-1] * uneven**2, alphas[0] / 2))
        return min(low for low, _high in ends), min(high for _low, high in ends)

    @property
    def alphas(self) -> Floats:
        """The cursor's stops, rising from 0."""
        return self._scales[1:]

    @property
    def last_dropped(self) -> float:
        return float(self._scales[0]) or 1.0

    @property
    def unit(self) -> float:
        """A power of ten at which a small made-up example feels the cursor as the data does."""
        return 10.0 ** float(np.clip(np.floor(np.log10(2 * self.last_dropped)), -29, 29))

    @cached_property
    def whole(self) -> Fit[Path]:
        """At all of the cursor's stops."""
        return self.method(self.dataset, **self.arguments, alphas=tuple(self.alphas.tolist()))

    def fit(self, alpha: float) -> Fit[Path]:
        """A typed alpha, which lies between the stops, is fitted on its own."""
        stops = self.whole.arguments["alphas"]
        return (
            self.whole.at(stops.index(alpha)) if alpha in stops else self.whole.but(alphas=(alpha,))
        )

    def at(self, alpha: float) -> tuple[Path, int]:
        fit = self.fit(alpha)
        return fit.model, fit.position

    @property
    def fits(self) -> list[Fit[Path]]:
        """At the cursor, at the best alpha, and at the one that was committed to, if any."""
        alphas = self.alpha, self.best_alpha, self.committed
        return [self.fit(alpha) for alpha in alphas if alpha is not None]

    @property
    def upload_mark(self) -> str:
        """Tells one upload from the next, which a link cannot."""
        X, y = self.dataset.train
        return f"{crc32(y.tobytes() + X[0].tobytes()):08x}" if self.settings.data == UPLOAD else ""

    @property
    def committed(self) -> float | None:
        is_current = self.settings.committed_on == self.upload_mark and not self.dataset.folds
        return self.settings.committed if is_current else None

    def test_r2(self, alpha: float) -> float:
        fit = self.fit(alpha)
        return float(held_out_r2(fit)[fit.position])

    @property
    def path(self) -> Path:
        return self.whole.model

    @cached_property
    def best_alpha(self) -> float:
        return float(self.alphas[self.path.best_index])

    @property
    def alpha(self) -> float:
        """With none chosen, the cursor rests where cross-validation scores best."""
        return self.best_alpha if self.settings.alpha is None else self.settings.alpha

    def scores(self, alpha: float) -> tuple[float, Floats]:
        """At this alpha: on the training rows, and fold by fold."""
        fit = self.fit(alpha)
        training, folds = shown_scores(fit)
        return training[fit.position], folds[:, fit.position]

    @cached_property
    def fine_lasso(self) -> Path:
        """The lasso in small steps, from the first column's entry downwards."""
        alphas = self.last_dropped * np.logspace(0, -4, FINE_ALPHAS)
        arguments = self.arguments | {"cv": None, "alphas": tuple(alphas.tolist())}
        return PENALTIES["lasso"](self.dataset, **arguments).model

    def at_same_lambda(self, penalty: str) -> Along[Floats]:
        """Another penalty's coefficients, at the same λ as each of the cursor's alphas."""

        def compute(alphas: Floats, progress: Progress | None) -> Floats:
            return self.problem().solve(self.shares(penalty), alphas * self.penalty.total)

        return self.along(("same lambda", penalty), self.seconds(penalty), compute)

    @cached_property
    def axis(self) -> AlphaAxis:
        return AlphaAxis(self.alphas)

    @cached_property
    def cast(self) -> Cast:
        return Cast.of(self.dataset, self.path)


def objective_parts(study: LinearStudy, path: Path) -> tuple[Floats, Floats]:
    """The error and the penalty at each alpha, on the scale of scikit-learn's objective."""
    scale = 2 if study.settings.penalty == "ridge" else 1 / study.rows
    half_rss = path.train_error * study.rows / 2
    return scale * half_rss, scale * path.alphas * study.penalty.cost(path.coefs)
