"""The column to predict."""

import numpy as np
import pandas as pd

from gbviz.data.arrays import Floats
from gbviz.data.limits import MAX_CLASSES
from gbviz.data.preparing.choices import Choices, as_labels, is_number
from gbviz.data.remarks import DataError, Remarks, clipped, listed
from gbviz.language.translation import N_, _


def numeric_target(column: pd.Series, choices: Choices, remarks: Remarks) -> Floats:
    name = clipped(column.name)
    if not is_number(column):
        message = _("“{name}” does not hold numbers. Predict classes, or choose another target.")
        raise DataError(message.format(name=name))
    if not choices.log_target:
        remarks.add(N_("The target is {names}, a number."), column.name)
        return column.to_numpy()
    if column.min() <= 0:
        message = _("“{name}” goes down to {low}, and only a number above 0 has a logarithm.")
        raise DataError(message.format(name=name, low=f"{column.min():g}"))
    message = N_("The target is the natural logarithm of {names}, and errors are on that scale.")
    remarks.add(message, column.name)
    return np.log(column.to_numpy())


def class_target(
    column: pd.Series, training: pd.Series, remarks: Remarks
) -> tuple[Floats, tuple[str, ...]]:
    """Each row's position among the training rows' classes, or NaN; and those classes."""
    counts = training.value_counts().sort_index()
    if len(counts) > MAX_CLASSES:
        message = _(
            "“{name}” has {n} different values, but at most {limit} can be classes. "
            "Choose another target, or predict a number."
        )
        raise DataError(message.format(name=clipped(column.name), n=len(counts), limit=MAX_CLASSES))
    classes = as_labels(counts.index.to_series()).tolist()
    if len(classes) < 2:
        message = _("All training rows are of the class {label}. Choose another target or split.")
        raise DataError(message.format(label=listed(classes)))
    sizes = ", ".join(f"“{clipped(c)}” ({n})" for c, n in zip(classes, counts, strict=True))
    message = N_("The target is {names}. Its classes, with their training rows: {classes}.")
    remarks.add(message, column.name, classes=sizes)
    positions = counts.index.get_indexer(column)
    return np.where(positions < 0, np.nan, positions), tuple(classes)
