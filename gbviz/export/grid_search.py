"""The Tune tab's grid as code for `GridSearchCV`."""

from dataclasses import replace
from typing import Any

from gbviz.board.calls import INDENT, LINE_WIDTH, literal
from gbviz.board.derivation import code_note
from gbviz.board.estimators import class_path, weighing
from gbviz.board.fit import Fit
from gbviz.board.methods import XGBOOST
from gbviz.board.tab import Contents, Tab, still
from gbviz.export.cells import Cell, caveats, possible_gaps
from gbviz.export.documents import Documents
from gbviz.export.figures import FORMAT
from gbviz.export.library import doubles_columns, estimator
from gbviz.export.measures import measure_of
from gbviz.export.screens import Screen
from gbviz.export.tab import code_downloads
from gbviz.language.translation import _
from gbviz.views.shared.tuning.grid import FOLDS, Grid, Tuner
from gbviz.views.shared.tuning.study import Tunable


def _scoring(model: Fit[Any]) -> tuple[str, list[str]]:
    """Its source, and the imports that this needs."""
    measure = measure_of(model)
    if measure.name != "quantile_loss":
        return literal(f"neg_{measure.function}"), []
    scorer = f"make_scorer({measure.function}, greater_is_better=False{measure.extra})"
    return scorer, [measure.path, "sklearn.metrics.make_scorer"]


def _weighted(model: Fit[Any], source: str) -> tuple[list[str], str]:
    """A class that weighs its own rows: weights given to the search would weigh its scores too."""
    if not weighing(model.method, model.dataset, model.arguments):
        return [], source
    weight = literal(model.arguments["scale_pos_weight"])
    lines = [
        "class Weighted(GradientBoostingClassifier):",
        "    def fit(self, X, y):",
        f"        return super().fit(X, y, sample_weight=np.where(y == 1, {weight}, 1))",
        "",
        "",
    ]
    return lines, source.replace("GradientBoostingClassifier(", "Weighted(")


def _cells(study: Tunable, grid: Grid) -> list[Cell]:
    varied = {grid.down.name, grid.across.name, "n_estimators"}
    fixed = {name: value for name, value in study.fit.arguments.items() if name not in varied}
    call, (scoring, imports) = estimator(replace(study.fit, arguments=fixed)), _scoring(study.fit)
    classes, source = _weighted(study.fit, call.source(LINE_WIDTH - len("model = ")))
    last_step = "Weighted" if classes else class_path(study.fit.method, study.dataset)
    step = f"{last_step.rpartition('.')[2].lower()}__" if doubles_columns(study.fit) else ""
    listed = []
    for values, score in grid.scored:
        given = values | {"n_estimators": score.trees}
        pairs = ", ".join(f"{literal(step + name)}: [{literal(v)}]" for name, v in given.items())
        shown = _("In the app: {numbers}").format(numbers=format(score.mean, FORMAT))
        listed.append(f"{INDENT}{{{pairs}}},  # {shown}")
    lines = [
        *classes,
        f"model = {source}",
        *["grid = [", *listed, "]"],
        f"scoring = {scoring}",
        f"search = GridSearchCV(model, grid, cv={study.settings[FOLDS]}, scoring=scoring)",
        "search.fit(X_train, y_train)",
        "results = search.cv_results_",
        'for settings, score in zip(results["params"], results["mean_test_score"]):',
        f'{INDENT}print(settings, f"{{-score:{FORMAT}}}")',
        "print(search.best_params_)",
    ]
    why = _("GridSearchCV fits anew for each number of trees, so each cell lists only its best.")
    draws = study.fit.method is XGBOOST and bool(varied & {"subsample", "colsample_bytree"})
    remarks = [why, *possible_gaps([study.fit], draws), *caveats([study.fit])]
    paths = [*call.paths(), *imports, "sklearn.model_selection.GridSearchCV"]
    return [Cell(_("Cross-validation"), lines, paths, remarks)]


def documents(study: Tunable, grid: Grid) -> Documents:
    return Documents("grid_search_example", _("Tune"), Screen([study.fit], _cells(study, grid), {}))


def _export(study: Tunable, grid: Grid) -> Contents:
    files = documents(study, grid)
    code = code_note("grid script", files.script(), f"{files.stem}.py")
    return still(code, controls=list(code_downloads(files)))


def with_code(tab: Tab[Any]) -> Tab[Any]:
    """The Tune tab learns to export its grid. Any other tab stays as it is."""
    if not isinstance(tab.open, Tuner):
        return tab
    return replace(tab, open=replace(tab.open, export=_export))
