"""Gradient descent: step against the slope, θ ← θ − rate · ∇J(θ), again and again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from snippets.arrays import EPSILON, Floats, as_matrix, check_no_overflow
from snippets.linear_model import (
    LinearModel,
    check_enough_rows,
    checked_eigenvalues,
    standardized,
)


def descend(
    gradient: Callable[[Floats], ArrayLike], start: ArrayLike, rate: float, steps: int
) -> Floats:
    """Take a fixed number of steps downhill. Nothing checks that they arrive.

    Args:
        gradient: Takes θ and returns the slope there, in the same shape.
        start: The first θ: shape (n,), (n, k), or one number.
        rate: The learning rate, above zero.
        steps: How many steps to take.

    Returns:
        The path: the start, then θ after each step. Shape (steps + 1, n) for a start
        of shape (n,), and likewise for the others.

    Raises:
        ValueError: If the path overflows, or the gradient has the wrong shape.

    Examples:
        >>> descend(lambda theta: 2 * theta, start=8.0, rate=0.25, steps=3)
        array([8., 4., 2., 1.])
    """
    _check_rate(rate)
    _check_step_count(steps, "steps")
    theta = _as_start(start)
    path = np.empty((steps + 1, *theta.shape))
    path[0] = theta
    with np.errstate(over="ignore", invalid="ignore"):  # reported below
        for step in range(1, steps + 1):
            theta = theta - rate * _slope_at(theta, gradient)
            path[step] = theta
    _check_path(path, rate)
    return path


@dataclass(frozen=True, eq=False)
class DescentModel(LinearModel):
    """A `LinearModel` that also remembers the way down.

    Attributes:
        loss_history: The mean squared error, in the units of y², at the start and
            after each step. Shape (steps + 1,).
        rate: The learning rate that was used, on the standardized columns.
    """

    loss_history: Floats
    rate: float


def fit_gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    *,
    rate: float | None = None,
    max_steps: int = 1_000_000,
    tolerance: float = 1e-12,
) -> DescentModel:
    """Minimize J(θ) = (1/m)‖X_b θ − y‖² by gradient descent, from θ = 0.

    The descent runs on standardized columns. The Hessian's eigenvalues tell beforehand
    how many steps it needs, so it either arrives or refuses at once.

    Args:
        X: Shape (m, n), or (m,) for one column. Leave out the column of ones.
        y: Shape (m,) or (m, 1).
        rate: The learning rate. By default, half of the largest stable one.
        max_steps: The most steps to take.
        tolerance: The share of the distance to the minimum that may remain.

    Returns:
        A model with `intercept`, `coef` of shape (n,), `loss_history` and `predict`.

    Raises:
        ValueError: If the rate would diverge, `max_steps` is too few, columns are
            dependent, a cell is missing or not a number, or X and y are out of step.

    Examples:
        >>> model = fit_gradient_descent([1, 2, 3], [3, 5, 7], rate=0.25)
        >>> model.coef.round(6), model.loss_history[:3].round(3)
        (array([2.]), array([2.667, 0.667, 0.167]))
    """
    problem = standardized(X, y)
    check_enough_rows(problem)
    Z, t, m = problem.Z, problem.t, len(problem.t)

    # ∇J = (2/m) Zᵀ(Zθ − t) = Hθ − b. With H and b at hand, no step reads the m rows.
    gram = Z.T @ Z
    curvatures = 2 / m * checked_eigenvalues(gram, problem)
    H, b = 2 / m * gram, 2 / m * (Z.T @ t)
    rate, steps = _plan_descent(curvatures, rate, max_steps, tolerance)

    theta = np.zeros(len(b))
    gradient = H @ theta - b
    gains = np.zeros(steps + 1)  # how much each step lowers J
    for step in range(steps):
        move = rate * gradient
        theta -= move
        before, gradient = gradient, H.dot(theta) - b
        gains[step] = move.dot(before + gradient) / 2  # distance × average slope

    losses = _loss_history(Z @ theta - t, gains, problem.y_scale)
    return DescentModel(**vars(problem.model(theta)), loss_history=losses, rate=rate)


def _plan_descent(
    curvatures: Floats, rate: float | None, max_steps: int, tolerance: float
) -> tuple[float, int]:
    """Return the rate, and the number of steps that it needs."""
    _check_step_count(max_steps, "max_steps")
    if not (isinstance(tolerance, Real) and 0 < tolerance < 1):
        raise ValueError(f"tolerance must lie between 0 and 1, not {tolerance!r}.")
    steepest = curvatures.max(initial=2.0)  # one standardized column alone has 2
    rate = 1 / steepest if rate is None else rate
    _check_rate(rate)
    if rate >= 2 / steepest:
        raise ValueError(
            f"A rate of {rate:g} would diverge. The largest stable rate for these "
            f"columns is just under {2 / steepest:.6g}. Leave rate out for a safe one."
        )
    # Along an axis of curvature λ, a step multiplies the distance left by 1 − rate·λ.
    slowest = np.abs(1 - rate * curvatures).max(initial=EPSILON)
    steps = math.ceil(math.log(tolerance) / math.log(min(slowest, 1 - EPSILON)))
    if steps > max_steps:
        raise ValueError(
            f"At a rate of {rate:g}, gradient descent needs {steps:,} steps to "
            f"converge, more than max_steps={max_steps:,}. Raise max_steps, try a rate "
            f"nearer {1 / steepest:.3g}, drop nearly dependent columns, or use "
            "fit_least_squares."
        )
    return float(rate), steps


def _loss_history(residual: Floats, gains: Floats, y_scale: float) -> Floats:
    """Add the gains up backwards from the last loss, so small losses keep digits."""
    losses: Floats = np.cumsum(gains[::-1])[::-1] + residual @ residual / len(residual)
    with np.errstate(over="ignore"):
        losses *= y_scale
        losses *= y_scale
    check_no_overflow(losses, "The mean squared error")
    return losses


def _check_rate(rate: Any) -> None:
    if not (isinstance(rate, Real) and 0 < float(rate) < math.inf):
        raise ValueError(f"rate must be a finite number above zero, not {rate!r}.")


def _check_step_count(steps: Any, name: str) -> None:
    if not isinstance(steps, Integral) or steps < 0:
        raise ValueError(f"{name} must be a whole number from 0, not {steps!r}.")


def _as_start(start: ArrayLike) -> Floats:
    shape = np.shape(start)
    return as_matrix(start if shape else np.ravel(start), "start").reshape(shape).copy()


def _slope_at(theta: Floats, gradient: Callable[[Floats], ArrayLike]) -> Floats:
    slope = np.asarray(gradient(theta))
    if slope.shape != theta.shape or slope.dtype.kind not in "iuf":
        raise ValueError(
            f"gradient must return real numbers of shape {theta.shape}, like start, "
            f"not {slope.dtype} of shape {slope.shape}."
        )
    return slope.astype(np.float64, copy=False)


def _check_path(path: Floats, rate: float) -> None:
    if not np.isfinite(path).all():
        step = np.argwhere(~np.isfinite(path))[0, 0]
        raise ValueError(
            f"θ became infinite or NaN at step {step}: the descent diverged, or the "
            f"gradient is undefined there. Try a rate below {rate:g}."
        )
