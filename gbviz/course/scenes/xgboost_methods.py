"""The scenes about how XGBoost finds its steps and its cuts."""

from dataclasses import replace

import numpy as np

from gbviz.course.scenes.scene import NOTHING_TO_SEE, Answer, Finding, Scene, finding
from gbviz.course.scenes.xgboost_prices import ONE_TREE
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.leaf_loss import LeafLoss
from gbviz.models.trees.columns import column_cuts
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.tabs.comparisons import FINISH_LINE, runner
from gbviz.views.xgboost.tabs.split_search import mean_filled

ONE_LEAF = ONE_TREE | {
    "data": "two_labels",
    "base_score": 0.67,
    "reg_lambda": 0,
    "min_child_weight": 0,
    "tab": "leaves",
}
NEAR_BORDER = 1.5


def _racing(study: XGBoostStudy, stage: int) -> Finding:
    last = study.settings.n_estimators
    slow, fast = (
        int(np.append(fit.curves.training <= FINISH_LINE, True).argmax())
        for fit in (runner(study, "gradient"), runner(study, "classic"))
    )
    return finding(
        _(
            "A log loss of {loss} is reached at tree {slow} with the mean gradient, and at tree "
            "{fast} with Newton leaves."
        ),
        slow > 2 * fast,
        loss=FINISH_LINE,
        slow=slow if slow <= last else f"> {last}",
        fast=fast if fast <= last else f"> {last}",
    )


def _misleading(study: XGBoostStudy, stage: int) -> Finding:
    if not stage:
        return NOTHING_TO_SEE
    step = study.run.step(stage)
    leaf, root = LeafLoss.of_leaf(step, 0), step.tree.nodes[0]
    best = replace(leaf, reg_lambda=0.0, reg_alpha=0.0).minimum
    newton = -np.divide(root.sum_gradients, root.sum_hessians)
    template = _("Newton's step is {step}, and the true minimum is at {best}.")
    if leaf.is_penalized:
        template += " " + _("The penalty cuts the step to {reined}.")
    return finding(
        template,
        abs(newton) > 2 * abs(best) > 1,
        step=short(newton, 4),
        best=short(best, 4),
        reined=short(leaf.chosen, 4),
    )


def _missing(study: XGBoostStudy, stage: int) -> Finding:
    if not np.isnan(study.dataset.train.X).any():
        return NOTHING_TO_SEE
    ours, filled = (fit.curves.validation[stage] for fit in (study.fit, mean_filled(study)))
    return finding(
        _("Validation error is {ours}, against {filled} if the gaps are filled with the mean."),
        ours < 0.8 * filled,
        ours=ours,
        filled=filled,
    )


def _cutting(study: XGBoostStudy, stage: int) -> Finding:
    step = study.run.step(max(stage, 1))
    column, h = step.data.features[0], step.derivatives[1]
    even, weighted = (column_cuts(column, study.settings.max_bin, weights) for weights in (None, h))
    by_rows, by_h = (int(np.sum(np.abs(cuts) < NEAR_BORDER)) for cuts in (even, weighted))
    return finding(
        _(
            "Of its {all} cuts, approx puts {by_h} within {near} of x = 0, where hist puts "
            "{by_rows}."
        ),
        by_h > 1.5 * by_rows,
        near=NEAR_BORDER,
        by_h=by_h,
        all=len(weighted),
        by_rows=by_rows,
    )


