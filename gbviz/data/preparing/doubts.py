"""Why columns are used as they are, and what in that deserves a second look."""

import numpy as np
import pandas as pd

from gbviz.data.arrays import TEXT, Floats
from gbviz.data.preparing.choices import (
    MAX_CATEGORIES,
    Choices,
    counts_rows,
    is_free_text,
    is_identifier,
    is_number,
    is_sorted,
    is_whole,
    marks_split,
)
from gbviz.data.preparing.split import AT_RANDOM
from gbviz.data.remarks import AS_DATES, Alternative, Remark, Remarks, clipped
from gbviz.language.translation import N_

FEW_VALUES = 10  # so few whole numbers may be codes for classes
LEAST_EVIDENCE = 8  # rows outside the commonest class; fewer may line up with a feature by chance
FIRST_LOOK = 60  # rows, which clear nearly every feature of giving the target away

PUT_BACK = Alternative(N_("Put back"), "put_back")
LEAVE_OUT = Alternative(N_("Leave out"), "left_out")


def about_choices(frame: pd.DataFrame, choices: Choices, wishes: Choices) -> tuple[Remark, ...]:
    """`choices` are the `wishes`, completed."""
    remarks, target = Remarks(), frame[choices.target]
    _about_task(target, choices, wishes, remarks)
    if choices.split == "column":
        message = N_("Rows with “{label}” in {names} train, and the others are held out.")
        label, sure = clipped(str(choices.training_label)), wishes.split is not None
        remarks.add(message, str(choices.split_column), AT_RANDOM, label=label, sure=sure)
    features, asked_for = set(choices.features or ()), {*wishes.put_back, *(wishes.features or ())}
    y, classes = _as_numbers(target), choices.task == "classification"
    for name, column in frame.items():
        if name in features:
            _about_dates(column, remarks)
            if len(features) > 1 and _gives_away(column, y, classes):
                message = N_("{names} alone gives “{target}” away. Would it be known in advance?")
                remarks.add(message, name, LEAVE_OUT, target=clipped(target.name))
            elif len(features) > 1 and counts_rows(column):
                message = N_("{names} counts the rows. It is a feature, but may be an identifier.")
                remarks.add(message, name, LEAVE_OUT, sure=name in asked_for)
        elif name not in (choices.target, choices.split_column):
            _about_unused(column, target, name in wishes.left_out, remarks)
    return remarks.all()


def _about_task(target: pd.Series, choices: Choices, wishes: Choices, remarks: Remarks) -> None:
    if not is_number(target) or target.dropna().isin((0, 1)).all():
        return
    n, sure = target.nunique(), wishes.task is not None
    if choices.task == "classification":
        way = Alternative(N_("Predict a number"), "task", "regression")
        remarks.add(
            N_("The numbers in {names} were taken for classes."), target.name, way, sure=sure
        )
    elif n <= min(FEW_VALUES, target.count() / 2) and is_whole(target):
        way = Alternative(N_("Predict classes"), "task", "classification")
        message = N_("{names} holds only {n} different whole numbers. Are they classes?")
        remarks.add(message, target.name, way, n=n, sure=sure)


def _about_unused(column: pd.Series, target: pd.Series, told: bool, remarks: Remarks) -> None:
    message, sure = N_("Not chosen as features: {names}."), True
    if is_identifier(column):
        message = N_("Left out as an identifier, which may give the target away: {names}.")
    elif is_free_text(column):
        message = N_(
            "Left out, since its text seldom repeats, as in a name or identifier: {names}."
        )
    elif marks_split(column):
        message, sure = N_("Left out, since its name says that it marks a split: {names}."), False
    elif counts_rows(column) and is_sorted(target):
        message = N_("Left out, since it counts the rows, which are sorted by the target: {names}.")
        sure = False
    remarks.add(message, column.name, PUT_BACK, sure=sure or told)


def _about_dates(column: pd.Series, remarks: Remarks) -> None:
    if not (is_whole(column) and 1900_00_00 < column.min() <= column.max() < 2100_00_00):
        return
    digits = column.dropna().drop_duplicates().astype(int).astype(TEXT)
    if not pd.to_datetime(digits, format="%Y%m%d", errors="coerce").hasnans:
        message = N_("The numbers in {names} look like dates, such as {example}.")
        remarks.add(message, column.name, AS_DATES, example=digits.iloc[0])


def _as_numbers(column: pd.Series) -> Floats:
    if is_number(column):
        return column.to_numpy()
    return np.where(column.isna(), np.nan, column.factorize()[0])


def _gives_away(column: pd.Series, y: Floats, classes: bool) -> bool:
    """Whether the target is the same column in other words, on another scale, or in bands."""
    x = _as_numbers(column)
    known = np.flatnonzero(~np.isnan(x + y))
    for rows in (known[:: 1 + len(known) // FIRST_LOOK], known):
        order = rows[np.argsort(x[rows])]
        across, steps = np.diff(x[order]), np.diff(y[order])
        if steps[across == 0].any():
            return False
        repeats = np.count_nonzero(across) < min(MAX_CATEGORIES, len(known) / 4)
        in_bands = classes and np.count_nonzero(steps) < len(np.unique(y[rows]))
        in_order = in_bands or (steps >= 0).all() or (steps <= 0).all()
        if not (repeats or (is_number(column) and in_order)):
            return False
    commonest = np.unique(y[known], return_counts=True)[1].max(initial=0)
    return bool(len(known) > len(x) / 2 and len(known) - commonest >= LEAST_EVIDENCE)
