"""Logistic regression for two classes or more, fitted by Newton's method."""

from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snippets.arrays import (
    Floats,
    Layout,
    as_labels,
    as_matrix,
    center_columns,
    check_in_step,
    check_no_overflow,
    layout_of,
)
from snippets.covariance import check_squares_fit
from snippets.metrics import find_classes
from snippets.pca import principal_axes


@dataclass(frozen=True, eq=False)
class LogisticModel:
    """A classifier from `fit_logistic`, in the data's own units.

    The shapes are scikit-learn's. Two classes share one row of weights, which gives
    the log-odds of `classes[1]`. With more, each class has its own row.

    Attributes:
        classes: Shape (K,). The labels, in ascending order.
        intercept: Shape (1,) for two classes, otherwise (K,).
        coef: Shape (1, n) for two classes, otherwise (K, n).
    """

    classes: NDArray[Any]
    intercept: Floats
    coef: Floats
    # Measuring from the mean keeps a large offset from cancelling the scores' digits.
    _mean: Floats = field(repr=False)
    _score_at_mean: Floats = field(repr=False)
    _layout: Layout = field(repr=False)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return probabilities, shape (m, K), for rows of shape (m, n).

        Column j belongs to `classes[j]`, and each row adds up to 1.

        Examples:
            >>> fit_logistic([1, 2, 3, 4], [0, 0, 1, 1]).predict_proba([4]).round(3)
            array([[0.192, 0.808]])
        """
        with np.errstate(over="ignore"):  # a gap beyond float64 is a probability of 0
            return _softmax(self._scores(X)).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the most probable class, shape (m,), for rows of shape (m, n).

        Examples:
            >>> fit_logistic([1, 2, 3, 4], [0, 0, 1, 1]).predict([0, 5])
            array([0, 1])
        """
        best: NDArray[np.intp] = self._scores(X).argmax(axis=0)
        return self.classes[best]

    def _scores(self, X: ArrayLike) -> Floats:
        """Return every class's score, shape (K, m)."""
        with np.errstate(over="ignore", invalid="ignore"):
            scores = self.coef @ (self._layout.select(X) - self._mean).T
            scores += self._score_at_mean[:, np.newaxis]
        check_no_overflow(scores, "A score")
        if len(self.classes) == 2:
            return np.vstack([np.zeros_like(scores), scores])
        return scores


def fit_logistic(X: ArrayLike, y: ArrayLike, C: float = 1.0) -> LogisticModel:
    """Minimise the total log loss plus ‖coef‖² / 2C, as scikit-learn does.

    The data need no scaling to converge. But the penalty is on the weights in the
    data's own units, so standardize if it should treat all columns alike.

    Only the penalty stops the weights of a perfectly separated class from growing.
    If other classes overlap and C × a column's variance is above about 1e12, float64
    cannot feel that penalty: the loss and the probabilities are still the optimum's,
    but those weights may stop short of it.

    Args:
        X: Shape (m, n), or (m,) for one column.
        y: Shape (m,). Labels of K classes, text or numbers. K is from 2 to 100, and
            (K − 1) × (min(m, n) + 1) is at most 3,000.
        C: A positive, finite number. The larger it is, the weaker the penalty.

    Returns:
        The fitted model. Its intercept is not penalised.

    Raises:
        ValueError: If a value is missing, X and y are out of step, K or C is out of
            range, or a column's spread is outside about 1e-150 to 1e150.

    Examples:
        >>> model = fit_logistic([1, 2, 3, 4], ["no", "no", "yes", "yes"])
        >>> model.intercept.round(3), model.coef.round(3)
        (array([-2.396]), array([[0.958]]))
        >>> model.predict([0, 5]).tolist()
        ['no', 'yes']
    """
    rows = as_matrix(X, copy=True)
    classes, codes = find_classes(as_labels(y))
    check_in_step(X, y)
    _check_logistic_settings(classes, min(rows.shape), C)
    K, layout = len(classes), layout_of(X)
    codes = codes.astype(np.uint8)  # at most 100 classes, so a byte is enough
    first = rows[0].copy()
    centered, mean = center_columns(rows, in_place=True)
    check_squares_fit(centered, X)
    leftover = first - mean - centered[0]  # the digits that `mean` has no room for
    X_b, to_coef, strength = _well_scaled(centered, float(C))

    # Only differences between scores matter, so θ holds each class's lead over class
    # 0. With three or more, the penalty is least once their mean is taken off.
    to_classes = np.eye(1) if K == 2 else np.eye(K)[:, 1:] - 1 / K
    penalty = np.kron(to_classes.T @ to_classes, np.diag(strength)).astype(float)
    theta = to_classes @ _newton(X_b, codes, penalty).reshape(K - 1, -1)

    coef = theta[:, 1:] @ to_coef
    at_mean = theta[:, 0] - coef @ leftover
    return LogisticModel(classes, at_mean - coef @ mean, coef, mean, at_mean, layout)


