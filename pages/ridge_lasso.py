from gbviz.board.settings import Settings
from gbviz.hosts.streamlit.board import show_board
from gbviz.hosts.streamlit.prose import folded_steps
from gbviz.language import _
from gbviz.models.linear.descent import coordinate_descent, shrink
from gbviz.models.linear.stagewise import boost_columns
from gbviz.views.ridge_lasso import RIDGE_LASSO
from gbviz.views.ridge_lasso.tabs.bias import bias_and_variance


def choose() -> None:
    folded_steps(
        _("The one-standard-error rule"),
        (
            _("The score is a mean over k folds, so it is uncertain itself:"),
            r"\mathrm{SE} = \frac{\mathrm{sd}(e_1, \dots, e_k)}{\sqrt{k}}",
        ),
        (
            _("Of all the models that are as good within that doubt, take the simplest:"),
            r"\alpha_{1\mathrm{SE}} = \max\{\alpha : \bar e(\alpha) \le"
            r" \bar e(\alpha_{\min}) + \mathrm{SE}(\alpha_{\min})\}",
        ),
    )


def compare() -> None:
    folded_steps(
        _("Why alpha differs between the models"),
        (
            _("scikit-learn's Ridge sums the squared errors, so its alpha is the textbook's λ:"),
            r"\mathrm{RSS} + \alpha \sum_j w_j^2",
        ),
        (
            _("Its Lasso averages them, so λ = n × alpha:"),
            r"\frac{\mathrm{RSS}}{2n} + \alpha \sum_j |w_j|"
            r" = \frac1n \Big(\frac{\mathrm{RSS}}{2} + \lambda \sum_j |w_j|\Big)",
        ),
        (
            _("So does its ElasticNet. With a mix ρ of 0, it is Ridge with n × alpha:"),
            r"\frac{\mathrm{RSS}}{2n} + \alpha \Big(\rho \sum_j |w_j|"
            r" + \frac{1 - \rho}{2} \sum_j w_j^2\Big)",
        ),
    )


def bias() -> None:
    folded_steps(
        _("Where the three parts come from"),
        (
            _("Over fresh training samples, the expected error at a new row splits exactly:"),
            r"\mathbb{E}(y - \hat f)^2 = \sigma^2 + (\mathbb{E}\hat f - f)^2"
            r" + \mathbb{E}(\hat f - \mathbb{E}\hat f)^2",
        ),
        source=bias_and_variance,
    )


def geometry() -> None:
    folded_steps(
        _("Why a penalty is a budget"),
        (
            _("Each λ has a budget t for which these two problems have the same solution:"),
            r"\min_w \tfrac12 \mathrm{RSS} + \lambda \sum_j |w_j| \iff"
            r" \min_w \mathrm{RSS} \;\; \text{s.t.} \; \sum_j |w_j| \le t",
        ),
        (
            _("The error is a bowl around least squares, so its rings are ellipses:"),
            r"\mathrm{RSS}(w) = \mathrm{RSS}(\hat w) + (w - \hat w)^\top X^\top X (w - \hat w)",
        ),
    )


def shrinkage() -> None:
    folded_steps(
        _("Where the two rules come from"),
        (
            _("With XᵀX = nI, each coefficient has a problem of its own. Write t for λ/n:"),
            r"\min_w \tfrac12 (w - z)^2 + t \, P(w)",
        ),
        (
            _("The pull of ridge fades as w nears zero:"),
            r"P = \tfrac12 w^2 \implies w = \frac{z}{1 + t}",
        ),
        (
            _("The pull of the lasso stays t, and holds at zero any z that is weaker:"),
            r"P = |w| \implies w = \operatorname{sign}(z) \max(|z| - t, \, 0)",
        ),
        source=shrink,
    )


def descent() -> None:
    folded_steps(
        _("The update, and its code"),
        (
            _("Fit column j to what the other columns leave unexplained, then shrink the result:"),
            r"z = \frac1n x_j^\top \Big(y - \sum_{k \ne j} x_k w_k\Big), \qquad w_j ="
            r" \frac{\operatorname{sign}(z) \max(|z| - \alpha\rho, \, 0)}{1 + \alpha(1 - \rho)}",
        ),
        source=coordinate_descent,
    )


def eigenvalues() -> None:
    folded_steps(
        _("Ridge's closed form"),
        (
            _("Set the gradient of the objective to zero:"),
            r"X^\top (Xw - y) + \lambda w = 0 \implies w = (X^\top X + \lambda I)^{-1} X^\top y",
        ),
        (
            _("Along each eigenvector v of XᵀX, that keeps a share of least squares:"),
            r"v^\top w = \frac{d^2}{d^2 + \lambda} \; v^\top \hat w",
        ),
    )


def units() -> None:
    folded_steps(
        _("What a unit does to the penalty"),
        (
            _("Multiply a column by c, and the same predictions cost less:"),
            r"(c\,x) \frac{w}{c} = x\,w, \qquad \Big|\frac{w}{c}\Big| = \frac{|w|}{c},"
            r" \qquad \Big(\frac{w}{c}\Big)^2 = \frac{w^2}{c^2}",
        ),
        (
            _("The intercept is left free by centring the data, and is recovered afterwards:"),
            r"b = \bar y - \sum_j \bar x_j w_j",
        ),
    )


def twins() -> None:
    folded_steps(
        _("Why ridge shares and the lasso picks"),
        (
            _("For a fixed sum s, the squares are smallest when the twins are equal:"),
            r"w_1^2 + w_2^2 = \tfrac12 s^2 + \tfrac12 (w_1 - w_2)^2",
        ),
        (
            _("The lasso charges the same for every division, so noise decides:"),
            r"|w_1| + |w_2| = s \qquad (w_1, w_2 \ge 0)",
        ),
    )


def boosting() -> None:
    folded_steps(
        _("The boosting step, and its code"),
        (
            _("The lasso, too, only moves the columns that the residual r pulls on most:"),
            r"j = \arg\max_k |x_k^\top r|, \qquad"
            r" w_j \leftarrow w_j + \nu \, \frac{x_j^\top r}{x_j^\top x_j}",
        ),
        (
            _("As the rate shrinks the paths agree, for as long as no coefficient turns back:"),
            r"\nu \to 0, \;\; \text{sign}(dw_j) = \text{sign}(w_j)"
            r" \implies w_{\text{boosting}} = w_{\text{lasso}}",
        ),
        source=boost_columns,
    )


PROSE = (choose, compare, bias, geometry, shrinkage, descent, eigenvalues, units, twins, boosting)


def below(settings: Settings) -> None:
    for write in PROSE:
        if write.__name__ == settings.tab:
            write()


show_board(RIDGE_LASSO, below)
