"""The board: every method's prediction and error under one cursor, above the open tab."""

from collections.abc import Iterator
from typing import cast

from markupsafe import Markup

from gbviz.board.board import Board, Control, Frame
from gbviz.board.methods import ADABOOST, FOREST, TREE
from gbviz.board.setting_kinds import log_ticks
from gbviz.board.view import View
from gbviz.charts import markup, palette
from gbviz.charts.fit_clouds import Clouds
from gbviz.charts.picture import Picture, class_colours
from gbviz.charts.stage_lines import thinned
from gbviz.data.dataset import Dataset
from gbviz.language.translation import N_, _
from gbviz.models.ensembles.adaboost import AdaBoost
from gbviz.views.ensembles.charts.pictures import MethodPicture
from gbviz.views.ensembles.charts.scores import Scoreboard, method_name
from gbviz.views.ensembles.settings import EnsemblesSettings
from gbviz.views.ensembles.study import METHODS, EnsemblesStudy
from gbviz.views.ensembles.tabs.adaboost import INSIDE_ADABOOST, ending
from gbviz.views.ensembles.tabs.forest import INSIDE_FOREST
from gbviz.views.ensembles.tabs.tree import INSIDE_TREE
from gbviz.views.ensembles.tabs.variance import VARIANCE
from gbviz.views.shared.data import data_choice, data_controls, load_data
from gbviz.views.shared.stages import MAX_FRAMES, MODEL_GROUP, trees_control


def draw(study: EnsemblesStudy) -> Board:
    fits, last = study.fits, study.settings.n_estimators
    pictures = [MethodPicture(fit, 12 // len(fits)) for fit in fits]
    scores = Scoreboard(fits, last)
    remarks = [*_key(study.dataset, pictures[0].picture), *filter(None, _remarks(study))]
    baseline = ""
    if study.dataset.classes:
        error = scores.text(1 - study.dataset.majority_accuracy)
        baseline = " " + _("Always naming the majority class: {error}.").format(error=error)

    def frame(stage: int) -> Frame:
        panels = [*(picture.at(stage) for picture in pictures), *scores.panels(stage, remarks)]
        return Frame(_verdict(scores, stage) + baseline, panels)

    return Board(
        lead=_("A forest averages deep trees. Boosting adds up shallow ones."),
        controls=[
            data_choice(study, bins=True),
            trees_control(study),
            *study.controls("max_depth", "boosted_depth", "learning_rate"),
            *_model_controls(study),
            *data_controls(study),
        ],
        cursor=study.control("stage", value=study.stage, ticks=thinned(last, MAX_FRAMES).tolist()),
        frame=frame,
    )


def _verdict(scores: Scoreboard, stage: int) -> Markup:
    """Who leads on this sample, and how the single tree compares."""
    if stage == 0:
        return markup.sentence(_("The ensembles have no trees yet: all rows get one prediction."))
    errors = {method: line[stage] for method, line in scores.validation.items()}
    shown = {method: scores.text(error) for method, error in errors.items()}
    lowest = shown[min(errors, key=errors.__getitem__)]
    leaders = [method for method in errors if shown[method] == lowest]
    message = _("Lowest validation error on this sample: {error}, by {methods}.")
    headline = markup.sentence(
        message,
        error=markup.strong(lowest, palette.VALIDATION),
        methods=Markup(", ").join(map(method_name, leaders)),
    )
    if TREE in leaders:
        return headline
    return headline + " " + _("One tree has {error}.").format(error=shown[TREE])


def _key(dataset: Dataset, picture: Picture) -> list[str]:
    """What the colours mean, since four pictures in a row have no room to say so."""
    if not dataset.classes:
        return []
    if isinstance(picture, Clouds):
        named = [(_("training"), palette.TRAINING), (_("validation"), palette.VALIDATION)]
    else:
        names = (_("class {name}").format(name=name) for name in dataset.classes)
        named = list(zip(names, class_colours(dataset), strict=True))
    items = [markup.strong(f"● {name}", colour) for name, colour in named]
    if dataset.truth and len(dataset.feature_names) == 1:
        items.append(markup.strong("╌ " + _("truth"), palette.TRUTH))
    if dataset.spoiled_rows:
        items.append(markup.strong("○ " + _("flipped label"), palette.MUTED))
    return [Markup("&emsp;").join(items)]


def _model_controls(study: EnsemblesStudy) -> list[Control]:
    n_features, subset = len(study.dataset.feature_names), study.arguments(FOREST)["max_features"]
    ticks = sorted({*log_ticks(1, n_features, whole=True), n_features})
    note = _("Every split sees all features: this is plain bagging.") * (subset == n_features)
    subsets = study.control("max_features", MODEL_GROUP, value=subset, ticks=ticks, note=note)
    more = ["min_samples_leaf", *(["adaboost_rate"] if study.dataset.classes else [])]
    return [*([subsets] if n_features > 1 else []), *study.controls(*more, place=MODEL_GROUP)]


def _remarks(study: EnsemblesStudy) -> Iterator[str]:
    if study.dataset.classes:
        yield ending(cast(AdaBoost, study.fit(ADABOOST).model))
        return
    yield _("AdaBoost joins in when the target is a class.")
    if stage := study.fits[-1].curves.diverged_at:
        yield _("Gradient boosting diverged by stage {n}.").format(n=stage)


TABS = (INSIDE_TREE, INSIDE_FOREST, INSIDE_ADABOOST, VARIANCE)
PAGE = View(
    "ensembles", N_("Ensembles"), EnsemblesSettings, load_data, EnsemblesStudy, draw, TABS,
    canvases=[method.name for method in METHODS],
)  # fmt: skip
