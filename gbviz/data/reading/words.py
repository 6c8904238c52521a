"""What each distinct cell of a table could mean. Its column decides later which it does."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gbviz.data.arrays import TEXT, Floats, Mask

LARGEST = 1e100  # beyond this, sums of squares overflow
UNCALCULATED = "#UNCALCULATED!"  # stands for a workbook's formula that has no result

_INVISIBLE = "[\\x00\N{ZERO WIDTH SPACE}\N{BOM}]|\\x1b\\[[0-9;]*m"  # the last: colour codes
_MISSING = r"|na|n/a|nan|<na>|nat|null|\?|\\N|#[a-z/0]+[!?]|#n/a"
_MISSING_NUMBER = r"none|nil|missing|unknown|n\.a\.?|[-–—]+|\.+"  # among text, a category
CURRENCY = r"[A-Z]{0,2}\p{Sc}|Rp|USD|EUR|VND|IDR"
_DRESSED = (
    rf"^(?P<sign>[-+]?)(?:(?P<before>{CURRENCY}|[<>≤≥])\.? ?)?(?P<digits>[-+]?[\d.,' ]*\d)"
    r"(?:[,.]-+)?(?P<after> ?(?:[%+°\p{Sc}]|[\pL/]*(?:m|ft)[23]|°?\pL[\pL/.]{0,9}))?$"
)
_DATE = (
    r"(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}|\d{4}[-/.]\d{1,2}[-/.]\d"
    r"|\d{1,2}[ -][a-z]{3,9}[ -]\d{2,4}|[a-z]{3,9} \d{1,2}, \d{4})(?:[ T]\d.*)?"
)


def matches(text: pd.Series, pattern: str, *, case: bool = True) -> Mask:
    """Grouped, because pandas 2 would anchor only the first and the last alternative."""
    return text.str.fullmatch(f"(?:{pattern})", case=case).to_numpy(bool)


def tidied(cells: pd.Series) -> pd.Series:
    """Without the differences that nobody can see."""
    odd = cells[cells.str.contains(r"[^ -~]")].str.normalize("NFC")
    cells[odd.index] = odd.str.replace(_INVISIBLE, "", regex=True)
    return cells.str.strip()


class Words:
    """The distinct cells, of which the first is "". Each array has an entry for each of them."""

    def __init__(self, text: pd.Series) -> None:
        self.text = text
        digits, self.unit = _undressed(text)
        self.with_point = _numbers(digits, ".", ",")  # the number, if written like 1,234.5; or NaN
        self.with_comma = _numbers(digits, ",", ".")
        self.number: Mask = ~(np.isnan(self.with_point) & np.isnan(self.with_comma))
        self.missing = self.match(_MISSING)
        self.missing_number = self.missing | self.match(_MISSING_NUMBER)
        self.other = ~self.number & ~self.missing_number
        self.code_like, self.date_like = self.match("0[0-9]+|[0-9]{17,}"), self.match(_DATE)

    def match(self, pattern: str) -> Mask:
        return matches(self.text, pattern, case=False)


def _undressed(text: pd.Series) -> tuple[pd.Series, pd.Series]:
    """-1,200 and $ from ($1,200). Plain numbers, the great majority, skip the work."""
    bare = text.copy()
    odd = bare[~bare.str.fullmatch(r"-?[0-9.,]*") & bare.str.contains(r"[0-9０-９]")]
    odd = odd[odd.str.len() < 40].str.normalize("NFKC").str.replace("[−–]", "-", regex=True)
    odd = odd.str.replace(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", regex=True)
    parts = pc.extract_regex(pa.array(odd, pa.string()), _DRESSED)
    sign, before, digits, after = (
        pd.Series(part, dtype=TEXT).set_axis(odd.index) for part in parts.flatten()
    )
    bare[odd.index] = (sign + digits).fillna(odd)
    return bare, (before + after).str.strip().reindex(bare.index).fillna("")


def _numbers(text: pd.Series, decimal: str, thousands: str) -> Floats:
    gap = f"[{thousands} ']"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{gap}[0-9]{{3}})+)"
    form = rf"[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    valid = matches(text, form)
    plain = text[valid].str.replace(gap, "", regex=True).str.replace(decimal, ".")
    values = np.full(len(text), np.nan)
    values[valid] = pc.cast(pa.array(plain), pa.float64())
    return np.where(np.abs(values) <= LARGEST, values, np.nan)
