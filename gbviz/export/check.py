"""Running the real library beside a model, and saying what was found."""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from gbviz.board.effort import MAX_SECONDS, Declined
from gbviz.board.fit import Fit
from gbviz.board.methods import tuning
from gbviz.data.arrays import Floats
from gbviz.export import check_linear, check_trees
from gbviz.export.findings import Cause, Finding
from gbviz.export.library import estimator, has_trees, library_of
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.loop import Progress

IMPORT_SECONDS = 0.5  # so that even the smallest check waits its turn, and no preview starts one
UNASKED_SECONDS = 3.0  # a longer one waits for its button
PACKAGES = {"scikit-learn": "sklearn", "XGBoost": "xgboost"}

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
    Cause.OUT_OF_SWEEPS: N_("The library's solver runs out of iterations before the minimum."),
    Cause.FOLD_MINIMA: N_(
        "A tie: in some fold, other coefficients reach the same objective, but predict otherwise."
    ),
    Cause.UNLOADABLE: N_(
        "{library} is installed, but cannot be loaded. On macOS, run “brew install libomp” and "
        "restart the app. It says: {reason}"
    ),
    Cause.REFUSED: N_("The library refuses this fit: {reason}"),
    Cause.UNKNOWN: N_("They differ, and the check found no tie or draw that explains it."),
}
_SHOWN_BY_REMOVAL = (Cause.DRAW, Cause.BINS, Cause.FLOAT32)


class Trial(NamedTuple):
    """A piece of the script's work, done here with the same library."""

    title: str
    model: Fit[Any]
    name: Hashable  # tells it from the model's other trials
    seconds: float
    check: Callable[[Progress | None], Finding]

    def run(self) -> Finding:
        def compute(progress: Progress | None) -> Finding:
            try:
                import_module(PACKAGES[library_of(self.model)])
            except (ImportError, OSError, ValueError) as error:  # XGBoost's is a ValueError
                return _failure(Cause.UNLOADABLE, error)
            try:
                with np.errstate(all="ignore"):
                    return self.check(progress)
            except ValueError as error:  # such as a run that has diverged beyond float32
                return _failure(Cause.REFUSED, error)

        return self.model.remember(("check", self.name), IMPORT_SECONDS + self.seconds, compute)


def _failure(cause: Cause, error: Exception) -> Finding:
    return Finding((cause,), refusal=str(error).strip().partition("\n")[0][:200])


def fit_trial(model: Fit[Any]) -> Trial:
    kind = check_trees if has_trees(model) else check_linear
    title, name = model.title, estimator(model).source()
    if "alphas" in model.arguments:
        title = _("{model}, alpha {alpha}").format(model=title, alpha=short(tuning(model)["alpha"]))
    return Trial(title, model, name, kind.estimated_seconds(model), partial(kind.check, model))


def _cross_validation(title: str, model: Fit[Any], positions: range) -> Trial:
    seconds = check_linear.folds_seconds(model, positions)
    check = partial(check_linear.check_folds, model, positions)
    return Trial(title, model, positions, seconds, check)


def folds_trial(model: Fit[Any]) -> Trial:
    here = range(model.position, model.position + 1)
    return _cross_validation(_("Cross-validation"), model, here)


def search_trial(model: Fit[Any]) -> Trial:
    """At every alpha but 0."""
    return _cross_validation(_("Choosing alpha"), model, range(1, len(model.model.alphas)))


class Wait(Enum):
    """Why a trial has not run."""

    INSTALL = auto()
    TOO_SLOW = auto()
    BUTTON = auto()
    RELEASE = auto()  # of a slider


class Checks:
    """The trials of one screen. Each is run when its numbers are first wanted, if it may be."""

    def __init__(self, asked: bool = False) -> None:
        self._patience = MAX_SECONDS if asked else UNASKED_SECONDS
        self._outcomes: dict[Hashable, tuple[Trial, Finding | Wait]] = {}

    @property
    def outcomes(self) -> list[tuple[Trial, Finding | Wait]]:
        return list(self._outcomes.values())

    def numbers(self, trial: Trial) -> Floats | None:
        if trial.name not in self._outcomes:
            self._outcomes[trial.name] = trial, self._attempt(trial)
        _trial, outcome = self._outcomes[trial.name]
        return outcome.numbers if isinstance(outcome, Finding) else None

    def _attempt(self, trial: Trial) -> Finding | Wait:
        if not find_spec(PACKAGES[library_of(trial.model)]):
            return Wait.INSTALL
        if (seconds := IMPORT_SECONDS + trial.seconds) > self._patience:
            return Wait.TOO_SLOW if seconds > MAX_SECONDS else Wait.BUTTON
        try:
            return trial.run()
        except Declined:
            return Wait.RELEASE

    def waiting_for(self, reason: Wait) -> list[Trial]:
        return [trial for trial, outcome in self.outcomes if outcome is reason]

    @property
    def version(self) -> str | None:
        """The library that gave the numbers, if any did. All trials of a screen use the same."""
        for trial, outcome in self.outcomes:
            if isinstance(outcome, Finding) and outcome.numbers is not None:
                library = library_of(trial.model)
                return f"{library} {import_module(PACKAGES[library]).__version__}"
        return None


_WAITS = {
    Wait.INSTALL: N_(
        "XGBoost is not installed. Run {command} where the app runs, then restart it."
    ),
    Wait.TOO_SLOW: N_(
        "The library would take about {seconds} seconds; the limit is {limit}. "
        "Use fewer trees or rows, or run the script."
    ),
    Wait.BUTTON: N_("The library would take about {seconds} seconds, so it waits to be asked."),
    Wait.RELEASE: N_("The library's numbers follow once the settings are at rest."),
}


def explanation(trial: Trial, found: Finding | Wait) -> str:
    if isinstance(found, Wait):
        seconds, limit = round(IMPORT_SECONDS + trial.seconds), round(MAX_SECONDS)
        return _(_WAITS[found]).format(seconds=seconds, limit=limit, command="pip install xgboost")
    ours, theirs = found.evidence
    values = {
        "stage": found.stage,
        "rows": found.rows,
        "ours": short(ours, 6),
        "theirs": short(theirs, 6),
        "gap": short(theirs - ours, 2),
        "reason": found.refusal,
        "library": library_of(trial.model),
    }
    sentences = [_(_EXPLANATIONS[cause]).format(**values) for cause in found.causes]
    if found.causes[0] in _SHOWN_BY_REMOVAL:
        sentences.append(_("Fitted again with that ruled out, the first trees are equal or tie."))
    return " ".join(sentences)
