"""The scenes of the XGBoost page."""

from dataclasses import replace

import numpy as np

from gbviz.course.scenes.ensembles import NOISY_SINE
from gbviz.course.scenes.scene import NOTHING_TO_SEE, Answer, Finding, Scene, finding
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.leaf_loss import LeafLoss
from gbviz.models.trees.columns import column_cuts
from gbviz.models.trees.nodes import Stop
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.tabs.comparisons import FINISH_LINE, runner
from gbviz.views.xgboost.tabs.pruning import Trial
from gbviz.views.xgboost.tabs.split_search import mean_filled

ONE_TREE = {"n_estimators": 1, "learning_rate": 1, "gamma": 0}
TRUE_STEPS, FAIR_PRICE = 4, 20.0
NEAR_BORDER = 1.5


def _true_tree(study: XGBoostStudy, stage: int) -> Finding:
    if not stage:
        return NOTHING_TO_SEE
    gamma = study.run.recipe.rules.gamma
    grown, at_fair_price, kept = (
        len(study.fit.but(gamma=price).run.tree(stage).leaves)
        for price in (0.0, min(gamma, FAIR_PRICE), gamma)
    )
    return finding(
        _("The number of leaves goes from {grown} at gamma 0 to {kept} at gamma {gamma}."),
        TRUE_STEPS in (kept, at_fair_price) and grown > TRUE_STEPS,
        grown=grown,
        kept=kept,
        gamma=gamma,
    )


def _ending(study: XGBoostStudy, stage: int) -> Finding:
    priced, free = study.fit, study.fit.but(gamma=0.0)
    run, ours, theirs = priced.run, priced.curves.validation[stage], free.curves.validation[stage]
    splitting = int(np.count_nonzero(run.nodes["stop"][run.roots[:stage]] == Stop.NONE))
    return finding(
        _(
            "{splitting} of the first {n} trees made a split, and validation error is {ours}, "
            "against {theirs} at gamma 0."
        ),
        0 < splitting < stage / 2 and ours < theirs,
        splitting=splitting,
        n=stage,
        ours=ours,
        theirs=theirs,
    )


def _shrinking(study: XGBoostStudy, stage: int) -> Finding:
    if not stage:
        return NOTHING_TO_SEE
    tree = study.run.tree(stage)
    leaves = [tree.nodes[index] for index in tree.leaves]
    if [leaf.rows for leaf in leaves] != [1, 5, 50]:
        return NOTHING_TO_SEE
    one, five, fifty = (leaf.value for leaf in leaves)
    return finding(
        _("The leaves of 1, 5 and 50 rows get the values {one}, {five} and {fifty}."),
        study.settings.reg_lambda and abs(one) < abs(five) < abs(fifty),
        one=one,
        five=five,
        fifty=fifty,
    )


