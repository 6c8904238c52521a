"""Which rows train, and which are held out."""

from contextlib import suppress
from math import ceil

import numpy as np
import pandas as pd

from gbviz.data.arrays import Integers, Mask
from gbviz.data.preparing.choices import Choices, as_labels
from gbviz.data.remarks import Alternative, Remarks
from gbviz.language.translation import N_

FOLDS = 5
AT_RANDOM = Alternative(N_("Split at random"), "split", "random")


def by_class(choices: Choices) -> list[Alternative]:
    """The step towards a split that gives each class its share of the training rows."""
    if choices.split != "random":
        return [AT_RANDOM]
    return [] if choices.stratify else [Alternative(N_("Split each class alike"), "stratify", True)]


def split_rows(
    frame: pd.DataFrame, own_rows: int, choices: Choices, remarks: Remarks
) -> tuple[Integers, Mask]:
    """The rows that have a target, shuffled, and which of them train.

    Those from `own_rows` on came in a second file.
    """
    target = frame[choices.target]
    usable = target.notna().to_numpy()
    order = np.random.default_rng(choices.seed).permutation(len(frame))
    order = order[usable[order]]
    if choices.split == "all":
        message = N_("All rows train. The validation error is the mean over {k} folds of them.")
        remarks.add(message, k=min(FOLDS, len(order)))
        # In this order, the folds are those of scikit-learn's KFold(shuffle=True).
        order = np.random.RandomState(choices.seed).permutation(np.flatnonzero(usable))
        return order, np.ones(len(order), bool)
    if choices.split == "file":
        remarks.add(N_("The first file trains, and the second is held out."))
        return order, order < own_rows
    if choices.split == "column":
        marked = as_labels(frame[choices.split_column]) == choices.training_label
        return order, marked.to_numpy(bool)[order]
    if choices.split == "first":
        message = N_("The first {n} rows with a target train, and the others are held out.")
        remarks.add(message, n=choices.first_rows)
        return order, usable.cumsum()[order] <= choices.first_rows
    if not choices.library_split:
        message = N_("A random {percent}% of the rows train (seed {seed}).")
        remarks.add(message, percent=choices.percent, seed=choices.seed)
        return order, np.arange(len(order)) < round(len(order) * choices.percent / 100)
    training, held_out = _train_test_split(target[usable], choices, remarks)
    return np.flatnonzero(usable)[[*training, *held_out]], np.arange(len(order)) < len(training)


def _train_test_split(target: pd.Series, choices: Choices, remarks: Remarks) -> list[Integers]:
    """The rows of scikit-learn's function of this name, in its order."""
    n, share, seed = len(target), (100 - choices.percent) / 100, choices.seed
    call = f"train_test_split(test_size={share}, random_state={seed}"
    message = N_("A random {percent}% of the rows train, as in {call}.")
    if choices.task == "classification" and choices.stratify:
        from sklearn.model_selection import train_test_split  # slow to import

        with suppress(ValueError):
            rows = np.arange(n)
            parts = train_test_split(rows, test_size=share, random_state=seed, stratify=target)
            remarks.add(message, percent=choices.percent, call=call + ", stratify=y)")
            return list(parts)
        remarks.add(N_("There are too few rows to split each class alike."))
    remarks.add(message, percent=choices.percent, call=call + ")")
    # All that the library does without classes, which spares its import.
    rows, held_out = np.random.RandomState(seed).permutation(n), ceil(share * n)
    return [rows[held_out:], rows[:held_out]]
