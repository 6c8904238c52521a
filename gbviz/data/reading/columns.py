"""Deciding what each column holds: numbers, dates or text."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.data.reading.grid import Grid
from gbviz.data.reading.notation import DAY_FIRST, MARKS, MONTH_FIRST, ORDERS, Notation, date_orders
from gbviz.data.reading.options import Reading
from gbviz.data.reading.words import CURRENCY, matches
from gbviz.data.remarks import AS_NUMBERS, AS_TEXT, Alternative, Remarks, clipped, listed
from gbviz.language.translation import N_

USUAL_SHARE = 0.75  # of a column's filled cells; the others then count as slips
PLAIN_SHARE = 0.95  # of numbers without a unit, among which "12a" is a slip too
SPREADSHEET_EPOCH = np.datetime64("1899-12-30")  # 45294 is 3 January 2024

# Both orders of day and month are tried on purpose.
warnings.filterwarnings("ignore", "Parsing dates in", UserWarning, module=__name__)


def spelling_key(labels: pd.Series) -> pd.Series:
    """Equal for labels that differ only in case, in spacing or by a full stop."""
    plain = labels.str.normalize("NFKC").str.casefold()
    return plain.str.replace(r"\s+", " ", regex=True).str.removesuffix(".")


class ColumnReader:
    """Reads one column after another. `name` and `cells` are those of the one in hand."""

    def __init__(self, body: Grid, reading: Reading, remarks: Remarks) -> None:
        self.body, self.words, self.reading, self.remarks = body, body.words, reading, remarks
        self.text = body.words.text.array
        self.is_bound = self.words.unit.isin([*"+<>≤≥"]).to_numpy(bool) & self.words.number  # "3+"
        self.has_unit = (self.words.unit != "").to_numpy(bool) & self.words.number & ~self.is_bound
        # 1 where only the decimal point explains a word, and -1 where only the comma does.
        self.votes = np.isnan(self.words.with_comma).astype("i1") - np.isnan(self.words.with_point)
        self.table_mark = self._evident_mark(body.cells)
        self.notations: dict[str, Notation] = {}

    def read(self, name: str, cells: Integers) -> Any:
        self.name, self.cells, words, reading = name, cells, self.words, self.reading
        if name in reading.as_text:
            return self.text.take(np.where(cells == 0, -1, cells), allow_fill=True)
        if name in reading.as_numbers:
            return self._numbers(told=True)
        numbers, others = words.number[cells].sum(), cells[words.other[cells]]
        usual = USUAL_SHARE * (numbers + len(others))
        if name in reading.as_dates or words.date_like[cells].sum() >= max(1, usual):
            return self._dates()
        tick = cells.max()
        is_mark = words.other[tick] or self.text[tick] == "1"
        if is_mark and not cells.all() and ((cells == 0) | (cells == tick)).all():
            self._note(N_("In {names}, “{word}” was read as 1 and blank as 0."), cells > 0, AS_TEXT)
            return (cells > 0).astype(float)
        # In 1, 2, 3, many, the repeated "many" is one more level, and no slip.
        is_scale = len(others) >= 3 * len(np.unique(others)) > 0 and len(np.unique(cells)) <= 12
        is_scale |= self.is_bound[cells].sum() > (1 - PLAIN_SHARE) * numbers
        worded = words.other[cells] | self.is_bound[cells]
        if numbers >= usual and (numbers or not cells.any()) and not is_scale:
            unlike, dressed = self._unlike_units(), self.has_unit[cells]
            if not unlike.any() or dressed.sum() <= (1 - PLAIN_SHARE) * numbers:
                return self._numbers(told=False)
            message = N_("{names} was read as text, as its units differ: {units}. See “{word}”.")
            self._note(message, unlike, AS_NUMBERS, units=self._units(dressed))
        elif numbers:
            message = N_("{names} mixes numbers with words like “{word}”, so it was read as text.")
            self._note(message, worded, AS_NUMBERS)
        return self._labels()

    def _note(self, message: str, rows: Mask, *ways: Alternative, **values: Any) -> None:
        """If there are such rows. The message may cite the first of them, and their number."""
        if rows.any():
            word, line = clipped(self.text[self.cells[rows][0]]), self.body.lines[rows][0]
            cited = {"word": word, "line": line, "n": rows.sum()}
            values |= {key: value for key, value in cited.items() if f"{{{key}}}" in message}
            self.remarks.add(message, self.name, *ways, **values)

    def _note_missing(self, missing: Mask) -> None:
        for word in np.unique(self.cells[missing[self.cells] & (self.cells > 0)]):
            self._note(N_("“{word}” was read as a missing value in {names}."), self.cells == word)

    def _note_slips(self, slips: Mask, told: bool) -> None:
        message = N_("In {names}, cells like “{word}” on line {line} count as missing: {n}.")
        self._note(message, slips, AS_TEXT, sure=told)
        self._note_missing(self.words.missing_number)

    def _keep_notation(self, way: str | None, ambiguous: bool, proofs: dict[str, Mask]) -> None:
        cited = {
            shown: (clipped(self.text[self.cells[rows][0]]), int(self.body.lines[rows][0]))
            for shown, rows in proofs.items()
            if rows.any()
        }
        self.notations[self.name] = Notation(way, ambiguous, cited)

    def _inherited(self, ways: tuple[str, str]) -> str | None:
        way = self.reading.notations.get(self.name)
        return way if way in ways else None

    def _units(self, rows: Mask) -> str:
        return listed(sorted(self.words.unit.take(self.cells[rows]).unique())) if rows.any() else ""

    def _unlike_units(self) -> Mask:
        """The rows whose number does not have the commonest unit."""
        if not (dressed := self.has_unit[self.cells]).any():
            return dressed
        written = self.words.unit.take(self.cells)
        keys = written.str.lower().str.replace(r"(\pL{3})s$|\.$", r"\1", regex=True)
        # 0 is 0 in any unit, and a number that lacks the others' currency sign is no smaller.
        plain = self.words.number[self.cells] & (self.words.with_point[self.cells] != 0)
        plain &= ~self.is_bound[self.cells]  # "3+" and "<5" are bounds in the others' unit
        counted = dressed | plain & (not matches(written[dressed], CURRENCY).all())
        return counted & (keys != keys[counted].mode()[0]).values

    def _evident_mark(self, cells: Integers) -> str | None:
        return {1: ".", -1: ","}.get(np.sign(self.votes[cells].sum()))

    def _numbers(self, told: bool) -> Floats:
        words, cells, unlike = self.words, self.cells, self._unlike_units()
        if told:
            message = N_("In {names}, bounds like “{word}” were read as exact numbers.")
            self._note(message, self.is_bound[cells], AS_TEXT, sure=True)
        else:
            unlike = unlike | self.is_bound[cells]
        self._note_slips(words.other[cells] | unlike, told)
        message = N_("The unit {units} was taken off the numbers in {names}.")
        dressed = self.has_unit[cells] & ~unlike
        sure = told or dressed.mean() > 1 - PLAIN_SHARE
        self._note(message, dressed, AS_TEXT, units=self._units(dressed), sure=sure)
        message = N_("As numbers, the codes in {names} lose leading zeros or last digits.")
        self._note(message, words.code_like[cells], AS_TEXT, sure=told)
        return np.where(unlike, np.nan, self._with_decimal_mark())

    def _with_decimal_mark(self) -> Floats:
        """The owner's word counts first, then its cells, a first file, and the other columns."""
        name, reading, semicolons = self.name, self.reading, self.body.separator == ";"
        told = "." if name in reading.decimal_point else "," * (name in reading.decimal_comma)
        evident = self._evident_mark(self.cells)
        own = reading.decimal or evident or self._inherited(MARKS)
        mark = told or own or self.table_mark or ("," if semicolons else ".")
        both = self.words.with_point[self.cells], self.words.with_comma[self.cells]
        values, other = both if mark == "." else both[::-1]
        either, stray = np.abs(values - other) > 0, np.isnan(values) & ~np.isnan(other)
        known = told or own or self.table_mark or either.any()
        proving = self.votes[self.cells] == (1 if evident == "." else -1)
        proofs = {evident: proving} if evident else {}
        self._keep_notation(mark if known else None, bool(either.any()), proofs)
        taken, rival = values[either.argmax()], other[either.argmax()]
        setting = "decimal_comma" if mark == "." else "decimal_point"
        switch = Alternative(N_("Read as {value}"), setting, shown=f"{rival:g}")
        # 1.500 as 1.5 needs no word where other columns show that the point is the decimal mark.
        # Semicolons speak against that, since they come with the decimal comma.
        shown = self.table_mark and not (mark == "." and semicolons) and abs(taken) < abs(rival)
        if either.any() and (told or not (own or shown)):
            message = N_("In {names}, “{word}” was read as {a}. For {b}, change the decimal mark.")
            self._note(message, either, switch, a=f"{taken:g}", b=switch.shown, sure=bool(told))
        elif mark == ",":
            self._note(N_("The comma was read as the decimal mark in {names}."), values % 1 > 0)
        message = N_("In {names}, “{word}” on line {line} has the other decimal mark: read as {a}.")
        ways = [switch, AS_TEXT] if either.any() else [AS_TEXT]
        self._note(message, stray, *ways, a=f"{other[stray.argmax()]:.15g}")
        return np.where(stray, other, values)

    def _dates(self) -> Any:
        """A format that reads them all outranks the others, which would else fill its gaps."""
        position, distinct = pd.factorize(self.cells)
        chosen = {True: DAY_FIRST, False: MONTH_FIRST, None: None}[self.reading.day_first]
        given = self._inherited(ORDERS) or chosen
        text, day_first = pd.Series(self.text.take(distinct)), given != MONTH_FIRST
        forms, serial = _date_formats(text, day_first), self.words.with_point[distinct]
        zoned = (pd.to_datetime(text, format=form, errors="coerce", utc=True) for form in forms)
        parsed = [dates.dt.tz_localize(None).to_numpy() for dates in zoned]
        seconds = np.where((serial > 9999) & (serial < 99_999), serial * 86_400, np.nan).round()
        tried = np.array([*parsed, SPREADSHEET_EPOCH + seconds.astype("m8[s]")], "M8[us]").T
        read = ~np.isnat(tried)
        whole = read.sum(axis=0) == read.any(axis=1).sum()
        read &= whole | ~whole.any()
        dates = tried[np.arange(len(text)), read.argmax(axis=1)]
        way, ambiguous, proofs = date_orders(text, dates)
        self._keep_notation(way or given, ambiguous, {k: v[position] for k, v in proofs.items()})
        either, dates = (read & (tried != dates[:, None])).any(axis=1)[position], dates[position]
        order = N_("Month first") if day_first else N_("Day first")
        message = N_("In {names}, “{word}” was read as {date}, but day and month could be swapped.")
        self._note(
            message, either, Alternative(order, "day_first", not day_first),
            date=str(dates[either.argmax()])[:10], sure=given is not None,
        )  # fmt: skip
        slips = np.isnat(dates) & ~self.words.missing_number[self.cells]
        self._note_slips(slips, told=False)
        return dates

    def _labels(self) -> Any:
        self._note_missing(self.words.missing)
        distinct, position, counts = np.unique(self.cells, return_inverse=True, return_counts=True)
        labels = pd.Series(self.text.take(distinct)).mask(self.words.missing[distinct])
        keys = spelling_key(labels)
        if not keys.dropna().duplicated().any():
            return labels.array.take(position)
        commonest_first = labels.iloc[np.argsort(-counts, kind="stable")]
        usual = commonest_first.groupby(keys).transform("first").sort_index().array.take(position)
        merged = np.asarray(usual != labels.array.take(position)) & ~usual.isna()
        message = N_("In {names}, spellings of one label were merged, such as “{a}” and “{word}”.")
        self._note(message, merged, AS_TEXT, a=clipped(usual[merged][0]), sure=True)
        return usual


def _date_formats(text: pd.Series, day_first: bool) -> list[str]:
    """The formats that could have written a few unlike examples, the preferred order first."""
    shapes = text.str.replace(r"\d+", "0", regex=True).str.replace(r"\pL+", "a", regex=True)
    examples = text[~shapes.duplicated() & shapes.str.contains("0") & (text.str.len() < 40)][:5]
    forms = ["ISO8601"]
    for order in (day_first, not day_first):
        forms += [guess_datetime_format(x, order and not x[:4].isdigit()) or "" for x in examples]
        forms += [mark.join(("%d", "%m", "%y") if order else ("%m", "%d", "%y")) for mark in "/.-"]
    forms += ["%d-%b-%y", "%d %b %y", "%b %Y", "%b-%y", "%m/%Y"]
    # May is its own abbreviation.
    spelled = (form.replace(a, b) for form in forms for a, b in (("%B", "%b"), ("%b", "%B")))
    return list(dict.fromkeys(filter(None, spelled)))
