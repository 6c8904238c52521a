"""The one model, of those on a page, that goes on to the test rows or to new ones."""

from typing import Any

import numpy as np

from gbviz.board.board import IN_TAB, Control
from gbviz.board.fit import Fit
from gbviz.board.methods import BOOSTING, CONSTANT, LOGISTIC, PENALTIES, XGBOOST, tuning
from gbviz.board.setting_kinds import Choice
from gbviz.board.study import Study
from gbviz.language.numbers import short
from gbviz.language.translation import N_
from gbviz.models.boosting.run import Run
from gbviz.views.shared.stages import TREES

_METHODS = BOOSTING, XGBOOST, LOGISTIC, PENALTIES["ridge"], PENALTIES["lasso"]
CHOSEN = Choice[str | None](
    N_("Model"), None, {method.name: method.title for method in _METHODS}, name="chosen_model",
    help=N_("At first, the one with the lowest validation error."),
)  # fmt: skip


def _candidates(study: Study[Any]) -> dict[str, Fit[Any]]:
    """Of several fits of one method, the first is the one at the cursor."""
    found: dict[str, Fit[Any]] = {}
    for fit in study.fits:
        if fit.method is not CONSTANT:
            found.setdefault(fit.method.name, fit)
    return found


def validation_error(fit: Fit[Any]) -> float:
    """A run that diverged is the worst."""
    return float(np.nan_to_num(fit.errors[1], nan=np.inf))


def chosen_fit(study: Study[Any]) -> Fit[Any]:
    fits = _candidates(study)
    best = min(fits.values(), key=validation_error)
    return fits.get(study.settings[CHOSEN] or "", best)


def model_controls(study: Study[Any]) -> list[Control]:
    titles = {name: fit.title for name, fit in _candidates(study).items()}
    choice = Control(CHOSEN, chosen_fit(study).method.name, IN_TAB, options=titles)
    return [choice] if len(titles) > 1 else []


def main_settings(fit: Fit[Any]) -> str:
    """By the libraries' names for them."""
    if isinstance(fit.model, Run):
        values = {name: fit.arguments[name] for name in TREES} | {"n_estimators": fit.position}
        if (weight := fit.arguments.get("scale_pos_weight", 1)) != 1:
            values["scale_pos_weight"] = weight
    else:
        values = tuning(fit)
    return ", ".join(f"{name} = {short(value)}" for name, value in values.items())
