"""The methods that pages fit: how each is fitted and scored, and what that costs."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gbviz.board.effort import OutOfTime, leaving_time
from gbviz.board.engines import by_library, fitted_ensemble, fitted_run, library_seconds
from gbviz.board.fit import Arguments, Fit, Method, Outcome
from gbviz.charts import palette
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language.translation import N_
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.boosting.loop import Progress
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import Curves, learning_curves
from gbviz.models.boosting.weights import class_weights
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.models.ensembles.adaboost import fit_adaboost
from gbviz.models.ensembles.bias_variance import through_stage
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.models.ensembles.forest import fit_forest, fit_tree
from gbviz.models.explanation import Predict, error, goodness
from gbviz.models.linear import logistic
from gbviz.models.linear.logistic import Logistic
from gbviz.models.linear.path import N_ALPHAS, Path, estimated_seconds, fit_path, r_squared

LARGE_ROWS = 10_000  # training rows, beyond which trees search histograms
BLOCK_ROWS = 8192


def binning(dataset: Dataset) -> dict[str, str]:
    """The argument, for any of our tree models, that puts a large table on the histogram path."""
    return {"tree_method": "hist"} if len(dataset.train.y) > LARGE_ROWS else {}


def node_count(rows: int, arguments: Arguments) -> float:
    """About how many one tree has."""
    return min(2 ** (arguments["max_depth"] + 1), 1.3 * rows / arguments.get("min_samples_leaf", 1))


class Boosted(Method[Run]):
    """Scored by its loss. It grows a few trees too many, to know whether more would help."""

    def seconds(self, dataset: Dataset, arguments: Arguments) -> float:
        """Fitting and scoring, in nanoseconds measured with the `engine` benchmark."""
        if by_library(arguments):
            return library_seconds(self, dataset, arguments)
        rows, features = dataset.train.X.shape
        scan = 2.5 if arguments.get("tree_method", "exact") == "exact" else 0.8
        per_level = scan * rows * features + 3 * (rows + len(dataset.held_out.y))
        n_classes = len(dataset.classes or ())
        trees = arguments["n_estimators"] * (n_classes if n_classes > 2 else 1)
        return 1e-9 * trees * (15_000 + arguments["max_depth"] * per_level)

    def make(self, dataset: Dataset, arguments: Arguments, progress: Progress | None) -> Outcome:
        stages = arguments["n_estimators"]
        longer = {**arguments, "n_estimators": stages + max(2, stages // 25)}
        with leaving_time(self._scoring_seconds(dataset, longer)):
            run = fitted_run(self, dataset, longer, progress)
        curves = learning_curves(run, *dataset.judged, weigh=False)
        return Outcome(run.first(stages), curves.first(stages))

    def _scoring_seconds(self, dataset: Dataset, arguments: Arguments) -> float:
        """At most: every row goes down every tree, and has its loss taken at every stage."""
        rows, n_classes = len(dataset.train.y) + len(dataset.held_out.y), len(dataset.classes or ())
        trees: int = arguments["n_estimators"] * (n_classes if n_classes > 2 else 1)
        return float(1e-9 * trees * rows * (3 * arguments["max_depth"] + (25 if n_classes else 5)))

    def so_far(self, dataset: Dataset, **arguments: Any) -> Fit[Run]:
        """If time runs out, the stages that were reached. Show its `notices` with it."""
        fit, asked = super().__call__(dataset, **arguments), arguments["n_estimators"]
        if fit.position == asked:
            return fit
        reached = {**arguments, "n_estimators": fit.position}
        return replace(fit, arguments=reached, stages_asked=asked)

    def __call__(self, dataset: Dataset, **arguments: Any) -> Fit[Run]:
        if (fit := self.so_far(dataset, **arguments)).stages_asked:
            raise OutOfTime
        return fit


class TreeEnsemble(Method[Ensemble]):
    """Scored by squared error, or the share of wrong classes, so that all can be compared."""

    def seconds(self, dataset: Dataset, arguments: Arguments) -> float:
        """Sorting, growing and scoring, in nanoseconds measured with the `ensembles` benchmark."""
        if by_library(arguments):
            return library_seconds(self, dataset, arguments)
        rows, features = dataset.train.X.shape
        levels = min(arguments["max_depth"], 1.5 * math.log2(rows))
        searched: int = arguments.get("max_features") or features
        if arguments.get("tree_method") == "hist":
            preparing, per_row, per_node = 40, 1.2 * features, 400 * features
        else:
            preparing, per_row, per_node = 100, features + 3 * searched, 60 * searched
        per_level = rows * per_row + 4 * (rows + len(dataset.held_out.y))
        per_tree = 20_000 + levels * per_level + per_node * node_count(rows, arguments)
        return 1e-9 * (preparing * rows * features + arguments.get("n_estimators", 1) * per_tree)

    def make(self, dataset: Dataset, arguments: Arguments, progress: Progress | None) -> Outcome:
        model = fitted_ensemble(self, dataset, arguments, progress)
        errors = (model.staged_errors(*rows) for rows in (dataset.train, dataset.judged))
        training, validation = (through_stage(e, arguments.get("n_estimators", 1)) for e in errors)
        return Outcome(model, Curves(training, validation))


class Penalized(Method[Path]):
    """One linear model for each alpha, scored by squared error."""

    advice = N_("Use fewer rows or columns.")

    def seconds(self, dataset: Dataset, arguments: Arguments) -> float:
        (rows, columns), n_alphas = dataset.train.X.shape, len(arguments.get("alphas", ()))
        return estimated_seconds(rows, columns, self.name, n_alphas or N_ALPHAS, arguments["cv"])

    def make(self, dataset: Dataset, arguments: Arguments, progress: Progress | None) -> Outcome:
        path = self.function(*dataset.train, self.name, **arguments, progress=progress)
        X, y = dataset.judged
        blocks = (slice(start, start + BLOCK_ROWS) for start in range(0, len(y), BLOCK_ROWS))
        squares = [((path.predict(X[rows]) - y[rows]) ** 2).sum(axis=1) for rows in blocks]
        return Outcome(path, Curves(path.train_error, np.sum(squares, axis=0) / len(y)))

    def cross_validated(
        self, dataset: Dataset, arguments: Arguments, progress: Progress | None
    ) -> Outcome:
        """A path brings its own folds."""
        path, curves = self.make(dataset, arguments, progress)
        return Outcome(
            path, replace(curves, validation=path.cv_error) if arguments["cv"] else curves
        )


class LogisticRegression(Method[Logistic]):
    advice = Penalized.advice

    def seconds(self, dataset: Dataset, arguments: Arguments) -> float:
        rows, columns = dataset.train.X.shape
        return logistic.estimated_seconds(rows, columns, len(dataset.classes or ()))

    def make(self, dataset: Dataset, arguments: Arguments, progress: Progress | None) -> Outcome:
        model = self.function(*dataset.train, progress)
        return Outcome(model, _scored_once(dataset, model.probabilities))


class Constant(Method[Floats]):
    """The training mean, or the classes' shares."""

    def seconds(self, dataset: Dataset, arguments: Arguments) -> float:
        return 0.0

    def make(self, dataset: Dataset, arguments: Arguments, progress: Progress | None) -> Outcome:
        y = dataset.train.y
        value = self.function(np.eye(len(dataset.classes))[y.astype(int)] if dataset.classes else y)
        curves = _scored_once(dataset, lambda X: np.broadcast_to(value, (len(X), *value.shape)))
        return Outcome(value, curves)