SCENES = (
    Scene(
        "slope-and-curvature",
        N_("Slope and curvature"),
        N_(
            "For classes, the loss is the log loss: large when the model is sure and wrong. Here "
            "is one leaf's. In general, G is its slope at w = 0 (the gradient), and H its "
            "curvature (the Hessian). The dashed Taylor parabola copies both, and is lowest at w "
            "= −G/H: Newton's step."
        ),
        before=ONE_LEAF,
        watch=["leaf loss"],
    ),
    Scene(
        "newton",
        N_("Newton's step"),
        N_(
            "A leaf of n rows can take Newton's step, −G/H, or ignore the curvature and step by "
            "the mean gradient, −G/n. Here is the first tree of a race. Which reaches a log loss "
            "of 0.1 first, and by how much?"
        ),
        N_(
            "As the model grows sure, slopes become tiny, but so does H, which keeps Newton's "
            "steps long. “Full Newton” uses H to choose the splits too."
        ),
        before={"data": "circle", "max_depth": 2, "gamma": 0, "n_estimators": 1}
        | {"tab": "additions", "topic": "newton"},
        after={"n_estimators": 300, "stage": 30},
        find=_racing,
        watch=["rivals"],
        controls=["n_estimators", "learning_rate", "stage"],
        choices=[
            Answer(N_("The mean gradient"), N_("Its steps shrink with the slopes.")),
            Answer(N_("Newton, by a little"), N_("The gap widens as the model grows sure.")),
            Answer(N_("Newton, by far"), is_right=True),
        ],
    ),
    Scene(
        "taylor",
        N_("When Taylor fails"),
        N_(
            "Back to the single leaf, which has one row of each class. The model starts from a "
            "base score, here the probability 0.67, and Newton's step lands close to the true "
            "minimum. Will it still, from 0.01?"
        ),
        N_(
            "Where the model is sure and wrong, the loss is almost straight: H is tiny, and −G/H "
            "overshoots. Raise lambda to rein it in."
        ),
        before=ONE_LEAF,
        after={"base_score": 0.01},
        find=_misleading,
        watch=["leaf loss"],
        controls=["base_score", "reg_lambda"],
        choices=[
            Answer(N_("Yes, it lands close"), N_("The parabola is a good likeness only nearby.")),
            Answer(N_("No, it goes far beyond"), is_right=True),
            Answer(
                N_("No, it falls short"), N_("Dividing by a tiny H makes the step long, not short.")
            ),
        ],
    ),
    Scene(
        "missing-values",
        N_("Missing values pick a side"),
        N_(
            "Each dot's height is its residual. In the purple rows, x was never recorded. To "
            "which side of its cut should a stump send them? And would it do better if those gaps "
            "were filled with the mean of x?"
        ),
        N_(
            "XGBoost tries the rows with a gap on both sides of each cut, and keeps the better. "
            "Here only high values go missing, so they belong on the right, and filling them in "
            "hides that."
        ),
        before=ONE_TREE | {"data": "gaps", "max_depth": 1, "tab": "additions", "topic": "missing"},
        find=_missing,
        watch=["missing-rows", "directions"],
        withheld=["finding", "directions", "tree", "fit"],
        controls=["max_depth", "seed"],
        choices=[
            Answer(
                N_("Left; the mean does as well"),
                N_("The rows with a gap look like those with a high x."),
            ),
            Answer(N_("Right; the mean does worse"), is_right=True),
            Answer(
                N_("Either side; the mean does better"),
                N_("That would need the gaps to fall at random."),
            ),
        ],
    ),
    Scene(
        "hessian-cuts",
        N_("Cuts follow the Hessian"),
        N_(
            "To save time, only these nine cuts are tried. Between them, “hist” puts equally many "
            "rows, and “approx” equal shares of H. A row's share, h, is large where the model is "
            "unsure, and the classes mix near x = 0. After 20 stumps, where will approx cut?"
        ),
        N_(
            "Rows that the model is sure of have almost no h, so the cuts gather where there is "
            "still something to learn."
        ),
        before={"data": "border", "max_depth": 1, "gamma": 0, "tree_method": "approx"}
        | {"max_bin": 10, "tab": "additions", "topic": "bins"},
        after={"stage": 21},
        find=_cutting,
        watch=["cuts-approx"],
        controls=["max_bin", "stage"],
        choices=[
            Answer(N_("Evenly spread"), N_("That is what hist does.")),
            Answer(N_("Close to x = 0"), is_right=True),
            Answer(N_("At the two ends"), N_("There the model is sure, so h is small.")),
        ],
    ),
)
