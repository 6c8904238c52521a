"""The board: every method's prediction and error under one cursor, above the open tab."""

from typing import cast

from markupsafe import Markup

from gbviz.board.board import TABS, Board, Control, Frame, View, controls
from gbviz.board.settings import Settings, log_ticks
from gbviz.charts import markup, palette
from gbviz.charts.curves import thinned
from gbviz.charts.fit_clouds import Clouds
from gbviz.charts.picture import Picture, class_colours
from gbviz.data.dataset import Dataset
from gbviz.language import N_, _
from gbviz.models.ensembles.adaboost import AdaBoost
from gbviz.views.ensembles import settings as options
from gbviz.views.ensembles import study
from gbviz.views.ensembles.charts.pictures import MethodPicture
from gbviz.views.ensembles.charts.scores import Scoreboard, method_name
from gbviz.views.ensembles.tabs.adaboost import adaboost_tab, ending
from gbviz.views.ensembles.tabs.forest import forest_tab
from gbviz.views.ensembles.tabs.tree import tree_tab
from gbviz.views.ensembles.tabs.variance import variance_tab
from gbviz.views.shared.data import data_controls
from gbviz.views.shared.stages import MAX_FRAMES, MODEL_GROUP, tree_data_choice
from gbviz.views.spoiling import load_spoiled, spoiling_controls

TAB_BUILDERS = {
    "tree": tree_tab,
    "forest": forest_tab,
    "adaboost": adaboost_tab,
    "variance": variance_tab,
}


def draw(settings: Settings, dataset: Dataset) -> Board:
    fitted = study.fit_all(settings, dataset)
    span = 12 // len(fitted)
    pictures = [MethodPicture(m, own.model, dataset, span) for m, own in fitted.items()]
    scores = Scoreboard({m: own.curves for m, own in fitted.items()}, bool(dataset.classes))
    remarks = [*_key(dataset, pictures[0].picture), *_remarks(fitted)]
    tab = TAB_BUILDERS[settings.tab](settings, dataset)

    def frame(stage: int) -> Frame:
        panels = [picture.at(stage) for picture in pictures]
        return Frame(
            verdict(scores, stage),
            [*panels, scores.chart(stage), scores.table(stage, remarks)],
            tab.panels(stage),
        )

    last = settings.n_estimators
    stage = last if settings.stage is None else min(settings.stage, last)
    return Board(
        lead=_("A forest averages deep trees. Boosting adds up shallow ones."),
        controls=[
            tree_data_choice(settings, dataset),
            *controls(settings, *options.MAIN_SLIDERS),
            *_model_controls(settings, dataset),
            *data_controls(settings),
            *spoiling_controls(settings, dataset),
            *controls(settings, options.TAB, place=TABS),
            *tab.controls,
        ],
        cursor=Control(options.STAGE, stage, ticks=thinned(last, MAX_FRAMES).tolist()),
        frame=frame,
    )


def verdict(scores: Scoreboard, stage: int) -> Markup:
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
    if "tree" in leaders:
        return headline
    return headline + " " + _("One tree has {error}.").format(error=shown["tree"])


def _model_controls(settings: Settings, dataset: Dataset) -> list[Control]:
    n_features = len(dataset.feature_names)
    subset = study.arguments("forest", settings, dataset)["max_features"]
    ticks = sorted({*log_ticks(1, n_features, whole=True), n_features})
    note = (
        _("Every split sees all features: this is plain bagging.") if subset == n_features else ""
    )
    more = [options.MIN_SAMPLES_LEAF, *([options.ADABOOST_RATE] if dataset.classes else [])]
    subsets = Control(options.MAX_FEATURES, subset, MODEL_GROUP, ticks, note=note)
    return [*([subsets] if n_features > 1 else []), *controls(settings, *more, place=MODEL_GROUP)]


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


def _remarks(fitted: dict[str, study.Fitted]) -> list[str]:
    if "adaboost" in fitted:
        remarks = [ending(cast(AdaBoost, fitted["adaboost"].model))]
    else:
        remarks = [_("AdaBoost joins in when the target is a class.")]
        if stage := fitted["boosting"].curves.diverged_at:
            remarks.append(_("Gradient boosting diverged by stage {n}.").format(n=stage))
    return [remark for remark in remarks if remark]


ENSEMBLES = View("ensembles", N_("Ensembles"), options.SETTINGS, load_spoiled, draw)
