"""The server's work for each page's downloads, and reading a table beside pandas."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO

import pandas as pd

from benchmarks.report import Figure, fastest_ms
from benchmarks.upload import mixed_table
from gbviz import read_table
from gbviz.board.view import View
from gbviz.data.spreadsheet import to_csv
from gbviz.export.tab import documents
from gbviz.pages import LISTED

LARGE = {"data": "friedman", "rows": "5000", "n_estimators": "1000", "max_depth": "5"}


def _every_download(view: View, link: dict[str, str]) -> list[bytes]:
    files = documents(view, view.open(view.read(link)[0]))
    return [files.archive(), *(to_csv(table()) for table in files.screen.tables.values())]


def measure() -> Iterator[Figure]:
    for view in LISTED.values():
        downloads = partial(_every_download, view, {})
        yield Figure(f"{view.title}: code and all tables", fastest_ms(downloads), limit=300)
    large = partial(_every_download, LISTED[""], LARGE)
    yield Figure("The same for 1,000 trees on 5,000 x 10", fastest_ms(large))
    for rows in (200, 20_000, 200_000):
        content = mixed_table(rows)
        ours = fastest_ms(partial(read_table, content))
        theirs = fastest_ms(lambda content=content: pd.read_csv(BytesIO(content)))
        yield Figure(f"read_table, {rows:,} x 10", ours, theirs, "pandas, with nothing to detect")
