"""The Tune tab: a cross-validated heat map of two settings."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

from markupsafe import Markup

from gbviz.board.board import IN_TAB
from gbviz.board.setting_kinds import Number, Setting
from gbviz.board.settings import Settings
from gbviz.board.tab import Contents, Tab, opened
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _, ngettext
from gbviz.views.shared.stages import MAX_TREES
from gbviz.views.shared.tuning.axis import Axis
from gbviz.views.shared.tuning.folds import Score, scores_so_far
from gbviz.views.shared.tuning.study import Tunable

TREES = Number(
    N_("Most trees"), 300, 1, MAX_TREES, whole=True, name="grid_trees",
    help=N_("Each cell takes its best number of trees, up to this."),
)  # fmt: skip
FOLDS = Number(
    N_("Folds"), 5, 2, 10, step=1, whole=True, name="grid_folds",
    help=N_("The training rows are cut into so many parts. Each judges a fit to the others."),
)  # fmt: skip
DEEPEST_SHADE = 0.45  # the text must stay readable


class Cell(NamedTuple):
    values: dict[str, Any]  # of the two settings
    score: Score | None


class Grid(NamedTuple):
    down: Setting[Any]
    across: Setting[Any]
    rows: list[list[Cell]]

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    @property
    def scored(self) -> list[tuple[dict[str, Any], Score]]:
        return [(values, score) for values, score in self.cells if score]

    @property
    def is_finished(self) -> bool:
        return len(self.scored) == len(self.cells)

    @property
    def best(self) -> tuple[dict[str, Any], Score]:
        return min(self.scored, key=lambda cell: cell[1].mean)

    def is_as_good(self, score: Score) -> bool:
        """By the rule of one standard error."""
        _values, best = self.best
        return score.mean <= best.mean + best.spread


def cross_validated(down: Axis, across: Axis, study: Tunable) -> Grid:
    settings = down.setting(study), across.setting(study)
    names, width = [setting.name for setting in settings], len(across.values(study))
    pairs = product(down.values(study), across.values(study))
    changes = [dict(zip(names, pair, strict=True)) for pair in pairs]
    arguments = [study.varied(**values, n_estimators=study.settings[TREES]) for values in changes]
    scores = scores_so_far(study.fit.method, study.dataset, arguments, study.settings[FOLDS])
    cells = [Cell(*cell) for cell in zip(changes, scores, strict=True)]
    return Grid(*settings, [cells[start : start + width] for start in range(0, len(cells), width)])


def _adoption(study: Tunable, values: dict[str, Any], score: Score) -> dict[str, Any]:
    """The cell's model, whole on screen."""
    cursor = None if study.settings.table["stage"].default is None else score.trees
    stopping = dict.fromkeys(study.settings.link.keys() & {"early_stopping_rounds"})
    return values | {"n_estimators": score.trees, "stage": cursor} | stopping


def _button(study: Tunable, grid: Grid, cell: Cell) -> Markup:
    """Shaded by rank: one run that diverges would leave a scale of errors a single colour."""
    values, score = cell
    if score is None:
        return Markup('<span class="waiting">…</span>')
    worse = sum(other.mean > score.mean for _values, other in grid.scored)
    shade = DEEPEST_SHADE * worse / max(len(grid.scored) - 1, 1)
    mark = "★ " if values is grid.best[0] else "≈ " if grid.is_as_good(score) else ""
    trees = ngettext("{n} tree", "{n} trees", score.trees).format(n=score.trees)
    if score.trees == study.settings[TREES]:
        trees += " ↗"
    model = values | {"n_estimators": score.trees}
    in_use = all(study.fit.arguments.get(name) == value for name, value in model.items())
    template = Markup(
        '<button type="button" style="--shade:{:.0%}" aria-pressed="{}" data-set="{}">'
        "<b>{}{}</b> <span>± {}</span> <span>{}</span></button>"
    )
    changes = json.dumps(_adoption(study, values, score))
    numbers = short(score.mean), short(score.spread, 2)
    return template.format(shade, json.dumps(in_use), changes, mark, *numbers, trees)


