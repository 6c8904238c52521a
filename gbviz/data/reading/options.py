"""What a table's owner may say about how to read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

SEPARATORS = ("\t", ";", ",", "|", " ")  # among equally good ones, the first is taken


@dataclass(frozen=True)
class Reading:
    """None means: detect it."""

    encoding: str | None = None
    separator: str | None = None  # " " stands for any run of spaces and tabs
    sheet: str | None = None
    header: int | None = None  # the line with the column names, from 1; 0 if there is none
    decimal: str | None = None
    day_first: bool | None = None
    as_text: Sequence[str] = ()  # columns to keep exactly as typed
    as_numbers: Sequence[str] = ()  # columns in which whatever is no number is missing
    as_dates: Sequence[str] = ()  # and likewise, whatever is no date
    decimal_point: Sequence[str] = ()  # columns that have this mark, whatever `decimal` says
    decimal_comma: Sequence[str] = ()
    skip_lines: Sequence[int] = ()
    keep_lines: Sequence[int] = ()  # though they look like totals or footnotes
    notations: Mapping[str, str] = field(default_factory=dict)  # of a first file, by column

    def __post_init__(self) -> None:
        if self.separator not in (None, *SEPARATORS):
            raise ValueError(f"separator must be one of {SEPARATORS}, not {self.separator!r}")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}")
        if self.header is not None and not (isinstance(self.header, int) and self.header >= 0):
            raise ValueError(f"header must be a line number, or 0 for none, not {self.header!r}")
