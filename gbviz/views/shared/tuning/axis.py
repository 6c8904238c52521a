"""A setting to vary, and the values to give it, as the visitor types them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gbviz.board.board import IN_TAB, Control
from gbviz.board.effort import CannotDraw
from gbviz.board.setting_kinds import Choice, Number, Setting, Text
from gbviz.board.settings import Settings
from gbviz.language.translation import N_, _
from gbviz.views.shared.tuning.study import Tunable

MAX_VALUES = 8


def _parts(text: str, whole: bool) -> Iterator[str]:
    """Commas part the values, unless something else does: then "0,5" is one half."""
    parts = re.split(r",?[\s;]+", text.strip(" ,;[]()"))
    for part in parts:
        is_decimal = not whole and parts[1:] and re.fullmatch(r"\d+,\d+", part)
        yield from [part] if is_decimal else filter(None, part.split(","))


def read_values(setting: Number[Any], text: str) -> list[float]:
    """In rising order, each once."""
    values = set()
    for part in _parts(text, setting.whole):
        try:
            values.add(setting.read(part))
        except ValueError as allowed:
            message = _("Each value of “{setting}” must be {allowed}, not “{text}”.")
            words = {"setting": _(setting.label), "allowed": allowed, "text": part[:40]}
            raise CannotDraw(message.format(**words)) from None
    if not 0 < len(values) <= MAX_VALUES:
        message = _("Give from 1 to {n} values of “{setting}”.")
        raise CannotDraw(message.format(n=MAX_VALUES, setting=_(setting.label)))
    return sorted(values)


class Axis(NamedTuple):
    choice: Choice[str]
    typed: Text
    usual: int  # the most values to try when none are typed

    @classmethod
    def of(
        cls, name: str, label: str, page: type[Settings], names: Sequence[str], usual: int = 5
    ) -> "Axis":
        """The first of `names` is the default."""
        typed = Text(
            N_("Its values"), "", name=f"{name}_values",
            help=N_("Type your own, with commas between them. Clear the box for the usual ones."),
        )  # fmt: skip
        options = {each: page.declared()[each].label for each in names}
        return cls(Choice(label, names[0], options, name=name, resets=(typed.name,)), typed, usual)

    @property
    def settings(self) -> list[Setting[Any]]:
        return [self.choice, self.typed]

    def setting(self, study: Tunable) -> Setting[Any]:
        return study.settings.table[study.settings[self.choice]]

    def values(self, study: Tunable) -> Sequence[Any]:
        setting, text = self.setting(study), study.settings[self.typed]
        if text and isinstance(setting, Number):
            return read_values(setting, text)
        return study.usual_values(setting.name)[: self.usual]

    def controls(self, study: Tunable) -> list[Control]:
        """The box shows the values as they were read, or else as they were typed."""
        menu, setting = study.control(self.choice.name, IN_TAB), self.setting(study)
        if not isinstance(setting, Number):
            return [menu]
        try:
            text = ", ".join(map(setting.write, self.values(study)))
        except CannotDraw:
            text = study.settings[self.typed]
        its_setting = {self.choice.name: setting.name}  # the link may have named another
        return [menu, study.control(self.typed.name, IN_TAB, value=text, also=its_setting)]
