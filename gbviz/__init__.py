"""Gradient boosting, XGBoost and ridge/lasso, with every intermediate number in reach."""

from typing import TYPE_CHECKING, Any

from gbviz.data.reading import read_table
from gbviz.data.remarks import DataError
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.models.linear.path import fit_path
from gbviz.models.loading import load_model

if TYPE_CHECKING:
    from gbviz.hosts.notebook import show

__version__ = "0.1.0"
__all__ = [
    "DataError",
    "fit_gradient_boosting",
    "fit_path",
    "fit_xgboost",
    "load_model",
    "read_table",
    "show",
]


def __getattr__(name: str) -> Any:
    """`show` brings all the pages with it, so it is imported only by those who use it."""
    if name != "show":
        raise AttributeError(f"module 'gbviz' has no attribute {name!r}")
    from gbviz.hosts.notebook import show

    return show
