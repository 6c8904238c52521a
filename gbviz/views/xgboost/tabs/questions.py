"""Questions that learners ask. Each sets up a tiny table, and its answer is read from the fit."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from gbviz.board.methods import BOOSTING
from gbviz.board.setting_kinds import Choice
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.explain.arithmetic import added
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.objective import node_score
from gbviz.models.boosting.step import Step
from gbviz.models.trees.nodes import Stop
from gbviz.views.xgboost.settings import example
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.tabs.pruning import Trial

# A reason that always holds, then the numbers of this fit; or None, where a change of the
# settings has left nothing to show.
Answer = tuple[str, str] | None


def _exact(value: float) -> str:
    return short(denoised(value, 1e3), 6)


def _half_the_gain(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    nodes, rules = step.tree.nodes, step.recipe.rules
    if not nodes[0].left:
        return None
    left, right, parent = (_exact(node_score(nodes[i], rules)) for i in (1, 2, 0))
    gain = nodes[0].gain
    return (
        _(
            "The paper halves the gain and subtracts gamma. The library does neither, so its "
            "gamma is twice the paper's."
        ),
        _(
            "Library: {left} + {right} - {parent} = {gain}, to be compared with gamma {gamma}. "
            "Paper: {half} - gamma."
        ).format(
            left=left,
            right=right,
            parent=parent,
            gain=_exact(gain),
            gamma=_exact(rules.gamma),
            half=_exact(gain / 2),
        ),
    )


def _gain_and_loss(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    if not step.tree.nodes[0].splits:
        return None
    rules, nodes = step.recipe.rules, step.tree.nodes
    weights, w = step.weights * step.in_bag, step.tree.predict(step.data.features)
    residuals = -step.unweighted_derivatives[0]
    rates = sorted({step.recipe.learning_rate, 1, 0.3, 0.1}, reverse=True)
    with np.errstate(all="ignore"):
        falls = {r: np.sum(weights * (residuals**2 - (residuals - r * w) ** 2)) for r in rates}
    at_rate = _("{fall} at rate {rate}")
    gain = _exact(sum(node.gain for node in nodes if node.splits))
    why = _("The gain assumes a full step. The learning rate then takes only a part of it.")
    numbers = _(
        "The gain is {gain} at any rate. The sum of squared errors falls by {falls}."
    ).format(
        gain=gain,
        falls="; ".join(at_rate.format(fall=_exact(falls[r]), rate=short(r)) for r in rates),
    )
    if _exact(falls[1]) != gain:
        values = np.array([nodes[leaf].value for leaf in step.tree.leaves])
        penalty = rules.reg_lambda * values @ values + 2 * rules.reg_alpha * np.abs(values).sum()
        why += " " + _(
            "The gain also pays the penalty λΣw² + 2αΣ|w|, and leaves out what a single leaf would "
            "have won without any split."
        )
        terms = falls[1], penalty, node_score(nodes[0], rules)
        numbers += " " + _("At rate 1: {terms} = {gain}.").format(
            terms=" − ".join(map(_exact, terms)), gain=gain
        )
    return why, numbers


def _weak_split(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    exact, hist = (Trial(study).tree(method, stage, step) for method in ("exact", "hist"))
    root, gamma = exact.nodes[0], step.recipe.rules.gamma
    if not root.splits or root.gain >= gamma:
        return None
    return (
        _(
            "exact prunes from the bottom up, so a weak split stays while a split beneath it "
            "pays. hist stops at once."
        ),
        _(
            "The root gains {root}, below gamma {gamma}, but its children gain {left} and "
            "{right}. exact keeps {exact} leaves, and hist {hist}."
        ).format(
            root=_exact(root.gain),
            gamma=_exact(gamma),
            left=_exact(exact.nodes[1].gain),
            right=_exact(exact.nodes[2].gain),
            exact=len(exact.leaves),
            hist=len(hist.leaves),
        ),
    )


def _sum_for_row(study: XGBoostStudy, stage: int, row: int) -> tuple[str, float]:
    """F₀ and each tree's step for one row, written as a sum, and the total."""
    staged = study.run.staged_raw(study.dataset.train.X[[row]])[: stage + 1, 0]
    with np.errstate(all="ignore"):
        terms = [_exact(term) for term in (staged[0], *np.diff(staged[:6]))] + ["…"] * (stage > 5)
    return f"{added(terms)} = {_exact(staged[-1])}", staged[-1]