def _scored_once(dataset: Dataset, predict: Predict) -> Curves:
    pairs = [(y, predict(X)) for X, y in (dataset.train, dataset.judged)]
    errors, shares = (np.array([[score(*pair)] for pair in pairs]) for score in (error, goodness))
    return Curves(errors[0], errors[1], (shares[0], shares[1]) if dataset.classes else None)


def _one_tree(X: Floats, y: Floats, progress: Progress | None, **arguments: Any) -> Ensemble:
    return fit_tree(X, y, **arguments)


def _classic(X: Floats, y: Floats, scale_pos_weight: float = 1, **arguments: Any) -> Run:
    return fit_gradient_boosting(X, y, class_weights(y, scale_pos_weight), **arguments)


def _boosted_ensemble(X: Floats, y: Floats, **arguments: Any) -> Ensemble:
    return Ensemble(fit_gradient_boosting(X, y, **arguments))


_CLASSIC = "boosting", N_("Gradient boosting"), palette.MODEL, "sklearn.ensemble.GradientBoosting"
BOOSTING = Boosted(*_CLASSIC, _classic)
BOOSTED_ENSEMBLE = TreeEnsemble(*_CLASSIC, _boosted_ensemble)
XGBOOST = Boosted("xgboost", N_("XGBoost"), palette.SERIES[0], "xgboost.XGB", fit_xgboost)
TREE = TreeEnsemble("tree", N_("One tree"), palette.MUTED, "sklearn.tree.DecisionTree", _one_tree)
FOREST = TreeEnsemble(
    "forest", N_("Random forest"), palette.SERIES[2], "sklearn.ensemble.RandomForest", fit_forest
)
ADABOOST = TreeEnsemble(
    "adaboost", N_("AdaBoost"), palette.SERIES[4], "sklearn.ensemble.AdaBoost", fit_adaboost
)
PENALTIES = {
    name: Penalized(name, title, palette.TRUTH, f"sklearn.linear_model.{estimator}", fit_path)
    for name, title, estimator in (
        ("ridge", N_("Ridge"), "Ridge"),
        ("lasso", N_("Lasso"), "Lasso"),
        ("elastic_net", N_("Elastic net"), "ElasticNet"),
    )
}
LOGISTIC = LogisticRegression(
    "logistic", N_("Logistic"), palette.TRUTH, "sklearn.linear_model.LogisticRegression",
    logistic.fit_logistic,
)  # fmt: skip
CONSTANT = Constant(
    "constant", N_("Constant"), palette.MUTED, "sklearn.dummy.Dummy", lambda y: y.mean(axis=0)
)


