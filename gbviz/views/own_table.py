"""The visitor's own table. It reaches a view only from within that visitor's session."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gbviz.board.effort import CannotDraw
from gbviz.data.upload import OwnTable
from gbviz.language import _

_table: ContextVar[OwnTable | None] = ContextVar("own table", default=None)


@contextmanager
def holding(table: OwnTable | None) -> Iterator[None]:
    token = _table.set(table)
    try:
        yield
    finally:
        _table.reset(token)


def held_table() -> OwnTable | None:
    return _table.get()


def own_table() -> OwnTable:
    table = held_table()
    if table is None:
        raise CannotDraw(
            _(
                "This link was made with an uploaded table, and a link cannot carry one. "
                "Upload the table on the Your data page, or choose other data."
            )
        )
    return table
