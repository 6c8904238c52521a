"""What was done to a table, and why a table cannot be used."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from gbviz.language.translation import _

SHOWN_NAMES = 6
SHOWN_CHARACTERS = 40


class DataError(ValueError):
    """A table cannot be read or used. The message names the cause and what to change."""


@dataclass(frozen=True)
class Remark:
    """One sentence, translated when it is shown: a table outlives a change of language."""

    template: str
    values: Mapping[str, Any] = field(default_factory=dict)
    names: tuple[str, ...] = ()  # the columns that it is about, for the template's {names}
    doubtful: bool = False  # a guess, which the table's owner should check

    def text(self, most: int | None = SHOWN_NAMES) -> str:
        """With `most` set to None, every column is named."""
        values = {k: v.text(most) if isinstance(v, Remark) else v for k, v in self.values.items()}
        return _(self.template).format(names=listed(self.names, most), **values)


class Remarks:
    """Collects remarks. Those that differ only in their column become one."""

    def __init__(self) -> None:
        self._names: dict[Any, list[str]] = defaultdict(list)

    def add(self, template: str, *names: str, doubtful: bool = False, **values: Any) -> None:
        self._names[template, tuple(values.items()), doubtful] += names

    def all(self) -> tuple[Remark, ...]:
        return tuple(
            Remark(template, dict(values), tuple(names), doubtful)
            for (template, values, doubtful), names in self._names.items()
        )


def clipped(text: str, most: int = SHOWN_CHARACTERS) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(names: Iterable[str], most: int | None = SHOWN_NAMES) -> str:
    every = list(names)
    shown = ", ".join(f"“{clipped(name) if most else name}”" for name in every[:most])
    if most is None or len(every) <= most:
        return shown
    return _("{names} and {n} more").format(names=shown, n=len(every) - most)


def distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats: a, a (2), a (3)."""
    taken: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in taken:
            taken[name] += 1
            unique = f"{name} ({taken[name]})"
        taken[unique] = 1
    return list(taken)
