"""An uploaded file, with what its owner said about how to read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gbviz.data.reading import Table, read_table
from gbviz.data.remarks import DataError


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes = field(repr=False)
    overrides: Mapping[str, Any] = field(default_factory=dict)  # for `read_table`

    @cached_property
    def _outcome(self) -> Table | str:
        try:
            return read_table(self.content, **self.overrides)
        except DataError as error:
            return str(error)

    def read(self) -> None:
        _ = self._outcome

    @property
    def table(self) -> Table:
        """Read once, whether or not that succeeds."""
        if isinstance(self._outcome, str):
            raise DataError(self._outcome)
        return self._outcome

    @property
    def nbytes(self) -> int:
        """Its content, and its table if that has been read."""
        table = self.__dict__.get("_outcome")
        return len(self.content) + (table.nbytes if isinstance(table, Table) else 0)
