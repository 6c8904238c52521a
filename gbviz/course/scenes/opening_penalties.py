"""The opening steps of ridge and lasso, and of XGBoost: a price against learning noise."""

from gbviz.course.scenes.scene import Finding, Scene, finding
from gbviz.language.translation import N_, _
from gbviz.views.start.day import PANEL
from gbviz.views.start.study import StartStudy, errors


def _known_and_new(study: StartStudy, position: None) -> Finding:
    known, new = errors(study.fit)
    text = _("The error is {known} minutes on these trips, and {new} on new ones.")
    return finding(text, known < new, known=known, new=new)


def _against_no_price(study: StartStudy, position: None) -> Finding:
    now, free = errors(study.fit)[1], errors(study.but(alpha=0, gamma=0, reg_lambda=0).fit)[1]
    text = _("Error on new trips: {now} minutes ({free} with no price).")
    return finding(text, now < free, now=now, free=free)


RIDGE_LASSO = (
    Scene(
        "dice",
        N_("Linear regression believes dice"),
        N_(
            "Distance and rain make a trip longer, but six other columns are only rolls of dice. "
            "With so few trips, linear regression gives the dice coefficients too."
        ),
        before={"picture": "least-squares"},
        find=_known_and_new,
        watch=[PANEL],
    ),
    Scene(
        "ridge-shrinks",
        N_("Ridge shrinks coefficients"),
        N_(
            "Ridge puts a price on large coefficients: it adds alpha × their squares to the "
            "error. Raise alpha, and find the lowest error on new trips."
        ),
        before={"picture": "ridge"},
        find=_against_no_price,
        watch=[PANEL],
        controls=["alpha"],
    ),
    Scene(
        "lasso-removes",
        N_("The lasso removes columns"),
        N_(
            "The lasso puts the price on absolute values, not on squares. Raise alpha until every "
            "dice coefficient is exactly 0."
        ),
        before={"picture": "lasso"},
        find=_against_no_price,
        watch=[PANEL],
        controls=["alpha"],
    ),
)

_NOISY = {"rows": 70, "noise": 8.0}
XGBOOST = (
    Scene(
        "every-trip",
        N_("A leaf for almost every trip"),
        N_(
            "This deep tree follows almost every trip, and so it learns their good and bad luck. "
            "XGBoost is boosting with two prices that keep each tree simple."
        ),
        before=_NOISY | {"picture": "deep-tree"},
        find=_known_and_new,
        watch=[PANEL],
    ),
    Scene(
        "split-price",
        N_("A price on each split"),
        N_(
            "Gamma is the price of one split: splits that help less than they cost are removed. "
            "Raise gamma, and find the lowest error on new trips."
        ),
        before=_NOISY | {"picture": "gamma"},
        find=_against_no_price,
        watch=[PANEL],
        controls=["gamma"],
    ),
    Scene(
        "leaf-price",
        N_("A price on large leaf values"),
        N_(
            "Lambda is ridge for leaves: it pulls them towards the mean, and pulls hardest on "
            "those with few trips. Raise lambda, and watch the sharp peaks go."
        ),
        before=_NOISY | {"picture": "lambda"},
        find=_against_no_price,
        watch=[PANEL],
        controls=["reg_lambda"],
    ),
)
