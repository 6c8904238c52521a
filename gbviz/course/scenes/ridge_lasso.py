"""The scenes of the Ridge and lasso page."""

import numpy as np

from gbviz.charts.stage_lines import thinned
from gbviz.course.scenes.scene import NOTHING_TO_SEE, Answer, Finding, Scene, finding
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.linear.stagewise import at_norms
from gbviz.views.ridge_lasso.study import LinearStudy
from gbviz.views.ridge_lasso.tabs import boosting as bridge
from gbviz.views.ridge_lasso.tabs import descent, twins
from gbviz.views.ridge_lasso.tabs.geometry import chosen_pair, solutions
from gbviz.views.ridge_lasso.tabs.units import DISTANCE, slopes


def _junk(study: LinearStudy, alpha: float) -> Finding:
    """The alphas are fixed: a test score that followed the cursor would invite tuning on it."""

    def score(penalty: str, fixed: float) -> float:
        return study.but(penalty=penalty).test_r2(fixed)

    plain, ridge, lasso = score("ridge", 0.0), score("ridge", 3.0), score("lasso", 0.1)
    path, place = study.at(alpha)
    kept = int(np.count_nonzero(path.coefs[place]))
    return finding(
        _(
            "Of {all} coefficients, this model keeps {kept}. On new houses, R² (1 is perfect) is "
            "{plain} for least squares, {ridge} for ridge at alpha 3, and {lasso} for the lasso at "
            "alpha 0.1."
        ),
        lasso > plain + 0.03
        and (study.settings.penalty == "ridge" or kept < study.settings.junk / 2),
        all=len(study.dataset.feature_names),
        kept=kept,
        plain=plain,
        ridge=ridge,
        lasso=lasso,
    )


def _twins(study: LinearStudy, alpha: float) -> Finding:
    fits = twins.twin_coefs(study)
    _ridge, lasso, net = np.count_nonzero(fits.row(alpha), axis=-1)
    one, both = int(np.sum(lasso == 1)), int(np.sum(net == 2))
    return finding(
        _(
            "Of {n} samples, the lasso keeps just one twin in {one}, and the elastic net keeps "
            "both in {both}."
        ),
        min(one, both) > 0.7 * twins.SAMPLES,
        n=twins.SAMPLES,
        one=one,
        both=both,
    )


def _units(study: LinearStudy, alpha: float) -> Finding:
    given, converted = slopes(study, DISTANCE).row(alpha)[:2]
    return finding(
        _(
            "The fitted price changes by {given} per km, but by {converted} per km once the "
            "distances are multiplied by {factor}."
        ),
        abs(converted) > 1.2 * abs(given),
        given=given,
        factor=study.settings.factor,
        converted=converted,
    )


def _zigzag(study: LinearStudy, alpha: float) -> Finding:
    def updates(correlation: float) -> int:
        pair, shares = (
            chosen_pair(study.but(correlation=correlation)),
            study.shares(study.settings.penalty),
        )
        goal, price = (
            solutions(study, pair, study.settings.penalty).row(alpha),
            study.per_row(alpha),
        )
        tolerance = descent.TOLERANCE * study.unit
        return len(descent.descend(pair, price * shares.l1, price * shares.l2, goal, tolerance))

    apart, alike = updates(0.0), updates(study.settings.correlation)
    if alike == descent.MAX_UPDATES:
        return NOTHING_TO_SEE
    return finding(
        _(
            "The number of sweeps goes from {apart} at correlation 0 to {alike} at correlation "
            "{correlation}."
        ),
        alike > 2 * apart,
        apart=apart // 2,
        alike=alike // 2,
        correlation=study.settings.correlation,
    )


def _retracing(study: LinearStudy, alpha: float) -> Finding:
    boosted = bridge.boosted_coefs(study, thinned(study.settings.n_estimators, bridge.KEPT_STEPS))
    sizes = np.abs(boosted)
    gap = np.abs(boosted - at_norms(study.fine_lasso.coefs, sizes.sum(axis=1))).max()
    return finding(
        _(
            "At rate {rate}, boosting's coefficients stay within {gap} of the lasso's, while the "
            "largest coefficient is {largest}."
        ),
        gap < 0.1 * sizes.max(),
        rate=study.settings.learning_rate,
        gap=short(gap, 2),
        largest=sizes.max(),
    )


