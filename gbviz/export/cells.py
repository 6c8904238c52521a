"""The code that fits a screen's models and prints its numbers."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Any, NamedTuple

from gbviz.board.calls import INDENT, LINE_WIDTH, Call, assigned_list, literal
from gbviz.board.fit import Fit
from gbviz.board.methods import TreeEnsemble, held_out_r2, shown_scores, tuning
from gbviz.data.remarks import clipped
from gbviz.export.library import (
    doubles_columns,
    draws_differently,
    estimator,
    has_trees,
    is_binned,
    merged_columns,
)
from gbviz.language.translation import _
from gbviz.models.boosting.losses import Quantile, SquaredError
from gbviz.models.linear.path import Path


class Cell(NamedTuple):
    heading: str
    lines: Sequence[str]
    imports: Sequence[str] = ()  # dotted paths
    remarks: Sequence[str] = ()


class Measure(NamedTuple):
    """A function of `sklearn.metrics`."""

    function: str
    name: str  # in a CSV's headings
    extra: str = ""  # further arguments, as source
    method: str = "predict"

    @property
    def path(self) -> str:
        return f"sklearn.metrics.{self.function}"

    def source(self, y: str, predicted: str) -> str:
        return f"{self.function}({y}, {predicted}{self.extra})"


MSE = Measure("mean_squared_error", "mse")
SHARE_WRONG = Measure("zero_one_loss", "share_wrong")
LOG_LOSS = Measure("log_loss", "log_loss", ", labels=range(len(classes))", "predict_proba")


def measure_of(model: Fit[Any]) -> Measure:
    """What this fit's curves show."""
    if isinstance(model.method, TreeEnsemble):
        return SHARE_WRONG if model.dataset.classes else MSE
    loss = model.run.recipe.loss
    if loss.classifies:
        return LOG_LOSS
    if type(loss) is Quantile:
        return Measure("mean_pinball_loss", "quantile_loss", f", alpha={loss.level}")
    return MSE if isinstance(loss, SquaredError) else Measure("mean_absolute_error", "mae")


def _on_screen(*values: float) -> str:
    return "# " + _("In the app: {numbers}").format(numbers=", ".join(f"{v:.6g}" for v in values))


def _printed(label: str, expression: str, *expected: float) -> str:
    return f"print({literal(label + ':')}, {expression})  {_on_screen(*expected)}"


def _fit(call: Call, remarks: Sequence[str] = (), options: str = "") -> Cell:
    source = call.source(LINE_WIDTH - len("model = "))
    lines = [f"model = {source}", f"model.fit(X_train, y_train{options})"]
    return Cell(_("Fit"), lines, list(call.paths()), remarks)


def caveats(models: Sequence[Fit[Any]]) -> Iterator[str]:
    """Why the library's trees may not be the ones on the screen."""
    yield _(
        "Where two splits have the same gain, the library may take the other one. "
        "Its numbers then differ a little from the app's."
    )
    if any(draws_differently(model) for model in models):
        yield _("The library draws other random rows or columns, so its numbers will differ.")
    if any(is_binned(model) for model in models):
        yield _("The app cut the columns into bins of its own, so the numbers may differ.")
    if any(is_binned(model) and model.method.name != "xgboost" for model in models):
        yield _("scikit-learn tries every cut, which takes much longer on a table of this size.")
    if any(doubles_columns(model) for model in models):
        yield _(
            "scikit-learn's boosting refuses missing values. So it gets each column twice, with "
            "the gaps filled high and low: a split can then send them to either side."
        )
    if merged := merged_columns(models[0]):
        yield _(
            "The library rounds X to float32, which merges different values in {names}, as it "
            "does dates like 20240103. The app keeps them apart. To do so here, first subtract "
            "the column's smallest value."
        ).format(names=", ".join(literal(clipped(name)) for name in merged[:5]))


def _curves(model: Fit[Any], sets: dict[str, str]) -> tuple[list[str], list[str]]:
    """Lines that give each name in `sets` a list of errors, and the imports that they need."""
    measure = measure_of(model)
    if model.method.name == "xgboost":
        metric = {0: "rmse", 2: "logloss"}.get(len(model.dataset.classes or ()), "mlogloss")
        square = " ** 2" if metric == "rmse" else ""
        return [
            f'{name} = np.array(model.evals_result()["validation_{i}"]["{metric}"]){square}'
            for i, name in enumerate(sets)
        ], []
    staged = f"model.staged_{measure.method}(X)"
    if doubles_columns(model):
        staged = f"model[-1].staged_{measure.method}(model[0].transform(X))"
    return [
        "def errors(X, y):",
        f"    stages = {staged}",
        f"    return [{measure.source('y', 'p')} for p in stages]",
        "",
        "",
        *(f"{name} = errors(X_{rows}, y_{rows})" for name, rows in sets.items()),
    ], [measure.path]


def _tree(model: Fit[Any], output: int) -> Cell:
    outputs = model.run.roots.shape[1]
    if model.method.name == "xgboost":
        index = "stage - 1" if outputs == 1 else f"{outputs} * (stage - 1) + {output}"
        remark = _("f0 is the first feature. These leaves include the learning rate.")
        lines = [f"print(model.get_booster().get_dump(with_stats=True)[{index}])"]
        return Cell(_("This stage's tree"), lines, remarks=[remark])
    trees, names = (
        ("model[-1]", "2 * features") if doubles_columns(model) else ("model", "features")
    )
    lines = [
        f"tree = {trees}.estimators_[stage - 1, {output}]",
        f"print(export_text(tree, feature_names={names}, decimals=6))",
    ]
    return Cell(_("This stage's tree"), lines, ["sklearn.tree.export_text"])