def _log_odds(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    written, raw = _sum_for_row(study, stage, 0)
    p = step.loss.probabilities(np.array([[raw]]))[1, 0]
    return (
        _("Leaves add up to log-odds, starting from F₀. The sigmoid turns their sum into p."),
        _("At x = 1: F = {sum}, and p = 1 / (1 + exp(-F)) = {p}.").format(sum=written, p=_exact(p)),
    )


def _sum_of_trees(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    return (
        _(
            "The sum starts from the base score, and each leaf value counts times the learning "
            "rate. The leaves that XGBoost prints already include the rate."
        ),
        _("At x = 4, with rate {rate}: {sum}.").format(
            rate=short(step.recipe.learning_rate), sum=_sum_for_row(study, stage, 3)[0]
        ),
    )


def _no_split(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    root = step.tree.nodes[0]
    if root.stop != Stop.SMALL_CHILD:
        return None
    return (
        _(
            "min_child_weight counts H, not rows, and a row's h = p(1 - p) is at most 0.25. Lower "
            "“Least H in a child” and the tree splits."
        ),
        _(
            "All {rows} rows together have H = {H}, and each of two children would need {least}."
        ).format(
            rows=root.rows,
            H=_exact(root.sum_hessians),
            least=short(step.recipe.rules.min_child_weight),
        ),
    )


def _three_answers(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    step = study.run.step(1, step.output)
    leaf = step.leaves[0]
    depth = study.settings.max_depth
    classic = BOOSTING(study.dataset, loss="log_loss", n_estimators=1, max_depth=depth).run
    same_rows = classic.step(1, step.output).leaves[0]
    if leaf.rows != same_rows.rows or study.settings.base_score is not None:
        return None
    return (
        _(
            "With K classes, scikit-learn multiplies Newton's step by (K - 1) / K. XGBoost "
            "doubles h instead."
        ),
        _(
            "Leaf A of the first tree: Newton's −G / H is {newton}, scikit-learn has {classic}, "
            "and XGBoost {xgboost}."
        ).format(
            newton=_exact(-same_rows.G / same_rows.H),
            classic=_exact(same_rows.value),
            xgboost=_exact(leaf.value),
        ),
    )


def _tie(study: XGBoostStudy, stage: int, step: Step) -> Answer:
    root = step.tree.nodes[0]
    if not root.tied or not root.splits:
        return None
    first, second = (_exact(step.candidates(0, j).gains.max(initial=0)) for j in (0, 1))
    return (
        _(
            "When splits tie, the choice is arbitrary. XGBoost takes the first column, and "
            "scikit-learn a random one."
        ),
        _("The best gain is {first} for x1 and {second} for x2. This tree took {name}.").format(
            first=first, second=second, name=study.names[root.feature]
        ),
    )


class Question(NamedTuple):
    text: str
    answer: Callable[[XGBoostStudy, int, Step], Answer]
    setup: dict[str, Any]


def _stump(data: str, **values: Any) -> dict[str, Any]:
    return example(
        **{"data": data, "n_estimators": 1, "max_depth": 1, "learning_rate": 1, "gamma": 0} | values
    )


QUESTIONS = {
    "half": Question(
        N_("Why is my gain half the library's?"), _half_the_gain, _stump("four_rows", gamma=10)
    ),
    "fall": Question(
        N_("Why is the gain not the fall in loss?"),
        _gain_and_loss,
        _stump("four_rows", reg_lambda=0, learning_rate=0.3),
    ),
    "weak": Question(
        N_("Why did a split below gamma survive?"),
        _weak_split,
        _stump("four_corners", max_depth=2, reg_lambda=0, gamma=10),
    ),
    "odds": Question(
        N_("Why do the leaves not add up to p?"),
        _log_odds,
        _stump("six_labels", learning_rate=0.3, min_child_weight=0),
    ),
    "sum": Question(
        N_("Why do the trees not add up to the prediction?"),
        _sum_of_trees,
        _stump("four_rows", reg_lambda=0, learning_rate=0.5, n_estimators=2, stage=2),
    ),
    "same": Question(N_("Why is every prediction the same?"), _no_split, _stump("six_labels")),
    "three": Question(
        N_("Why are there three answers for one leaf?"),
        _three_answers,
        _stump("three_pairs", reg_lambda=0, min_child_weight=0),
    ),
    "tie": Question(
        N_("Why does the same data give another tree?"), _tie, _stump("twin_columns", reg_lambda=0)
    ),
}
_TEXTS = {name: question.text for name, question in QUESTIONS.items()}
QUESTION = Choice[str | None](N_("Question"), None, _TEXTS, name="question")


def _rows_table(study: XGBoostStudy, step: Step) -> Markup:
    X, y = study.dataset.train
    columns = np.column_stack([X, y, step.raw_before[step.output], *step.derivatives])
    leaves = [markup.leaf_badge(step.tree.leaves.index(leaf)) for leaf in step.leaf_of_row]
    rows = [
        (*(short(denoised(cell, 1e3), 4) for cell in row), leaf)
        for row, leaf in zip(columns, leaves, strict=True)
    ]
    return markup.table([*study.names, "y", _("F before"), "g", "h", _("Leaf")], rows, left=0)


def _open(study: XGBoostStudy) -> Contents:
    name = study.settings[QUESTION] or ""
    is_open = name in QUESTIONS and QUESTIONS[name].setup["data"] == study.settings.data
    buttons = (
        markup.button(
            _(q.text), "primary" if is_open and key == name else "", **q.setup | {"question": key}
        )
        for key, q in QUESTIONS.items()
    )
    menu = Note("questions", Markup().join(map(markup.paragraph, buttons)), span=5)

    def panels(stage: int, step: Step) -> list[Panel]:
        if not is_open:
            hint = _(
                "Pick a question. It loads a table small enough to check with a pencil, and the "
                "answer is worked out from that fit."
            )
            return [menu, Note("answer", markup.paragraph(hint, "aside"), span=7)]
        if answer := QUESTIONS[name].answer(study, stage, step):
            html = markup.paragraph(answer[0]) + markup.paragraph(markup.strong(answer[1]))
        else:
            html = markup.paragraph(
                _(
                    "With these settings it no longer happens. Pick the question again to restore "
                    "them."
                )
            )
        return [
            menu,
            Note("answer", html + _rows_table(study, step), _(QUESTIONS[name].text), span=7),
        ]

    return Contents(study.by_tree(panels))


WHY = Tab("why", N_("Why…?"), _open, settings=[QUESTION])
