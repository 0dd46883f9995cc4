"""The least-squares solution in exact fractions, to count a solver's correct digits.

It shares no code with the snippets that it judges.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from operator import mul

import numpy as np
from numpy.typing import ArrayLike

ALL_DIGITS = 16.0


def exact_least_squares(X: ArrayLike, y: ArrayLike) -> list[Fraction]:
    """Solve X_bᵀX_b θ = X_bᵀy for the float64 values as stored, with no rounding.

    Args:
        X: Shape (m, n), or (m,) for one column.
        y: Shape (m,).

    Returns:
        The intercept, then the n coefficients.

    Raises:
        ValueError: If the columns of X_b are dependent.
    """
    target = np.asarray(y, dtype=float)
    table = np.column_stack([np.ones(len(target)), np.asarray(X, dtype=float), target])
    columns = [_over_one_denominator(column) for column in table.T.tolist()]
    rows = [
        [Fraction(sum(map(mul, a, b)), a_under * b_under) for b, b_under in columns]
        for a, a_under in columns[:-1]
    ]
    # Gauss-Jordan elimination. X_bᵀX_b needs no row swaps: a zero pivot means singular.
    for k in range(len(rows)):
        if rows[k][k] == 0:
            raise ValueError("The columns are dependent: there is no single solution.")
        pivot = rows[k] = [value / rows[k][k] for value in rows[k]]
        for i, row in enumerate(rows):
            if i != k:
                rows[i] = [a - row[k] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def correct_digits(computed: Iterable[float], exact: Iterable[Fraction]) -> float:
    """Return −log₁₀ of the worst relative error of a nonzero value, from 0 to 16."""
    errors = [
        abs(Fraction(value) / truth - 1)
        for value, truth in zip(computed, exact, strict=True)
        if truth
    ]
    worst = float(min(max(errors, default=0), 1))
    return min(ALL_DIGITS, abs(math.log10(worst))) if worst else ALL_DIGITS


def _over_one_denominator(values: list[float]) -> tuple[list[int], int]:
    ratios = [value.as_integer_ratio() for value in values]
    common = max(under for _, under in ratios)  # all are powers of two
    return [over * (common // under) for over, under in ratios], common
