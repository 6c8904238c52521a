"""What a library's model does not record. An explanation that needs it says so instead."""

from gbviz.board.effort import CannotDraw
from gbviz.language.translation import N_, _
from gbviz.models.boosting.origin import Unknown

_REASONS = {
    Unknown.SETTINGS: N_(
        "The saved model does not record its learning rate and its penalties, so each leaf is "
        "shown as its whole step."
    ),
    Unknown.ROWS: N_(
        "The library's model does not record which rows each tree learned from, so counts and "
        "sums here cover all training rows."
    ),
    Unknown.LEAF_FORMULA: N_(
        "The library's leaves are not what the formula gives for these rows, and its model does "
        "not record why."
    ),
    Unknown.CANDIDATES: N_("The library's model does not record the other splits that it tried."),
    Unknown.PRUNED: N_("The library's model does not record the splits that gamma removed."),
    Unknown.START: N_("The library added F₀ to its first tree, and did not record it apart."),
}
_CAUSES = {Unknown.LEAF_FORMULA: (Unknown.SETTINGS, Unknown.ROWS)}


def reason(unknown: frozenset[Unknown], *needed: Unknown) -> str:
    """Why the first of `needed` that is unknown cannot be shown; empty if all are known."""
    for part in needed:
        if part in unknown:
            cause = next((cause for cause in _CAUSES.get(part, ()) if cause in unknown), part)
            return _(_REASONS[cause])
    return ""


def instead(unknown: frozenset[Unknown], *needed: Unknown) -> str:
    """What stands in the place of a whole chart or tab."""
    why = reason(unknown, *needed)
    return why and _("This cannot be shown.") + " " + why


def require(unknown: frozenset[Unknown], *needed: Unknown) -> None:
    if text := instead(unknown, *needed):
        raise CannotDraw(text)


def notices(unknown: frozenset[Unknown]) -> list[str]:
    """Those that bear on every number of a board."""
    return [why for part in (Unknown.SETTINGS, Unknown.ROWS) if (why := reason(unknown, part))]
