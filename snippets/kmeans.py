"""k-means: give each row to its nearest centre, move each centre to its rows' mean."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snippets.arrays import (
    Floats,
    Layout,
    as_matrix,
    center_columns,
    check_count,
    layout_of,
    row_blocks,
    shifted,
)


@dataclass(frozen=True, eq=False)
class _Ruler:
    """Measures rows from a nearby origin, in a unit whose squares cannot overflow."""

    origin: Floats
    unit: float
    blur: Floats  # how far a constant column strays by rounding; 0 for the others

    def measure(self, rows: Floats, name: str = "X") -> Floats:
        with np.errstate(over="ignore"):
            points = shifted(rows, self.origin)
            for j in np.flatnonzero(self.blur):
                points[np.abs(points[:, j]) <= self.blur[j], j] = 0.0
            points /= self.unit
        if max(-points.min(), points.max()) > 1e100:
            raise ValueError(
                f"Row {np.abs(points).max(axis=1).argmax()} of {name} is too far from "
                "the data to square its distance. Check its units."
            )
        return points

    def restore(self, points: Floats) -> Floats:
        return self.origin + self.unit * points


class _Points(NamedTuple):
    """Measured rows, with the ‖x‖² of each, which every distance to it needs."""

    rows: Floats
    squares: Floats


@dataclass(frozen=True, eq=False)
class Clustering:
    """The clusters that `fit_kmeans` found.

    Attributes:
        centers: Shape (k, n). Each is the mean of its rows, and none is empty.
        labels: Shape (m,). Each row's nearest centre, from 0 to k − 1.
        inertia: The sum of the squared distances from the rows to their centres.
    """

    centers: Floats
    labels: NDArray[np.intp]
    inertia: float
    _measured_centers: Floats = field(repr=False)
    _ruler: _Ruler = field(repr=False)
    _layout: Layout = field(repr=False)

    def predict(self, X: ArrayLike) -> NDArray[np.intp]:
        """Return the nearest centre, shape (m,), for rows of shape (m, n).

        Examples:
            >>> fit_kmeans([0, 2, 10, 12], k=2).predict([3, 9])
            array([0, 1])
        """
        points = self._ruler.measure(self._layout.select(X))
        return _nearest_center(points, self._measured_centers)


def fit_kmeans(
    X: ArrayLike,
    k: int,
    seed: int = 0,
    *,
    starts: int = 10,
    centers: ArrayLike | None = None,
) -> Clustering:
    """Split the rows into k clusters of low inertia.

    The result is the best of several starts, and need not be the best possible.
    Distances are in the data's own units: standardize unless the columns share one.
    Differences under 1e-150 of the widest column's range count as none.

    Args:
        X: Shape (m, n), or (m,) for one column.
        k: The number of clusters: at most the number of distinct rows, and 1,000.
        seed: The same seed and rows give the same clusters.
        starts: How many sets of k-means++ starting centres to try.
        centers: Shape (k, n). If given, these are the one and only start.

    Returns:
        Centres, labels and inertia, where one more Lloyd step would change nothing.

    Raises:
        ValueError: If X is not a table of finite numbers, k, seed or starts is out of
            range, `centers` has another shape, or the inertia does not fit in float64.

    Examples:
        >>> clusters = fit_kmeans([0, 2, 10, 12], k=2)
        >>> clusters.centers.ravel(), clusters.labels, clusters.inertia
        (array([ 1., 11.]), array([0, 0, 1, 1]), 4.0)
    """
    rows, ruler = _measured(X)
    points = _Points(rows, _squared_lengths(rows))
    layout = layout_of(X)
    check_count(k, "k, the number of clusters,", 1, min(len(rows), 1000))
    check_count(seed, "seed", 0)
    check_count(starts, "starts", 1)
    rng = np.random.default_rng(seed)

    if centers is None:
        runs = (_one_run(points, k, rng) for _ in range(starts))
        best, _ = min(runs, key=lambda run: run[1])  # the one of lowest inertia
        best = best[np.lexsort(best.T[:8][::-1])]  # numbered alike whichever run won
    else:
        best = ruler.measure(_given_centers(centers, layout, k), "centers")
        _kmeans_plus_plus(points, k, rng)  # refuses unless k rows are distinct
    best, _ = _lloyd(rows, best, 0.0)  # step until nothing moves

    inertia = _in_squared_units(_inertia(rows, best), ruler.unit)
    labels = _nearest_center(rows, best)
    return Clustering(ruler.restore(best), labels, inertia, best, ruler, layout)


def lloyd_step(X: ArrayLike, centers: ArrayLike) -> tuple[NDArray[np.intp], Floats]:
    """Take one step of Lloyd's algorithm: assign the rows, then move the centres.

    Args:
        X: Shape (m, n), or (m,) for one column.
        centers: Shape (k, n), with k at most m and 1,000.

    Returns:
        Each row's nearest given centre, shape (m,), and the moved centres, shape
        (k, n). A centre that got no rows moves to the row farthest from the others.

    Raises:
        ValueError: If either is not a table of finite numbers, their columns differ,
            or there are too many centres.

    Examples:
        >>> labels, centers = lloyd_step([0, 2, 10, 12], centers=[0, 2])
        >>> labels, centers.ravel()
        (array([0, 1, 1, 1]), array([0., 8.]))
    """
    rows, ruler = _measured(X)
    start = ruler.measure(layout_of(X).select(centers, "centers"), "centers")
    check_count(len(start), "The number of centres", 1, min(len(rows), 1000))
    moved, _ = _move_centers(rows, start)
    return _nearest_center(rows, start), ruler.restore(moved)


def _one_run(points: _Points, k: int, rng: np.random.Generator) -> tuple[Floats, float]:
    """Return the centres that one k-means++ start leads to, and their inertia."""
    X = points.rows
    centers, inertia = _kmeans_plus_plus(points, k, rng)
    enough = 1e-5 * inertia  # the last steps gain little: only the winner takes them
    if len(X) > 2000 * k:  # a sample of a long table gets the centres most of the way
        sample = np.asfortranarray(np.vstack([centers, X[::17]]))
        centers, _ = _lloyd(sample, centers, enough / 17)
    centers, counts = _lloyd(X, centers, enough)
    # Around its mean c, a cluster has Σ‖x − c‖² = Σ‖x‖² − count · ‖c‖².
    total = points.squares.sum()
    inertia = total - counts @ _squared_lengths(centers)
    return centers, inertia if inertia > 1e-6 * total else _inertia(X, centers)


def _lloyd(
    X: Floats, centers: Floats, enough: float, max_steps: int = 10_000
) -> tuple[Floats, Floats]:
    """Step until the inertia falls by `enough` or less. Return centres and sizes."""
    for _ in range(max_steps):
        moved, counts = _move_centers(X, centers)
        gain = counts @ _squared_lengths(moved - centers)
        if gain <= enough and counts.all():
            return moved, counts
        centers = moved
    raise ValueError(
        f"The centres did not settle in {max_steps} steps. Rows may differ only by "
        "rounding: round X, or lower k."
    )


def _move_centers(X: Floats, centers: Floats) -> tuple[Floats, Floats]:
    """Return the mean of the rows nearest to each centre, and how many those are."""
    sums, counts = np.zeros(centers.shape), np.zeros(len(centers))
    for block, member in _memberships(X, centers):
        sums += member @ block
        counts += member.sum(axis=1)
    means = sums / np.maximum(counts, 1)[:, np.newaxis]
    if not counts.all():  # an empty cluster restarts on the worst-served row
        points, distance = _Points(X, _squared_lengths(X)), np.full(len(X), np.inf)
        for j in np.argsort(counts == 0, kind="stable"):  # the empty ones come last
            if counts[j] == 0:
                means[j] = X[distance.argmax()]
            _shorten(distance, points, means[j])
    return means, counts


def _memberships(X: Floats, centers: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Yield blocks of b rows, each with a (k, b) table: 1 at a row's nearest centre."""
    # ‖x − c‖² = ‖x‖² − 2c·x + ‖c‖². The first term is the same for every centre, so
    # one matrix product ranks them, unless rounding ‖c‖² would hide a gap between two.
    squares, doubled = _squared_lengths(centers)[:, np.newaxis], -2 * centers
    gaps = squares + squares.T + doubled @ centers.T
    well_apart = np.count_nonzero(gaps <= 1e-8 * squares.max()) == len(centers)
    for rows in row_blocks(len(X), X.shape[1] + 2 * len(centers), least=16):
        block = X[rows]
        if well_apart:
            distance = doubled @ block.T
            distance += squares
        else:
            distance = np.array([_squared_lengths(block - c) for c in centers])
        member = distance == distance.min(axis=0)
        if np.count_nonzero(member) > len(block):  # a tie goes to the first centre
            tied = np.flatnonzero(member.sum(axis=0) > 1)
            member[:, tied] &= member[:, tied].cumsum(axis=0) == 1
        np.copyto(distance, member)  # as floats, ready for a matrix product
        yield block, distance


