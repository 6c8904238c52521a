"""The widgets for how a table is read, what is predicted from what, and how the rows are split."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from gbviz.data.preparing.choices import split_labels
from gbviz.data.reading import Table
from gbviz.data.reading.options import Reading
from gbviz.data.remarks import AS_DATES, AS_NUMBERS, AS_TEXT
from gbviz.data.upload import Upload
from gbviz.hosts.streamlit.upload import session
from gbviz.hosts.streamlit.upload.session import choose, read_again
from gbviz.hosts.streamlit.upload.uploader import show_uploader
from gbviz.language.translation import _

MAX_LISTED_FEATURES = 100
PREVIEW_ROWS, PREVIEW_COLUMNS = 3, 30
DETECT = "detect"  # stands for None, which a Streamlit list takes for "nothing chosen"


def _bound(
    widget: Callable[..., Any], name: str, label: str, value: Any, apply: Callable[[Any], None],
    **options: Any,
) -> None:  # fmt: skip
    """A widget that always shows the draft's value, and hands a change to `apply`.

    A widget in a closed box never hears of a new value, and would send its old one back as a
    change. So a value that the widget did not bring gets a new widget.
    """
    editions = st.session_state.setdefault("widget_editions", {})
    key = session.fresh(f"upload-{name}-{editions.setdefault(name, 0)}")
    if st.session_state.get(key, value) != value:
        editions[name] += 1
        key = session.fresh(f"upload-{name}-{editions[name]}")
    st.session_state[key] = value
    widget(label, key=key, on_change=lambda: apply(st.session_state[key]), **options)


def _override(reading: Reading, name: str, label: str, labels: Mapping[Any, str]) -> None:
    value, options = getattr(reading, name), {DETECT: _("Detect"), **labels}
    _bound(
        st.selectbox, name, label, value if value in options else DETECT,
        lambda chosen: read_again(**{name: None if chosen == DETECT else chosen}),
        options=list(options), format_func=options.get,
    )  # fmt: skip


def reading_options(upload: Upload, table: Table | None) -> None:
    """`table` is None if the file could not be read, which is when these matter most."""
    reading = Reading(**upload.file.overrides)
    left, middle, right = st.columns(3)
    with left:
        if reading.sheet or (table and table.sheets):
            sheets = table.sheets if table else [str(reading.sheet)]
            _override(reading, "sheet", _("Sheet"), {name: name for name in sheets})
        else:
            separators = {",": _("Comma"), ";": _("Semicolon"), "\t": _("Tab"), " ": _("Spaces")}
            _override(reading, "separator", _("Separator"), separators | {"|": _("Bar |")})
        _override(reading, "decimal", _("Decimal mark"), {".": "1,234.5", ",": "1.234,5"})
    with middle:
        lines = {n: _("Line {n}").format(n=n) for n in range(1, 101)}
        _override(reading, "header", _("Column names"), {0: _("None"), **lines})
        orders = {True: _("Day first"), False: _("Month first")}
        _override(reading, "day_first", _("Date order"), orders)
    with right:
        pages = {f"cp{n}": f"Windows-{n}" for n in (1250, 1251, 1252, 1253, 1254, 1258)}
        others = {"mac_roman": "Mac Roman", "gb18030": "GB 18030", "cp932": "Shift JIS"}
        _override(reading, "encoding", _("Encoding"), {"utf_8": "UTF-8", **pages, **others})
        _bound(
            st.text_input, "skip-lines", _("Lines to leave out"),
            ", ".join(map(str, reading.skip_lines)), session.leave_out_lines, placeholder="5, 12",
        )  # fmt: skip
    if table is None:
        return
    names = list(table.frame.columns)
    for column, way in zip(st.columns(3), (AS_TEXT, AS_NUMBERS, AS_DATES), strict=True):
        name, label = way.setting, way.text()
        _bound(
            column.multiselect, name, label, [n for n in getattr(reading, name) if n in names],
            lambda chosen, name=name: read_again(**{name: chosen}),  # type: ignore[misc]
            options=names, placeholder=_("Choose columns"),
        )  # fmt: skip
    st.dataframe(table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], hide_index=True)


def target_choice(upload: Upload, table: Table) -> None:
    _bound(
        st.selectbox, "target", _("Target"), upload.choices.target, session.choose_target,
        options=list(table.frame.columns), width=250,
    )  # fmt: skip


def feature_options(upload: Upload, table: Table) -> None:
    choices = upload.choices
    tasks = {"regression": _("A number"), "classification": _("A class")}
    _bound(
        st.radio, "task", _("Predict"), choices.task, lambda task: choose(task=task),
        options=list(tasks), format_func=tasks.get, horizontal=True,
    )  # fmt: skip
    _bound(
        st.checkbox, "log", _("Predict the logarithm of the target"), choices.log_target,
        lambda on: choose(log_target=on), disabled=choices.task != "regression",
    )  # fmt: skip
    names = [n for n in table.frame.columns if n not in (choices.target, choices.split_column)]
    features = set(choices.features or ())
    few = len(names) <= MAX_LISTED_FEATURES  # else the columns that are left out are listed

    def apply(listed: list[str]) -> None:
        """Only the differences are kept, so that a column read anew is judged anew."""
        wanted = set(listed) if few else set(names) - set(listed)
        put_back = wanted.intersection(choices.put_back) | wanted - features
        left_out = features.union(choices.left_out) - wanted
        choose(put_back=tuple(put_back), left_out=tuple(left_out))

    _bound(
        st.multiselect, "features", _("Features") if few else _("Columns to leave out"),
        [name for name in names if (name in features) == few], apply,
        options=names, placeholder=_("Choose columns"),
    )  # fmt: skip


def split_options(upload: Upload, table: Table) -> None:
    choices = upload.choices
    splits = {
        "random": _("At random"),
        "first": _("The first rows train"),
        "column": _("By a column"),
        "file": _("A second file is the test set"),
        "all": _("None: all rows train, and cross-validation judges"),
    }
    _bound(
        st.radio, "split", _("Hold out rows"), choices.split, lambda split: choose(split=split),
        options=list(splits), format_func=splits.get,
    )  # fmt: skip
    if choices.split in ("random", "first"):
        _share_options(upload, table)
    elif choices.split == "file":
        label = _("The rows to hold out, with the same columns")
        show_uploader("test-file", label, session.take_test_file)
        if upload.test_file:
            st.text(upload.test_file.name)
    elif choices.split == "all":
        _seed(upload)
        return
    elif choices.split_column:
        _bound(
            st.selectbox, "split-column", _("Column"), choices.split_column,
            lambda name: choose(split="column", split_column=name, training_label=None),
            options=[name for name in table.frame.columns if name != choices.target],
        )  # fmt: skip
        _bound(
            st.selectbox, "training-label", _("Training rows have"), choices.training_label,
            lambda label: choose(training_label=label),
            options=split_labels(table.frame[choices.split_column]),
        )  # fmt: skip
    _bound(
        st.checkbox, "test-part", _("Seal half of the held-out rows, as a test"),
        choices.test_part, lambda on: choose(test_part=on),
    )  # fmt: skip


def _seed(upload: Upload) -> None:
    _bound(
        st.number_input, "seed", _("Seed"), upload.choices.seed, lambda seed: choose(seed=seed),
        min_value=0, max_value=2**32 - 1,
    )  # fmt: skip


def prediction_options(upload: Upload) -> None:
    label = _("A file with the same features, and no need of the target")
    show_uploader("new-file", label, session.take_new_file)
    if upload.new_file:
        st.text(upload.new_file.name)


def _share_options(upload: Upload, table: Table) -> None:
    choices = upload.choices
    rows = max(1, int(table.frame[choices.target].count()))
    if choices.split == "first":
        _bound(
            st.number_input, "first-rows", _("Training rows"), min(choices.first_rows or 1, rows),
            lambda count: choose(first_rows=count), min_value=1, max_value=rows,
        )  # fmt: skip
        return
    _bound(
        st.slider, "percent", _("Training rows, in percent"), choices.percent,
        lambda percent: choose(percent=percent), min_value=10, max_value=95,
    )  # fmt: skip
    _seed(upload)
    if choices.task == "classification":
        _bound(
            st.checkbox, "stratify", _("Split each class alike"), choices.stratify,
            lambda on: choose(stratify=on),
        )  # fmt: skip
