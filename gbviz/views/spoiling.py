"""The settings that put mistakes into the training rows."""

from gbviz.board.board import Control, controls
from gbviz.board.settings import Number, Settings
from gbviz.data.dataset import Dataset
from gbviz.data.wrong_targets import with_flipped_labels, with_outliers
from gbviz.language import N_
from gbviz.views.shared.data import DATA_GROUP, load_data

OUTLIERS = Number(
    "outliers", N_("Outliers"), 0, 0, 30, step=1, whole=True,
    help=N_("How many training rows get a target that is far too high."),
)  # fmt: skip
FLIPPED = Number(
    "flipped", N_("Flipped labels"), 0.0, 0, 0.5, step=0.01,
    help=N_("The share of the training rows that get a wrong label."),
)  # fmt: skip
SPOILING = (OUTLIERS, FLIPPED)


def load_spoiled(settings: Settings) -> Dataset:
    dataset = load_data(settings)
    if dataset.classes:
        return with_flipped_labels(dataset, settings.flipped)
    return with_outliers(dataset, settings.outliers)


def spoiling_controls(settings: Settings, dataset: Dataset) -> list[Control]:
    return controls(settings, FLIPPED if dataset.classes else OUTLIERS, place=DATA_GROUP)