def _kmeans_plus_plus(
    points: _Points, k: int, rng: np.random.Generator
) -> tuple[Floats, float]:
    """Pick k rows that lie far apart, and return them with their inertia."""
    X, squares = points
    chosen = [rng.integers(len(X))]
    distance = np.full(len(X), np.inf)  # squared, to the nearest row chosen so far
    _shorten(distance, points, X[chosen[0]])
    while len(chosen) < k:
        if not distance.any():
            raise ValueError(
                f"k is {k}, but X has only {len(chosen)} distinct row(s). Lower k."
            )
        drawn = _draw(distance, min(len(X), 128), rng)
        # Of the first few drawn, keep the one that would lower the inertia most. The
        # drawn rows are a fair sample of that inertia, so they can judge for all.
        few, now = drawn[: 2 + int(math.log(k))], distance[drawn]
        after = squares[few, np.newaxis] - 2 * X[few] @ X[drawn].T + squares[drawn]
        chosen.append(few[(np.minimum(abs(after), now) / now).sum(axis=1).argmin()])
        _shorten(distance, points, X[chosen[-1]])
    return X[chosen], float(distance.sum())


def _draw(weights: Floats, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """Draw positions at random, each with a chance in proportion to its weight."""
    if len(weights) <= 8192:
        running = weights.cumsum()
        darts: Floats = running[-1] * (1 - rng.random(count))
        return running.searchsorted(darts)
    # A running total is slow. So draw a group of 32 rows, and then a row within it.
    firsts = np.arange(0, len(weights), 32)
    rows = 32 * _draw(np.add.reduceat(weights, firsts), count, rng)[:, np.newaxis]
    rows = rows + np.arange(32)
    running = (weights.take(rows, mode="clip") * (rows < len(weights))).cumsum(axis=1)
    darts = running[:, -1:] * (1 - rng.random((count, 1)))
    drawn: NDArray[np.intp] = rows[:, 0] + (running < darts).sum(axis=1)
    return drawn


def _shorten(distance: Floats, points: _Points, center: Floats) -> None:
    """Lower each row's squared distance, in place, where this centre is nearer."""
    size = center @ center
    for rows in row_blocks(len(distance), len(center), least=16):
        block = points.rows[rows]
        new = points.squares[rows] - block @ (2 * center) + size  # ‖x − c‖², expanded
        close = (new <= 1e-6 * size).nonzero()[0]  # here its terms cancel, so subtract
        new[close] = _squared_lengths(block[close] - center)
        np.minimum(distance[rows], new, out=distance[rows])


def _nearest_center(X: Floats, centers: Floats) -> NDArray[np.intp]:
    labels, start = np.empty(len(X), np.intp), 0
    for block, member in _memberships(X, centers):
        labels[start : start + len(block)] = np.arange(len(centers)) @ member
        start += len(block)
    return labels


def _inertia(X: Floats, centers: Floats) -> float:
    total = 0.0
    for block, member in _memberships(X, centers):
        misses = centers.T @ member  # each row's centre
        misses -= block.T
        total += float(np.vdot(misses, misses))
    return total


def _squared_lengths(rows: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->i", rows, rows)
    return squares


def _measured(X: ArrayLike) -> tuple[Floats, _Ruler]:
    rows = as_matrix(X)
    blocks = (np.asfortranarray(rows[block]) for block in row_blocks(*rows.shape))
    ends = np.array([(block.min(axis=0), block.max(axis=0)) for block in blocks])
    low, high = ends[:, 0].min(axis=0), ends[:, 1].max(axis=0)
    # The point of each range nearest to zero takes off any offset. The mean would
    # too, but one wild value drags it so far that the other rows round together.
    origin = np.clip(0.0, low, high)
    varies = center_columns(np.array([low, high])).deviation > 0
    reach = np.maximum(high - origin, origin - low)
    unit = 2.0 ** math.frexp((reach * varies).max())[1]  # divides with no rounding
    ruler = _Ruler(origin, unit, blur=reach * ~varies)
    return ruler.measure(rows), ruler


def _given_centers(centers: ArrayLike, layout: Layout, k: int) -> Floats:
    given = layout.select(centers, "centers")
    if len(given) != k:
        raise ValueError(f"centers has {len(given)} row(s), but k is {k}. Give k rows.")
    return given


def _in_squared_units(inertia: float, unit: float) -> float:
    restored = inertia * unit * unit
    if inertia and not np.finfo(np.float64).tiny <= restored < np.inf:
        raise ValueError(
            f"The rows lie about {unit:.0e} apart, so their squared distances do not "
            "fit in float64. Divide X by that number."
        )
    return restored
