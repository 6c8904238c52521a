"""From a table and its owner's choices to a Dataset, with a list of all that was done."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.data.dataset import Dataset, Rows
from gbviz.data.limits import MAX_CELLS, MAX_COLUMNS
from gbviz.data.memo import Memo
from gbviz.data.preparing.choices import Choices
from gbviz.data.preparing.encoding import Feature, learn_features
from gbviz.data.preparing.split import FOLDS, by_class, split_rows
from gbviz.data.preparing.target import class_target, numeric_target
from gbviz.data.remarks import DataError, Remark, Remarks, distinct
from gbviz.language.translation import N_, _

MIN_TRAINING_ROWS = 3
PRIVATE_MEGABYTES = 128  # for the fits of one table; a server puts all tables under one limit


@dataclass(frozen=True, eq=False)
class Prepared:
    dataset: Dataset
    remarks: tuple[Remark, ...]
    positions: Integers  # in the table, of each training row and then of each held-out row


def prepare(frame: pd.DataFrame, choices: Choices, test: pd.DataFrame | None = None) -> Prepared:
    """`choices` are `completed`. `test` holds the held-out rows, with the columns in use."""
    remarks, target = Remarks(), str(choices.target)
    if len(frame.columns) < 2:
        raise DataError(_("Only one column was found, but two are needed. Check the separator."))
    own_rows = len(frame)
    if test is not None:
        frame = pd.concat([frame[test.columns], test], ignore_index=True)
    if unlabelled := int(frame[target].isna().sum()):
        remarks.add(N_("Rows left out for having no {names}: {n}."), target, n=unlabelled)
    order, trains = split_rows(frame, own_rows, choices, remarks)
    frame = frame.take(order)
    _check_split(trains, choices)

    about_target, classes = Remarks(), None
    if choices.task == "regression":
        y = numeric_target(frame[target], choices, about_target)
    else:
        y, classes = class_target(frame[target], frame[target][trains], about_target)
    known = ~np.isnan(y)
    if not known.all():
        message = N_("Held-out rows left out, since no training row has their class: {n}.")
        remarks.add(message, *by_class(choices), n=int((~known).sum()))
        frame, y, trains = frame[known], y[known], trains[known]
        _check_split(trains, choices)

    features = learn_features(frame[list(choices.features or ())], trains, remarks)
    order, n_train = np.argsort(~trains, kind="stable"), int(trains.sum())  # training rows first
    X, y = _encoded(frame, order, features, remarks), y[order]
    target_name = f"log({target})" if choices.log_target else target
    *names, target_name = distinct([*(n for f in features for n in f.names), target_name])
    end = len(y) - _test_size(len(y) - n_train, choices, remarks)
    dataset = Dataset(
        train=Rows(X[:n_train], y[:n_train]),
        held_out=Rows(X[n_train:end], y[n_train:end]),
        test=Rows(X[end:], y[end:]) if end < len(y) else None,
        folds=min(FOLDS, len(y)) if choices.split == "all" else 0,
        feature_names=tuple(names),
        target_name=target_name,
        classes=classes,
        features=tuple(features),
        memo=Memo(PRIVATE_MEGABYTES),
    )
    positions = frame.index.to_numpy()[order[:end]]
    return Prepared(dataset, about_target.all() + remarks.all(), positions)


def _test_size(held_out: int, choices: Choices, remarks: Remarks) -> int:
    """The held-out rows are in random order, so the last ones are a fair choice."""
    size = held_out // 2 if choices.test_part else 0
    if size:
        remarks.add(N_("Held-out rows that are sealed, as a test: {n}."), n=size)
    return size


def _check_split(trains: Mask, choices: Choices) -> None:
    if trains.sum() < MIN_TRAINING_ROWS or (trains.all() and choices.split != "all"):
        message = _(
            "Of the rows with a target, {a} would train and {b} be held out. "
            "At least {least} and 1 are needed: add rows, or change the target or the split."
        )
        raise DataError(message.format(a=trains.sum(), b=(~trains).sum(), least=MIN_TRAINING_ROWS))


def _encoded(
    frame: pd.DataFrame, order: Integers, features: list[Feature], remarks: Remarks
) -> Floats:
    if not features:
        raise DataError(_("No feature is left. Choose one under Task and features."))
    width = features[-1].columns.stop
    if width > MAX_COLUMNS or width * len(frame) > MAX_CELLS:
        message = _("With a column for each label there would be {n}. Leave out some text columns.")
        raise DataError(message.format(n=width))
    X = np.empty((len(frame), width))
    for feature in features:
        X[:, feature.columns] = values = feature.encode(frame[feature.name])[order]
        if np.isnan(values[:, 0]).any():
            message = N_(
                "Values are missing in {names}. Trees send them to the better side; "
                "linear models fill in the mean, within each fold."
            )
            remarks.add(message, feature.name)
    return X
