"""For two features: the model as a surface, which grows as the cursor moves."""

from typing import Any

from gbviz.board.tab import Contents, Tab
from gbviz.charts.surface import SurfaceChart, has_surface
from gbviz.language.translation import N_
from gbviz.views.shared.stages import BoostedStudy


def _open(study: BoostedStudy[Any]) -> Contents:
    surface = SurfaceChart(study.dataset, study.run, study.output)
    return Contents(lambda stage: [surface.at(stage)])


SURFACE = Tab("surface", N_("Surface"), _open, suits=lambda study: has_surface(study.dataset))
