"""Writing a table as CSV, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Table = Iterable[Sequence[object]]  # headings first


def _as_text(text: str) -> str:
    """A spreadsheet would run text that begins like a formula, unless an apostrophe leads it."""
    text = re.sub(r"[\r\n\t]", " ", text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def to_csv(table: Table) -> bytes:
    file = io.StringIO()
    rows = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
