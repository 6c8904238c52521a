"""The algorithm in words and formulas. Its numbers match the comments in `boosting_stages`."""

from gbviz.board.derivation import Derivation, source_note
from gbviz.board.tab import Contents, Tab, still
from gbviz.language.translation import N_
from gbviz.models.boosting.loop import boosting_stages
from gbviz.views.boosting.study import BoostingStudy

STEPS = Derivation(
    N_("The algorithm"),
    (
        N_("1. Start from the best constant."),
        r"F_0 = \operatorname{arg}\,\min_c \sum_i L(y_i, c)",
    ),
    (
        N_("2. For each stage m, ask every row which way its loss falls: its pseudo-residual."),
        r"r_i = -g_i = -\left.\frac{\partial L(y_i, F)}{\partial F}\right|_{F = F_{m-1}(x_i)}",
    ),
    (
        N_("3. Grow a small tree on those answers. Its leaves divide the rows into regions."),
        r"\{(x_i, r_i)\} \;\longrightarrow\; R_{1m}, \dots, R_{Jm}",
    ),
    (
        N_("4. Give each leaf the value γ that lowers the loss of its rows most."),
        r"\gamma_{jm} = \operatorname{arg}\,\min_\gamma"
        r" \sum_{x_i \in R_{jm}} L(y_i, F_{m-1}(x_i) + \gamma)",
    ),
    (
        N_("5. Take a small step, scaled by the learning rate ν, and go back to step 2."),
        r"F_m(x) = F_{m-1}(x) + \nu \, \gamma_{jm} \quad (x \in R_{jm})",
    ),
)

DERIVATIONS = (
    Derivation(
        N_("Where F₀ comes from"),
        (
            N_("At a minimum the slope is zero. For squared error, that gives the mean."),
            r"\frac{d}{dc} \sum_i \tfrac12 (y_i - c)^2 = -\sum_i (y_i - c) = 0"
            r"\;\Rightarrow\; c = \frac1n \sum_i y_i",
        ),
        (
            N_("For absolute error, as many rows must lie above as below: the median."),
            r"\frac{d}{dc} \sum_i |y_i - c| = \#\{y_i < c\} - \#\{y_i > c\} = 0",
        ),
        (
            N_("For log loss, p must equal the share of ones, so F₀ is their log-odds."),
            r"\sum_i (p - y_i) = 0 \;\Rightarrow\; p = \bar y \;\Rightarrow\;"
            r"F_0 = \ln \frac{\bar y}{1 - \bar y}",
        ),
    ),
    Derivation(
        N_("Where the pseudo-residual comes from"),
        (
            N_("For squared error it is the ordinary residual. The ½ is there to cancel the 2."),
            r"-\frac{\partial}{\partial F} \tfrac12 (y - F)^2 = y - F",
        ),
        (
            N_("For log loss, F is the log-odds. First write the loss in terms of F."),
            r"p = \frac{1}{1 + e^{-F}}, \quad L = -y \ln p - (1 - y) \ln(1 - p)"
            r"= \ln(1 + e^F) - yF",
        ),
        (
            N_("Its slope gives a residual again, now between the label and the probability."),
            r"-g = y - \frac{e^F}{1 + e^F} = y - p, \qquad h = \frac{\partial g}{\partial F}"
            r"= p (1 - p)",
        ),
    ),
    Derivation(
        N_("Where the leaf value comes from"),
        (
            N_("For squared error the minimum is exact: the mean residual of the leaf's n rows."),
            r"\frac{d}{d\gamma} \sum_i \tfrac12 (r_i - \gamma)^2 = 0"
            r"\;\Rightarrow\; \gamma = \frac1n \sum_i r_i",
        ),
        (
            N_("Log loss has no such formula, so replace it by its Taylor parabola around γ = 0."),
            r"\sum_i L(y_i, F_i + \gamma) \approx \sum_i L(y_i, F_i) + G \gamma"
            r"+ \tfrac12 H \gamma^2, \quad G = \sum_i g_i, \; H = \sum_i h_i",
        ),
        (
            N_("The bottom of that parabola is one Newton step away."),
            r"G + H \gamma = 0 \;\Rightarrow\; \gamma = -\frac{G}{H}"
            r"= \frac{\sum_i (y_i - p_i)}{\sum_i p_i (1 - p_i)}",
        ),
        (
            N_("With K classes, each gets a tree, and all move at once, so the step is shortened."),
            r"\gamma = \frac{K - 1}{K} \cdot"
            r"\frac{\sum_i (y_{ik} - p_{ik})}{\sum_i p_{ik} (1 - p_{ik})}",
        ),
    ),
)


def _open(study: BoostingStudy) -> Contents:
    return still(STEPS.note(span=4), source_note([boosting_stages], span=8))


ALGORITHM = Tab(
    "algorithm",
    N_("Algorithm"),
    _open,
    DERIVATIONS,
    textbook=["SquaredError", "LogLoss", "gradient_boosting"],
)