SCENES = (
    Scene(
        "junk-columns",
        N_("Junk columns"),
        N_(
            "Only area and distance decide what these houses cost; 30 other columns are random "
            "junk. The lasso's price is called a penalty. Which coefficients will survive it at "
            "alpha 0.1?"
        ),
        N_(
            "Ridge, which penalizes squares, only shrinks the junk; the lasso sets most of it to "
            "exactly zero."
        ),
        before={"data": "houses", "alpha": 0},
        after={"alpha": 0.1},
        find=_junk,
        watch=["bars"],
        withheld=["path", "cv"],
        controls=["alpha", "penalty", "junk", "seed"],
        choices=[
            Answer(N_("All, but smaller"), N_("That is what ridge does.")),
            Answer(N_("The two true ones, and little junk"), is_right=True),
            Answer(N_("None"), N_("That takes a far larger alpha.")),
        ],
    ),
    Scene(
        "twins",
        N_("Twins"),
        N_(
            "Two columns are almost identical. Each dot is their two coefficients in one sample. "
            "These add up to about 2 (dashed), but swing so wildly that most dots are off the "
            "chart. At alpha 0.3, will the lasso share the credit, or pick one twin?"
        ),
        N_(
            "The lasso pays the same however the credit is divided, so noise decides. The elastic "
            "net is a mix of lasso and ridge, and ridge's squares are lowest for equal shares."
        ),
        before={"data": "twins", "alpha": 0, "tab": "twins"},
        after={"alpha": 0.3},
        find=_twins,
        watch=["twins lasso", "twins elastic_net"],
        controls=["alpha", "l1_ratio"],
        choices=[
            Answer(N_("Share it"), N_("Ridge and the elastic net do, but not the lasso.")),
            Answer(N_("Pick one"), is_right=True),
        ],
    ),
    Scene(
        "units",
        N_("Units"),
        N_(
            "The solid line is the effect of one kilometre on a house's price, which ridge "
            "shrinks as alpha grows. If the same distances are written in metres, does that "
            "effect change?"
        ),
        N_(
            "Larger numbers need a smaller coefficient, which escapes the penalty. So first "
            "standardize each column (dashed): divide it by its standard deviation."
        ),
        before={
            "data": "houses",
            "junk": 0,
            "penalty": "ridge",
            "standardize": False,
            "alpha": 1000,
            "factor": 1,
            "tab": "units",
        },
        after={"factor": 1000},
        find=_units,
        watch=["units"],
        withheld=["slopes"],
        controls=["factor", "alpha"],
        choices=[
            Answer(
                N_("No, it stays the same"), N_("It does for least squares, which has no penalty.")
            ),
            Answer(N_("Yes, it changes"), is_right=True),
        ],
    ),
    Scene(
        "zigzag",
        N_("Zigzag"),
        N_(
            "The axes are two coefficients, and each ring joins points of equal error. The lasso "
            "moves one coefficient at a time, and a sweep moves each once. Unrelated columns need "
            "one sweep. How many will it take at correlation 0.9?"
        ),
        N_(
            "Similar columns make a narrow, slanting valley, and moves along the axes can only "
            "zigzag down it. Try correlation 0.99."
        ),
        before={"data": "houses", "alpha": 0.3, "correlation": 0, "update": 2000, "tab": "descent"},
        after={"correlation": 0.9},
        find=_zigzag,
        watch=["descent"],
        controls=["correlation", "update", "alpha"],
        choices=[
            Answer(N_("Still one"), N_("Each update now undoes part of the one before.")),
            Answer(N_("Two or three"), N_("Each sweep covers only a small part of what is left.")),
            Answer(N_("Dozens"), is_right=True),
        ],
    ),
    Scene(
        "boosting-lasso",
        N_("Boosting is nearly the lasso"),
        N_(
            "Each line is one column's lasso coefficient, as the penalty eases from left to "
            "right. The dots are boosting with no penalty, where each step changes one "
            "coefficient, at rate 1. Where will they lie at rate 0.01?"
        ),
        N_("Small steps nearly retrace the lasso's lines, so stopping early acts as a penalty."),
        before={"data": "diabetes", "alpha": 3, "learning_rate": 1, "tab": "boosting"},
        after={"learning_rate": 0.01},
        find=_retracing,
        watch=["bridge"],
        withheld=["stopping"],
        controls=["learning_rate", "n_estimators", "alpha"],
        choices=[
            Answer(N_("Almost on the lines"), is_right=True),
            Answer(
                N_("Further from the lines"), N_("It is the long steps that jump off the path.")
            ),
            Answer(N_("Where they are now"), N_("The rate changes the way, not only the pace.")),
        ],
    ),
)
