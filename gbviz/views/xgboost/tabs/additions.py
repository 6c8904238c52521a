"""What XGBoost adds to classic boosting: a list, and for each entry something to try."""

from collections.abc import Callable
from typing import NamedTuple

from gbviz.board.board import IN_TAB, Action, Control
from gbviz.board.setting_kinds import Choice
from gbviz.board.tab import Contents, Tab, opened, still
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.language.translation import N_, _
from gbviz.views.xgboost import examples
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.tabs import comparisons, split_search


class Topic(NamedTuple):
    title: str
    summary: str
    show: Callable[[XGBoostStudy], Contents]


TOPICS = {
    "regularization": Topic(
        N_("Regularization"),
        N_("Leaves and their values have a price, so a tree grows only where that pays."),
        comparisons.regularization,
    ),
    "newton": Topic(
        N_("Second order"),
        N_("Not only the loss's slope g, but its curvature h weighs every split and leaf."),
        comparisons.race,
    ),
    "missing": Topic(
        N_("Missing values"),
        N_("Each split learns which way to send the rows that have no value."),
        split_search.missing_values,
    ),
    "bins": Topic(
        N_("Bins and quantiles"),
        N_("A few cuts stand in for all: equal shares of the rows, or of H."),
        split_search.bins,
    ),
    "sampling": Topic(
        N_("Row and column sampling"),
        N_("Each tree sees a random part of the table, as in a random forest."),
        comparisons.sampling,
    ),
    "scale": Topic(
        N_("Why it scales"),
        N_("Columns can be searched in parallel, and rows summed chunk by chunk."),
        split_search.scale,
    ),
}
_TITLES = {"all": N_("All six"), **{name: topic.title for name, topic in TOPICS.items()}}
TOPIC = Choice(N_("Improvement"), "all", _TITLES, name="topic")


def _card(name: str) -> Note:
    topic = TOPICS[name]
    example = markup.button(_("See an example"), "primary", topic=name, **examples.BY_TOPIC[name])
    here = markup.button(_("On this data"), topic=name)
    html = markup.paragraph(_(topic.summary)) + markup.paragraph(example + " " + here)
    return Note(name, html, _(topic.title), span=4)


def _open(study: XGBoostStudy) -> Contents:
    name = study.settings[TOPIC]
    if name not in TOPICS:
        return still(*map(_card, TOPICS))
    topic = opened(TOPICS[name].show, study)
    to_example = Action(_("See an example"), examples.BY_TOPIC[name], IN_TAB)
    return topic._replace(controls=[Control(TOPIC, name, IN_TAB), *topic.controls, to_example])


ADDITIONS = Tab("additions", N_("What XGBoost adds"), _open, settings=[TOPIC])
