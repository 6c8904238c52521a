"""Running the real library beside a model, and saying what was found."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from markupsafe import Markup

from gbviz.board.effort import MAX_SECONDS
from gbviz.board.fit import Fit
from gbviz.charts import markup
from gbviz.export import check_linear, check_trees
from gbviz.export.findings import Cause, Finding
from gbviz.export.library import estimator, has_trees, library_of
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.loop import Progress

IMPORT_SECONDS = 0.5  # so that even the smallest check waits its turn, and no preview starts one
_PACKAGES = {"scikit-learn": "sklearn", "XGBoost": "xgboost"}

_EXPLANATIONS = {
    Cause.NONE: N_("Equal, but for rounding."),
    Cause.TIE: N_(
        "Equal up to a tie in tree {stage}. In a node of {rows} rows, the app's choice gains "
        "{ours} and the library's {theirs}. Both are right, and from there the trees differ."
    ),
    Cause.DRAW: N_("The library draws other random rows or columns."),
    Cause.BINS: N_("The library does not cut the columns at the app's bins."),
    Cause.FLOAT32: N_("The library rounds X to float32, which merges values such as dates."),
    Cause.ROUNDING: N_("Equal until tree {stage}, where rounding errors have added up."),
    Cause.MANY_MINIMA: N_(
        "A tie: other coefficients reach the same objective, {ours}. That happens when columns "
        "are alike, or outnumber the rows."
    ),
    Cause.STOPPED_SHORT: N_(
        "The library's solver stopped short: its objective lies {gap} above the app's {ours}."
    ),
    Cause.REFUSED: N_("The library refuses this fit: {reason}"),
    Cause.UNKNOWN: N_("They differ, and the check found no tie or draw that explains it."),
}
_SHOWN_BY_REMOVAL = (Cause.DRAW, Cause.BINS, Cause.FLOAT32)


def estimated_seconds(model: Fit[Any]) -> float:
    if has_trees(model):
        return IMPORT_SECONDS + check_trees.estimated_seconds(model)
    return IMPORT_SECONDS + check_linear.estimated_seconds(model)


def obstacle(model: Fit[Any]) -> Markup | None:
    """Why this model cannot be checked here, if it cannot."""
    if not find_spec(_PACKAGES[library_of(model)]):
        message = _("XGBoost is not installed. Run {command} where the app runs, then restart it.")
        return markup.sentence(message, command=Markup("<code>pip install xgboost</code>"))
    if (seconds := estimated_seconds(model)) > MAX_SECONDS:
        message = _(
            "The library would take about {seconds} seconds; the limit is {limit}. "
            "Use fewer trees or rows, or run the script."
        )
        return markup.sentence(message, seconds=round(seconds), limit=round(MAX_SECONDS))
    return None


def finding(model: Fit[Any]) -> Finding:
    """For a model without an `obstacle`."""
    check = check_trees.check if has_trees(model) else check_linear.check

    def compute(progress: Progress | None) -> Finding:
        with np.errstate(all="ignore"):
            try:
                return check(model, progress)
            except ValueError as error:  # such as a run that has diverged beyond float32
                return Finding((Cause.REFUSED,), refusal=str(error).strip().splitlines()[0][:200])

    return model.remember(("check", estimator(model).source()), estimated_seconds(model), compute)


def explanation(found: Finding) -> str:
    ours, theirs = found.evidence
    values = {
        "stage": found.stage,
        "rows": found.rows,
        "ours": short(ours, 6),
        "theirs": short(theirs, 6),
        "gap": short(theirs - ours, 2),
        "reason": found.refusal,
    }
    sentences = [_(_EXPLANATIONS[cause]).format(**values) for cause in found.causes]
    if found.causes[0] in _SHOWN_BY_REMOVAL:
        sentences.append(_("Fitted again with that ruled out, the first trees are equal or tie."))
    return " ".join(sentences)


def report(models: Sequence[Fit[Any]]) -> Markup:
    """All models of one screen have the same library."""
    rows: list[list[str]] = []
    library = library_of(models[0])
    for model in models:
        if reason := obstacle(model):
            rows.append([model.title, reason, ""])
            continue
        found = finding(model)
        largest = "" if Cause.REFUSED in found.causes else short(found.largest, 2)
        rows.append([model.title, explanation(found), largest])
    scope = _(
        "Compared with {library} on every row, and for trees at every stage. The difference is "
        "that of one prediction; for boosted classes, of the raw score F."
    ).format(library=f"{library} {import_module(_PACKAGES[library]).__version__}")
    headings = [_("Model"), _("Result"), _("Largest difference")]
    return markup.table(headings, rows, left=2) + markup.paragraph(scope, "aside")
