"""What was done to a table, and why a table cannot be used."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from gbviz.language.translation import N_, _

SHOWN_NAMES = 6
SHOWN_CHARACTERS = 40


class DataError(ValueError):
    """A table cannot be read or used. The message names the cause and what to change."""


class Alternative(NamedTuple):
    """Another way to decide, which `Upload.decided` carries out."""

    label: str
    setting: str  # a field of `Reading` or of `Choices`; one that holds a list is added to
    value: Any = None  # None stands for the columns that the remark is about
    shown: str = ""  # for the label's {value}
    second_file: bool = False

    def text(self) -> str:
        return _(self.label).format(value=clipped(self.shown or str(self.value)))

    @property
    def token(self) -> str:
        """Names it in a click. Its place in a list would not: a double click would take two."""
        return sha256(repr(self).encode()).hexdigest()[:16]


AS_TEXT = Alternative(N_("Read as text"), "as_text")
AS_NUMBERS = Alternative(N_("Read as numbers"), "as_numbers")
AS_DATES = Alternative(N_("Read as dates"), "as_dates")


@dataclass(frozen=True)
class Remark:
    """One sentence, translated when it is shown: a table outlives a change of language."""

    template: str
    values: Mapping[str, Any] = field(default_factory=dict)
    names: tuple[str, ...] = ()  # the columns that it is about, for the template's {names}
    alternatives: tuple[Alternative, ...] = ()
    sure: bool = False  # though it has alternatives: the evidence is plain, or the owner said so

    @property
    def doubtful(self) -> bool:
        """A guess, which the table's owner should check."""
        return bool(self.alternatives) and not self.sure

    def text(self, most: int | None = SHOWN_NAMES) -> str:
        """With `most` set to None, every column is named."""
        values = {k: v.text(most) if isinstance(v, Remark) else v for k, v in self.values.items()}
        return _(self.template).format(names=listed(self.names, most), **values)


class Remarks:
    """Collects remarks. Those that differ only in their column become one."""

    def __init__(self) -> None:
        self._names: dict[Any, list[str]] = defaultdict(list)

    def add(
        self, template: str, *about: str | Alternative, sure: bool = False, **values: Any
    ) -> None:
        """`about` holds the columns' names, and the other ways to decide."""
        ways = tuple(item for item in about if isinstance(item, Alternative))
        names = [item for item in about if isinstance(item, str)]
        self._names[template, tuple(values.items()), ways, sure] += names

    def all(self) -> tuple[Remark, ...]:
        return tuple(
            Remark(template, dict(values), tuple(names), _for_columns(ways, names), sure)
            for (template, values, ways, sure), names in self._names.items()
        )


def _for_columns(ways: Iterable[Alternative], names: list[str]) -> tuple[Alternative, ...]:
    return tuple(way._replace(value=tuple(names)) if way.value is None else way for way in ways)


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
