"""Other values for a row's features. A link holds positions and typed numbers, never a name."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gbviz.board.board import IN_TAB, Action, Control
from gbviz.board.setting_kinds import Choice, Number, Text
from gbviz.board.settings import Settings
from gbviz.charts.marks import clipped
from gbviz.data.arrays import Floats
from gbviz.language.translation import N_, _
from gbviz.views.shared.one_row.columns import Column

FEATURE = Number[int | None](N_("What if"), None, 0, 10**6, step=1, whole=True, name="what_if")
VALUE = Number[float | None](
    N_("had the value"), None, -1e30, 1e30, step=1, name="what_if_value",
    help=N_("Only this row's prediction changes. The model is not fitted again."),
)  # fmt: skip


class Changes(Text):
    """`2_1.5~4_`: feature 2 is 1.5, and feature 4 is missing."""

    def read(self, text: str) -> str:
        try:
            self.values(super().read(text))
        except ValueError:
            raise ValueError(_("a list like {example}").format(example="2_1.5~4_0")) from None
        return text

    @staticmethod
    def values(text: str) -> dict[int, float]:
        pairs = (pair.split("_") for pair in text.split("~") if pair)
        return {int(j): VALUE.read(value) if value else math.nan for j, value in pairs}

    @staticmethod
    def text(values: Mapping[int, float]) -> str | None:
        pairs = (f"{j}_{'' if math.isnan(v) else VALUE.write(v)}" for j, v in values.items())
        return "~".join(pairs) or None


EARLIER = Changes(N_("Changed values"), "", max_length=2000, name="what_if_also")
SETTINGS = (FEATURE, VALUE, EARLIER)


@dataclass(frozen=True)
class WhatIf:
    """One feature is under the slider. The changes to the others wait in `EARLIER`."""

    settings: Settings
    columns: Sequence[Column]
    x: Floats  # the row as it is
    suggested: int  # the feature to offer until one is chosen
    allows_missing: bool

    @property
    def feature(self) -> int:
        asked = self.settings[FEATURE]
        return asked if asked is not None and asked < len(self.columns) else self.suggested

    @cached_property
    def changes(self) -> dict[int, float]:
        """Those that suit this data: a link may have been made for other data."""
        asked = Changes.values(self.settings[EARLIER])
        latest = self.settings[VALUE]
        if latest is not None and self.settings[FEATURE] in (None, self.feature):
            asked[self.feature] = latest
        return {
            j: value
            for j, value in asked.items()
            if 0 <= j < len(self.columns)
            and self.columns[j].allows(value)
            and (self.allows_missing or not math.isnan(value))
        }

    @cached_property
    def row(self) -> Floats:
        x = self.x.copy()
        for j, value in self.changes.items():
            self.columns[j].put(x, value)
        return x

    def controls(self, training: Floats) -> list[Control | Action]:
        names = {str(j): clipped(column.name, 40) for j, column in enumerate(self.columns)}
        menu = Choice(FEATURE.label, None, names, name=FEATURE.name)
        kept = {VALUE.name: None, EARLIER.name: Changes.text(self.changes)}
        controls: list[Control | Action] = [
            Control(menu, str(self.feature), IN_TAB, options=names, also=kept),
            self._value_control(training),
        ]
        if self.allows_missing and not math.isnan(self.columns[self.feature].value(self.row)):
            emptied = Changes.text(self.changes | {self.feature: math.nan})
            changes = {FEATURE.name: self.feature, VALUE.name: None, EARLIER.name: emptied}
            controls.append(Action(_("Make it missing"), changes, IN_TAB))
        if self.changes:
            controls.append(Action(_("Undo the changes"), dict.fromkeys(kept), IN_TAB))
        return controls

    def _value_control(self, training: Floats) -> Control:
        column, also = self.columns[self.feature], {FEATURE.name: self.feature}
        value = column.value(self.row)
        if column.labels:
            labels = {str(k): clipped(label, 40) for k, label in enumerate(column.labels)}
            shown = str(int(value)) if value >= 0 else ""
            options = labels if shown else {"": column.text(value)} | labels
            menu = Choice(VALUE.label, None, options, name=VALUE.name, help=VALUE.help)
            return Control(menu, shown, IN_TAB, options=options, also=also)
        stops, is_missing = column.stops(training), math.isnan(value)
        note = column.text(value) if column.dates or is_missing else ""
        if column.dates:
            note += ". " + _("As a number, 0 is {date}.").format(date=column.text(0))
        if self.feature not in self.changes and not is_missing:
            value = float(f"{value:.{4 if abs(value) < 1e4 else 9}g}")
        setting = replace(VALUE, low=stops[0], high=stops[-1])
        return Control(setting, None if is_missing else value, IN_TAB, stops, note=note, also=also)