def boosting_cells(model: Fit[Any], output: int) -> list[Cell]:
    """The libraries count stages from 1, so stage 0 gives way to the first tree."""
    stage, curves, validates = max(model.position, 1), model.curves, len(model.dataset.held_out.y)
    sets = {"training": "train"} | ({"validation": "held_out"} if validates else {})
    pairs = ", ".join(f"(X_{rows}, y_{rows})" for rows in sets.values())
    options = f", eval_set=[{pairs}], verbose=False" if model.method.name == "xgboost" else ""
    lines, imports = _curves(model, sets)
    lines += [
        f"stage = {stage}",
        _printed(_("Training error"), "training[stage - 1]", curves.training[stage]),
    ]
    if validates:
        lines.append(
            _printed(_("Validation error"), "validation[stage - 1]", curves.validation[stage])
        )
        if best := curves.best_stage:
            splitting = "" if curves.settled_at is None else f"[:{curves.settled_at}]"
            lines.append(_printed(_("Best stage"), f"1 + np.argmin(validation{splitting})", best))
    else:
        lines.append(f"print(model.{measure_of(model).method}(X_train))")
    return [
        _fit(estimator(model), list(caveats([model])), options),
        Cell(_("The error after each tree"), lines, imports),
        _tree(model, output),
    ]


def comparison_cells(fits: Sequence[Fit[Any]]) -> list[Cell]:
    fits = [fit.at(max(fit.position, int(has_trees(fit)))) for fit in fits]
    calls, measure = [estimator(fit, fit.position) for fit in fits], measure_of(fits[-1])
    listed, remarks = ["models = {"], list(caveats(list(filter(has_trees, fits))))
    if not all(map(has_trees, fits)):
        remarks.insert(0, _("The app chose the penalties by cross-validation."))
    for fit, call in zip(fits, calls, strict=True):
        key = f"{literal(fit.title)}: "
        entry = f"{_on_screen(*fit.errors)}\n{key}{call.source(LINE_WIDTH - len(INDENT + key))},"
        listed.append(indent(entry, INDENT))
    scoring = [
        "def error(model, X, y):",
        f"    return {measure.source('y', f'model.{measure.method}(X)')}",
        "",
        "",
        "for name, model in models.items():",
        "    model.fit(X_train, y_train)",
        "    training = error(model, X_train, y_train)",
        "    held_out = error(model, X_held_out, y_held_out)",
        '    print(f"{name}: {training:.6g}, {held_out:.6g}")',
    ]
    imports = [path for call in calls for path in call.paths()]
    return [
        Cell(_("The models"), [*listed, "}"], imports, remarks),
        Cell(_("Errors on the training rows and on the held-out rows"), scoring, [measure.path]),
    ]


def linear_cells(model: Fit[Path], best: Fit[Path], *committed: Fit[Path]) -> list[Cell]:
    path, place = model.model, model.position
    cv, scoring = model.arguments["cv"], model.arguments["scoring"]
    training, folds = shown_scores(model)
    folding = f"cv={cv}, scoring={literal(scoring)}"
    measure, sign, labels = MSE, "-", (_("Training error"), _("Validation error"))
    if scoring == "r2":
        measure, sign, labels = (
            Measure("r2_score", "r2"),
            "",
            (_("Training R²"), _("Validation R²")),
        )
    coefficients = [
        "for name, coefficient in zip(features, model[-1].coef_):",
        '    print(f"{name} = {coefficient:.6g}")',
    ]
    errors = [
        f"training = {measure.source('y_train', 'model.predict(X_train)')}",
        f"folds = cross_val_score(model, X_train, y_train, {folding})",
        _printed(labels[0], "training", training[place]),
        _printed(labels[1], f"{sign}folds.mean()", folds[:, place].mean()),
    ]
    imports = [measure.path, "sklearn.model_selection.cross_val_score"]
    cells = [
        _fit(estimator(model)),
        Cell(_("Coefficients"), coefficients),
        Cell(_("Cross-validation"), errors, imports),
    ]
    if path.alphas[place] and best.model.best_alpha:
        cells.append(_search(best, folding))
    return [*cells, *map(_test, committed)]


def _search(model: Fit[Path], folding: str) -> Cell:
    parameter = literal(model.method.name.replace("_", "") + "__alpha")
    lines = [
        assigned_list("alphas", model.model.alphas[1:].tolist()),
        f"grid = {{{parameter}: alphas}}",
        f"search = GridSearchCV(model, grid, {folding})",
        "search.fit(X_train, y_train)",
        _printed(_("Best alpha"), "alphas[search.best_index_]", tuning(model)["alpha"]),
    ]
    return Cell(_("Choosing alpha"), lines, ["sklearn.model_selection.GridSearchCV"])


def _test(fit: Fit[Path]) -> Cell:
    call = estimator(fit)
    lines = [
        f"chosen = {call.source(LINE_WIDTH - len('chosen = '))}",
        "chosen.fit(X_train, y_train)",
        _printed(
            _("Test R²"), "chosen.score(X_held_out, y_held_out)", held_out_r2(fit)[fit.position]
        ),
    ]
    return Cell(_("The alpha that you committed to"), lines, list(call.paths()))
