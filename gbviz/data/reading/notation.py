"""The decimal mark or the date order of a column, which a second file has to share."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

DAY_FIRST, MONTH_FIRST = ORDERS = "day first", "month first"
MARKS = ".", ","


class Notation(NamedTuple):
    way: str | None  # the mark or order that it was read with; None if nothing spoke for any
    ambiguous: bool  # whether the other way would give a cell another value
    proofs: dict[str, tuple[str, int]]  # for a way, a cell that only it explains, and its line


def date_orders(text: pd.Series, dates: Any) -> tuple[str | None, bool, dict[str, Any]]:
    """The order that made `dates` of `text`, whether it mattered, and the cells that prove one."""
    parts = text.str.extract(r"^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2}")
    a, b = parts.fillna("0").astype(int).to_numpy().T
    telling = (a != b) & (np.minimum(a, b) <= 12) & (np.maximum(a, b) <= 31)
    either = telling & (a <= 12) & (b <= 12)
    days = pd.DatetimeIndex(dates).day.to_numpy()
    deciding = either if either.any() else telling
    lead = int(np.sign((deciding & (days == a)).sum() - (deciding & (days == b)).sum()))
    proofs = {DAY_FIRST: telling & (a > 12), MONTH_FIRST: telling & (b > 12)}
    return {1: DAY_FIRST, -1: MONTH_FIRST}.get(lead), bool(either.any()), proofs
