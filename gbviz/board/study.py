"""A Study is all that a page and its tabs draw from: the settings, the data and the fits."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from gbviz.board.board import MAIN, Control
from gbviz.board.fit import Fit
from gbviz.board.setting_kinds import Choice
from gbviz.board.settings import Settings
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable


@dataclass(frozen=True, eq=False)
class Study[OwnSettings: Settings](ABC):
    settings: OwnSettings
    dataset: Dataset
    table: OwnTable | None  # the visitor's, if they hold one; `dataset` need not come from it

    @classmethod
    def of(cls, settings: OwnSettings, dataset: Dataset, table: OwnTable | None = None) -> Self:
        return cls(settings, dataset, table)

    def but(self, **changes: Any) -> Self:
        """The same data under other settings."""
        return self.of(self.settings.but(**changes), self.dataset, self.table)

    @property
    @abstractmethod
    def fits(self) -> Sequence[Fit[Any]]:
        """The models on the screen, each at the cursor. Raises `CannotDraw` if there is none."""

    @property
    def notices(self) -> list[str]:
        """What the visitor must know of these fits, whatever is drawn from them."""
        return []

    @property
    def default_tab(self) -> str | None:
        """The tab to open if the link names none that suits."""
        return None

    def control(self, name: str, place: str = MAIN, **details: Any) -> Control:
        shown = {"value": self.settings[name], **details}
        return Control(self.settings.table[name], place=place, **shown)

    def controls(self, *names: str, place: str = MAIN) -> list[Control]:
        return [self.control(name, place) for name in names]

    def menu(self, name: str, value: int, options: Mapping[int, str]) -> Control:
        """A numbered thing, chosen from a list of those that exist just now."""
        setting, labels = self.settings.table[name], {str(k): text for k, text in options.items()}
        choice = Choice(setting.label, None, labels, name=name, help=setting.help)
        return Control(choice, str(value), options=labels)
