"""What tuning needs to know of a page: how its settings become a run, and which to try."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from gbviz.board.fit import Arguments, Fit
from gbviz.board.setting_kinds import Choice, Text
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.dataset import Dataset
from gbviz.language.translation import N_, _
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.run import Run
from gbviz.views.shared.data import load_data
from gbviz.views.shared.stages import BoostedSettings, BoostedStudy

PIN = Text(N_("Pinned run"), "", max_length=400, name="pin")
USUAL_VALUES: Mapping[str, Sequence[Any]] = {
    "learning_rate": (0.01, 0.03, 0.1, 0.3, 1.0),
    "max_depth": (1, 2, 3, 5, 8),
    "min_samples_leaf": (1, 5, 10, 20, 40),
    "subsample": (0.25, 0.5, 0.75, 1.0),
    "colsample_bytree": (0.25, 0.5, 0.75, 1.0),
    "reg_lambda": (0.0, 1.0, 10.0, 100.0),
    "min_child_weight": (0.0, 1.0, 5.0, 20.0),
}


class TunableStudy[Boosted: BoostedSettings](BoostedStudy[Boosted]):
    model_settings: ClassVar[Sequence[str]]  # all that make a run
    arguments: Callable[[Boosted, Dataset], dict[str, Any]]  # that the method would be called with

    def varied(self, **changes: Any) -> Arguments:
        return self.arguments(self.settings.but(**changes), self.dataset)

    def rival(self, settings: Boosted, dataset: Dataset) -> Fit[Run]:
        """Another run, scored as this one is."""
        return self.fit.method(dataset, **self.arguments(settings, dataset))

    def sample(self, settings: Boosted) -> Dataset:
        """The data under other settings. Only built-in data has other samples."""
        return load_data(settings) if settings.data in SOURCES else self.dataset

    @property
    def judge(self) -> Loss | None:
        """What must score a rival run with another loss. Classifiers all share log loss."""
        return None if self.run.recipe.loss.classifies else self.run.recipe.loss

    def usual_values(self, name: str) -> Sequence[Any]:
        return USUAL_VALUES[name]

    def value_text(self, name: str, value: Any) -> str:
        setting = self.settings.table[name]
        if value is None:
            return ""
        return _(setting.options[value]) if isinstance(setting, Choice) else setting.write(value)


Tunable = TunableStudy[Any]
