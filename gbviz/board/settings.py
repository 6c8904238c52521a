"""A page's settings, as a link gives them. Each page declares its own in a subclass."""

import difflib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Self, overload

from gbviz.board.setting_kinds import Choice, Noted, Preset, Refusal, Setting
from gbviz.language.translation import LANGUAGES, N_, _

Link = Mapping[str, str]  # a query string's parameters
Table = Mapping[str, Setting[Any]]  # by name


class Settings(Mapping[str, Any]):
    """Checked values. Read a page's own as attributes, and a tab's as `settings[SETTING]`."""

    lang = Choice[str | None](N_("Language"), None, LANGUAGES)  # None, so that a chosen "en" stays
    tab = Choice[str | None](N_("Go deeper"), None, {})  # the View lists the options

    def __init__(self, table: Table, given: Mapping[str, Any]) -> None:
        self._values = {name: given.get(name, table[name].default) for name in table}
        vars(self).update(self._values)
        self.table = table

    @classmethod
    def declared(cls) -> dict[str, Setting[Any]]:
        members = (item for base in reversed(cls.__mro__) for item in vars(base).items())
        return {name: member for name, member in members if isinstance(member, Setting)}

    @overload
    def __getitem__[Value](self, key: Setting[Value]) -> Value: ...
    @overload
    def __getitem__(self, key: str) -> Any: ...
    def __getitem__(self, key: Setting[Any] | str) -> Any:
        return self._values[key if isinstance(key, str) else key.name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def but(self, **changes: Any) -> Self:
        return type(self)(self.table, self._values | changes)

    def pick(self, *names: str) -> dict[str, Any]:
        return {name: self[name] for name in names}

    @property
    def supplied(self) -> dict[str, Any]:
        """The defaults that the chosen presets supply."""
        return {
            name: value
            for preset in _presets(self.table)
            for name, value in preset.supplies.get(self[preset.name], {}).items()
        }

    @cached_property
    def link(self) -> dict[str, str]:
        """The shortest link to these values: defaults are left out."""
        supplied = self.supplied
        return {
            name: "" if value is None else self.table[name].write(value)
            for name, value in self._values.items()
            if value != supplied.get(name, self.table[name].default)
        }


def _presets(table: Table) -> list[Preset[Any]]:
    return [setting for setting in table.values() if type(setting) is Preset]


def _with_presets(table: Table, given: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(given)
    for preset in _presets(table):
        supplied = preset.supplies.get(given.get(preset.name, ""), {})
        tied = [name for name in preset.tied_to if name in supplied and name in given]
        if any(given[name] != supplied[name] for name in tied):
            for name in (preset.name, *preset.resets):
                values.pop(name, None)
        else:
            values = {**supplied, **values}
    return values


def read_link[OwnSettings: "Settings"](
    table: Table, link: Link, kind: type[OwnSettings], fallback: Settings | None = None
) -> tuple[OwnSettings, list[str]]:
    """The settings in a link, and a message for each value that could not be used.

    Such a value gives way to the one in `fallback`, or else to its default.
    """
    values, problems = {}, []
    for name, text in link.items():
        if name not in table:
            # Chat apps add parameters of their own; only a likely misspelling deserves a word.
            for meant in difflib.get_close_matches(name[:40].lower(), table, n=1, cutoff=0.8):
                message = _("The link's “{name}” is not a setting. Did you mean {meant}?")
                problems.append(message.format(name=name[:40], meant=meant))
            continue
        try:
            values[name] = table[name].read(text) if text else table[name].default
        except Refusal as reason:
            problems.append(str(reason))
            if fallback is not None:
                values[name] = fallback[name]
        except ValueError as allowed:
            if fallback is None:
                message = _("{name} must be {allowed}, not “{text}”. Its default is used.")
            else:
                message = _("{name} must be {allowed}, not “{text}”. It stays as it was.")
                values[name] = fallback[name]
            problems.append(message.format(name=name, allowed=allowed, text=text[:40]))
        if isinstance(noted := values.get(name), Noted):
            values[name] = str(noted)
            problems += noted.notes
    return kind(table, _with_presets(table, values)), problems[:8]
