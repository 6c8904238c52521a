"""The lasso, solved exactly: minimise RSS/2 + λ Σ|w| for each λ of a falling list.

Once it is known which coefficients are not zero, and their signs, the rest is a linear system. So
keep that set, solve the system, drop a column that reaches zero, and add the one that the residual
pulls on most. Coordinate descent would need millions of sweeps where columns are nearly alike.
"""

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.models.compiled import kernel

ROUNDING = 1e-13  # a pull this small, beside the numbers that it was summed from, is no pull


@kernel
def lasso_path(columns: Floats, y: Floats, lambdas: Floats) -> Floats:
    """`columns` is X transposed. Each solution is the start for the next."""
    n_columns, n_rows = columns.shape
    lengths = column_lengths(columns)
    room = min(n_columns, n_rows + 1)
    active, signs, size = np.zeros(room, np.int64), np.zeros(room), 0
    factor = np.zeros((room, room))  # Cholesky's L, of the active columns' XᵀX
    w, gaps = np.zeros(n_columns), np.zeros(room)
    path = np.zeros((len(lambdas), n_columns))

    for position, price in enumerate(lambdas):
        for _ in range(100 + 20 * room):
            residual, noise = residual_and_noise(columns, y, w, lengths)
            # At the optimum, the residual pulls on each active column with exactly λ...
            settled = True
            for i in range(size):
                gaps[i] = columns[active[i]] @ residual - price * signs[i]
                settled &= abs(gaps[i]) <= noise * lengths[active[i]]
            if settled:
                # ...and on no other column with more.
                pulls = columns @ residual
                entering = _strongest(pulls, price, lengths, noise)
                if entering < 0 or size == room or w[entering] != 0:
                    break
                active[size], signs[size] = entering, np.sign(pulls[entering])
                gaps[size] = pulls[entering] - price * signs[size]
                size += 1
                _extend(factor, columns, active[:size])

            step = _solve(factor, gaps[:size])
            leaving = advance(w, active[:size], signs, step)
            if leaving >= 0:
                size -= 1
                for i in range(leaving, size):
                    active[i], signs[i] = active[i + 1], signs[i + 1]
                _remove(factor, leaving, size)
        for j in range(n_columns):
            path[position, j] = w[j]
    return path


@kernel
def column_lengths(columns: Floats) -> Floats:
    return np.array([np.sqrt(columns[j] @ columns[j]) for j in range(len(columns))])


@kernel
def residual_and_noise(
    columns: Floats, y: Floats, w: Floats, lengths: Floats
) -> tuple[Floats, float]:
    """y - Xw, and how much of its length may be rounding error."""
    residual, summed = y.copy(), float(np.sqrt(y @ y))
    for j in range(len(w)):
        weight = w[j]
        if weight:
            summed += abs(weight) * lengths[j]
            for row in range(len(y)):
                residual[row] -= weight * columns[j, row]
    return residual, ROUNDING * summed


@kernel
def advance(w: Floats, active: Integers, signs: Floats, step: Floats) -> int:
    """Take the step, but stop where a coefficient reaches zero. Returns its place, or -1."""
    share, leaving = 1.0, -1
    for i, j in enumerate(active):
        if step[i] * signs[i] < 0 and -w[j] / step[i] <= share:
            share, leaving = -w[j] / step[i], i
    for i, j in enumerate(active):
        w[j] = 0.0 if i == leaving else w[j] + share * step[i]
    return leaving


@kernel
def _strongest(pulls: Floats, price: float, lengths: Floats, noise: float) -> int:
    """The column whose pull exceeds λ most, or -1. Of identical columns, the first."""
    strongest, to_beat = -1, noise
    for j in range(len(pulls)):
        if abs(pulls[j]) - price > to_beat * lengths[j]:
            strongest, to_beat = j, (abs(pulls[j]) - price) / lengths[j] + noise
    return strongest


@kernel
def _extend(factor: Floats, columns: Floats, active: Integers) -> None:
    """Add the row of L for the last active column."""
    last, column = len(active) - 1, columns[active[-1]]
    row = factor[last]
    for i in range(last):
        row[i] = (columns[active[i]] @ column - factor[i, :i] @ row[:i]) / factor[i, i]
    # If the others already span this column, the tiny pivot makes a long step that changes no
    # prediction and ends where one of them reaches zero: the new column takes its place.
    square = column @ column
    row[last] = np.sqrt(max(square - row[:last] @ row[:last], 1e-15 * square))


@kernel
def _remove(factor: Floats, place: int, size: int) -> None:
    """Take a row out of L, and rotate the `size` that remain back into a triangle."""
    for i in range(place, size):
        for k in range(i + 2):
            factor[i, k] = factor[i + 1, k]
    for k in range(place, size):
        length = np.hypot(factor[k, k], factor[k, k + 1])
        cos, sin = factor[k, k] / length, factor[k, k + 1] / length
        for i in range(k, size):
            left, right = factor[i, k], factor[i, k + 1]
            factor[i, k], factor[i, k + 1] = cos * left + sin * right, cos * right - sin * left


@kernel
def _solve(factor: Floats, target: Floats) -> Floats:
    """The x with L Lᵀ x = target."""
    x = target.copy()
    for i in range(len(x)):
        x[i] = (x[i] - factor[i, :i] @ x[:i]) / factor[i, i]
    for i in range(len(x) - 1, -1, -1):
        x[i] = known = x[i] / factor[i, i]
        for k in range(i):
            x[k] -= factor[i, k] * known
    return x
