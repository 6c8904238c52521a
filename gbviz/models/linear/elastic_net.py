"""The elastic net, solved exactly: minimise RSS/2 + λ₁ Σ|w| + λ₂/2 Σw².

Coordinate descent finds the columns that should join, and Newton's method then solves for all that
are not zero at once. Unlike the lasso, it may keep far more columns than there are rows.
"""

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.checkpoints import checkpoint
from gbviz.models.compiled import kernel
from gbviz.models.linear.lasso import advance, column_lengths, residual_and_noise

DAMPING = 1e-13  # keeps Newton's system solvable when λ₂ is next to nothing
MAX_STEPS = 1000  # for one solution
LARGE_CELLS = 50_000  # from here on, each step is long enough for a checkpoint of its own


def elastic_net_path(columns: Floats, y: Floats, l1_prices: Floats, l2_prices: Floats) -> Floats:
    """`columns` is X transposed. Each solution is the start for the next."""
    lengths, w = column_lengths(columns), np.zeros(len(columns))
    path = np.zeros((len(l1_prices), len(columns)))
    steps = 1 if columns.size >= LARGE_CELLS else MAX_STEPS
    for position, (l1, l2) in enumerate(zip(l1_prices, l2_prices, strict=True)):
        for _ in range(MAX_STEPS // steps):
            checkpoint()
            if _approach(columns, y, w, l1, l2, lengths, steps):
                break
        path[position] = w
    return path


@kernel
def _approach(
    columns: Floats, y: Floats, w: Floats, l1: float, l2: float, lengths: Floats, steps: int
) -> bool:
    """Take w so many steps towards the solution. Is it there?"""
    for _ in range(steps):
        residual, noise = residual_and_noise(columns, y, w, lengths)
        if _newton_step(columns, residual, w, l1, l2, lengths, noise):
            continue
        if not _admit(columns, residual, w, l1, l2, lengths, noise):
            return True
    return False


@kernel
def _admit(
    columns: Floats, residual: Floats, w: Floats, l1: float, l2: float, lengths: Floats,
    noise: float,
) -> bool:  # fmt: skip
    """One sweep of coordinate descent over the zero coefficients. Did any of them move?"""
    moved = False
    for j, earlier_pull in enumerate(columns @ residual):
        threshold = l1 + noise * lengths[j]
        if w[j] == 0 and abs(earlier_pull) > threshold:
            pull = columns[j] @ residual
            if abs(pull) > threshold:
                w[j], moved = (pull - l1 * np.sign(pull)) / (lengths[j] ** 2 + l2), True
                for row in range(len(residual)):
                    residual[row] -= w[j] * columns[j, row]
    return moved


@kernel
def _newton_step(
    columns: Floats, residual: Floats, w: Floats, l1: float, l2: float, lengths: Floats,
    noise: float,
) -> bool:  # fmt: skip
    """Move the other coefficients towards their optimum. False if they are already there."""
    active = np.flatnonzero(w)
    signs, gaps, diagonal = np.empty(len(active)), np.empty(len(active)), np.empty(len(active))
    settled = True
    for i, j in enumerate(active):
        signs[i], diagonal[i] = np.sign(w[j]), max(l2, DAMPING * lengths[j] ** 2)
        gaps[i] = columns[j] @ residual - l2 * w[j] - l1 * signs[i]
        settled &= abs(gaps[i]) <= noise * lengths[j]
    if settled:
        return False
    chosen = columns[active]
    step = _solve(chosen, diagonal, gaps)

    # Dropping all that would cross zero saves many steps, provided that the objective falls.
    clipped = step.copy()
    for i, j in enumerate(active):
        if (w[j] + step[i]) * signs[i] < 0:
            clipped[i] = -w[j]
    shift = clipped @ chosen
    if gaps @ clipped > (shift @ shift + l2 * (clipped @ clipped)) / 2:
        for i, j in enumerate(active):
            w[j] += clipped[i]
    else:
        advance(w, active, signs, step)
    return True


@kernel
def _solve(chosen: Floats, diagonal: Floats, target: Floats) -> Floats:
    """The x with (XᵀX + diagonal) x = target, through a system of the columns or of the rows."""
    n_columns, n_rows = chosen.shape
    if n_columns <= n_rows:
        system = chosen @ chosen.T
        for i in range(n_columns):
            system[i, i] += diagonal[i]
        return np.asarray(np.linalg.solve(system, target))
    weighted: Floats = chosen / diagonal.reshape(-1, 1)  # Woodbury's identity
    system = weighted.T @ chosen
    for i in range(n_rows):
        system[i, i] += 1
    return target / diagonal - weighted @ np.linalg.solve(system, target @ weighted)
