"""Linear regression by the normal equation, X_bᵀX_b θ = X_bᵀy."""

import numpy as np
from numpy.typing import ArrayLike

from snippets.covariance import gram_matrix
from snippets.linear_model import (
    LinearModel,
    check_enough_rows,
    check_solvable,
    standardized,
    unexplained,
)


def fit_normal_equation(X: ArrayLike, y: ArrayLike) -> LinearModel:
    """Find the θ that minimizes J(θ) = (1/m)‖X_b θ − y‖², by solving for it.

    This is the fastest solver, but it squares the condition number. It refuses where
    one solve would keep under about six digits. Elsewhere a second solve, on the
    residual, wins back digits for the small coefficients, which lose theirs first.
    A coefficient that is only a speck beside its own standard error can still keep
    fewer than six; `fit_refined` gets that one too.

    Args:
        X: Shape (m, n), or (m,) for one column. Leave out the column of ones.
        y: Shape (m,) or (m, 1).

    Returns:
        A model with `intercept`, `coef` of shape (n,), and `predict`.

    Raises:
        ValueError: If columns are dependent or nearly so, a cell is missing or not a
            number, or X and y are out of step.

    Examples:
        >>> model = fit_normal_equation([1, 2, 3], [3, 5, 7])
        >>> round(model.intercept, 6), model.coef.round(6)
        (1.0, array([2.]))
    """
    problem = standardized(X, y)
    check_enough_rows(problem)
    Z, t = problem.Z, problem.t  # centred, so they need no column of ones

    gram = gram_matrix(Z)  # Z.T @ Z
    W = check_solvable(gram, problem)  # solve would return noise without a word
    theta = np.linalg.solve(gram, Z.T @ t)

    # Fit what rounding left: solve again, with Z.T @ (t - Z @ theta) on the right.
    theta += np.linalg.solve(gram, unexplained(Z, t, theta))
    return problem.model(theta, W)
