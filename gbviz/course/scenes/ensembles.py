"""The scenes of the Ensembles page."""

from typing import Any

from gbviz.board.fit import Method
from gbviz.board.methods import ADABOOST, BOOSTED_ENSEMBLE, FOREST, TREE
from gbviz.course.scenes.boosting import NOISY_SINE
from gbviz.course.scenes.scene import NOTHING_TO_SEE, Answer, Finding, Scene, finding
from gbviz.language.translation import N_, _
from gbviz.views.ensembles.charts.scores import along_cursor, percent
from gbviz.views.ensembles.study import EnsemblesStudy
from gbviz.views.ensembles.tabs.adaboost import trail
from gbviz.views.ensembles.tabs.variance import refit

SHALLOW = 2


def _memorizing(study: EnsemblesStudy, stage: int) -> Finding:
    deep = study.fit(TREE).curves
    shallow = study.but(max_depth=SHALLOW).fit(TREE).curves
    return finding(
        _(
            "From depth {shallow} to {deep}, the single tree's training error goes from {a} to "
            "{b}, and its validation error from {c} to {d}."
        ),
        deep.training[-1] < shallow.training[-1] / 2
        and deep.validation[-1] > shallow.validation[-1],
        shallow=SHALLOW,
        deep=study.settings.max_depth,
        a=shallow.training[-1],
        b=round(deep.training[-1], 12),
        c=shallow.validation[-1],
        d=deep.validation[-1],
    )


def _part(part: str, method: Method[Any], study: EnsemblesStudy, stage: int) -> float:
    """A method's `squared_bias` or `variance`."""
    staged = getattr(refit(study, method).parts, part)
    return float(along_cursor(method, staged, study.settings.n_estimators)[stage])


def _averaging(study: EnsemblesStudy, stage: int) -> Finding:
    one, many = (_part("variance", m, study, stage) for m in (TREE, FOREST))
    return finding(
        _("At stage {n} the forest's variance is {many}, against {one} for a single tree."),
        stage > 1 and many < 0.8 * one,
        n=stage,
        many=many,
        one=one,
    )


def _bias(study: EnsemblesStudy, stage: int) -> Finding:
    forest, boosted = (
        _part("squared_bias", method, study, stage) for method in (FOREST, BOOSTED_ENSEMBLE)
    )
    return finding(
        _("At stage {n}, bias² is {forest} for the forest and {boosted} for gradient boosting."),
        boosted < forest / 2,
        n=stage,
        forest=forest,
        boosted=boosted,
    )


def _chasing(study: EnsemblesStudy, stage: int) -> Finding:
    if not stage or not study.dataset.spoiled_rows:
        return NOTHING_TO_SEE
    weight = trail(study.fit(ADABOOST)).watched_weight[:stage][-1]
    share = study.dataset.spoiled_rows / len(study.dataset.train.y)
    return finding(
        _("At stage {n} the flipped labels, {share} of the rows, hold {weight} of the weight."),
        weight > 2 * share,
        n=stage,
        share=percent(share),
        weight=percent(weight),
    )


SCENES = (
    Scene(
        "deep-tree",
        N_("A deep tree memorizes"),
        N_(
            "An ensemble is a team of trees. To see why one is needed, here is a single tree on "
            "the wave. If its depth goes from 2 to 20, will it do better on new rows?"
        ),
        N_(
            "With enough questions it gives each training row a leaf of its own, and so learns "
            "the noise too. That is overfitting."
        ),
        before=NOISY_SINE | {"max_depth": SHALLOW},
        after={"max_depth": 20},
        find=_memorizing,
        watch=["tree"],
        controls=["max_depth", "seed"],
        choices=[
            Answer(N_("Better"), N_("It does better only on the rows that it has seen.")),
            Answer(N_("About the same"), N_("Depth matters here, and in the wrong direction.")),
            Answer(N_("Worse"), is_right=True),
        ],
    ),
    Scene(
        "averaging",
        N_("Averaging cuts variance"),
        N_(
            "Each grey line is the model fitted to another sample of rows; how much they differ "
            "is the variance. A random forest averages deep trees, each grown on a random draw of "
            "its rows. With 100 trees in place of one, how will the grey lines lie?"
        ),
        N_("Each tree follows different noise, so in the average much of it cancels out."),
        before=NOISY_SINE | {"max_depth": 20, "n_estimators": 1, "tab": "variance"},
        after={"n_estimators": 100},
        find=_averaging,
        watch=["forest refits"],
        controls=["n_estimators", "stage"],
        choices=[
            Answer(N_("Closer together"), is_right=True),
            Answer(
                N_("Further apart"),
                N_("Each tree is as restless as before, but their average is not."),
            ),
            Answer(N_("No change"), N_("That would be so if all its trees were the same.")),
        ],
    ),
    Scene(
        "bias",
        N_("Boosting cuts bias"),
        N_(
            "This data has several features, and a stump is too simple for it: even the average "
            "of the grey lines misses the truth. That miss is the bias. Which removes more of it: "
            "averaging 60 stumps, or boosting them?"
        ),
        N_(
            "A forest's stumps all make much the same mistake, and so does their average. Each "
            "boosted stump works on what the others left over."
        ),
        before={
            "data": "friedman",
            "max_depth": 1,
            "boosted_depth": 1,
            "n_estimators": 1,
            "tab": "variance",
        },
        after={"n_estimators": 60},
        find=_bias,
        watch=["forest refits", "boosting refits"],
        controls=["n_estimators", "learning_rate", "stage"],
        choices=[
            Answer(
                N_("Averaging"),
                N_("An average cancels what differs between stumps, not what they all miss."),
            ),
            Answer(N_("Boosting"), is_right=True),
            Answer(
                N_("Both alike"),
                N_("They use the same stumps, but only one corrects its mistakes."),
            ),
        ],
    ),
    Scene(
        "adaboost-noise",
        N_("AdaBoost chases noise"),
        N_(
            "AdaBoost is an older kind of boosting: after each stump, the rows that it got wrong "
            "gain weight, and their dots grow. Here 5% of the rows have their class, or label, "
            "flipped. What share of the weight will they hold after 100 stumps?"
        ),
        N_(
            "The stumps get such a row wrong again and again, so its weight grows, and later "
            "stumps are spent on noise."
        ),
        before={
            "data": "circle",
            "flipped": 0.05,
            "boosted_depth": 1,
            "n_estimators": 1,
            "tab": "adaboost",
        },
        after={"n_estimators": 100},
        find=_chasing,
        watch=["weights", "burden"],
        controls=["n_estimators", "flipped", "stage"],
        choices=[
            Answer(
                N_("About 5%, like any rows"),
                N_("That is where they start, but their weight grows."),
            ),
            Answer(N_("Several times that"), is_right=True),
            Answer(N_("Almost none"), N_("AdaBoost cannot tell a wrong label from a hard row.")),
        ],
    ),
)
