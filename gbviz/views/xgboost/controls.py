"""The model's controls: stops that suit the data, and a note wherever one has no effect."""

import numpy as np

from gbviz.board.board import IN_TAB, Control
from gbviz.board.settings import Setting, log_ticks
from gbviz.charts.marks import padded
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.trees.nodes import Stop
from gbviz.views.xgboost import settings as declared
from gbviz.views.xgboost.study import Study


def _idle_trees(study: Study, stop: Stop, message: str) -> str:
    roots = study.run.roots
    idle = np.count_nonzero(study.run.nodes["stop"][roots] == stop)
    return message.format(idle=idle, all=roots.size) if idle else ""


def _note(study: Study, setting: Setting) -> str:
    settings = study.settings
    match setting:
        case declared.GAMMA:
            message = _("{idle} of {all} trees made no split: gain is below gamma.")
            return _idle_trees(study, Stop.GAMMA, message)
        case declared.MIN_CHILD_WEIGHT:
            message = _("{idle} of {all} trees made no split: a child would have too little H.")
            return _idle_trees(study, Stop.SMALL_CHILD, message)
        case declared.MAX_DEPTH:
            nodes = study.run.nodes
            if (deepest := nodes["depth"][~nodes["pruned"]].max()) < settings.max_depth:
                if not deepest:
                    return _("No tree has a split.")
                return _("No tree is deeper than {depth}.").format(depth=deepest)
        case declared.MAX_BIN if settings.tree_method == "exact":
            return _("The model uses exact, which needs no bins.")
        case declared.COLSAMPLE if len(study.names) == 1:
            return _("No effect: this data has one column.")
    return ""


def _base_score(study: Study, place: str) -> Control:
    """Until one is chosen, the control shows the start that the fit worked out."""
    start, classes = study.run.recipe.start, study.dataset.classes
    if classes is None:
        ticks, best = np.linspace(*padded(study.dataset.train.y, [0]), 41), start[0]
    elif len(classes) == 2:
        ticks, best = np.arange(1, 100) / 100, study.dataset.train.y.mean()
    else:
        ticks, best = np.arange(-2.0, 3.0), 0
    given = study.settings.base_score
    value = float(short(best)) if given is None else given
    stops = sorted({float(short(tick)) for tick in ticks} | ({0.0} if classes is None else set()))
    note = _("Any value starts all classes level.") if len(start) > 1 else ""
    return Control(declared.BASE_SCORE, value, place, stops, note=note)


def model_control(study: Study, setting: Setting, place: str) -> Control:
    """Inside a tab a control needs no note: its effect is right beneath it."""
    value, ticks = study.settings[setting.name], None
    if setting is declared.BASE_SCORE:
        return _base_score(study, place)
    if setting is declared.GAMMA:
        value, ticks = study.run.recipe.rules.gamma, (0, *log_ticks(*study.scales.gamma_bounds))
    elif setting is declared.REG_ALPHA:
        ticks = (0, *log_ticks(*study.scales.alpha_bounds))
    return Control(
        setting, value, place, ticks, note="" if place == IN_TAB else _note(study, setting)
    )
