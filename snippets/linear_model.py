"""What the four regression solvers share: the problem they solve and their result.

Each solver finds θ for standardized columns, where no unit or offset can spoil the
arithmetic and the intercept is zero. `Regression.model` turns θ back.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snippets.arrays import (
    EPSILON,
    Floats,
    Layout,
    as_matrix,
    as_vector,
    center_columns,
    check_in_step,
    check_no_overflow,
    column_label,
    layout_of,
)
from snippets.scaling import root_mean_square


@dataclass(frozen=True, eq=False)
class LinearModel:
    """The fitted rule ŷ = intercept + X @ coef, in the data's own units.

    Attributes:
        intercept: The prediction where every feature is zero.
        coef: One weight for each column, shape (n,). A constant column has weight 0.
        layout: The columns that were fitted.
        anchor: One training row, shape (n,), and the prediction there.
    """

    intercept: float
    coef: Floats
    layout: Layout = field(repr=False)
    anchor: tuple[Floats, float] = field(repr=False)

    def predict(self, X: ArrayLike) -> Floats:
        """Predict y, shape (k,), for rows X, shape (k, n).

        Examples:
            >>> model = standardized([0, 2], [1, 5]).model(np.array([1.0]))
            >>> model.predict([10])
            array([21.])
        """
        # This is intercept + X @ coef, measured from a row of the data instead of from
        # zero. With timestamps, those two terms are huge and would cancel.
        row, height = self.anchor
        with np.errstate(over="ignore", invalid="ignore"):
            predicted: Floats = height + (self.layout.select(X) - row) @ self.coef
        check_no_overflow(predicted, "A prediction")
        return predicted


@dataclass(frozen=True, eq=False)
class Regression:
    """The problem Z θ ≈ t, with X and y standardized. `standardized` makes one.

    Attributes:
        Z: The p columns of X that are not constant, standardized, shape (m, p).
        t: The target y, standardized, shape (m,).
        kept: Where those columns are in X, shape (p,).
        x_mean: Their means, shape (p,).
        x_scale: Their standard deviations, shape (p,).
        y_mean: The mean of y.
        y_scale: Its standard deviation.
        first_row: The first row of X, shape (n,).
        X: The table as the caller gave it, for its column names.
    """

    Z: Floats
    t: Floats
    kept: NDArray[np.intp]
    x_mean: Floats
    x_scale: Floats
    y_mean: float
    y_scale: float
    first_row: Floats
    X: Any

    def model(self, theta: NDArray[np.floating]) -> LinearModel:
        """Turn θ, shape (p,), back into the data's own units.

        Examples:
            >>> standardized([0, 2], [1, 5]).model(np.array([1.0]))
            LinearModel(intercept=1.0, coef=array([2.]))
        """
        coef = np.zeros(len(self.first_row))
        with np.errstate(all="ignore"):
            unit = self.y_scale / self.x_scale
            coef[self.kept] = theta * unit
            intercept = float(self.y_mean - self.x_mean @ coef[self.kept])
            check_no_overflow(intercept, "A coefficient")  # it contains them all
            if self.y_scale:  # a coefficient must not vanish for want of range either
                check_no_overflow(1 / unit, "The size of X relative to y")
        height = float(self.y_mean + self.y_scale * (self.Z[0] @ theta))
        return LinearModel(intercept, coef, layout_of(self.X), (self.first_row, height))

    def is_noise(self, S: Floats, V: Floats) -> NDArray[np.bool_]:
        """Tell which singular values of Z could be zero but for rounding.

        Args:
            S: Singular values, shape (k,).
            V: Their right singular vectors as columns, shape (p, k).

        Returns:
            Shape (k,).

        Examples:
            >>> problem = standardized([[1, 2], [2, 4], [3, 6]], [1, 2, 4])
            >>> _, S, Vt = np.linalg.svd(problem.Z)
            >>> problem.is_noise(S, Vt.T)
            array([False,  True])
        """
        m, p = self.Z.shape
        arithmetic = 4 * EPSILON * max(np.sqrt(m), p) * S.max(initial=0)
        # X was rounded before it was centred, so a large mean leaves more noise: kelvin
        # is Celsius + 273.15 only to 13 decimals. The cap spares a column on its own.
        stored = np.minimum(EPSILON * np.abs(self.x_mean) / self.x_scale, 1e-4)
        along_v = np.sqrt(m * np.einsum("j,jk,jk->k", stored**2, V, V))
        noise: Floats = arithmetic + along_v
        return noise >= S

    def dependence_error(self, directions: Floats) -> ValueError:
        """Name the columns in `directions`, shape (p, k), for which Z v is about 0.

        Examples:
            >>> problem = standardized([[1, 2], [2, 4], [3, 6]], [1, 2, 4])
            >>> print(problem.dependence_error(np.array([[1.0], [-1.0]])))
            ... # doctest: +ELLIPSIS
            In X, column 0, column 1 are linearly dependent, or too nearly so ...
        """
        share = np.linalg.norm(directions, axis=1)
        involved = self.kept[share > 1e-4 * share.max()]
        return ValueError(
            f"In X, {', '.join(column_label(self.X, j) for j in involved)} are "
            "linearly dependent, or too nearly so for this method: one can be worked "
            "out from the rest. Drop one of them, or use fit_least_squares."
        )


def standardized(X: ArrayLike, y: ArrayLike) -> Regression:
    """Check X and y, standardize both, and set constant columns aside.

    Args:
        X: Shape (m, n), or (m,) for one column.
        y: Shape (m,) or (m, 1).

    Returns:
        The standardized problem.

    Raises:
        ValueError: If a cell is missing, not a number or beyond ±1e290, or X and y
            are out of step.

    Examples:
        >>> standardized([[0, 7], [2, 7]], [1, 5]).Z
        array([[-1.],
               [ 1.]])
    """
    matrix, target = as_matrix(X, copy=True), as_vector(y)
    check_in_step(X, y)
    first_row = matrix[0].copy()
    Z, x_mean = center_columns(matrix, in_place=True)
    t, (y_mean,) = center_columns(target[:, np.newaxis], "y")
    x_scale, (y_scale,) = root_mean_square(Z), root_mean_square(t)
    kept = np.flatnonzero(x_scale)
    if len(kept) < len(x_scale):
        Z, x_mean, x_scale = Z[:, kept], x_mean[kept], x_scale[kept]
    Z /= x_scale
    t /= y_scale or 1.0
    return Regression(Z, t[:, 0], kept, x_mean, x_scale, y_mean, y_scale, first_row, X)


def check_enough_rows(problem: Regression) -> None:
    """Refuse Z, shape (m, p), if its m rows cannot settle p + 1 unknowns.

    Examples:
        >>> check_enough_rows(standardized([0, 2], [1, 5]))
    """
    m, p = problem.Z.shape
    if m <= p:
        raise ValueError(
            f"X has {m} rows, too few for {p} coefficients and an intercept, so its "
            "columns are linearly dependent. Add rows, or use fit_least_squares."
        )


def checked_eigenvalues(gram: Floats, problem: Regression) -> Floats:
    """Return the eigenvalues of ZᵀZ, unless solving with it keeps too few digits.

    Args:
        gram: ZᵀZ, shape (p, p).
        problem: Where Z came from.

    Returns:
        Shape (p,), smallest first.

    Raises:
        ValueError: If the largest is over 1e9 times the smallest. That ratio, the
            condition number, costs nine of float64's sixteen digits.

    Examples:
        >>> problem = standardized([0, 2], [1, 5])
        >>> checked_eigenvalues(problem.Z.T @ problem.Z, problem)
        array([2.])
    """
    eigenvalues, V = np.linalg.eigh(gram)
    weak = eigenvalues < 1e-9 * eigenvalues.max(initial=0)
    weak |= problem.is_noise(np.sqrt(np.abs(eigenvalues)), V)
    if weak.any():
        raise problem.dependence_error(V[:, weak])
    return np.asarray(eigenvalues, dtype=np.float64)
