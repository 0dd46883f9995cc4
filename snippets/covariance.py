"""The covariance matrix: how every pair of columns varies together."""

from numbers import Real
from typing import Any

from numpy.typing import ArrayLike

from snippets.arrays import Floats, center_columns, column_label


def covariance_matrix(X: ArrayLike, ddof: int = 1) -> Floats:
    """Return the covariance of every pair of columns.

    Args:
        X: Shape (m, n), or (m,) for one column. Rows are samples.
        ddof: The sums are divided by m − ddof. Use 1 to estimate from a sample, and
            0 to describe just these rows.

    Returns:
        Shape (n, n) and symmetric, with the variances on its diagonal.

    Raises:
        ValueError: If X is not a table of finite numbers, ddof is not from 0 to
            m − 1, or a column's spread is outside about 1e-150 to 1e150.

    Examples:
        >>> covariance_matrix([[-2, 2], [0, 0], [2, -2]])
        array([[ 4., -4.],
               [-4.,  4.]])
    """
    # Centre first. The shortcut mean(xy) − mean(x)·mean(y) subtracts two huge and
    # nearly equal numbers when a column has a large offset.
    centered, _, deviation = center_columns(X)
    m = len(centered)
    _check_ddof(ddof, m)
    check_squares_fit(deviation, m, X)
    return centered.T @ centered / (m - ddof)


def check_squares_fit(deviation: Floats, m: int, X: Any) -> None:
    """Check that float64 can hold each column's sum of squares, and its variance.

    Args:
        deviation: Shape (n,), from `center_columns`.
        m: The number of rows.
        X: The table as the caller gave it, to name a column in a message.

    Raises:
        ValueError: If a column's spread is outside about 1e-150 to 1e150. A constant
            column passes.

    Examples:
        >>> check_squares_fit(center_columns([2, 4]).deviation, 2, [2, 4])
    """
    too_large = deviation > 1e154 / (m * len(deviation)) ** 0.5
    unfit = too_large | (deviation > 0) & (deviation < 1.5e-154)
    if unfit.any():
        j = int(unfit.argmax())
        size, units = ("large", "larger") if too_large[j] else ("small", "smaller")
        raise ValueError(
            f"X, {column_label(X, j)}: its squares are too {size} for float64. "
            f"Express it in {units} units."
        )


def _check_ddof(ddof: Any, m: int) -> None:
    if not isinstance(ddof, Real) or not 0 <= float(ddof) <= m - 1:
        raise ValueError(
            f"ddof must be from 0 to m − 1, not {ddof!r}: X has m = {m} row(s), and "
            "the sums are divided by m − ddof. Lower ddof, or add rows."
        )
