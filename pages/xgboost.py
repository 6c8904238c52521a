import streamlit as st

from gbviz.board.settings import Settings
from gbviz.hosts.streamlit.board import show_board
from gbviz.hosts.streamlit.link import last_link
from gbviz.hosts.streamlit.prose import folded, folded_source
from gbviz.language import _
from gbviz.models.trees import grower, histograms, splitting
from gbviz.views.ridge_lasso import RIDGE_LASSO
from gbviz.views.xgboost import XGBOOST


def derivation() -> None:
    st.markdown(
        _(
            "A new tree has T leaves with values w. XGBoost looks for the tree with the "
            "lowest objective:"
        )
    )
    st.latex(
        r"\sum_i L(y_i,\ F_i + w_{\text{leaf}(i)}) + \frac{\text{gamma}}{2}\,T"
        r" + \frac{\lambda}{2}\sum_j w_j^2 + \alpha\sum_j |w_j|"
    )
    st.markdown(_("Replace each row's loss by its Taylor parabola, with slope g and curvature h:"))
    st.latex(r"L(y_i,\ F_i + w) \approx L(y_i, F_i) + g_i\,w + \tfrac12 h_i\,w^2")
    st.markdown(
        _(
            "The rows of a leaf share one w, so only their sums G and H matter. Without "
            "alpha, each leaf adds:"
        )
    )
    st.latex(r"G_j\,w_j + \tfrac12 (H_j + \lambda)\,w_j^2 + \frac{\text{gamma}}{2}")
    st.markdown(_("This parabola is lowest where its slope is zero:"))
    st.latex(
        r"G_j + (H_j + \lambda)\,w_j = 0 \quad\Rightarrow\quad w_j = -\frac{G_j}{H_j + \lambda}"
    )
    st.markdown(
        _(
            "Put that w back in. What remains is the structure score, which rates a tree's "
            "shape; lower is better:"
        )
    )
    st.latex(r"-\frac12 \sum_j \frac{G_j^2}{H_j + \lambda} + \frac{\text{gamma}}{2}\,T")
    st.markdown(_("A split turns one leaf into two, so it lowers the score when:"))
    st.latex(
        r"\frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda}"
        r" - \frac{(G_L + G_R)^2}{H_L + H_R + \lambda} > \text{gamma}"
    )
    st.markdown(
        _(
            "With alpha, G gives way to t(G) throughout. Gamma here is the library's, which "
            "is twice the paper's."
        )
    )
    st.latex(r"t(G) = \operatorname{sign}(G)\,\max(|G| - \alpha,\ 0)")


def leaf_as_regression() -> None:
    st.markdown(
        _(
            "**A leaf is ridge, or the lasso, on one constant.** For squared error, its w is "
            "fitted to the residuals r of its n rows with the very same penalties:"
        )
    )
    ridge, lasso = st.columns(2)
    ridge.latex(
        r"\min_w \sum_i (r_i - w)^2 + \lambda w^2"
        r" \;\Rightarrow\; w = \frac{\sum_i r_i}{n + \lambda}"
    )
    lasso.latex(
        r"\min_w \tfrac12 \sum_i (r_i - w)^2 + \alpha |w|"
        r" \;\Rightarrow\; |w| = \frac{\max(|\sum_i r_i| - \alpha,\ 0)}{n}"
    )
    label = _("See the same paths for coefficients, on the Ridge and lasso page →")
    st.page_link("pages/ridge_lasso.py", label=label, query_params=last_link(RIDGE_LASSO))


def below(settings: Settings) -> None:
    match settings.tab, settings.topic:
        case "leaves" | "objective", _topic:
            folded(_("Where w and the structure score come from"), derivation)
            folded_source(splitting.leaf_weight, splitting.structure_score)
        case "grow", _topic:
            folded_source(splitting.score_candidates)
        case "penalties", _topic:
            leaf_as_regression()
        case "pruning", _topic:
            folded_source(grower.prune)
        case "additions", "bins":
            folded_source(histograms.quantile_cuts)
        case "additions", "scale":
            folded_source(histograms.build_histogram)


show_board(XGBOOST, below)
