"""The tables that the page starts from, each with the settings that make its point."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gbviz.board.setting_kinds import join_cells
from gbviz.language.translation import N_, _

NO, YES = N_("No"), N_("Yes")

_CLASSIC = {
    "method": "classic",
    "n_estimators": 3,
    "reg_lambda": 1.0,
    "gamma": 0.0,
    "min_child_weight": 0.0,
}
_ONE_XGBOOST_STUMP = _CLASSIC | {
    "method": "xgboost",
    "n_estimators": 1,
    "max_depth": 1,
    "learning_rate": 1.0,
    "min_child_weight": 1.0,
}


class Example(NamedTuple):
    title: str
    hint: str
    columns: Mapping[str, tuple[float | str, ...]]  # the last is the target
    defaults: Mapping[str, Any]

    @property
    def cells(self) -> str:
        rows = [self.columns, *zip(*self.columns.values(), strict=True)]
        return join_cells([_(c) if isinstance(c, str) else c for c in row] for row in rows)


EXAMPLES = {
    "houses": Example(
        N_("Six houses"),
        "",
        {
            N_("area"): (60, 80, 100, 60, 80, 100),
            N_("central"): (0, 0, 1, 0, 0, 0),
            N_("price"): (150, 200, 250, 130, 180, 220),
        },
        _CLASSIC | {"max_depth": 3, "learning_rate": 0.5},
    ),
    "people": Example(
        N_("Six people"),
        "",
        {
            N_("likes red"): (1, 0, 0, 0, 0, 0),
            N_("sleep hours"): (22, 36, 36, 20, 25, 28),
            N_("uses social media"): (NO, YES, NO, YES, YES, YES),
        },
        _CLASSIC | {"max_depth": 2, "learning_rate": 0.1},
    ),
    "jump": Example(
        N_("One jump"),
        N_("Why is the paper's gain half the library's?"),
        {"x": (1, 2, 3, 4), "y": (0, 0, 10, 10)},
        _ONE_XGBOOST_STUMP | {"gamma": 10.0},
    ),
    "labels": Example(
        N_("Four ones, two zeros"),
        N_("Why do the leaves not add up to the probability?"),
        {"x": (1, 2, 3, 4, 5, 6), "y": (1, 1, 1, 1, 0, 0)},
        _ONE_XGBOOST_STUMP | {"learning_rate": 0.3, "min_child_weight": 0.0},
    ),
    "crossed": Example(
        N_("Two by two"),
        N_("How can a split below gamma survive?"),
        {"x1": (0, 0, 1, 1), "x2": (0, 1, 0, 1), "y": (0, 10, 11, 2)},
        _ONE_XGBOOST_STUMP | {"max_depth": 2, "reg_lambda": 0.0, "gamma": 10.0},
    ),
}
