"""What there is to take away from each page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from gbviz.board.effort import CannotDraw, effort
from gbviz.board.settings import Settings
from gbviz.data.dataset import Dataset
from gbviz.export import cells, spreadsheets
from gbviz.export.calls import Call
from gbviz.export.cells import Cell, Rival
from gbviz.export.models import Linear, Model, Trees, for_task
from gbviz.export.spreadsheets import Table
from gbviz.language import _
from gbviz.models.boosting.scores import learning_curves
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.models.linear import logistic
from gbviz.models.linear import path as linear
from gbviz.views import your_data
from gbviz.views.boosting import study as boosting_page
from gbviz.views.by_hand import setup as by_hand_page
from gbviz.views.ensembles import study as ensembles_page
from gbviz.views.ensembles.charts.scores import NAMES
from gbviz.views.ridge_lasso.study import Study
from gbviz.views.shared import stages
from gbviz.views.xgboost import study as xgboost_page
from gbviz.views.your_data import study as contest


class NoFit(CannotDraw):
    """The page stands, but has nothing to export."""


@dataclass(frozen=True)
class Screen:
    dataset: Dataset
    models: Sequence[Model]
    cells: Sequence[Cell]  # the code, but for its imports and its data
    tables: Mapping[str, Callable[[], Table]]
    holds_out: bool = True


def _tree_tables(
    models: Sequence[Trees], measure: cells.Measure, validates: bool = True
) -> dict[str, Callable[[], Table]]:
    return {
        "stages": partial(spreadsheets.stages, models, measure.name, validates=validates),
        "leaves": partial(spreadsheets.leaves, models),
    }


def _boosted(dataset: Dataset, arguments: Mapping[str, Any], fitted: stages.Fitted) -> Trees:
    name, kind = _("Gradient boosting"), "boosting"
    if "objective" in arguments:
        name, kind = _("XGBoost"), "xgboost"
    model = Trees(name, kind, dataset, arguments, Ensemble(fitted.run), fitted.curves)
    return model.with_trees(fitted.run.n_estimators)  # early stopping may have cut it short


def _one_run(model: Trees, stage: int, output: int = 0, validates: bool = True) -> Screen:
    stage = min(stage, model.run.n_estimators)
    code = cells.boosting_cells(model, stage, output, validates=validates)
    tables = _tree_tables([model], cells.measure_of(model), validates)
    return Screen(model.dataset, [model], code, tables, validates)


def _boosting(settings: Settings, dataset: Dataset) -> Screen:
    fitted = boosting_page.fit(settings, dataset)
    model = _boosted(dataset, boosting_page.fit_arguments(settings, dataset), fitted)
    last = fitted.run.n_estimators
    resting = fitted.curves.best_stage if last < settings.n_estimators else last
    stage = resting if settings.stage is None else settings.stage
    return _one_run(model, stage, stages.output_of(settings, fitted.run))


def _xgboost(settings: Settings, dataset: Dataset) -> Screen:
    fitted = xgboost_page.fitted_model(settings, dataset)
    model = _boosted(dataset, xgboost_page.fit_arguments(settings, dataset), fitted)
    return _one_run(model, settings.stage, stages.output_of(settings, fitted.run))


def _by_hand(settings: Settings, dataset: Dataset) -> Screen:
    if by_hand_page.read_table(settings).faults:
        raise NoFit(_("Mend the table first: there is no fit to export yet."))
    run = by_hand_page.fit(settings, dataset)
    fitted = stages.Fitted(run, learning_curves(run, *dataset.train))
    model = _boosted(dataset, by_hand_page.fit_arguments(settings, dataset), fitted)
    return _one_run(model, run.n_estimators, validates=False)


def _ensembles(settings: Settings, dataset: Dataset) -> Screen:
    last = settings.n_estimators
    stage = last if settings.stage is None else min(max(settings.stage, 1), last)
    models, rivals = [], []
    for method, fitted in ensembles_page.fit_all(settings, dataset).items():
        arguments = ensembles_page.arguments(method, settings, dataset)
        name, curves = _(NAMES[method]), fitted.curves
        models.append(Trees(name, method, dataset, arguments, fitted.model, curves))
        place = 1 if method == "tree" else stage
        errors = curves.training[place], curves.validation[place]
        rivals.append(Rival(name, models[-1].with_trees(stage).estimator, errors))
    measure = cells.SHARE_WRONG if dataset.classes else cells.MSE
    code = cells.comparison_cells(rivals, measure, list(cells.caveats(models)))
    return Screen(dataset, models, code, _tree_tables(models, measure))


def _ridge_lasso(settings: Settings, dataset: Dataset) -> Screen:
    study = Study(settings, dataset)
    path, place = study.fits.at(study.alpha)
    mix = {"l1_ratio": settings.l1_ratio} if settings.penalty == "elastic_net" else {}
    model = Linear(
        study.name,
        settings.penalty,
        dataset,
        {"alpha": study.alpha} | mix,
        settings.standardize,
        path.coefs[place][None],
        partial(path.predict, index=place),
    )
    tables = {
        "coefficients": partial(spreadsheets.coefficients, [model]),
        "path": partial(spreadsheets.coefficient_path, study.path, dataset.feature_names),
    }
    return Screen(dataset, [model], cells.linear_cells(model, study), tables)


def _best_alpha(dataset: Dataset, penalty: str) -> float | None:
    """In full: the Your data page keeps only the digits that it shows."""
    X, y = dataset.train

    def compute() -> linear.Path:
        with effort(
            linear.estimated_seconds(len(y), X.shape[1], penalty), _("Use fewer rows or columns.")
        ):
            return linear.fit_path(X, y, penalty, cv=min(contest.FOLDS, len(y)), fill_missing=True)

    return dataset.remember(("exported path", penalty), compute).best_alpha


def _contestant(dataset: Dataset, entry: contest.Entry) -> Linear:
    assert entry.coefs is not None
    kind = entry.name.lower()
    arguments: dict[str, Any]
    if dataset.classes:
        strength = float(entry.tuning.removeprefix("C = "))
        arguments = {"C": strength, "max_iter": logistic.MAX_ITERATIONS}
    else:
        arguments = {"alpha": _best_alpha(dataset, kind)}
    return Linear(_(entry.name), kind, dataset, arguments, True, entry.coefs, entry.predict)


def _your_data(settings: Settings, dataset: Dataset) -> Screen:
    chosen = settings.pick(your_data.MODEL)
    fitted, lines = contest.boosting_fit(chosen, dataset), contest.linear_entries(dataset)
    trees = _boosted(dataset, contest.boosting_arguments(chosen, dataset), fitted)
    linears = [_contestant(dataset, entry) for entry in lines]
    entries = [contest.baseline(dataset), *lines, contest.boosting_entry(chosen, dataset, fitted)]
    constant = Call(for_task("sklearn.dummy.Dummy", dataset))
    estimators = [constant, *(model.estimator for model in linears), trees.estimator]
    rivals = [
        Rival(_(entry.name), estimator, entry.errors)
        for entry, estimator in zip(entries, estimators, strict=True)
    ]
    remarks = [_("The app chose the penalties by cross-validation."), *cells.caveats([trees])]
    measure = cells.LOG_LOSS if dataset.classes else cells.RMSE
    tables = _tree_tables([trees], cells.measure_of(trees))
    tables["coefficients"] = partial(spreadsheets.coefficients, linears)
    code = cells.comparison_cells(rivals, measure, remarks)
    return Screen(dataset, [*linears, trees], code, tables)


SCREENS: dict[str, Callable[[Settings, Dataset], Screen]] = {
    "": _boosting,
    "by-hand": _by_hand,
    "ensembles": _ensembles,
    "ridge-lasso": _ridge_lasso,
    "xgboost": _xgboost,
    "your-data": _your_data,
}
