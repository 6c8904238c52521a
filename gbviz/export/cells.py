"""The code that fits a screen's models and prints its numbers, each below a promise."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent
from typing import Any, NamedTuple

from gbviz.board.calls import INDENT, LINE_WIDTH, Call, assigned_list, literal
from gbviz.board.engines import by_library
from gbviz.board.estimators import weighing
from gbviz.board.fit import Fit
from gbviz.data.remarks import clipped
from gbviz.export.check import Checks, Wait, explanation
from gbviz.export.figures import FORMAT, Figure, Figures, splitting_stages
from gbviz.export.findings import Cause
from gbviz.export.library import (
    constant,
    doubles_columns,
    draws_differently,
    estimator,
    has_trees,
    is_binned,
    merged_columns,
)
from gbviz.export.measures import MSE, measure_of, xgboost_metric
from gbviz.language.translation import _
from gbviz.models.boosting.scores import LEVEL, NO_ERROR
from gbviz.models.linear.path import Path


class Cell(NamedTuple):
    heading: str
    lines: Sequence[str]
    imports: Sequence[str] = ()  # dotted paths
    remarks: Sequence[str] = ()


def _promise(*figures: Figure) -> str:
    shown = ", ".join(format(figure.shown, FORMAT) for figure in figures)
    if any(figure.printed is None for figure in figures):
        return "# " + _("In the app: {numbers}").format(numbers=shown)
    printed = ", ".join(format(figure.printed, FORMAT) for figure in figures)
    if printed == shown:
        return "# " + _("Prints {printed}, as in the app").format(printed=printed)
    return "# " + _("Prints {printed}. In the app: {shown}").format(printed=printed, shown=shown)


def _printed(figure: Figure, expression: str) -> str:
    label = literal(figure.label + ":")
    return f'{_promise(figure)}\nprint({label}, f"{{{expression}:{FORMAT}}}")'


def _fit(call: Call, remarks: Sequence[str] = (), options: str = "") -> Cell:
    source = call.source(LINE_WIDTH - len("model = "))
    lines = [f"model = {source}", f"model.fit(X_train, y_train{options})"]
    return Cell(_("Fit"), lines, list(call.paths()), remarks)


def possible_gaps(models: Sequence[Fit[Any]], draws: bool = False) -> Iterator[str]:
    yield _(
        "Where two splits have the same gain, the library may take the other one. "
        "Its trees and numbers then differ from the app's."
    )
    if draws or any(draws_differently(model) for model in models):
        yield _("The library draws other random rows or columns, so its numbers will differ.")
    if any(is_binned(model) for model in models):
        yield _("The app cut the columns into bins of its own, so the numbers may differ.")


def _gaps(checks: Checks) -> Iterator[str]:
    """Why the library's numbers are not the screen's; where it has not run, why they may not be."""
    unchecked = []
    for trial, outcome in checks.outcomes:
        if by_library(trial.model.arguments):
            continue  # the screen shows the library's own model
        if isinstance(outcome, Wait) or outcome.causes == (Cause.UNLOADABLE,):
            unchecked.append(trial.model)
        elif outcome.causes != (Cause.NONE,):
            yield f"{trial.title}: {explanation(trial, outcome)}"
    if trees := list(filter(has_trees, unchecked)):
        yield from possible_gaps(trees)


def caveats(models: Sequence[Fit[Any]]) -> Iterator[str]:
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


def _xgboost_errors(model: Fit[Any], sets: dict[str, str]) -> Cell:
    metric, power = xgboost_metric(model)
    lines = [
        "start = clone(model).set_params(n_estimators=1, learning_rate=0)",
        "start.fit(X_train, y_train, eval_set=sets, verbose=False)",
        "",
        "",
        "def errors(rows):",
        f'    recorded = [each.evals_result()[rows]["{metric}"] for each in (start, model)]',
        "    return np.concatenate(recorded)" + (f" ** {power}" if power > 1 else ""),
        "",
        "",
        *(f'{name} = errors("validation_{i}")' for i, name in enumerate(sets)),
    ]
    remark = _("XGBoost records no error for stage 0. A tree that adds nothing gives it.")
    return Cell(_("The error after each tree"), lines, ["sklearn.base.clone"], [remark])


def _scikit_learn_fit(model: Fit[Any], remarks: Sequence[str]) -> Cell:
    if not (keyword := next(iter(weighing(model.method, model.dataset, model.arguments)), None)):
        return _fit(estimator(model), remarks)
    fit = _fit(estimator(model), remarks, f", {keyword}=weights")
    weights = f"weights = np.where(y_train == 1, {literal(model.arguments['scale_pos_weight'])}, 1)"
    return fit._replace(lines=[weights, *fit.lines])


def _scikit_learn_errors(model: Fit[Any], sets: dict[str, str]) -> Cell:
    measure, doubles = measure_of(model), doubles_columns(model)
    trees, method = "model[-1]" if doubles else "model", measure.method
    lines = [
        "def errors(X, y):",
        *(["    X = model[0].transform(X)"] if doubles else []),
        f"    stages = chain([{trees}.init_.{method}(X)], {trees}.staged_{method}(X))",
        f"    return np.array([{measure.source('y', 'p')} for p in stages])",
        "",
        "",
        *(f"{name} = errors(X_{rows}, y_{rows})" for name, rows in sets.items()),
    ]
    return Cell(_("The error after each tree"), lines, ["itertools.chain", measure.path])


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


def _best_stage(model: Fit[Any], figure: Figure) -> list[str]:
    stop = splitting_stages(model).stop
    return [
        f"lowest = np.nanmin(validation{f'[:{stop}]' if stop else ''})",
        f"is_best = validation <= lowest * (1 + {LEVEL}) + validation[0] * {NO_ERROR}",
        _printed(figure, "is_best.argmax()"),
    ]


def boosting_cells(model: Fit[Any], output: int, figures: Figures, checks: Checks) -> list[Cell]:
    sets = {"training": "train"} | ({"validation": "held_out"} if figures[1:] else {})
    remarks = [*_gaps(checks), *caveats([model])]
    if model.method.name == "xgboost":
        pairs = ", ".join(f"(X_{rows}, y_{rows})" for rows in sets.values())
        fit = _fit(estimator(model), remarks, ", eval_set=sets, verbose=False")
        fit = fit._replace(lines=[f"sets = [{pairs}]", *fit.lines])
        errors = _xgboost_errors(model, sets)
    else:
        fit, errors = _scikit_learn_fit(model, remarks), _scikit_learn_errors(model, sets)
    lines = [*errors.lines, f"stage = {model.position}"]
    lines += [
        _printed(figure, f"{name}[stage]") for name, figure in zip(sets, figures, strict=False)
    ]
    if figures[1:]:
        lines += _best_stage(model, figures[-1])
    else:
        lines.append(f"print(model.{measure_of(model).method}(X_train))")
    return [fit, errors._replace(lines=lines), *([_tree(model, output)] if model.position else [])]


def _at_its_stage(fit: Fit[Any]) -> Call:
    """Before its first tree, every ensemble is a constant."""
    if has_trees(fit) and not fit.position:
        return constant(fit.dataset)
    return estimator(fit, fit.position)


def comparison_cells(fits: Sequence[Fit[Any]], figures: Figures, checks: Checks) -> list[Cell]:
    calls, measure = [_at_its_stage(fit) for fit in fits], measure_of(fits[-1])
    listed, remarks = ["models = {"], [*_gaps(checks), *caveats(list(filter(has_trees, fits)))]
    if not all(map(has_trees, fits)):
        remarks.insert(0, _("The app chose the penalties by cross-validation."))
    each = len(figures) // len(fits)
    for i, (fit, call) in enumerate(zip(fits, calls, strict=True)):
        pair = figures[i * each : (i + 1) * each]
        key = f"{literal(fit.title)}: "
        entry = f"{_promise(*pair)}\n{key}{call.source(LINE_WIDTH - len(INDENT + key))},"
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
        f'    print(f"{{name}}: {{training:{FORMAT}}}, {{held_out:{FORMAT}}}")',
    ]
    if each == 1:
        scoring[-2:] = [f'    print(f"{{name}}: {{training:{FORMAT}}}")']
    imports = [path for call in calls for path in call.paths()]
    return [
        Cell(_("The models"), [*listed, "}"], imports, remarks),
        Cell(_("Errors on the training rows and on the held-out rows"), scoring, [measure.path]),
    ]


def linear_cells(
    fits: Sequence[Fit[Path]], figures: Mapping[str, Figure], checks: Checks
) -> list[Cell]:
    model, best, *committed = fits
    cv, scoring = model.arguments["cv"], model.arguments["scoring"]
    folding = f"cv={cv}, scoring={literal(scoring)}"
    metric, sign = ("r2_score", "") if scoring == "r2" else (MSE.function, "-")
    coefficients = [
        "for name, coefficient in zip(features, model[-1].coef_):",
        '    print(f"{name} = {coefficient:.6g}")',
    ]
    errors = [
        f"training = {metric}(y_train, model.predict(X_train))",
        f"folds = cross_val_score(model, X_train, y_train, {folding})",
        _printed(figures["training"], "training"),
        _printed(figures["folds"], f"{sign}folds.mean()"),
    ]
    imports = [f"sklearn.metrics.{metric}", "sklearn.model_selection.cross_val_score"]
    cells = [
        _fit(estimator(model), list(_gaps(checks))),
        Cell(_("Coefficients"), coefficients),
        Cell(_("Cross-validation"), errors, imports),
    ]
    if "search" in figures:
        cells.append(_search(best, folding, figures["search"]))
    return [*cells, *(_test(fit, figures["test"]) for fit in committed)]


def _search(model: Fit[Path], folding: str, figure: Figure) -> Cell:
    parameter = literal(model.method.name.replace("_", "") + "__alpha")
    lines = [
        assigned_list("alphas", model.model.alphas[1:].tolist()),
        f"grid = {{{parameter}: alphas}}",
        f"search = GridSearchCV(model, grid, {folding})",
        "search.fit(X_train, y_train)",
        _printed(figure, "alphas[search.best_index_]"),
    ]
    return Cell(_("Choosing alpha"), lines, ["sklearn.model_selection.GridSearchCV"])


def _test(fit: Fit[Path], figure: Figure) -> Cell:
    call = estimator(fit)
    lines = [
        f"chosen = {call.source(LINE_WIDTH - len('chosen = '))}",
        "chosen.fit(X_train, y_train)",
        _printed(figure, "chosen.score(X_held_out, y_held_out)"),
    ]
    return Cell(_("The alpha that you committed to"), lines, list(call.paths()))
