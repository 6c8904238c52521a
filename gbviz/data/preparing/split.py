"""Which rows train, and which are held out."""

import numpy as np
import pandas as pd

from gbviz.data.arrays import Mask
from gbviz.data.preparing.choices import Choices, as_labels
from gbviz.data.remarks import Remarks, clipped
from gbviz.language.translation import N_


def training_rows(frame: pd.DataFrame, choices: Choices, remarks: Remarks) -> Mask:
    """`frame` is shuffled, and its index holds each row's place in the file."""
    if choices.split == "column":
        message = N_("Rows with “{label}” in {names} train, and the others are held out.")
        remarks.add(message, str(choices.split_column), label=clipped(str(choices.training_label)))
        return (as_labels(frame[choices.split_column]) == choices.training_label).to_numpy(bool)
    if choices.split == "first":
        remarks.add(
            N_("The first {n} rows train, and the others are held out."), n=choices.first_rows
        )
        return frame.index.to_numpy() < choices.first_rows
    if choices.task == "regression":
        message = N_("A random {percent}% of the rows train (seed {seed}).")
        place = np.arange(len(frame))
    else:
        message = N_("A random {percent}% of each class train (seed {seed}).")
        # How far each row is through its own class: the classes then fill up evenly.
        classes = frame[choices.target].groupby(frame[choices.target])
        place = (classes.cumcount() / classes.transform("size")).to_numpy()
    remarks.add(message, percent=choices.percent, seed=choices.seed)
    wanted = min(round(len(frame) * choices.percent / 100), len(frame) - 1)
    return np.argsort(np.argsort(place, kind="stable")) < wanted
