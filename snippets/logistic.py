"""Logistic regression for two classes or more, fitted by Newton's method."""

from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snippets.arrays import (
    Center,
    Floats,
    Layout,
    as_labels,
    center_columns,
    check_in_step,
    check_no_overflow,
    find_classes,
    layout_of,
    row_blocks,
)
from snippets.covariance import check_squares_fit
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
    _center: Center = field(repr=False)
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
            scores = self.coef @ self._center.subtract_from(self._layout.select(X)).T
            scores += self._score_at_mean[:, np.newaxis]
        check_no_overflow(scores, "A score")
        if len(self.classes) == 2:
            return np.vstack([np.zeros_like(scores), scores])
        return scores


def fit_logistic(X: ArrayLike, y: ArrayLike, C: float = 1.0) -> LogisticModel:
    """Minimise the total log loss plus ‖coef‖² / 2C, as scikit-learn does.

    The data need no scaling to converge. But the penalty is on the weights in the
    data's own units, so standardize if it should treat all columns alike.

    Only the penalty stops the weights that separate classes perfectly from growing.
    If those classes also overlap with others, and C × a column's variance is above
    about 1e12, float64 may not feel that penalty. The loss and the probabilities are
    still the optimum's, but those weights may stop short of it.

    Args:
        X: Shape (m, n), or (m,) for one column.
        y: Shape (m,). Labels of K classes, text or numbers. K is from 2 to 100, and
            (K − 1) × (min(m, n) + 1) is at most 3,000.
        C: A positive, finite number. The larger it is, the weaker the penalty.

    Returns:
        The fitted model. Its intercept is not penalised.

    Raises:
        ValueError: If a value is missing, X and y are out of step, K or C is out of
            range, y looks like a quantity or spells a class in two ways, or a column's
            spread is outside about 1e-150 to 1e150.

    Examples:
        >>> model = fit_logistic([1, 2, 3, 4], ["no", "no", "yes", "yes"])
        >>> model.intercept.round(3), model.coef.round(3)
        (array([-2.396]), array([[0.958]]))
        >>> model.predict([0, 5]).tolist()
        ['no', 'yes']
    """
    X_b, to_coef, strength, center = _well_scaled(X, _checked_penalty(C))
    codes: NDArray[Any]
    classes, codes = find_classes(as_labels(y))
    check_in_step(X, y)
    _check_classes(classes, len(codes), min(len(codes), len(center.mean)))
    K = len(classes)

    # Only differences between scores matter, so θ holds each class's lead over a base
    # class. With three or more, the penalty is least once their mean is taken off.
    base = 0 if K == 2 else _most_overlapped(X_b, codes)
    codes = np.roll(np.arange(K, dtype=np.uint8), base)[codes]  # the base is now 0
    to_classes = np.eye(1) if K == 2 else np.roll(np.eye(K), base, 0)[:, 1:] - 1 / K
    penalty: Any = np.kron(to_classes.T @ to_classes, np.diag(strength))
    leads = _newton(X_b, codes, penalty, _first_guess(X_b, codes, penalty))
    theta = to_classes @ leads.reshape(K - 1, -1)

    coef, at_mean = theta[:, 1:] @ to_coef, theta[:, 0]
    intercept = at_mean - coef @ center.mean
    return LogisticModel(classes, intercept, coef, center, at_mean, layout_of(X))


def _newton(
    X_b: Floats, y: NDArray[Any], penalty: Floats, theta: Floats, max_steps: int = 2000
) -> Floats:
    """Jump to the bottom of the parabola that fits the loss, until nothing is left."""
    loss, gradient, hessian = _penalised_loss(theta, X_b, y, penalty)
    last_gain = np.inf
    for _ in range(max_steps):
        if min(loss, hessian.diagonal().min()) < 1e-305:
            break
        step = _solve_balanced(hessian, gradient)  # H⁻¹ ∇J
        gain = float(gradient @ step)  # twice the drop that the parabola promises
        # Done if the step is tiny, or if only rounding keeps it from shrinking.
        if np.abs(step).max() < 1e-7 or 0.9 * last_gain <= gain <= 1e-16 * loss:
            return theta - step
        # Far from the bottom, a full step can overshoot. Halve it until it does not.
        ceiling = loss * (1 + 1e-12)  # allows for rounding in the loss itself
        while (new := _penalised_loss(theta - step, X_b, y, penalty))[0] > ceiling:
            step /= 2
        theta, (loss, gradient, hessian), last_gain = theta - step, new, gain
    raise ValueError(
        "The weights did not settle: the classes may be separable, with a penalty too "
        "weak for float64 to feel. Lower C, or standardize X."
    )


def _solve_balanced(hessian: Floats, gradient: Floats) -> Floats:
    """Solve with the diagonal scaled to 1, plus a trace to keep it solvable if flat."""
    size = np.sqrt(hessian.diagonal())
    balanced = hessian / size
    balanced /= size[:, np.newaxis]
    balanced.flat[:: len(size) + 1] = 1 + 1e-14
    step: Floats = np.linalg.solve(balanced, gradient / size) / size
    return step


def _first_guess(X_b: Floats, y: NDArray[Any], penalty: Floats) -> Floats:
    """Start at zero or, in a long table, where a sample of its rows leads."""
    if len(y) < 500 * len(penalty):
        return np.zeros(len(penalty))
    rows, labels = np.asfortranarray(X_b[::17]), y[::17]
    firmer = penalty / 17 + np.eye(len(penalty))  # the sample may lack a rare class
    return _newton(rows, labels, firmer, _first_guess(rows, labels, firmer))