def coefficients(fit: Fit[Any]) -> Floats:
    """A linear fit's, as (outputs, features), on the scale that was penalized."""
    return fit.model.model.coef_ if fit.method is LOGISTIC else fit.model.coefs[[fit.position]]


def tuning(fit: Fit[Any]) -> dict[str, float]:
    """The strength of a linear fit's penalty, by scikit-learn's name for it."""
    if fit.method is LOGISTIC:
        return {"C": fit.model.strength}
    return {"alpha": float(fit.model.alphas[fit.position])}


def predictor(fit: Fit[Any]) -> Predict:
    """From rows to numbers, or to a column of probabilities for each class."""
    if isinstance(fit.model, Run):
        run = fit.model.first(fit.position)
        return run.predict_proba if fit.dataset.classes else run.predict
    if fit.method is LOGISTIC:
        return fit.model.probabilities
    return partial(fit.model.predict, index=fit.position)


def shown_scores(fit: Fit[Path]) -> tuple[Floats, Floats]:
    """Training and fold by fold, for each alpha: mean squared error or R², as it was scored."""
    path = fit.model
    assert path.fold_errors is not None and path.fold_scores is not None
    if fit.arguments["scoring"] == "r2":
        return r_squared(path.train_error, fit.dataset.train.y), path.fold_scores
    return path.train_error, path.fold_errors


def held_out_r2(fit: Fit[Path]) -> Floats:
    return r_squared(fit.curves.validation, fit.dataset.held_out.y)
