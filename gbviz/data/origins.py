"""Where each row of a Dataset stands in its owner's file, so that it can be found again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gbviz.data.arrays import Integers
from gbviz.data.preparing.choices import as_labels
from gbviz.data.reading import Table


@dataclass(frozen=True, eq=False)
class Origins:
    """A row's place counts the training rows first, and then the held-out ones."""

    tables: Sequence[Table]  # the file, and the second one if that holds the held-out rows
    positions: Integers  # by place: the row among those of the tables, end to end
    in_use: Collection[str]  # the target and the features

    @property
    def has_second_file(self) -> bool:
        return len(self.tables) > 1

    @cached_property
    def id_name(self) -> str | None:
        """The first column that no model reads, and that tells all rows apart."""
        frame = self.tables[0].frame
        unused = (name for name in frame if name not in self.in_use)
        return next((name for name in unused if frame[name].dropna().is_unique), None)

    @cached_property
    def _lines(self) -> Integers:
        return np.concatenate([table.lines for table in self.tables])[self.positions]

    @cached_property
    def _ids(self) -> pd.Series:
        frames = (table.frame.reindex(columns=[self.id_name]) for table in self.tables)
        labels = pd.concat([as_labels(frame[self.id_name]) for frame in frames])
        return labels.iloc[self.positions].fillna("").astype(str)

    def of(self, place: int) -> tuple[int, str | None]:
        """The row's line, and its id."""
        return int(self._lines[place]), self._ids.iloc[place] if self.id_name else None

    def at_line(self, text: str) -> int | None:
        """Where both files have this line, the first one's."""
        return _first(self._lines.astype(str) == text.strip())

    def with_id(self, text: str) -> int | None:
        if not self.id_name:
            return None
        exact = _first(self._ids == text.strip())
        return (
            _first(self._ids.str.casefold() == text.strip().casefold()) if exact is None else exact
        )


def _first(matches: object) -> int | None:
    found = np.flatnonzero(np.asarray(matches))
    return int(found[0]) if len(found) else None
