"""What a table's owner chooses, and sensible guesses for what they have not chosen yet."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gbviz.data.arrays import TEXT
from gbviz.data.limits import MAX_CLASSES
from gbviz.data.reading.layout import ROW_NAMES

MAX_CATEGORIES = 20  # of one text column; rarer labels get no column of their own

_CLASS_NAMES = r"class|label|outcome|species|survived|category|nhãn|lớp|kelas"
_TARGET_NAME = re.compile(rf"y|target|response|{_CLASS_NAMES}|(sale)?price|giá( .*)?|harga", re.I)
_SPLIT_NAME = re.compile(r"(is[_ .]?)?(train(ing)?|test)([_ .]?set)?|split|(sub)?set", re.I)
_TRAINING_LABEL = re.compile(r"train.*|true|t|yes|y|1", re.I)
_IDENTIFIER_NAME = re.compile(
    rf"(?i:(.*[_ .])?id|{ROW_NAMES}(\.?names)?|index|no\.?|#|stt|unnamed: 0)|.*[a-z]I[dD]"
)


@dataclass(frozen=True)
class Choices:
    """None means: guess it."""

    target: str | None = None
    task: str | None = None  # "regression" or "classification"
    log_target: bool = False
    features: tuple[str, ...] | None = None
    put_back: tuple[str, ...] = ()  # features besides those
    left_out: tuple[str, ...] = ()
    split: str | None = None  # "random", "first", "column", "file" or "all"
    percent: int = 75  # of the rows train, in a random split
    seed: int = 0
    stratify: bool = True  # whether each class is split in that share
    library_split: bool = True  # not so the sample table, whose links must keep their rows
    test_part: bool = False  # whether half of the held-out rows are sealed, as a test
    first_rows: int | None = None
    split_column: str | None = None
    training_label: str | None = None  # what the training rows have in `split_column`


def is_number(column: pd.Series) -> bool:
    return column.dtype.kind == "f"


def is_date(column: pd.Series) -> bool:
    return column.dtype.kind == "M"


def as_labels(column: pd.Series) -> pd.Series:
    """Any column as text, with 1 and not 1.0."""
    text = column.astype(TEXT)
    return text.str.removesuffix(".0") if is_number(column) else text


def is_whole(column: pd.Series) -> bool:
    return is_number(column) and not (column.to_numpy() % 1 > 0).any()


def is_identifier(column: pd.Series) -> bool:
    """By its name and its values alike. A model could learn the file's order from it."""
    named = _IDENTIFIER_NAME.fullmatch(column.name) and column.nunique() > 0.9 * len(column)
    return bool(named and (is_whole(column) or column.dtype.kind == "O"))


def is_free_text(column: pd.Series) -> bool:
    """Whether its labels are too many to learn from."""
    if column.dtype.kind != "O":
        return False
    labels, filled = column.nunique(), column.count()
    return labels == filled > 3 or labels > max(MAX_CATEGORIES, filled / 2)


def counts_rows(column: pd.Series) -> bool:
    values = column.to_numpy()
    return (
        is_number(column) and len(values) > 3 and values[0] in (0, 1) and all(np.diff(values) == 1)
    )


def is_sorted(target: pd.Series) -> bool:
    """Whether numbers only rise or only fall, or each label's rows come together."""
    known = target.dropna()
    values = known if is_number(known) else pd.Series(known.factorize()[0])
    return bool(values.is_monotonic_increasing or values.is_monotonic_decreasing)


def marks_split(column: pd.Series) -> bool:
    return bool(_SPLIT_NAME.fullmatch(column.name)) and _training_label(column) is not None


def split_labels(column: pd.Series) -> list[str]:
    """The labels that could mark the training rows, the commonest first."""
    return as_labels(column.value_counts().index[:MAX_CATEGORIES].to_series()).tolist()


def _training_label(column: pd.Series) -> str | None:
    labels = split_labels(column)
    label = next(filter(_TRAINING_LABEL.fullmatch, labels), None)
    if label is None or not 2 <= len(labels) <= 3:
        return None
    marks_test_rows = "test" in column.name.lower() and not label.lower().startswith("train")
    return next(other for other in labels if other != label) if marks_test_rows else label


def completed(choices: Choices, frame: pd.DataFrame) -> Choices:
    """With a guess for all that is None, or that names a column which the table does not have."""
    columns = dict(frame.items())
    markers = [name for name, column in columns.items() if marks_split(column)]
    unfit = {n for n, column in columns.items() if is_identifier(column) or is_free_text(column)}
    counters = {name for name, column in columns.items() if counts_rows(column)}
    plain = [name for name in columns if name not in markers and name not in unfit]
    target = choices.target
    if target not in columns:
        target = _likely_target(frame, sorted(plain, key=lambda name: name not in counters))
    others = [name for name in columns if name != target]
    markers = [name for name in markers if name != target]

    split = choices.split or ("column" if markers else "random")
    by, label = None, None
    if split == "column" and others:
        by = choices.split_column if choices.split_column in others else (markers or others)[-1]
        labels = split_labels(frame[by])
        label = choices.training_label
        if label not in labels:
            label = _training_label(frame[by]) or next(iter(labels), None)

    leaks = counters if is_sorted(frame[target]) else set()
    wanted = set(plain) - leaks - {target} if choices.features is None else set(choices.features)
    if not wanted and choices.features is None:  # x = 1, 2, 3, ... alone is no identifier
        wanted = {name for name in others if is_number(frame[name])}
    wanted = wanted.union(choices.put_back).difference(choices.left_out, [by])
    task = choices.task or _likely_task(frame[target])
    return replace(
        choices,
        target=target,
        task=task,
        log_target=choices.log_target and task == "regression",
        features=tuple(name for name in others if name in wanted),
        split=split,
        first_rows=choices.first_rows or int(frame[target].count()) * 3 // 4,
        split_column=by,
        training_label=label,
    )


def _likely_target(frame: pd.DataFrame, plain: list[str]) -> str:
    """A column with a telling name, or else the last one that could be predicted."""

    def could_be(name: str) -> bool:
        column = frame[name]
        most = len(column) if is_number(column) else MAX_CLASSES
        usable = not is_date(column) and not is_free_text(column)
        return usable and 2 <= column.nunique() <= most and column.count() > 2

    named = filter(_TARGET_NAME.fullmatch, reversed(frame.columns))
    return next(filter(could_be, [*named, *reversed(plain)]), frame.columns[-1])


def _likely_task(target: pd.Series) -> str:
    if not is_number(target):
        return "classification"
    values = target.nunique()
    coded = re.fullmatch(_CLASS_NAMES, target.name, re.I) and values <= MAX_CLASSES
    return "classification" if coded or values == 2 else "regression"
