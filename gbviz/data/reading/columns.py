"""Deciding what each column holds: numbers, dates or text."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.data.reading.grid import Grid
from gbviz.data.reading.options import Reading
from gbviz.data.remarks import Remarks, clipped
from gbviz.language.translation import N_

NUMERIC_SHARE = 0.75  # of a column's filled cells; the others then count as slips
MAX_UNITS = 4  # in one column; with more, "12 Main" and "3 Oak" are addresses

# Both orders of day and month are tried on purpose.
warnings.filterwarnings("ignore", "Parsing dates in", UserWarning, module=__name__)


def read_columns(names: list[str], body: Grid, reading: Reading, remarks: Remarks) -> pd.DataFrame:
    reader = _ColumnReader(body, reading, remarks)
    by_column = np.ascontiguousarray(body.cells.T)
    return pd.DataFrame({name: reader.read(name, by_column[i]) for i, name in enumerate(names)})


def spelling_key(labels: pd.Series) -> pd.Series:
    """Equal for labels that differ only in case, in spacing or by a full stop."""
    plain = labels.str.normalize("NFKC").str.casefold()
    return plain.str.replace(r"\s+", " ", regex=True).str.removesuffix(".")


class _ColumnReader:
    def __init__(self, body: Grid, reading: Reading, remarks: Remarks) -> None:
        self.body, self.words, self.reading, self.remarks = body, body.words, reading, remarks
        self.as_text, self.as_numbers = set(reading.as_text), set(reading.as_numbers)
        self.text = body.words.text.array
        self.has_unit = (body.words.unit != "").to_numpy(bool)
        # The words that only one decimal mark can explain.
        self.only_point = self.words.number & np.isnan(self.words.with_comma)
        self.only_comma = self.words.number & np.isnan(self.words.with_point)
        self.table_mark = self._evident_mark(body.cells)

    def read(self, name: str, cells: Integers) -> Any:
        words = self.words
        if name in self.as_text:
            return self.text.take(np.where(cells == 0, -1, cells), allow_fill=True)
        numbers, others = words.number[cells].sum(), words.other[cells].sum()
        numeric = numbers >= NUMERIC_SHARE * (numbers + others) and (numbers or not cells.any())
        if name in self.as_numbers or (
            numeric and not self._is_scale(cells) and len(self._units(cells)) <= MAX_UNITS
        ):
            return self._numbers(name, cells)
        if words.date_like[cells].sum() >= max(1, NUMERIC_SHARE * (numbers + others)):
            dates = self._dates(name, cells)
            if dates is not None:
                return dates
        if numbers and others:
            message = N_("{names} mixes numbers with words like “{word}”, so it was read as text.")
            self.remarks.add(message, name, doubtful=True, **self._first(cells, words.other[cells]))
        return self._labels(name, cells)

    def _is_scale(self, cells: Integers) -> bool:
        """In 0, 1, 2, 3+ the repeated "3+" is one more level, and no slip."""
        others = cells[self.words.other[cells]]
        return len(others) >= 3 * len(np.unique(others)) > 0 and len(np.unique(cells)) <= 12

    def _units(self, cells: Integers) -> list[str]:
        """What stands beside the numbers, with "" for nothing; empty if nothing ever does."""
        numbers = cells[self.words.number[cells]]
        if not self.has_unit[numbers].any():
            return []
        return sorted(self.words.unit.array.take(numbers).unique())

    def _first(self, cells: Integers, rows: Mask) -> dict[str, Any]:
        row = rows.argmax()
        return {"word": clipped(self.text[cells[row]]), "line": int(self.body.lines[row])}

    def _evident_mark(self, cells: Integers) -> str | None:
        points, commas = self.only_point[cells].sum(), self.only_comma[cells].sum()
        return "." if points > commas else "," if commas > points else None

    def _numbers(self, name: str, cells: Integers) -> Floats:
        words, add = self.words, self.remarks.add
        values = self._with_decimal_mark(name, cells)
        if (slips := words.other[cells]).any():
            message = N_(
                "In {names}, cells that are no number count as missing: {n}, "
                "such as “{word}” on line {line}."
            )
            add(message, name, n=int(slips.sum()), doubtful=True, **self._first(cells, slips))
        self._note_missing(name, cells, words.missing_number)
        if units := self._units(cells):
            message = N_("The unit {units} was taken off the numbers in {names}.")
            shown = ", ".join(f"“{unit}”" for unit in units[:MAX_UNITS] if unit)
            add(message, name, units=shown, doubtful=len(units) > 1)
        if words.code_like[cells].any():
            message = N_(
                "As numbers, the codes in {names} lose leading zeros or last digits. "
                "Read them as text to keep these."
            )
            add(message, name, doubtful=True)
        return values

    def _with_decimal_mark(self, name: str, cells: Integers) -> Floats:
        """The owner's word counts first, then the column's own cells, then the other columns."""
        point, comma = self.words.with_point[cells], self.words.with_comma[cells]
        own = self.reading.decimal or self._evident_mark(cells)
        mark = own or self.table_mark or ("," if self.body.separator == ";" else ".")
        values, other = (point, comma) if mark == "." else (comma, point)
        either = np.abs(values - other) > 0
        row = either.argmax()
        # 1.500 as 1.5 needs no word where other columns show that the point is the decimal mark.
        # Semicolons speak against that, since they come with the decimal comma.
        shown = self.table_mark and not (mark == "." and self.body.separator == ";")
        if either.any() and not own and (not shown or abs(values[row]) > abs(other[row])):
            self.remarks.add(
                N_(
                    "In {names}, “{word}” was read as {taken}. "
                    "If it means {other}, change the decimal mark."
                ),
                name, taken=f"{values[row]:g}", other=f"{other[row]:g}", doubtful=True,
                **self._first(cells, either),
            )  # fmt: skip
        elif mark == "," and (values % 1 > 0).any():
            self.remarks.add(N_("The comma was read as the decimal mark in {names}."), name)
        if (stray := np.isnan(values) & ~np.isnan(other)).any():
            self.remarks.add(
                N_(
                    "In {names}, “{word}” on line {line} has the other decimal mark. "
                    "It was read as {taken}."
                ),
                name, taken=f"{other[stray.argmax()]:.15g}", doubtful=True,
                **self._first(cells, stray),
            )  # fmt: skip
        return np.where(stray, other, values)

    def _dates(self, name: str, cells: Integers) -> Any:
        """None, unless one format reads every cell."""
        present = ~self.words.missing_number[cells]
        codes, distinct = pd.factorize(cells[present])
        text = self.text.take(distinct)
        day_first = self.reading.day_first is not False
        readings = {}
        for form in _date_formats(text[0], day_first):
            dates = pd.to_datetime(text, format=form, errors="coerce", utc=True)
            if not dates.hasnans:
                readings[form] = dates.tz_localize(None).as_unit("s")
        if not readings:
            self.remarks.add(
                N_("No single date format fits {names}, so it was read as text."),
                name,
                doubtful=True,
            )
            return None
        dates, *others = readings.values()
        if others and self.reading.day_first is None and (differs := dates != others[0]).any():
            self.remarks.add(
                N_(
                    "In {names}, “{word}” was read as {date}. "
                    "If the month comes first, change the date order."
                ),
                name, word=text[differs.argmax()], date=str(dates[differs.argmax()].date()),
                doubtful=True,
            )  # fmt: skip
        self._note_missing(name, cells, self.words.missing_number)
        positions = np.full(len(cells), -1)
        positions[present] = codes
        return dates.array.take(positions, allow_fill=True)

    def _labels(self, name: str, cells: Integers) -> Any:
        self._note_missing(name, cells, self.words.missing)
        distinct, position, counts = np.unique(cells, return_inverse=True, return_counts=True)
        labels = pd.Series(self.text.take(distinct)).mask(self.words.missing[distinct])
        keys = spelling_key(labels)
        if keys.dropna().duplicated().any():
            commonest_first = labels.iloc[np.argsort(-counts, kind="stable")]
            usual = commonest_first.groupby(keys).transform("first").sort_index()
            row = (labels.notna() & (usual != labels)).argmax()
            message = N_("In {names}, spellings of one label were merged, such as “{a}” and “{b}”.")
            self.remarks.add(message, name, a=clipped(usual[row]), b=clipped(labels[row]))
            labels = usual
        return labels.array.take(position)

    def _note_missing(self, name: str, cells: Integers, missing: Mask) -> None:
        for word in np.unique(cells[missing[cells] & (cells > 0)]):
            message = N_("“{word}” was read as a missing value in {names}.")
            self.remarks.add(message, name, word=clipped(self.text[word]))


def _date_formats(example: str, day_first: bool) -> list[str]:
    """The formats that could have written `example`, the preferred one first."""
    if example[:4].isdigit():
        guesses = ["ISO8601", guess_datetime_format(example)]
    else:
        guesses = [guess_datetime_format(example, order) for order in (day_first, not day_first)]
        mark = next(character for character in example if not character.isalnum())
        short = [mark.join(parts) for parts in (("%d", "%m", "%y"), ("%m", "%d", "%y"))]
        guesses += [*(short if day_first else short[::-1]), mark.join(("%d", "%b", "%y"))]
    return list(dict.fromkeys(filter(None, guesses)))
