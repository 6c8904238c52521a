"""What a model predicts at a stage, in the picture that suits the data."""

from typing import Any

import numpy as np

from gbviz.charts.fit_clouds import PredictedAgainstActual, ProbabilityStrips
from gbviz.charts.fit_curves import CurveFit, ProbabilityCurves
from gbviz.charts.fit_maps import ProbabilityMap, ValueMap
from gbviz.charts.picture import MAX_NAMED_CLASSES, Picture, Predictor, Staged
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.models.boosting.grid import GridReplay
from gbviz.models.boosting.run import Replay, Run
from gbviz.models.trees.nodes import Stop


def picture(dataset: Dataset, predictor: Predictor, **options: Any) -> Picture:
    """`options` are those of `Picture`."""
    X, classes = dataset.train.X, dataset.classes
    has_colours = len(classes or ()) <= MAX_NAMED_CLASSES
    kind: type[Picture]
    if X.shape[1] == 1 and has_colours:
        kind = ProbabilityCurves if classes else CurveFit
    elif X.shape[1] == 2 and has_colours and not np.isnan(X).any():
        kind = ProbabilityMap if classes else ValueMap
    else:
        kind = ProbabilityStrips if classes else PredictedAgainstActual
    return kind(dataset, predictor, **options)


def run_predictor(run: Run, *, raw: bool = False) -> Predictor:
    """With `raw`, a classifier gives F itself instead of probabilities."""

    def staged(replay: Replay) -> Staged:
        return replay.at if raw else replay.prediction

    def follow(X: Floats) -> Staged:
        # A staircase asks at the very thresholds, which rounding would move.
        return staged(Replay(run, X.T.copy() if X.shape[1] == 1 else run.data.reader.read(X)))

    cuts = np.empty(0)
    if len(run.data.features) == 1 and run.categories:
        cuts = np.union1d(run.categories.codes, run.categories.codes + 1).astype(float)
    elif len(run.data.features) == 1:
        cuts = np.unique(run.nodes["left_below"][run.nodes["stop"] == Stop.NONE])
    return Predictor(follow, cuts, lambda xs, ys: staged(GridReplay(run, xs, ys)))


def fit_chart(dataset: Dataset, run: Run, span: int = 6, **options: Any) -> Picture:
    return picture(dataset, run_predictor(run), span=span, **options)
