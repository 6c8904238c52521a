"""The model's controls: stops that suit the data, and a note wherever one has no effect."""

import numpy as np

from gbviz.board.board import IN_TAB, Control
from gbviz.board.setting_kinds import log_ticks
from gbviz.charts.marks import padded
from gbviz.language.numbers import significant
from gbviz.language.translation import _
from gbviz.models.trees.nodes import Stop
from gbviz.views.shared.stages import trees_control
from gbviz.views.xgboost.study import XGBoostStudy


def _note(study: XGBoostStudy, name: str) -> str:
    settings = study.settings
    match name:
        case "gamma":
            message = _("{idle} of {all} trees made no split: gain is below gamma.")
            return study.idle_trees(Stop.GAMMA, message)
        case "min_child_weight":
            message = _("{idle} of {all} trees made no split: a child would have too little H.")
            return study.idle_trees(Stop.SMALL_CHILD, message)
        case "max_depth":
            nodes = study.run.nodes
            if (deepest := nodes["depth"][~nodes["pruned"]].max()) < settings.max_depth:
                if not deepest:
                    return _("No tree has a split.")
                return _("No tree is deeper than {depth}.").format(depth=deepest)
        case "max_bin" if settings.tree_method == "exact":
            return _("The model uses exact, which needs no bins.")
        case "colsample_bytree" if len(study.names) == 1:
            return _("No effect: this data has one column.")
    return ""


def _base_score(study: XGBoostStudy, place: str) -> Control:
    """Until one is chosen, the control shows the start that the fit worked out."""
    start, classes = study.run.recipe.start, study.dataset.classes
    if classes is None:
        ticks, best = np.linspace(*padded(study.dataset.train.y, [0]), 41), start[0]
    elif len(classes) == 2:
        ticks, best = np.arange(1, 100) / 100, study.dataset.train.y.mean()
    else:
        ticks, best = np.arange(-2.0, 3.0), 0
    given = study.settings.base_score
    value = significant(best) if given is None else given
    stops = sorted({significant(tick) for tick in ticks} | ({0.0} if classes is None else set()))
    note = _("Any value starts all classes level.") if len(start) > 1 else ""
    return study.control("base_score", place, value=value, ticks=stops, note=note)


def model_control(study: XGBoostStudy, name: str, place: str = IN_TAB) -> Control:
    """Inside a tab a control needs no note: its effect is right beneath it."""
    value, ticks = study.settings[name], None
    if name == "base_score":
        return _base_score(study, place)
    if name == "n_estimators":
        return trees_control(study, place)
    if name == "gamma":
        value, ticks = study.run.recipe.rules.gamma, (0, *log_ticks(*study.scales.gamma_bounds))
    elif name == "reg_alpha":
        ticks = (0, *log_ticks(*study.scales.alpha_bounds))
    note = "" if place == IN_TAB else _note(study, name)
    return study.control(name, place, value=value, ticks=ticks, note=note)
