from collections.abc import Callable

import streamlit as st

from gbviz.board.settings import Settings
from gbviz.hosts.streamlit.board import show_board
from gbviz.hosts.streamlit.prose import folded, folded_source
from gbviz.language import _
from gbviz.models.ensembles.adaboost import adaboost_rounds, reweigh
from gbviz.models.ensembles.bias_variance import decompose
from gbviz.models.ensembles.forest import bagged_trees, weighted_tree
from gbviz.views.ensembles import ENSEMBLES


def tree() -> None:
    st.markdown(
        _(
            "A tree asks the question that lowers the squared error most, then does the same on "
            "each side. A leaf predicts the mean of its rows."
        )
    )
    st.latex(
        r"S = \sum_i w_i\,(y_i - \bar y)^2 \qquad \Delta S = S - S_L - S_R",
    )
    st.markdown(
        _(
            "With classes 0 and 1, that mean is the share p of class 1, and the squared error per "
            "row is p(1 − p): half the Gini impurity. So the same splits win."
        )
    )


def forest() -> None:
    st.markdown(
        _(
            "Each tree draws n rows with replacement, so it misses about 37% of them. The average "
            "of M trees, each with variance σ² and correlation ρ to the others, varies less:"
        )
    )
    st.latex(
        r"\left(1 - \tfrac1n\right)^n \approx \tfrac1e \approx 0.37 \qquad "
        r"\operatorname{Var}\Big(\frac1M \sum_m T_m(x)\Big) = \rho\,\sigma^2 + "
        r"\frac{1 - \rho}{M}\,\sigma^2"
    )
    st.markdown(
        _(
            "More trees shrink only the second term. Random feature subsets lower ρ, but make each "
            "tree worse, so they do not always help."
        )
    )


def adaboost() -> None:
    st.markdown(
        _(
            "Each tree T answers 0 or 1 and has a vote α. The class with more than half of all "
            "votes wins. That share is not a calibrated probability."
        )
    )
    st.latex(
        r"\alpha_m = \nu \ln\frac{1 - \mathrm{err}_m}{\mathrm{err}_m} \qquad "
        r"w_i \leftarrow w_i\, e^{\alpha_m [T_m(x_i) \ne y_i]} \qquad "
        r"\frac{\sum_m \alpha_m T_m(x)}{\sum_m \alpha_m} > \frac12"
    )
    st.markdown(
        _(
            "Many books halve the vote, and shrink the right rows as they grow the wrong ones. The "
            "weights and the predictions are the same. Gradient boosting generalizes the idea: "
            "these weights are the size of the exponential loss's gradient."
        )
    )


def variance() -> None:
    st.markdown(
        _(
            "Over many training sets, a model's squared error has three parts: how far its average "
            "fit is from the truth f, how much the fits differ, and the noise."
        )
    )
    st.latex(
        r"\mathbb E\,(y - \hat f)^2 = (f - \mathbb E \hat f)^2 + "
        r"\mathbb E\,(\hat f - \mathbb E \hat f)^2 + \sigma^2"
    )
    st.markdown(
        _(
            "Where the truth is unknown, bias and noise cannot be told apart. For classes, the fit "
            "is the predicted class, 0 or 1, so that the parts add up to the share of wrong rows. "
            "With few samples, a little of the variance is counted as bias."
        )
    )


EXPLANATIONS: dict[str, tuple[Callable[[], None], list[Callable[..., object]]]] = {
    "tree": (tree, [weighted_tree]),
    "forest": (forest, [bagged_trees]),
    "adaboost": (adaboost, [adaboost_rounds, reweigh]),
    "variance": (variance, [decompose]),
}


def explain(settings: Settings) -> None:
    if settings.tab not in EXPLANATIONS:
        return
    mathematics, functions = EXPLANATIONS[settings.tab]
    folded(_("The mathematics"), mathematics)
    folded_source(*functions)


show_board(ENSEMBLES, below=explain)
