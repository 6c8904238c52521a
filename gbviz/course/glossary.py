"""The Glossary tab: symbols, their names in each library, penalties in disguise, and words."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from markupsafe import Markup

from gbviz.board.study import Study
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.explain.arithmetic import lines
from gbviz.language.translation import N_, _


class Names(NamedTuple):
    meaning: str
    textbook: str
    scikit_learn: str
    xgboost: str
    lightgbm: str
    catboost: str


NAMES = (
    Names(N_("Trees"), "M, K, B", "n_estimators", "n_estimators", "n_estimators", "iterations"),
    Names(N_("Learning rate"), "ν, η, λ", *["learning_rate"] * 4),
    Names(N_("Depth"), "", "max_depth", "max_depth", "max_depth", "depth"),
    Names(N_("Most leaves"), "J, T", "max_leaf_nodes", "max_leaves", "num_leaves", "max_leaves"),
    Names(N_("Loss"), "L, l", "loss", "objective", "objective", "loss_function"),
    Names(N_("Starting value"), "F₀", "init", "base_score", *["boost_from_average"] * 2),
    Names(N_("L2 penalty"), "λ", "l2_regularization*", "reg_lambda", "reg_lambda", "l2_leaf_reg"),
    Names(N_("L1 penalty"), "α", "", "reg_alpha", "reg_alpha", ""),
    Names(N_("Split price"), "γ", "min_impurity_decrease", "gamma", "min_split_gain", ""),
    Names(N_("Least H in a child"), "", "", "min_child_weight", "min_child_weight", ""),
    Names(N_("Rows per leaf"), "", "min_samples_leaf", "", "min_child_samples", "min_data_in_leaf"),
    Names(N_("Share of rows"), "η, f", *["subsample"] * 4),
    Names(
        N_("Share of columns"), "m", "max_features", "colsample_bytree", "colsample_bytree", "rsm"
    ),
    Names(N_("Bins"), "", "max_bins*", "max_bin", "max_bin", "border_count"),
    Names(N_("Early stopping"), "", "n_iter_no_change", *["early_stopping_rounds"] * 3),
)
CAUTIONS = (
    N_("* In HistGradientBoosting. The other scikit-learn names are GradientBoosting's."),
    N_(
        "Names on one line share an idea, but not always a scale: min_impurity_decrease is a gain "
        "per training row, and max_features and rsm draw columns afresh within each tree."
    ),
    N_(
        "LightGBM samples rows only with subsample_freq above 0. CatBoost's max_leaves and "
        "min_data_in_leaf need a grow_policy other than the default."
    ),
)

WORDS = {
    N_("Stage"): N_("How many trees the model has so far. Stage 0 is the constant F₀."),
    N_("Stump"): N_("A tree of depth 1: one question, two leaves."),
    N_("Gain"): N_("How much a split lowers the error that its tree is grown on."),
    N_("Validation error"): N_("The error on rows that the model was not fitted to."),
    N_("Test error"): N_("The error on rows that were not used to choose any setting either."),
    N_("Overfitting"): N_("Learning the noise: training error falls while validation error rises."),
    N_("Bias"): N_("How far the average fit, over many samples, is from the truth."),
    N_("Variance"): N_("How much the fit changes from one sample to the next."),
}

SYMBOLS = {
    "F, F₀": N_("The model's output, and the constant it starts from. For classes, log-odds."),
    "p": N_("The probability of class 1: 1 / (1 + exp(−F)). Its log-odds are ln(p / (1 − p))."),
    "g, h": N_("Gradient and Hessian: the slope and the curvature of one row's loss at F."),
    "G, H": N_("The sums of g and h over a node. With squared error, H counts its rows."),
    "r": N_("The pseudo-residual −g, which the next tree fits. With squared error, y − F."),
    "w": N_("A leaf value in XGBoost, a coefficient in a linear model, a row weight in AdaBoost."),
    "ν": N_("The learning rate, or shrinkage. XGBoost also calls it eta."),
    "T, Ω": N_("A tree's number of leaves, and its whole penalty."),
    "err, ε": N_("In AdaBoost, the share of the weight that a tree gets wrong."),
    "RSS": N_("The sum of squared residuals. Divided by the n rows, it is the MSE."),
}

MEANINGS = {
    "γ gamma": (
        N_("In classic boosting, a leaf value."),
        N_("In XGBoost, the split price. The library's gamma is twice the paper's."),
        N_("In an SVM, how narrow the RBF kernel is."),
    ),
    "λ lambda": (
        N_("In XGBoost, the L2 penalty on leaf values."),
        N_("In ridge, λ in RSS + λ Σw². It equals scikit-learn's alpha."),
        N_(
            "In the lasso on n rows, it depends on the book: 2n × alpha in RSS + λ Σ|w| (An "
            "Introduction to Statistical Learning, ISL), n × alpha in RSS/2 + λ Σ|w| (The Elements "
            "of Statistical Learning, ESL), and alpha itself in glmnet."
        ),
        N_("In some textbooks, boosting's learning rate."),
    ),
    "α alpha": (
        N_("In scikit-learn, the strength of ridge or lasso: see λ."),
        N_("In XGBoost, the L1 penalty on leaf values."),
        N_("In glmnet, the mix that scikit-learn calls l1_ratio."),
        N_("In the quantile and Huber losses, the level."),
        N_("In AdaBoost, a tree's vote."),
    ),
    "h": (
        N_("In XGBoost, a row's Hessian."),
        N_("In classic boosting and AdaBoost, h(x) is one tree."),
    ),
}

PENALTIES = {
    N_("Ridge and lasso"): N_("Squared error plus a price on Σw² or on Σ|w|."),
    N_("XGBoost"): N_("The loss plus a price on each leaf and on the size of its value."),
    "C": N_("In logistic regression and SVMs, C multiplies the error: a small C is a high price."),
    N_("Pruning"): N_("A tree's error plus ccp_alpha for each leaf, much like XGBoost's gamma."),
    N_("Depth limits"): N_("A budget in place of a price: complexity is free, up to a limit."),
    N_("Early stopping"): N_("No penalty is written down, but few small steps keep a model small."),
    N_("Weight decay"): N_("Ridge for neural networks: each step shrinks every weight a little."),
    N_("Dropout"): N_("Inputs vanish at random. In linear regression, that acts much like ridge."),
}


def _note(name: str, title: str, *parts: Markup, span: int = 12) -> Note:
    html = Markup('<div class="glossary">{}</div>').format(Markup("").join(parts))
    return Note(f"glossary {name}", html, title, span)


def _code(name: str) -> str:
    return Markup("<code>{}</code>").format(name) if name else "–"


def _paragraphs(messages: Iterable[str]) -> Markup:
    return Markup("").join(markup.paragraph(_(message)) for message in messages)


def _open(study: Study[Any]) -> Contents:
    headings = [_("Setting"), _("Textbooks"), "scikit-learn", "XGBoost", "LightGBM", "CatBoost"]
    rows = ([_(meaning), symbol or "–", *map(_code, names)] for meaning, symbol, *names in NAMES)
    symbols = lines((symbol, _(text)) for symbol, text in SYMBOLS.items())
    meanings = lines((symbol, _paragraphs(texts)) for symbol, texts in MEANINGS.items())
    words, penalties = (
        lines((_(name), _(text)) for name, text in entries.items())
        for entries in (WORDS, PENALTIES)
    )
    cautions = Markup('<div class="aside">{}</div>').format(_paragraphs(CAUTIONS))
    notes = [
        _note("symbols", _("Symbols"), symbols, span=6),
        _note("meanings", _("One letter, several meanings"), meanings, span=6),
        _note("names", _("One setting, several names"), markup.table(headings, rows)),
        _note("cautions", "", cautions),
        _note("penalties", _("Where else “error plus penalty” appears"), penalties, span=6),
        _note("words", _("Words"), words, span=6),
    ]
    return still(*notes)


GLOSSARY = Tab("glossary", N_("Glossary"), _open, common=True)
