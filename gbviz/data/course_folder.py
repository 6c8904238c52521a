"""A teacher's folder: its course.toml, and the tables that it names. GBVIZ_COURSE says where."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.file import File
from gbviz.data.limits import MAX_MEGABYTES
from gbviz.data.preparing.choices import Choices
from gbviz.data.remarks import DataError, listed
from gbviz.data.upload import OwnTable, Upload

VARIABLE, FILE_NAME = "GBVIZ_COURSE", "course.toml"
_DATA_KEYS = {
    "file": str, "target": str, "log_target": bool, "task": str, "features": list, "seed": int,
    "train": (int, float, str),
}  # fmt: skip


class CourseError(ValueError):
    """A mistake in a course, with its place and its cause."""


def checked(entry: object, kinds: Mapping[str, Any], place: str) -> dict[str, Any]:
    """A table of the file, with only these keys, each of its kind."""
    if not isinstance(entry, dict):
        raise CourseError(f"{place} must be a table of keys and values.")
    for key, value in entry.items():
        if key not in kinds:
            raise CourseError(f"{place}: “{key}” is not one of {', '.join(kinds)}.")
        if not isinstance(value, kinds[key]):
            raise CourseError(f"{place}: “{key}” cannot be {value!r}.")
    return entry


def _read(folder: Path, name: str, place: str) -> bytes:
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise CourseError(f"{place}: “{name}” lies outside the course's folder.")
    try:
        with path.open("rb") as file:
            return file.read(MAX_MEGABYTES * 2**20 + 1)  # the reader refuses the rest
    except OSError as error:
        raise CourseError(f"{place}: “{name}” cannot be read: {error.strerror}.") from None


def _split(train: float | str | None, place: str) -> dict[str, Any]:
    if train is None:
        return {}
    if isinstance(train, str):
        return {"split": "all"} if train == "all" else {"split": "column", "split_column": train}
    if 0 < train < 1:
        return {"split": "random", "percent": round(100 * train)}
    if train < 2 or train % 1:
        raise CourseError(f"{place}: “train” is a number of rows, a share, a column or “all”.")
    return {"split": "first", "first_rows": int(train)}


def _table(folder: Path, name: str, entry: object) -> OwnTable:
    place = f"[data.{name}]"
    wishes = dict(checked(entry, _DATA_KEYS, place))
    if not re.fullmatch(r"[a-z0-9_-]+", name) or name in (*SOURCES, "upload", "drawn", "sample"):
        raise CourseError(f"{place}: choose a name of a-z, 0-9, _ and - that is not built in.")
    if missing := {"file", "target"} - wishes.keys():
        raise CourseError(f"{place} needs “{min(missing)}”.")
    if wishes.get("task") not in (None, "regression", "classification"):
        raise CourseError(f"{place}: “task” is regression or classification.")
    file = File(wishes["file"], _read(folder, wishes.pop("file"), place))
    wishes |= _split(wishes.pop("train", None), place)
    if "features" in wishes:
        wishes["features"] = tuple(wishes["features"])
    try:
        columns = list(file.table.frame.columns)
        for column in (wishes["target"], wishes.get("split_column"), *wishes.get("features", ())):
            if column is not None and column not in columns:
                raise DataError(f"it has no column “{column}”, only {listed(columns)}.")
        table = OwnTable.of(Upload(file, Choices(**wishes)))
        if wishes.get("log_target") and table.dataset.classes:
            raise DataError("its target holds classes, which have no logarithm.")
        return table
    except DataError as error:
        raise CourseError(f"{place}, {file.name}: {error}") from None


class CourseFolder(NamedTuple):
    title: str
    tables: Mapping[str, OwnTable]  # by the name that links use
    steps: Sequence[object]

    @classmethod
    def read(cls, folder: Path) -> "CourseFolder":
        try:
            content = tomllib.loads(_read(folder, FILE_NAME, str(folder)).decode("utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise CourseError(f"It is not TOML in UTF-8: {error}") from None
        content = checked(content, {"title": str, "data": dict, "step": list}, "The file")
        tables = {n: _table(folder, n, entry) for n, entry in content.get("data", {}).items()}
        return cls(content.get("title") or folder.resolve().name, tables, content.get("step", []))


@cache
def course_folder() -> CourseFolder:
    """Every process reads the same folder, so every visitor and replica has the same tables."""
    folder = os.environ.get(VARIABLE)
    return CourseFolder.read(Path(folder)) if folder else CourseFolder("", {}, [])
