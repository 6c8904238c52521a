"""The kinds of setting. One declaration gives the control, the link parameter and the check."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any, Self, overload
from urllib.parse import unquote

from gbviz.language.translation import _


class Refusal(ValueError):
    """A value cannot be used, and the message says all that there is to say."""


class Noted(str):
    """A text that was read, with what the visitor should know of how."""

    notes: Sequence[str]

    def __new__(cls, text: str, notes: Sequence[str]) -> Self:
        noted = super().__new__(cls, text)
        noted.notes = notes
        return noted


@dataclass(frozen=True)
class Setting[Value](ABC):
    """Declared in a `Settings` class, it takes its name from there, and reads as its value."""

    label: str
    default: Value  # None leaves the choice to the view, which knows the data
    _: KW_ONLY
    name: str = ""  # in the link, and the Python argument where there is one
    help: str = ""
    resets: tuple[str, ...] = ()  # settings that lose their meaning when this one changes
    put_aside: str = ""  # if it holds the visitor's own work: what to say once that has given way

    def __set_name__(self, owner: type, name: str) -> None:
        object.__setattr__(self, "name", name)

    @overload
    def __get__(self, instance: Mapping[str, Any], owner: type) -> Value: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Self: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self  # a `Settings` has the values as its own attributes, which come first

    def set_to(self, value: Any) -> dict[str, Any]:
        """The changes to a link that give this setting a new value."""
        return dict.fromkeys(self.resets) | {self.name: value}

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value that `text` stands for, or a ValueError that says what would be allowed."""

    def write(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Number[Value](Setting[Value]):
    low: float
    high: float
    step: float | None = None  # None makes the slider logarithmic
    whole: bool = False
    smallest: float | None = None  # on a log slider that starts at 0, the first value after it

    def read(self, text: str) -> float:
        try:
            value = float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            value = math.nan
        # In a count, "1,000" and "1.000" may well mean a thousand: do not take them for 1.
        grouped = self.whole and text.strip()[-4:] in (".000", ",000")
        if not self.low <= value <= self.high or (self.whole and value % 1) or grouped:
            allowed = (
                _("a whole number from {low} to {high}")
                if self.whole
                else _("a number from {low} to {high}")
            )
            raise ValueError(allowed.format(low=self.write(self.low), high=self.write(self.high)))
        return int(value) if self.whole else value + 0.0  # adding 0.0 turns -0.0 into 0.0

    def write(self, value: Any) -> str:
        return repr(float(value)).removesuffix(".0")

    @property
    def ticks(self) -> Sequence[float] | None:
        """A log slider's stops."""
        if self.step:
            return None
        stops = log_ticks(self.smallest or self.low, self.high, self.whole)
        return stops if self.low else (0, *stops)


@dataclass(frozen=True)
class Choice[Value](Setting[Value]):
    options: Mapping[str, str]  # value -> label

    def read(self, text: str) -> str:
        for option in self.options:
            if option.casefold() == text.strip().casefold():
                return option
        raise ValueError(_("one of {options}").format(options=", ".join(self.options)))


@dataclass(frozen=True)
class Preset[Value](Choice[Value]):
    """A Choice whose options supply other settings' defaults, which keeps their links short.

    A link overrides such a default as it does any other. An empty text asks for the setting's own.
    """

    supplies: Mapping[str, Mapping[str, Any]]  # option -> setting -> value
    tied_to: tuple[str, ...] = ()  # a link that overrides one of these, as supplied, leaves it


@dataclass(frozen=True)
class Flag(Setting[bool]):
    def read(self, text: str) -> bool:
        if text.lower() not in ("1", "true", "0", "false"):
            raise ValueError(_("one of {options}").format(options="1, 0"))
        return text.lower() in ("1", "true")

    def write(self, value: Any) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Text(Setting[str]):
    max_length: int = 200

    def read(self, text: str) -> str:
        if len(text) > self.max_length:
            raise ValueError(_("a text of at most {n} characters").format(n=self.max_length))
        return text


@dataclass(frozen=True)
class Cells(Text):
    """A small table of texts, names first: `x_y~1_10~2_20`. sheet.js writes the same format.

    Links carry `_` and `~` as they are. Inside a cell, they and `%` are percent-encoded.
    """

    max_rows: int = 30
    max_columns: int = 6

    def read(self, text: str) -> str:
        rows = text.split("~")
        if len(rows) - 1 > self.max_rows or any(row.count("_") >= self.max_columns for row in rows):
            message = _("a table of at most {rows} rows and {columns} columns")
            raise ValueError(message.format(rows=self.max_rows, columns=self.max_columns))
        return super().read(text)


def split_cells(text: str) -> list[list[str]]:
    """The rows of a `Cells` value. Short rows are filled with empty cells."""
    rows = [[unquote(cell).strip() for cell in row.split("_")] for row in text.split("~")]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def join_cells(rows: Iterable[Iterable[object]]) -> str:
    escapes = str.maketrans({"%": "%25", "_": "%5F", "~": "%7E"})
    return "~".join("_".join(str(cell).translate(escapes) for cell in row) for row in rows)


_ROUND_NUMBERS = (*range(10, 17), 18, 20, 22, 25, 28, 30, 35, 40, 45, *range(50, 100, 10))


def _decade(exponent: int) -> tuple[float, ...]:
    return tuple(float(f"{digits}e{exponent - 1}") for digits in _ROUND_NUMBERS)


@lru_cache(maxsize=256)
def log_ticks(low: float, high: float, whole: bool = False) -> tuple[float, ...]:
    """Round numbers from `low` to `high`, about evenly spaced on a log scale."""
    exponents = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    ticks = [tick for exponent in exponents for tick in _decade(exponent) if low <= tick <= high]
    return tuple(int(t) for t in ticks if t % 1 == 0) if whole else tuple(ticks)
