"""The scenes about XGBoost's two prices, gamma and lambda."""

import numpy as np

from gbviz.course.scenes.boosting import NOISY_SINE
from gbviz.course.scenes.scene import NOTHING_TO_SEE, Answer, Finding, Scene, finding
from gbviz.language.translation import N_, _
from gbviz.models.trees.nodes import Stop
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.tabs.pruning import Trial

ONE_TREE = {"n_estimators": 1, "learning_rate": 1, "gamma": 0}
TRUE_STEPS, FAIR_PRICE = 4, 20.0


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


SCENES = (
    Scene(
        "reading-a-tree",
        N_("Reading XGBoost's trees"),
        N_(
            "Here H counts the rows, and G adds up their prediction − y. So a leaf's value, w = "
            "−G/H, is their mean residual. A split's gain is how much it lowers the sum of the "
            "squared residuals."
        ),
        before=ONE_TREE | {"data": "steps", "max_depth": 1, "reg_lambda": 0},
        watch=["tree"],
    ),
    Scene(
        "true-tree",
        N_("Gamma finds the true tree"),
        N_(
            "The truth has four steps, but this deep tree also splits on noise. Splits that gain "
            "less than gamma are pruned: cut off again. How many leaves will be left at gamma 20?"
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
            "With gamma 0, these 100 trees overfit the wave. At gamma 1, every split must gain at "
            "least 1. How many of the trees will still split at all?"
        ),
        N_(
            "Once the wave is learned, no split can pay its price and the model stops changing. "
            "Gamma works like early stopping."
        ),
        before=NOISY_SINE | {"max_depth": 4, "n_estimators": 100, "gamma": 0, "stage": 100},
        after={"gamma": 1},
        find=_ending,
        watch=["curves"],
        controls=["gamma", "seed", "stage"],
        choices=[
            Answer(N_("Nearly all"), N_("Later trees find only noise, which gains too little.")),
            Answer(N_("About half"), N_("The wave is learned much sooner.")),
            Answer(N_("Only a few"), is_right=True),
        ],
    ),
    Scene(
        "small-leaves",
        N_("Lambda hits small leaves"),
        N_(
            "From left to right, leaves A, B and C hold 1, 5 and 50 identical rows, and each "
            "wants to move them by 4, up or down. Will lambda, λ = 5, shrink all three alike?"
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
            "In this XOR the first split gains little, and those below it gain a lot. XGBoost's "
            "method “exact” grows the whole tree and prunes from the bottom; “hist” checks each "
            "split as it grows. Will both keep four leaves at gamma 10?"
        ),
        N_(
            "The exact method grows first and prunes afterwards, so a weak split survives if one "
            "below it pays. The hist method stops at the weak split, and never sees the reward."
        ),
        before=ONE_TREE | {"data": "switches", "max_depth": 2, "tab": "pruning"},
        after={"gamma": 10},
        find=_pruning,
        watch=["tree-hist", "tree-exact"],
        withheld=["finding"],
        controls=["gamma"],
        choices=[
            Answer(N_("Both will"), N_("One of them never looks past a weak split.")),
            Answer(N_("Only exact will"), is_right=True),
            Answer(N_("Only hist will"), N_("It is hist that gives up early.")),
        ],
    ),
)