def _pruning(study: XGBoostStudy, stage: int) -> Finding:
    if not (step := study.step(stage)):
        return NOTHING_TO_SEE
    trial = Trial(study)
    exact, hist = (trial.tree(method, stage, step) for method in ("exact", "hist"))
    late, early = len(exact.leaves), len(hist.leaves)
    return finding(
        _(
            "The number of leaves is {late} with exact and {early} with hist, for a validation "
            "error of {a} against {b}."
        ),
        early == 1 < late,
        late=late,
        early=early,
        a=trial.error(exact, stage, step),
        b=trial.error(hist, stage, step),
    )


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
        "true-tree",
        N_("Gamma finds the true tree"),
        N_(
            "The truth has four steps, but this deep tree also splits on noise. A split's gain is "
            "how much it lowers the error, and gamma is the price that it must pay to stay. How "
            "many leaves will be left at gamma 20?"
        ),
        N_(
            "The real steps gain far more than any split on noise, so a wide range of prices "
            "keeps exactly the true tree. Raise gamma further and real steps go too."
        ),
        before=ONE_TREE | {"data": "steps", "max_depth": 6, "reg_lambda": 0},
        after={"gamma": FAIR_PRICE},
        find=_true_tree,
        watch=["tree", "fit"],
        withheld=["gamma-path"],
        controls=["gamma", "seed"],
        choices=[
            Answer(N_("One"), N_("The real steps gain far more than 20.")),
            Answer(N_("Four"), is_right=True),
            Answer(N_("More than ten"), N_("Splits on noise gain much less than 20.")),
        ],
    ),
    Scene(
        "gamma-ends-learning",
        N_("Gamma ends the learning"),
        N_(
            "With gamma 0, these 100 trees overfit. If every split must gain at least 1, how many "
            "of the trees will still split at all?"
        ),
        N_(
            "Once the signal is learned, no split can pay its price and the model stops changing. "
            "Gamma works like early stopping."
        ),
        before=NOISY_SINE | {"max_depth": 4, "n_estimators": 100, "gamma": 0, "stage": 100},
        after={"gamma": 1},
        find=_ending,
        watch=["curves"],
        controls=["gamma", "seed", "stage"],
        choices=[
            Answer(N_("Nearly all"), N_("Later trees find only noise, which gains too little.")),
            Answer(N_("About half"), N_("The signal is used up much sooner.")),
            Answer(N_("Only a few"), is_right=True),
        ],
    ),
    Scene(
        "small-leaves",
        N_("Lambda hits small leaves"),
        N_(
            "Three leaves hold 1, 5 and 50 rows, and each wants to move its rows by 4, up or down. "
            "Lambda penalizes large leaf values, as ridge does coefficients. Will lambda 5 shrink "
            "all three alike?"
        ),
        N_(
            "A leaf of n rows keeps n / (n + λ) of its value, as if it had λ more rows with "
            "residual 0. The less evidence a leaf has, the more it shrinks."
        ),
        before=ONE_TREE | {"data": "groups", "base_score": 0, "reg_lambda": 0},
        after={"reg_lambda": 5},
        find=_shrinking,
        watch=["fit", "lambda-path"],
        withheld=["lambda-path"],
        controls=["reg_lambda"],
        choices=[
            Answer(
                N_("Yes, all alike"),
                N_("Lambda is added to the number of rows, so it weighs more beside a small one."),
            ),
            Answer(N_("The smallest shrinks most"), is_right=True),
            Answer(N_("The largest shrinks most"), N_("Beside 50 rows, 5 more hardly count.")),
        ],
    ),
    Scene(
        "prune-or-stop",
        N_("Prune late or stop early"),
        N_(
            "In this XOR the first split gains almost nothing, and the splits below it gain a lot. "
            "XGBoost can grow its trees by the method exact or by the method hist. Will both still "
            "find the four leaves at gamma 10?"
        ),
        N_(
            "The exact method grows first and prunes afterwards, so a weak split survives if one "
            "below it pays. The hist method stops at the weak split, and never sees the reward."
        ),
        before=ONE_TREE | {"data": "switches", "max_depth": 2, "tab": "pruning"},
        after={"gamma": 10},
        find=_pruning,
        watch=["tree-hist"],
        withheld=["finding"],
        controls=["gamma"],
        choices=[
            Answer(N_("Both will"), N_("One of them never looks past a weak split.")),
            Answer(N_("Only exact will"), is_right=True),
            Answer(N_("Only hist will"), N_("It is hist that gives up early.")),
        ],
    ),
    Scene(
        "newton",
        N_("Newton's step"),
        N_(
            "Each row's loss has a slope (the gradient g) and a curvature (the Hessian h); G and H "
            "are their sums over a leaf's n rows. A leaf can step by the mean gradient, −G/n, or "
            "by Newton's −G/H. Which reaches a log loss of 0.1 first, and by how much?"
        ),
        N_(
            "As the model grows sure, slopes become tiny and plain steps crawl. Curvature shrinks "
            "too, so dividing by H keeps the steps long."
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
            "Newton's step goes to the bottom of a Taylor parabola that imitates the loss. This "
            "leaf has one row of each class. Starting from probability 0.67, the step lands close "
            "to the true minimum. Will it still, from probability 0.01?"
        ),
        N_(
            "Where the model is sure and wrong, the loss is almost straight: H is tiny, and −G/H "
            "overshoots. Raise lambda to rein it in."
        ),
        before=ONE_TREE
        | {"data": "two_labels", "base_score": 0.67, "reg_lambda": 0, "min_child_weight": 0}
        | {"tab": "leaves"},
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
            "In many rows x was never recorded. To which side of its cut should a stump send them? "
            "And would it do better if the gaps were filled with the mean of x?"
        ),
        N_(
            "XGBoost tries the rows with a gap on both sides of each cut, and keeps the better. "
            "Here only high values go missing, so they belong on the right, and filling them in "
            "hides that."
        ),
        before=ONE_TREE | {"data": "gaps", "max_depth": 1, "tab": "additions", "topic": "missing"},
        after={},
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
            "To save time, only nine cuts are tried: hist gives each bin the same number of rows, "
            "and approx the same sum of h. A row's h is large where the model is unsure, and the "
            "classes mix near x = 0. After 20 stumps, where will approx put its cuts?"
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
