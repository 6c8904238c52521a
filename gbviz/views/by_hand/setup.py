"""The page's settings, and the way from them to a fit."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.board.settings import Cells, Choice, Number, Settings
from gbviz.data.dataset import Dataset
from gbviz.language import N_
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.views.by_hand.calculation import Calculation
from gbviz.views.by_hand.examples import EXAMPLES
from gbviz.views.by_hand.table import TypedTable
from gbviz.views.shared import stages
from gbviz.views.xgboost import settings as xgboost_settings

MAX_DECIMALS = 10

CELLS = Cells("cells", N_("Table"), "", max_length=3000)
TASK = Choice(
    "task", N_("The last column holds"), "auto",
    {
        "auto": N_("Whatever it looks like"),
        "regression": N_("Numbers"),
        "classification": N_("Two classes"),
    },
    help=N_("Words, or only 0 and 1, look like classes."),
)  # fmt: skip
DECIMALS = Number(
    "decimals", N_("Decimals"), None, 0, MAX_DECIMALS, step=1, whole=True,
    help=N_("Only what is shown is rounded. If you work from it, your last digits may differ."),
)  # fmt: skip
STEP = Number(
    "step", N_("Step"), 1, 1, 1000, step=1, whole=True,
    help=N_("One formula at a time. The arrow keys step too."),
)  # fmt: skip

# The model's defaults come from the example.
METHOD = Choice(
    "method", N_("Method"), None, {"classic": N_("Gradient boosting"), "xgboost": N_("XGBoost")},
    resets=("step",),
)  # fmt: skip
SIZES = (
    replace(stages.LEARNING_RATE, default=None),
    replace(stages.MAX_DEPTH, default=None, high=4),
    replace(stages.N_ESTIMATORS, default=None, high=10, step=1),
)
REG_LAMBDA = replace(xgboost_settings.REG_LAMBDA, default=None)
GAMMA = replace(xgboost_settings.GAMMA, default=None)
MIN_CHILD_WEIGHT = replace(xgboost_settings.MIN_CHILD_WEIGHT, default=None)
PENALTIES = (REG_LAMBDA, GAMMA, MIN_CHILD_WEIGHT)

_OWN_TO_AN_EXAMPLE = (CELLS, TASK, METHOD, *SIZES, *PENALTIES, DECIMALS, STEP)
DATA = Choice(
    "data", N_("Example"), "houses", {name: example.title for name, example in EXAMPLES.items()},
    resets=tuple(setting.name for setting in _OWN_TO_AN_EXAMPLE),
)  # fmt: skip
SETTINGS = (DATA, *_OWN_TO_AN_EXAMPLE)


def read_table(settings: Settings) -> TypedTable:
    return TypedTable(settings.cells or EXAMPLES[settings.data].cells, settings.task)


def load(settings: Settings) -> Dataset:
    return read_table(settings).dataset


def _decimals(dataset: Dataset) -> int:
    """About five digits for the range of the target, and six for probabilities."""
    if dataset.classes:
        return 6
    y = dataset.train.y
    spread = float(np.ptp(y)) if len(y) and np.isfinite(y).all() else 0.0
    return min(max(4 - math.floor(math.log10(spread or 100)), 2), MAX_DECIMALS)


def completed(settings: Settings, dataset: Dataset) -> Settings:
    """With a value for all that the link leaves open."""
    defaults = {**EXAMPLES[settings.data].defaults, "decimals": _decimals(dataset)}
    return settings.but(**{name: v for name, v in defaults.items() if settings[name] is None})


def fit_arguments(settings: Settings, dataset: Dataset) -> dict[str, Any]:
    settings = completed(settings, dataset)
    if settings.method == "classic":
        return {"loss": "log_loss" if dataset.classes else "squared_error"} | settings.pick(SIZES)
    objective = "binary:logistic" if dataset.classes else "reg:squarederror"
    return {"objective": objective} | settings.pick((*SIZES, *PENALTIES))


def fit(settings: Settings, dataset: Dataset) -> Run:
    """For a table without faults."""
    arguments = fit_arguments(settings, dataset)
    method = fit_xgboost if "objective" in arguments else fit_gradient_boosting
    return dataset.remember(tuple(arguments.items()), lambda: method(*dataset.train, **arguments))


def calculation(settings: Settings, dataset: Dataset) -> Calculation:
    return Calculation(dataset, fit(settings, dataset), completed(settings, dataset).decimals)
