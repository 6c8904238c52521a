"""Ridge, lasso and elastic net along a whole path of alphas, with scikit-learn's conventions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models import checks
from gbviz.models.boosting.loop import Progress
from gbviz.models.linear.penalized import Penalty, Problem, Scaler
from gbviz.models.tables import TableReader

PENALTIES = ("ridge", "lasso", "elastic_net", "elasticnet")
SCORINGS = ("neg_mean_squared_error", "r2")
N_ALPHAS = 100
LARGEST = 1e100  # beyond this, squares and their sums overflow


@dataclass(frozen=True, eq=False)
class Path:
    """One linear model for each alpha."""

    alphas: Floats
    coefs: Floats  # (alphas, features), on the scale that was penalized
    intercepts: Floats  # on that scale too
    train_error: Floats  # mean squared error
    fold_errors: Floats | None  # (folds, alphas): mean squared error on each held-out fold
    fold_scores: Floats | None  # the same by `scoring`, for which higher is better
    scaler: Scaler
    mean: float  # of y
    table: TableReader
    fill_missing: bool
    arguments: dict[str, Any]  # those of `fit_path` that choose the model and its folds

    @property
    def cv_error(self) -> Floats | None:
        return None if self.fold_errors is None else self.fold_errors.mean(axis=0)

    @property
    def best_index(self) -> int | None:
        return None if self.fold_scores is None else int(self.fold_scores.mean(axis=0).argmax())

    @property
    def best_alpha(self) -> float | None:
        return None if self.best_index is None else float(self.alphas[self.best_index])

    @property
    def one_se_alpha(self) -> float | None:
        """The largest alpha that scores within one standard error of the best."""
        if self.fold_scores is None:
            return None
        best = self.fold_scores[:, self.best_index]
        means = self.fold_scores.mean(axis=0)
        good_enough = means >= means.max() - standard_error(best)
        return float(self.alphas[good_enough].max())

    @property
    def raw_coefs(self) -> Floats:
        """Per unit of each column as it was given."""
        return self.coefs / self.scaler.scale

    @property
    def raw_intercepts(self) -> Floats:
        """With these, a prediction is X @ raw_coefs[i] + raw_intercepts[i]."""
        return self.mean - self.raw_coefs @ self.scaler.centre

    @property
    def feature_names(self) -> list[str]:
        """Of the columns that the coefficients belong to."""
        return self.table.feature_names(self.coefs.shape[1])

    def predict(self, X: Any, index: int | slice | None = None) -> Floats:
        """For raw rows: (rows,) from the model at `alphas[index]`, or else (alphas, rows)."""
        X = self.table.read(X)
        checks.column_count(X.shape[1], self.coefs.shape[1])
        _check_features(self.table, X, self.fill_missing)
        return (self.coefs if index is None else self.coefs[index]) @ self.scaler(X).T + self.mean

    @property
    def nbytes(self) -> int:
        return self.coefs.nbytes + 2 * self.scaler.scale.nbytes


def fit_path(
    X: Any,
    y: Any,
    penalty: str = "lasso",
    alphas: Any = None,
    l1_ratio: float = 0.5,
    standardize: bool = True,
    cv: int | None = 5,
    *,
    scoring: str = "neg_mean_squared_error",
    fill_missing: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Fit one model per alpha, and cross-validate over `cv` unshuffled folds.

    Alpha means what it does in scikit-learn's Ridge, Lasso and ElasticNet, and 0 is least squares.
    `fill_missing` puts its column's mean in place of each NaN. That mean, like the scaling, is
    learned anew inside each fold.
    """
    checks.one_of("penalty", penalty, PENALTIES)
    checks.one_of("scoring", scoring, SCORINGS)
    l1_ratio = checks.number("l1_ratio", l1_ratio, 0, 1)
    if not isinstance(standardize, bool | np.bool_):
        raise ValueError(f"standardize must be True or False, not {standardize!r}")
    table = TableReader.learn(X)
    X = table.read(X)
    _check_features(table, X, fill_missing)
    y = checks.numeric_target(y, len(X))
    folds = _folds(len(y), cv, scoring)

    scaler = Scaler.learn(X, standardize)
    problem, prices = Problem.of(X, y, scaler), Penalty.of(penalty, l1_ratio, len(y))
    alphas = default_alphas(problem, prices) if alphas is None else _checked_alphas(alphas)
    coefs = problem.solve(prices, alphas)

    noise = 1e-20 * y.var()  # a smaller error is all that rounding leaves of a perfect fit
    train_error = problem.errors(coefs)
    errors, scores = np.empty((2, len(folds), len(alphas)))
    for k, held_out in enumerate(folds):
        if progress:
            progress((k + 1) / (len(folds) + 1))
        X_rest, y_rest = np.delete(X, held_out, axis=0), np.delete(y, held_out)
        fold_scaler = Scaler.learn(X_rest, standardize)
        fold_prices = Penalty.of(penalty, l1_ratio, len(y_rest))
        fold_coefs = Problem.of(X_rest, y_rest, fold_scaler).solve(fold_prices, alphas)
        misses = fold_coefs @ fold_scaler(X[held_out]).T + (y_rest.mean() - y[held_out])
        errors[k] = np.einsum("ar,ar->a", misses, misses) / misses.shape[1]
        errors[k, errors[k] < noise] = 0
        scores[k] = r_squared(errors[k], y[held_out]) if scoring == "r2" else -errors[k]

    return Path(
        alphas=alphas,
        coefs=coefs,
        intercepts=y.mean() - coefs @ (scaler.centre * (not standardize)),
        train_error=np.where(train_error < noise, 0, train_error),
        fold_errors=errors if folds else None,
        fold_scores=scores if folds else None,
        scaler=scaler,
        mean=float(y.mean()),
        table=table,
        fill_missing=fill_missing,
        arguments={
            "penalty": "elastic_net" if penalty == "elasticnet" else penalty,
            "l1_ratio": l1_ratio,
            "standardize": standardize,
            "cv": cv,
            "scoring": scoring,
        },
    )


