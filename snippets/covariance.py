"""The covariance matrix: how every pair of columns varies together."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from snippets.arrays import Floats, as_matrix, center_columns, column_label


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
    centered, _ = center_columns(as_matrix(X, copy=True), in_place=True)
    m = len(centered)
    _check_ddof(ddof, m)
    check_squares_fit(centered, X)
    return centered.T @ centered / (m - ddof)


def check_squares_fit(centered: Floats, X: Any) -> None:
    """Check that float64 can hold each column's sum of squares, and its variance.

    Args:
        centered: Shape (m, n), from `center_columns`.
        X: The same table as the caller gave it, to name a column in a message.

    Raises:
        ValueError: If a column's spread is outside about 1e-150 to 1e150. A constant
            column passes.

    Examples:
        >>> check_squares_fit(np.array([[-1.0], [1.0]]), [2, 4])
    """
    with np.errstate(over="ignore", under="ignore"):
        squares = np.vecdot(centered.T, centered.T)
        if np.isinf(squares.sum()):
            raise ValueError(
                f"X, {column_label(X, int(squares.argmax()))}: its squares are too "
                "large for float64. Express it in larger units."
            )
    for j in np.flatnonzero(squares < len(centered) * np.finfo(np.float64).tiny):
        if centered[:, j].any():
            raise ValueError(
                f"X, {column_label(X, int(j))}: its squares are too small for float64. "
                "Express it in smaller units."
            )


def _check_ddof(ddof: Any, m: int) -> None:
    if not isinstance(ddof, Real) or not 0 <= float(ddof) <= m - 1:
        raise ValueError(
            f"ddof must be from 0 to m − 1, not {ddof!r}: X has m = {m} row(s), and "
            "the sums are divided by m − ddof. Lower ddof, or add rows."
        )
