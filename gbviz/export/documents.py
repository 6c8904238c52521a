"""A screen's code as a script and as a notebook, with its data inside or beside them."""

import io
import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from textwrap import wrap
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from gbviz.board.calls import INDENT, LINE_WIDTH, assigned_list, import_lines, literal
from gbviz.data.dataset import Rows
from gbviz.data.spreadsheet import to_csv
from gbviz.export.cells import Cell
from gbviz.export.screens import Screen
from gbviz.language.translation import _

DATA_FILE = "data.csv"
# An older XGBoost runs too, but gives other numbers.
REQUIREMENTS = {"sklearn": "scikit-learn>=1.6", "xgboost": "xgboost>=3.2"}
# Larger data would bury the code.
MAX_EMBEDDED_ROWS = 100
MAX_EMBEDDED_CELLS = 600


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, LINE_WIDTH - 2)]


def _markdown(text: str) -> str:
    """A remark may name a visitor's column, which must not turn into a link or a formula."""
    return re.sub(r"[\\`*_\[\]<>$&~|!]", lambda mark: f"&#{ord(mark[0])};", text)


def _number(value: float) -> str:
    return "np.nan" if np.isnan(value) else repr(value).removesuffix(".0")


@dataclass(frozen=True)
class Documents:
    stem: str  # of the files' names. Never a library's name, which the script would then shadow.
    title: str
    screen: Screen

    @property
    def _parts(self) -> list[Rows]:
        dataset = self.screen.dataset
        return [dataset.train, dataset.held_out] if self.screen.holds_out else [dataset.train]

    def _rows(self) -> "chain[list[float]]":
        pairs = chain.from_iterable(zip(X, y.tolist(), strict=True) for X, y in self._parts)
        return chain([*x.tolist(), y] for x, y in pairs)

    @property
    def embeds_data(self) -> bool:
        rows = sum(len(part.y) for part in self._parts)
        cells = rows * (len(self.screen.dataset.feature_names) + 1)
        return rows <= MAX_EMBEDDED_ROWS and cells <= MAX_EMBEDDED_CELLS

    def _data(self) -> Cell:
        dataset = self.screen.dataset
        lines = [assigned_list("features", dataset.feature_names)]
        remarks = [_("The rows as the app's models get them. The last column is the target.")]
        if dataset.classes:
            lines.append(assigned_list("classes", dataset.classes))
            remarks.append(_("It holds each row's position in the list of classes."))
        if self.embeds_data:
            rows = (f"{INDENT}[{', '.join(map(_number, row))}]," for row in self._rows())
            lines += ["table = np.array([", *rows, "], dtype=float)"]
        else:
            options = 'delimiter=",", skiprows=1, encoding="utf-8"'
            lines.append(f'table = np.loadtxt("{DATA_FILE}", {options})')
        columns = "table[:, :-1], table[:, -1]" + (".astype(int)" if dataset.classes else "")
        if self.screen.holds_out:
            n = len(dataset.train.y)
            lines += [
                f"X, y = {columns}",
                f"X_train, y_train = X[:{n}], y[:{n}]",
                f"X_held_out, y_held_out = X[{n}:], y[{n}:]",
            ]
        else:
            lines.append(f"X_train, y_train = {columns}")
        return Cell(_("Data"), lines, remarks=[" ".join(remarks)])

    @cached_property
    def _cells(self) -> list[Cell]:
        paths = [path for cell in self.screen.cells for path in cell.imports]
        packages = [REQUIREMENTS["sklearn"]]
        packages += [REQUIREMENTS["xgboost"]] * any(path.startswith("xgboost") for path in paths)
        command = "pip install " + " ".join(map(literal, packages))
        remarks = [_("To install what this needs: {command}").format(command=command)]
        if version := self.screen.checks.version:
            remark = _(
                "The comments say what it prints with {library}. "
                "Another version may break ties, or draw rows, in another way."
            )
            remarks.append(remark.format(library=version))
        imports = Cell(self.title, ["import numpy as np", *import_lines(paths)], remarks=remarks)
        return [imports, self._data(), *self.screen.cells]

    def script(self) -> str:
        blocks = []
        for heading, lines, _imports, remarks in self._cells:
            comments = chain.from_iterable(map(_comment, remarks))
            blocks.append("\n".join([f"# --- {heading} ---", *comments, *lines]))
        return "\n\n\n".join(blocks) + "\n"

    def notebook(self) -> str:
        cells: list[dict[str, Any]] = []
        for heading, lines, _imports, remarks in self._cells:
            title = f"{'##' if cells else '#'} {heading}"
            prose = "\n\n".join([title, *map(_markdown, remarks)])
            unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
            cells.append({"cell_type": "markdown", "source": prose})
            cells.append({"cell_type": "code", "source": "\n".join(lines)} | unrun)
        notebook = {
            "cells": [cell | {"id": f"cell-{i}", "metadata": {}} for i, cell in enumerate(cells)],
            "metadata": {
                "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
                "language_info": {"name": "python"},
            },
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"

    def archive(self) -> bytes:
        """The script, the notebook and the data that they read."""
        dataset, file = self.screen.dataset, io.BytesIO()
        headings: list[Any] = [*dataset.feature_names, dataset.target_name]
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(f"{self.stem}.py", self.script())
            archive.writestr(f"{self.stem}.ipynb", self.notebook())
            archive.writestr(DATA_FILE, to_csv(chain([headings], self._rows())))
        return file.getvalue()