def _newton(
    X_b: Floats, y: NDArray[Any], penalty: Floats, max_steps: int = 2000
) -> Floats:
    """Jump to the bottom of the parabola that fits the loss, until nothing is left."""
    theta = np.zeros(len(penalty))
    loss, gradient, hessian = _penalised_loss(theta, X_b, y, penalty)
    for _ in range(max_steps):
        if min(loss, hessian.diagonal().min()) < 1e-305:
            break
        # A trace added to the diagonal keeps a nearly flat direction solvable.
        size = np.sqrt(hessian.diagonal())
        balanced = hessian / size / size[:, np.newaxis] + 1e-14 * np.eye(len(size))
        step: Floats = np.linalg.solve(balanced, gradient / size) / size
        if gradient @ step <= 1e-16 * loss:  # the promised gain is below rounding
            return theta - step
        # Far from the bottom, a full step can overshoot. Halve it until it does not.
        ceiling = loss * (1 + 1e-12)  # allows for rounding in the loss itself
        while (new := _penalised_loss(theta - step, X_b, y, penalty))[0] > ceiling:
            step /= 2
        theta, (loss, gradient, hessian) = theta - step, new
    raise ValueError(
        "The weights did not settle: the classes may be separable, with a penalty too "
        "weak for float64 to feel. Lower C, or standardize X."
    )


def _penalised_loss(
    theta: Floats, X_b: Floats, y: NDArray[Any], penalty: Floats
) -> tuple[float, Floats, Floats]:
    """Add the penalty to the log loss, taking a block of rows at a time."""
    gradient, hessian = penalty @ theta, penalty.copy()
    loss = float(theta @ gradient) / 2
    weights = theta.reshape(-1, X_b.shape[1])
    size = max(256, 2**17 // (sum(weights.shape) + 16))  # fits the processor's cache
    for i in range(0, len(y), size):
        part = _log_loss(weights, X_b[i : i + size], y[i : i + size])
        loss, gradient, hessian = loss + part[0], gradient + part[1], hessian + part[2]
    return loss, gradient, hessian


def _log_loss(
    theta: Floats, X_b: Floats, y: NDArray[Any]
) -> tuple[float, Floats, Floats]:
    """Return −Σ log p(true class), with its gradient and its Hessian."""
    K, n = len(theta) + 1, X_b.shape[1]
    scores = np.vstack([np.zeros(n), theta]) @ X_b.T  # (K, m); class 0 scores zero
    Y = y == np.arange(K, dtype=y.dtype)[:, np.newaxis]
    P = _softmax(scores)
    Q = (1 - np.eye(K)) @ P  # 1 − P as a sum, which keeps its digits when P is near 1

    # −log p(true class) = (top score − true score) − log p(top class)
    behind = np.vdot(scores.max(axis=0) - scores, Y)
    loss = float(behind - np.log1p(-Q.min(axis=0)).sum())
    gradient = (P * ~Y - Q * Y)[1:] @ X_b  # (P − Y) X_b
    hessian = np.empty((K - 1, n, K - 1, n))
    for a, b in combinations_with_replacement(range(1, K), 2):
        curvature = P[a] * (Q[a] if a == b else -P[b])
        hessian[a - 1, :, b - 1] = hessian[b - 1, :, a - 1] = X_b.T * curvature @ X_b
    return loss, gradient.ravel(), hessian.reshape(theta.size, theta.size)


def _softmax(scores: Floats) -> Floats:
    """Turn each column of scores into probabilities."""
    P: Floats = scores - scores.max(axis=0)  # the same answer, but exp cannot overflow
    np.exp(P, out=P)
    P /= P.sum(axis=0)
    return P


def _well_scaled(centered: Floats, C: float) -> tuple[Floats, Floats, Floats]:
    """Restate the problem on uncorrelated columns of similar size.

    Turning the axes changes neither the scores nor ‖coef‖, so the optimum is the
    same. Returns X_b, the matrix from its weights to coef, and each weight's penalty.
    """
    m, n = centered.shape
    variance, axes = principal_axes(centered, min(m, n))
    spread = np.sqrt(variance)
    # Dependent columns leave an axis with only rounding along it. It gets no weight.
    sizes = np.sqrt(np.vecdot(centered.T, centered.T) / m)
    real = spread > 1e-14 * (np.abs(axes) @ sizes)
    scale = np.hypot(spread[real], C**-0.5)
    to_coef = axes[real]
    to_coef /= scale[:, np.newaxis]
    X_b = np.ones((m, len(scale) + 1), order="F")
    np.matmul(to_coef, centered.T, out=X_b.T[1:])
    return X_b, to_coef, np.append(0.0, (C**-0.5 / scale) ** 2)


def _check_logistic_settings(classes: NDArray[Any], rank: int, C: Any) -> None:
    K = len(classes)
    if not isinstance(C, Real) or not 0 < float(C) < np.inf:
        raise ValueError(
            f"C must be a positive, finite number, not {C!r}. For almost no penalty, "
            "use C=1e10."
        )
    if K == 1:
        raise ValueError(
            f"y has only one class, {classes.item(0)!r}. Add rows of a second class."
        )
    if K > 100:
        raise ValueError(
            f"y has {K} different values, and the limit is 100 classes. Group the "
            "rare ones, or use a regression if y is a quantity."
        )
    if (K - 1) * (rank + 1) > 3000:
        raise ValueError(
            f"These columns and {K} classes need {(K - 1) * (rank + 1)} weights, and "
            "the limit is 3,000. Use fewer columns, or scikit-learn's lbfgs solver."
        )
