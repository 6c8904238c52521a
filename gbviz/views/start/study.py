"""The models of the opening pictures. Errors are in minutes: the root of the mean square."""

from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import BOOSTING, PENALTIES, XGBOOST
from gbviz.board.study import Study
from gbviz.data.arrays import Floats
from gbviz.data.built_in import catalogue
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.models.boosting.run import Run
from gbviz.models.linear.path import Path
from gbviz.views.start.settings import LINEAR_PICTURES, STUMPS, XGBOOST_PICTURES, StartSettings

DEEP = 8


def load(settings: StartSettings, table: OwnTable | None = None) -> Dataset:
    """The picture chooses the data."""
    name = "dice" if settings.picture in LINEAR_PICTURES else "trips"
    return catalogue.load(name, **settings.but(data=name).sample)


def errors(fit: Fit[Any]) -> tuple[float, float]:
    """On the trips that it learned from, and on new ones."""
    known, new = np.sqrt(fit.errors)
    return known, new


class StartStudy(Study[StartSettings]):
    @property
    def fits(self) -> list[Fit[Any]]:
        return [self.fit]

    @property
    def fit(self) -> Fit[Any]:
        """The model in the picture. Beside the visitor's split, it is the computer's."""
        settings, picture = self.settings, self.settings.picture
        if picture in ("line", *LINEAR_PICTURES):
            return self.linear(settings.alpha if picture in PENALTIES else 0.0)
        if picture in XGBOOST_PICTURES:
            gamma = settings.gamma if picture == "gamma" else 0.0
            return self.deep_tree(gamma, settings.reg_lambda if picture == "lambda" else 0.0)
        if picture in ("rate", "boosting"):
            stage = settings.stage if picture == "boosting" else 1
            return self.stumps(settings.learning_rate).at(stage)
        return self.stumps().at(2 if picture == "sum" else 1)

    def linear(self, alpha: float = 0.0) -> Fit[Path]:
        penalty = "lasso" if alpha and self.settings.picture == "lasso" else "ridge"
        return PENALTIES[penalty](self.dataset, alphas=(alpha,), cv=None)

    def stumps(self, rate: float = 1.0) -> Fit[Run]:
        return BOOSTING(self.dataset, learning_rate=rate, max_depth=1, n_estimators=STUMPS)

    def deep_tree(self, gamma: float = 0.0, reg_lambda: float = 0.0) -> Fit[Run]:
        prices = {"gamma": gamma, "reg_lambda": reg_lambda}
        return XGBOOST(self.dataset, learning_rate=1.0, max_depth=DEEP, n_estimators=1, **prices)

    def own_stump(self, hours: Floats) -> Floats:
        """What the visitor's split predicts. A side with no trips takes the mean of all."""
        (X, y), split = self.dataset.train, self.settings.split
        sides = y[X[:, 0] <= split], y[X[:, 0] > split]
        early, late = (side.mean() if len(side) else y.mean() for side in sides)
        return np.where(hours <= split, early, late)

    @property
    def own_error(self) -> float:
        X, y = self.dataset.train
        return float(np.sqrt(np.mean((y - self.own_stump(X[:, 0])) ** 2)))