def _heat_map(study: Tunable, grid: Grid) -> Note:
    def text(setting: Setting[Any], cell: Cell) -> str:
        return study.value_text(setting.name, cell.values[setting.name])

    corner = Markup("{}&nbsp;→<br>{}&nbsp;↓").format(_(grid.across.label), _(grid.down.label))
    headings = [corner, *(text(grid.across, cell) for cell in grid.rows[0])]
    rows = (
        [text(grid.down, row[0]), *(_button(study, grid, cell) for cell in row)]
        for row in grid.rows
    )
    title = _("Cross-validated {measure}. Click a cell to use it").format(measure=study.measure)
    return Note("grid", markup.table(headings, rows), title, span=8)


def _reading(study: Tunable, grid: Grid) -> list[str]:
    if not grid.is_finished:
        message = _("{done} of {all} cells are done.")
        return [message.format(done=len(grid.scored), all=len(grid.cells))]
    values, best = grid.best
    chosen = ", ".join(
        f"{_(setting.label)} {study.value_text(setting.name, values[setting.name])}"
        for setting in (grid.down, grid.across)
    )
    message = _("★ Lowest: {error}, with {settings}, {trees}. Its folds: {folds}.")
    trees = ngettext("{n} tree", "{n} trees", best.trees).format(n=best.trees)
    folds = "; ".join(map(short, best.folds))
    sentences = [message.format(error=short(best.mean), settings=chosen, trees=trees, folds=folds)]
    if rivals := sum(grid.is_as_good(score) for _values, score in grid.scored) - 1:
        message = ngettext(
            "≈ {n} other cell is within one standard error of it, so the gap may well be noise.",
            "≈ {n} other cells are within one standard error of it, so the gaps may well be noise.",
            rivals,
        )
        sentences.append(message.format(n=rivals))
    elif grid.cells[1:]:
        sentences.append(_("No other cell is within one standard error of it."))
    if any(score.trees == study.settings[TREES] for _values, score in grid.scored):
        sentences.append(_("↗ Such a cell was best at the last tree that it was allowed."))
    return sentences


def _verdict(study: Tunable, grid: Grid) -> Note:
    method = _(
        "Each cell gives the mean error over the folds, its standard error, and the best number "
        "of trees. A stronger colour is better. Only training rows take part, so the validation "
        "rows can still judge the choice."
    )
    html = Markup().join(map(markup.paragraph, _reading(study, grid)))
    html = Markup('<div role="status">{}</div>').format(html) + markup.paragraph(method, "aside")
    return Note("grid verdict", html, span=4)


@dataclass(frozen=True)
class Tuner:
    """Opens the tab. `export` gives what follows a finished grid: its code, and a file."""

    down: Axis
    across: Axis
    export: Callable[[Tunable, Grid], Contents] | None = None

    def _grid(self, study: Tunable) -> Contents:
        grid = cross_validated(self.down, self.across, study)
        panels = [_heat_map(study, grid), _verdict(study, grid)]
        if not (grid.is_finished and self.export):
            return Contents(lambda stage: panels, unfinished=not grid.is_finished)
        code = self.export(study, grid)
        return code._replace(panels=lambda stage: [*panels, *code.panels(stage)])

    def _apart(self, study: Tunable) -> Tunable:
        """If both axes name one setting, the axis that the visitor left alone takes another."""
        settings = study.settings
        if (taken := settings[self.down.choice]) != settings[self.across.choice]:
            return study
        axis = self.across if self.down.choice.name in settings.link else self.down
        other = min({self.down.choice.default, self.across.choice.default} - {taken})
        return replace(
            study, settings=settings.but(**{axis.choice.name: other, axis.typed.name: ""})
        )

    def __call__(self, study: Tunable) -> Contents:
        study = self._apart(study)
        contents = opened(self._grid, study)
        axes = [*self.down.controls(study), *self.across.controls(study)]
        sizes = study.controls(TREES.name, FOLDS.name, place=IN_TAB)
        return contents._replace(controls=[*axes, *sizes, *contents.controls])


def tune_tab(page: type[Settings], names: Sequence[str]) -> Tab[Any]:
    """`names` are the settings that can be tuned. It starts with the first two."""
    down = Axis.of("grid_down", N_("Down"), page, names)
    across = Axis.of("grid_across", N_("Across"), page, [*names[1:], names[0]], usual=4)
    settings = [*down.settings, *across.settings, TREES, FOLDS]
    return Tab("tune", N_("Tune"), Tuner(down, across), settings=settings)