def default_alphas(problem: Problem, penalty: Penalty) -> Floats:
    """From where the model is (nearly) just the mean, down to where it is nearly least squares."""
    if penalty.l1:
        all_zero = min(problem.strongest_pull / penalty.l1, LARGEST) or 1.0
        return all_zero * np.logspace(0, -3, N_ALPHAS)
    mean_eigenvalue = (problem.X**2).sum() / min(problem.X.shape) or 1.0
    return mean_eigenvalue / penalty.l2 * np.logspace(3, -4, N_ALPHAS)


def r_squared(errors: Floats, y: Floats) -> Floats:
    """From mean squared errors. For a constant y it is 1 or 0, as in scikit-learn."""
    return 1 - errors / y.var() if y.var() else (errors == 0).astype(float)


def standard_error(per_fold: Floats) -> Floats:
    """The folds' standard deviation, over the root of their number."""
    k = len(per_fold)
    return np.hypot.reduce(per_fold - per_fold.mean(axis=0)) / np.sqrt(k * (k - 1))


def estimated_seconds(
    rows: int, columns: int, penalty: str = "lasso", n_alphas: int = N_ALPHAS, cv: int | None = 5
) -> float:
    """What `fit_path` will take. The constants are nanoseconds, fitted to timings."""
    cells, rank = rows * columns, min(rows, columns)
    kept = rank * columns  # cells, once a tall table has been made square
    preparing = cells * (15 + 0.1 * rank) + rows * n_alphas
    if penalty == "ridge":
        solving = 0.35 * kept * rank
    elif penalty == "lasso":
        solving = (2 * n_alphas + 1.5 * rank) * (0.2 * kept + 0.15 * rank**2)
    else:
        solving = (n_alphas + 20) * (kept * (1 + rank / 60) + 0.02 * rank**3)
    return 1e-9 * (1 + (cv or 0)) * (400_000 + preparing + solving)


def compile_kernels() -> None:
    X = np.arange(16.0).reshape(8, 2) ** 2
    for penalty in ("lasso", "elastic_net"):
        fit_path(X, X[:, 0], penalty, cv=None)


def _check_features(table: TableReader, X: Floats, fill_missing: bool) -> None:
    if not fill_missing:
        table.refuse_missing(X, "fit with fill_missing=True")
    if (np.abs(X) > LARGEST).any():
        raise ValueError("X holds a value beyond 1e100, too large to square and sum")


def _checked_alphas(alphas: Any) -> Floats:
    values = np.array(checks.numbers("alphas", alphas), ndmin=1)
    if values.ndim != 1 or not len(values) or not ((values >= 0) & (values <= 1e250)).all():
        raise ValueError("alphas must be a list of one or more numbers from 0 to 1e250")
    return values


def _folds(n_rows: int, cv: int | None, scoring: str) -> list[slice]:
    """The held-out rows of each fold, as scikit-learn's KFold cuts them."""
    if cv is None:
        return []
    rows_needed = 2 if scoring == "r2" else 1  # R² compares with a fold's own variance
    if n_rows < 2 * rows_needed:
        raise ValueError(f"cv must be None: X has too few rows ({n_rows}) for two folds")
    parts = np.array_split(range(n_rows), checks.whole_number("cv", cv, 2, n_rows // rows_needed))
    return [slice(part[0], part[-1] + 1) for part in parts]
