"""The Ridge and lasso page on the rows of a fitted Path. Its fits are quick, so they stay live."""

from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.board.board import Board
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.data.dataset import Dataset, Rows
from gbviz.models import checks
from gbviz.models.linear.path import Path
from gbviz.views.own_model.fit import target_name
from gbviz.views.ridge_lasso.page import PAGE
from gbviz.views.ridge_lasso.settings import LinearSettings
from gbviz.views.ridge_lasso.study import LinearStudy
from gbviz.views.shared.data import DRAWN


class OwnSettings(LinearSettings):
    # As for a drawing, the page then offers no way to resize or resample the rows.
    data = replace(LinearSettings.data, default=DRAWN, options={DRAWN: ""})


def _rows(path: Path, X: Any, y: Any) -> Rows:
    matrix = path.table.read(X)
    checks.column_count(matrix.shape[1], path.coefs.shape[1])
    return Rows(matrix, checks.numeric_target(y, len(matrix)))


def _draw(study: LinearStudy) -> Board:
    board = PAGE.draw(study)
    return replace(board, controls=[c for c in board.controls if c.name != "data"])


def path_page(
    path: Path, X: Any, y: Any, validation: tuple[Any, Any] | None
) -> tuple[AnyView, Settings]:
    """The page, and the settings that made this path, at its best alpha."""
    train = _rows(path, X, y)
    error = np.mean((path.predict(train.X, -1) - train.y) ** 2)
    if not np.isclose(error, path.train_error[-1], rtol=1e-6, atol=1e-9 * train.y.var()):
        raise ValueError("X and y are not the rows that this path was fitted on")
    held_out = _rows(path, *validation) if validation else train
    dataset = Dataset(train, held_out, tuple(path.feature_names), target_name(y))
    # Choose reports a test score, which the training rows cannot give.
    tabs = [tab for tab in PAGE.tabs if validation or tab.name != "choose"]
    page = replace(PAGE, settings=OwnSettings, load=lambda *_: dataset, draw=_draw, tabs=tabs)
    link = {**path.arguments, "alpha": path.best_alpha}
    texts = {
        name: page.table[name].write(value) for name, value in link.items() if value is not None
    }
    return page, page.read(texts)[0]
