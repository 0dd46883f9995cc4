"""Principal component analysis: the perpendicular directions of greatest variance."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from snippets.arrays import (
    Floats,
    Layout,
    as_matrix,
    center_columns,
    layout_of,
)
from snippets.covariance import check_squares_fit
from snippets.eigen import check_count, largest_entry_positive


@dataclass(frozen=True, eq=False)
class PrincipalComponents:
    """The k components that `fit_pca` kept, in order of falling variance.

    Attributes:
        components: Shape (k, n). Each row has length 1, and its largest entry is
            positive.
        explained_variance: Shape (k,). The variance along each, dividing by m − 1.
        explained_variance_ratio: Shape (k,). Each one's share of the total variance.
        mean: Shape (n,). The centre of the fitted rows.
    """

    components: Floats
    explained_variance: Floats
    explained_variance_ratio: Floats
    mean: Floats
    _leftover: Floats = field(repr=False)  # the digits that `mean` has no room for
    _layout: Layout = field(repr=False)

    def transform(self, X: ArrayLike) -> Floats:
        """Project rows, shape (m, n), onto the components, giving shape (m, k).

        Examples:
            >>> fit_pca([[0, 0], [3, 4], [6, 8]], 1).transform([[6, 8]]).round(9)
            array([[5.]])
        """
        with np.errstate(over="ignore", invalid="ignore"):
            centered = self._layout.select(X) - self.mean
            centered -= self._leftover
            return check_no_overflow(centered @ self.components.T, "X")

    def inverse_transform(self, Z: ArrayLike) -> Floats:
        """Turn projections, shape (m, k), back into rows of shape (m, n).

        What lay along the dropped components is lost.

        Examples:
            >>> fit_pca([[0, 0], [3, 4], [6, 8]], 1).inverse_transform([[5]]).round(9)
            array([[6., 8.]])
        """
        with np.errstate(over="ignore", invalid="ignore"):
            rows = Layout(len(self.components)).select(Z, "Z") @ self.components
            rows += self._leftover
            rows += self.mean
            return check_no_overflow(rows, "Z")


def fit_pca(X: ArrayLike, n_components: int | None = None) -> PrincipalComponents:
    """Find the directions along which the rows vary most.

    The columns are centred but not scaled, so one in large units takes the first
    component for itself. Standardize first unless the columns share a unit.

    Args:
        X: Shape (m, n), with at least two different rows.
        n_components: How many to keep, k, from 1 to min(m, n). The default keeps all.

    Returns:
        The components and their variances, of which at most m − 1 are above zero.

    Raises:
        ValueError: If X is not a table of finite numbers, its rows are all the same,
            n_components is out of range, or a column's spread is outside about
            1e-150 to 1e150.

    Examples:
        >>> pca = fit_pca([[0, 0], [3, 4], [6, 8]], n_components=1)
        >>> pca.components.round(9), pca.explained_variance.round(9)
        (array([[0.6, 0.8]]), array([25.]))
    """
    rows = as_matrix(X)
    m, n = rows.shape
    k = min(m, n) if n_components is None else n_components
    check_count(k, "n_components", 1, min(m, n))
    centered, mean = center_columns(rows)
    check_squares_fit(centered, X)

    variance, axes = principal_axes(centered, k)
    if variance[0] == 0:
        raise ValueError("X has no variance to explain: it needs two different rows.")
    return PrincipalComponents(
        components=largest_entry_positive(axes[:k]),
        explained_variance=variance[:k],
        explained_variance_ratio=variance[:k] / variance.sum(),
        mean=mean,
        _leftover=rows[0] - mean - centered[0],
        _layout=layout_of(X),
    )


def principal_axes(centered: Floats, k: int) -> tuple[Floats, Floats]:
    """Return the eigenvalues and eigenvectors of the covariance matrix, largest first.

    Args:
        centered: Shape (m, n), each column with mean zero.
        k: How many of them must be accurate, from 1 to min(m, n).

    Returns:
        The variances, shape (r,), and the axes as rows, shape (r, n). r = min(m, n).

    Examples:
        >>> principal_axes(np.array([[-1.0, 0], [0, 0], [1, 0]]), 1)[0]
        array([1., 0.])
    """
    m, n = centered.shape
    if m > n:
        C = centered.T @ centered / (m - 1)
        variance, vectors = np.linalg.eigh(C)  # smallest first, vectors in columns
        if variance[-k] > 1e-6 * variance[-1]:
            return variance[::-1], vectors.T[::-1]
        # Forming C squared the data, which buries small variances under the rounding
        # of large ones. R has the same axes as the data, and squares nothing.
        centered = _triangular_factor(centered)
    order = np.argsort(-np.abs(centered).max(axis=0))  # large first: the most accurate
    _, singular, Vt = np.linalg.svd(centered[:, order], full_matrices=False)
    variance = singular**2 / max(m - 1, 1)
    variance[m - 1 :] = 0.0  # m centred rows span at most m − 1 directions
    return variance, Vt[:, np.argsort(order)]


def check_no_overflow(result: Floats, name: str) -> Floats:
    """Return a result of shape (m, k), unless a row of it outgrew float64.

    Args:
        result: One row for each row of the input.
        name: What to call that input in a message.

    Raises:
        ValueError: If a row of the result is not finite.

    Examples:
        >>> check_no_overflow(np.array([[1.0]]), "X")
        array([[1.]])
    """
    if not np.isfinite(result).all():
        row = np.isfinite(result).all(axis=1).argmin()
        raise ValueError(
            f"The result for row {row} of {name} is too large for float64. "
            "Check that the row is in the units used for fitting."
        )
    return result


def _triangular_factor(A: Floats) -> Floats:
    """Return R of A = QR, from blocks of rows that fit the processor's cache."""
    size = max(2048, 8 * A.shape[1])
    blocks = [np.linalg.qr(A[i : i + size], mode="r") for i in range(0, len(A), size)]
    return np.linalg.qr(np.vstack(blocks), mode="r")
