"""Standardization: z = (x − mean) / standard deviation, column by column."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snippets.arrays import (
    EPSILON,
    Floats,
    Layout,
    as_matrix,
    center_columns,
    check_no_overflow,
    layout_of,
)


@dataclass(frozen=True, eq=False)
class Scaler:
    """What `fit_scaler` learned from the training rows.

    Attributes:
        mean: Each column's mean, shape (n,).
        scale: Each column's standard deviation (dividing by m), shape (n,).
            It is 1 for a constant column.
        constant: Whether each column was constant, shape (n,).
        layout: The columns that were fitted.
    """

    mean: Floats
    scale: Floats
    constant: NDArray[np.bool_] = field(repr=False)
    layout: Layout = field(repr=False)

    def transform(self, X: ArrayLike) -> Floats:
        """Turn rows X, shape (k, n), into z-scores, shape (k, n).

        Examples:
            >>> fit_scaler([10, 30]).transform([40])
            array([[2.]])
        """
        Z = self.layout.select(X, copy=True)
        with np.errstate(over="ignore"):
            Z -= self.mean
            Z /= self.scale
        for j in np.flatnonzero(self.constant):  # rounding is not a difference
            Z[np.abs(Z[:, j]) <= 4 * EPSILON * abs(self.mean[j]), j] = 0.0
        check_no_overflow(Z, "A z-score")
        return Z

    def inverse_transform(self, Z: ArrayLike) -> Floats:
        """Turn z-scores Z, shape (k, n), back into the data's units, shape (k, n).

        Examples:
            >>> fit_scaler([10, 30]).inverse_transform([2])
            array([[40.]])
        """
        X = self.layout.select(Z, "Z", copy=True)
        with np.errstate(over="ignore"):
            X *= self.scale
            X += self.mean
        check_no_overflow(X, "A value")
        return X


def fit_scaler(X: ArrayLike) -> Scaler:
    """Learn each column's mean and standard deviation.

    Args:
        X: The training rows, shape (m, n), or (m,) for one column.

    Returns:
        A scaler that gives every column mean 0 and standard deviation 1.
        A column that is constant, up to rounding, becomes zeros.

    Raises:
        ValueError: If a cell is missing, not a number, or beyond ±1e290.

    Examples:
        >>> X = [[1, 7], [3, 7]]
        >>> fit_scaler(X).transform(X)
        array([[-1.,  0.],
               [ 1.,  0.]])
    """
    centered, mean = center_columns(as_matrix(X, copy=True), in_place=True)
    deviation = root_mean_square(centered)
    constant = deviation == 0
    scale = np.where(constant, 1.0, deviation)  # never divide by zero
    return Scaler(mean, scale, constant, layout_of(X))


def root_mean_square(A: Floats) -> Floats:
    """Return √(mean of squares) by column: if centred, the standard deviation.

    Args:
        A: Shape (m, n).

    Returns:
        Shape (n,).

    Examples:
        >>> root_mean_square(np.array([[1.0, -3.0], [7.0, 3.0]]))
        array([5., 3.])
    """
    with np.errstate(over="ignore", under="ignore"):
        result: Floats = np.sqrt(np.vecdot(A.T, A.T) / len(A))
    # The squares of huge or tiny numbers do not fit in a float. Rescale those first.
    for j in np.flatnonzero((result < 1e-140) | (result > 1e140)):
        if largest := np.abs(A[:, j]).max():
            result[j] = largest * np.sqrt(np.mean((A[:, j] / largest) ** 2))
    return result