def _most_overlapped(X_b: Floats, y: NDArray[Any]) -> int:
    """Return the class whose mean is nearest to another's.

    A class that stands apart makes a poor base: its pull on the weights is so slight
    that the rounding of the others' would hide it.
    """
    means = np.array([np.bincount(y, column) for column in X_b.T]) / np.bincount(y)
    gaps = [np.sort(np.linalg.norm(means.T - mean, axis=1))[1] for mean in means.T]
    return int(np.argmin(gaps))


def _penalised_loss(
    theta: Floats, X_b: Floats, y: NDArray[Any], penalty: Floats
) -> tuple[float, Floats, Floats]:
    """Add the penalty to the log loss, taking a block of rows at a time."""
    gradient, hessian = penalty @ theta, penalty.copy()
    loss = float(theta @ gradient) / 2
    weights = theta.reshape(-1, X_b.shape[1])
    for rows in row_blocks(len(y), sum(weights.shape) + 4):
        loss += _add_log_loss(weights, X_b[rows], y[rows], gradient, hessian)
    return loss, gradient, hessian


def _add_log_loss(
    theta: Floats, X_b: Floats, y: NDArray[Any], gradient: Floats, hessian: Floats
) -> float:
    """Return −Σ log p(true class), and add its gradient and Hessian to those given."""
    K, n = len(theta) + 1, X_b.shape[1]
    scores = np.zeros((K, len(y)))  # class 0 scores zero
    np.matmul(theta, X_b.T, out=scores[1:])
    Y = y == np.arange(K, dtype=y.dtype)[:, np.newaxis]
    P = _softmax(scores)
    Q = (1 - np.eye(K)) @ P  # 1 − P as a sum, which keeps its digits when P is near 1

    # −log p(true class) = (top score − true score) − log p(top class)
    loss = -np.vdot(scores, Y) - np.log1p(-Q.min(axis=0)).sum()
    gradient += ((P[1:] * ~Y[1:] - Q[1:] * Y[1:]) @ X_b).ravel()  # (P − Y) X_b
    blocks = hessian.reshape(K - 1, n, K - 1, n)  # one n × n for each pair of classes
    for a, b in combinations_with_replacement(range(1, K), 2):
        curvature = P[a] * (Q[a] if a == b else -P[b])
        blocks[a - 1, :, b - 1] += np.einsum("ij,i->ji", X_b, curvature) @ X_b
        blocks[b - 1, :, a - 1] = blocks[a - 1, :, b - 1]
    return float(loss)


def _softmax(scores: Floats) -> Floats:
    """Turn each column of scores into probabilities, and lower its top score to 0."""
    scores -= scores.max(axis=0)  # the same answer, but exp cannot overflow
    P: Floats = np.exp(scores)
    P /= P.sum(axis=0)
    return P


def _well_scaled(X: ArrayLike, C: float) -> tuple[Floats, Floats, Floats, Center]:
    """Restate the problem on uncorrelated columns of similar size.

    Turning the axes changes neither the scores nor ‖coef‖, so the optimum is the
    same. Returns X_b, the matrix from its weights to coef, each weight's penalty, and
    the centre of X.
    """
    centered, center, deviation = center_columns(X)
    m, n = centered.shape
    check_squares_fit(deviation, m, X)
    _check_weight_count(2, min(m, n))
    variance, axes = principal_axes(centered, min(m, n))
    spread = np.sqrt(variance)
    # Dependent columns leave an axis with only rounding along it. It gets no weight.
    real = spread > 1e-14 * (np.abs(axes) @ deviation)
    scale = np.hypot(spread[real], C**-0.5)
    to_coef = axes[real]
    to_coef /= scale[:, np.newaxis]
    X_b = np.empty((m, len(scale) + 1), order="F")
    X_b[:, 0] = 1.0
    np.matmul(to_coef, centered.T, out=X_b.T[1:])
    return X_b, to_coef, np.append(0.0, (C**-0.5 / scale) ** 2), center


def _checked_penalty(C: Any) -> float:
    if not (isinstance(C, Real) and 0 < float(C) < np.inf):
        raise ValueError(
            f"C must be a positive, finite number, not {C!r}. For almost no penalty, "
            "use C=1e10."
        )
    return float(C)


def _check_classes(classes: NDArray[Any], m: int, rank: int) -> None:
    K = len(classes)
    if K == 1:
        raise ValueError(
            f"y has only one class, {classes.item(0)!r}. Add rows of a second class."
        )
    if K > 100:
        raise ValueError(
            f"y has {K} different values, and the limit is 100 classes. Group the "
            "rare ones, or use a regression if y is a quantity."
        )
    if classes.dtype.kind == "f" and max(2, m / 2) < K and (classes % 1).any():
        raise ValueError(
            f"y has {K} different values in {m} rows, and some are fractions, so it "
            "looks like a quantity. Use a regression, or write the classes as text."
        )
    _check_weight_count(K, rank)


def _check_weight_count(K: int, rank: int) -> None:
    if (K - 1) * (rank + 1) > 3000:
        raise ValueError(
            f"These columns and {K} classes need {(K - 1) * (rank + 1)} weights, and "
            "the limit is 3,000. Use fewer columns, or scikit-learn's lbfgs solver."
        )
