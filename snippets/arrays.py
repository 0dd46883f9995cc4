"""The one place where input is checked: lists, arrays and DataFrames become arrays.

Rows are samples and columns are features. Messages count both from 0.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

EPSILON = float(np.finfo(np.float64).eps)  # the gap between 1.0 and the next float


def as_matrix(X: ArrayLike, name: str = "X", *, copy: bool = False) -> Floats:
    """Check a table of numbers, and return it as a float64 matrix.

    Args:
        X: Shape (m, n), or (m,) for one column. A list, array or DataFrame.
        name: What to call X in a message.
        copy: Whether to return a new array to work in, stored column by column.

    Returns:
        Shape (m, n). Without `copy` it is read-only, as it may share memory with X.

    Raises:
        ValueError: If X is empty, ragged or sparse, or a cell is missing, infinite
            or not a real number. Also if integers beyond 2**53 lie so close together
            that float64 would blur their differences.

    Examples:
        >>> as_matrix([1, 2])
        array([[1.],
               [2.]])
    """
    if hasattr(X, "iloc") and hasattr(X, "columns") and not _holds_only_floats(X):
        table: Any = X  # column by column, so that each keeps its own type
        shape, cells = table.shape, [np.asarray(c) for _, c in table.items()]
        matrix = np.empty(shape, order="F")
    else:
        array = _as_table(X, name)
        if _converts_safely(array):
            matrix, cells = (
                array.astype(float, "F" if copy else "K", copy=copy).view(),
                [],
            )
        else:
            matrix, cells = np.empty(array.shape, order="F"), list(array.T)
    if matrix.size == 0:
        raise ValueError(f"{name} is empty: it needs at least one row and one column.")
    for j, column in enumerate(cells):
        try:
            matrix[:, j] = _as_numbers(column)
        except (ValueError, OverflowError) as problem:
            raise ValueError(f"{name}, {column_label(X, j)}: {problem}.") from None
    if not np.isfinite(matrix).all():
        i, j = np.argwhere(~np.isfinite(matrix))[0]
        what = "a missing" if np.isnan(matrix[i, j]) else "an infinite"
        raise ValueError(
            f"{name} has {what} value in {_row_label(X, i)}, {column_label(X, j)}. "
            "Drop that row or fill the cell in."
        )
    matrix.flags.writeable = copy
    return matrix


def as_vector(y: ArrayLike, name: str = "y") -> Floats:
    """Check one column of numbers, and return it as a float64 vector.

    Args:
        y: Shape (m,) or (m, 1).
        name: What to call y in a message.

    Returns:
        Shape (m,). It is read-only, because it may share memory with y.

    Raises:
        ValueError: If y has another shape, or `as_matrix` refuses it.

    Examples:
        >>> as_vector([[1], [2]])
        array([1., 2.])
    """
    return _only_column(as_matrix(y, name), name)


def as_labels(y: ArrayLike, name: str = "y") -> NDArray[Any]:
    """Check one column of class labels, which keep their own type.

    Args:
        y: Shape (m,) or (m, 1). All text, all numbers, or all of one other type.
        name: What to call y in a message.

    Returns:
        Shape (m,). It is read-only, because it may share memory with y. Text is of
        dtype object unless y is already a NumPy string array.

    Raises:
        ValueError: If y is empty or has another shape, or a label is missing,
            infinite or of another kind than the first.

    Examples:
        >>> as_labels(["sold", "unsold"]).tolist()
        ['sold', 'unsold']
    """
    labels = _only_column(_as_table(y, name), name)
    if labels.size == 0:
        raise ValueError(f"{name} is empty: it needs at least one label.")
    missing = np.zeros(len(labels), dtype=bool)
    if labels.dtype.kind in "OT" and set(map(type, labels)) != {str}:
        missing = np.array([_is_missing(label) for label in labels])
        if not missing.any():
            labels = _of_one_kind(labels, y, name)
    if labels.dtype.kind in "fcmM":
        missing = ~np.isfinite(labels)
    if missing.any():
        raise ValueError(
            f"{name} has a missing or infinite label in "
            f"{_row_label(y, int(missing.argmax()))}. Drop that row or fill it in."
        )
    labels.flags.writeable = False
    return labels


def check_in_step(X: Any, y: Any, names: tuple[str, str] = ("X", "y")) -> None:
    """Check that row i of X belongs with row i of y.

    Args:
        X: m rows, as the caller gave them: an array has no index left to compare.
        y: m rows, likewise. Call this after `as_matrix` and its kin accept both.
        names: What to call the two in a message.

    Raises:
        ValueError: If the lengths differ, or both have an index and those differ.

    Examples:
        >>> check_in_step([[1, 2], [3, 4]], [5, 6])
    """
    first, second = names
    if len(X) != len(y):
        raise ValueError(
            f"{first} has {len(X)} rows but {second} has {len(y)}. "
            "Take both from the same rows of one table."
        )
    if hasattr(X, "iloc") and hasattr(y, "iloc") and not X.index.equals(y.index):
        raise ValueError(
            f"{first} and {second} have different indexes, so their rows may be out "
            f"of step. Line them up with {second}.loc[{first}.index], or pass "
            f"{second}.to_numpy() to pair them by position."
        )


def column_label(X: Any, j: int) -> str:
    """Name column j of X, shape (m, n) or (m,), for a message.

    Examples:
        >>> column_label([[1, 2]], 1)
        'column 1'
    """
    if hasattr(X, "columns"):
        return f"column {list(X.columns)[j]!r}"
    name = getattr(X, "name", None)
    return f"column {name!r}" if isinstance(name, str) else f"column {j}"


@dataclass(frozen=True)
class Layout:
    """The columns that a model was fitted on. `layout_of` makes one.

    Attributes:
        count: The number of columns, n.
        names: Their n names, or None if X was not a DataFrame.
    """

    count: int
    names: tuple[Hashable, ...] | None = None

    def select(self, X: Any, name: str = "X", *, copy: bool = False) -> Floats:
        """Check new rows, and put their columns in the fitted order.

        Args:
            X: Shape (k, n). Where both sides have names, columns are picked by name
                and others are ignored; a Series indexed by those names is one row.
            name: What to call X in a message.
            copy: As for `as_matrix`.

        Returns:
            Shape (k, n), read-only without `copy`.

        Raises:
            ValueError: If a column is missing, or `as_matrix` refuses X.

        Examples:
            >>> Layout(2).select([[1, 2]])
            array([[1., 2.]])
        """
        if self.names is not None and hasattr(X, "iloc"):
            X = _pick_columns(X, list(self.names), name)
        matrix = as_matrix(X, name, copy=copy)
        if matrix.shape[1] != self.count:
            raise ValueError(
                f"{name} has {matrix.shape[1]} column(s) but needs {self.count}, as in "
                "fitting. A flat list is one column; write one row as [[a, b, ...]]."
            )
        return matrix


def layout_of(X: Any) -> Layout:
    """Remember the columns of X, to check new rows against them later.

    Args:
        X: Shape (m, n) or (m,), as the caller gave it, once `as_matrix` accepts it.

    Returns:
        The number of columns and, for a DataFrame, their names.

    Raises:
        ValueError: If two columns share a name.

    Examples:
        >>> layout_of([[1, 2], [3, 4]])
        Layout(count=2, names=None)
    """
    if hasattr(X, "columns"):
        names = X.columns.tolist()
        _check_distinct(names, "X")
        return Layout(len(names), tuple(names))
    return Layout(np.size(next(iter(X))))


def center_columns(
    A: Floats, name: str = "X", *, in_place: bool = False
) -> tuple[Floats, Floats]:
    """Subtract each column's mean, losing nothing to a large offset.

    A column is constant if its values differ only by rounding: by at most
    4 × 2.2e-16 of their size. It becomes exactly zero.

    Args:
        A: Shape (m, n), from `as_matrix`.
        name: What to call A in a message.
        in_place: Whether to overwrite A, which saves copying it a second time.

    Returns:
        The centred columns, shape (m, n), and the means, shape (n,). The first is
        a new array stored column by column, or A itself with `in_place`.

    Raises:
        ValueError: If a value is beyond ±1e290, where sums could overflow.

    Examples:
        >>> centered, mean = center_columns(as_matrix([[1, 0.1 + 0.2], [3, 0.3]]))
        >>> centered
        array([[-1.,  0.],
               [ 1.,  0.]])
    """
    # Order "F" puts each column's numbers side by side, where NumPy is fastest.
    centered = A if in_place else np.array(A, order="F")
    low, high = centered.min(axis=0), centered.max(axis=0)
    size = np.maximum(-low, high)
    if size.max() > 1e290:
        raise ValueError(
            f"{name} has a value beyond ±1e290 in column {size.argmax()}, too large to "
            "add up. Express it in larger units."
        )
    mean = centered.sum(axis=0) / len(A)
    centered -= mean
    leftover = centered.sum(axis=0) / len(A)  # what rounding took from the mean
    centered -= leftover
    centered[:, high - low <= 4 * EPSILON * size] = 0.0
    return centered, mean + leftover


def check_no_overflow(result: ArrayLike, what: str) -> None:
    """Check a result that was computed with NumPy's overflow warnings turned off.

    Args:
        result: Any shape.
        what: What to call one of its numbers in a message.

    Raises:
        ValueError: If a number is infinite or NaN.

    Examples:
        >>> check_no_overflow([1e308], "A prediction")
    """
    if not np.isfinite(result).all():
        raise ValueError(
            f"{what} is beyond float64's limit of about 1e308. "
            "Express the data in units that bring its values nearer to 1."
        )


def _holds_only_floats(table: Any) -> bool:
    return all(isinstance(t, np.dtype) and t.kind == "f" for t in table.dtypes.tolist())


def _converts_safely(array: NDArray[Any]) -> bool:
    if array.dtype.kind in "iu":
        return max(-int(array.min(initial=0)), int(array.max(initial=0))) <= 2**53
    return array.dtype.kind in "bf" and array.itemsize <= 8


def _as_table(values: Any, name: str) -> NDArray[Any]:
    """Return a 2-D array of any type, with no cell turned into text or unmasked."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    if hasattr(values, "columns") and not hasattr(values, "iloc"):
        raise ValueError(f"{name} is not a pandas table. Pass {name}.to_pandas().")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"The rows of {name} differ in length. Give each the same number of cells."
        ) from None
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        array = np.array(values, dtype=object)  # NumPy would turn ["a", 3] into text
    if isinstance(values, list | tuple) and _may_have_rounded(array):
        array = np.array(values, dtype=object)
    if isinstance(values, np.ma.MaskedArray) and np.ma.getmaskarray(values).any():
        array = array.astype(object)
        array[values.mask] = None
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must be a list, array or DataFrame of shape (m,) or (m, n), "
            f"not a {type(values).__name__} of shape {array.shape}."
        )
    return array[:, np.newaxis] if array.ndim == 1 else array


def _may_have_rounded(array: NDArray[Any]) -> bool:
    """One float in a list turns its integers into floats, even those beyond 2**53."""
    return array.dtype == np.float64 and bool((np.abs(array) >= 2**53).any())


def _only_column(table: NDArray[Any], name: str) -> NDArray[Any]:
    if table.shape[1] != 1:
        raise ValueError(
            f"{name} must be one column, of shape (m,) or (m, 1), not {table.shape}."
        )
    return table[:, 0]


def _as_numbers(column: NDArray[Any]) -> NDArray[Any]:
    """Return one column in a form that float64 can hold, with NaN where missing."""
    if _converts_safely(column):
        return column
    if column.dtype.kind in "mM":
        raise ValueError(
            "dates and durations are not numbers. Convert them, say to days since "
            "the first date"
        )
    if column.dtype.kind in "iu":
        _check_integers_fit(column)
        return column
    numbers = np.full(len(column), np.nan)
    for i, cell in enumerate(column.tolist()):
        if isinstance(cell, Real | Decimal | np.bool_):
            numbers[i] = float(cell)
        elif not _is_missing(cell):
            raise ValueError(_not_a_number(column, i))
    if all(isinstance(cell, Integral) for cell in column):
        _check_integers_fit(column)
    return numbers


def _not_a_number(column: NDArray[Any], first: int) -> str:
    """Describe the cell to blame: in ["950", "1,200"] that is the second."""
    cells = column.tolist()
    for i, cell in enumerate(cells):
        if isinstance(cell, str):
            try:
                float(cell)
            except ValueError:
                first = i
                break
    kind = "text" if isinstance(cells[first], str) else type(cells[first]).__name__
    return (
        f"{cells[first]!r} in row {first} is {kind}, not a real number. "
        "Convert the column to numbers, encode it, or leave it out"
    )


def _check_integers_fit(column: NDArray[Any]) -> None:
    """Beyond 2**53 float64 skips integers. Refuse where that is felt."""
    low, high = int(column.min()), int(column.max())
    if max(-low, high) > 2**53 and low < high:
        rounding = max(abs(int(float(v)) - v) for v in map(int, column))
        if rounding > 1e-9 * (high - low):
            raise ValueError(
                f"float64 would blur the differences between integers as large as "
                f"{max(-low, high)}. Subtract the smallest from the column first"
            )


def _is_missing(cell: Any) -> bool:
    """Recognise None, pandas' NA, and NaN and NaT, which do not equal themselves."""
    if cell is None or type(cell).__name__ in ("NAType", "MaskedConstant"):
        return True
    return isinstance(cell, Hashable) and bool(cell != cell)


def _of_one_kind(labels: NDArray[Any], y: Any, name: str) -> NDArray[Any]:
    """Refuse mixed labels, and give numbers held as objects a numeric type."""
    kinds = [
        next((k for k in (str, Real | np.bool_) if isinstance(label, k)), type(label))
        for label in labels
    ]
    for i, kind in enumerate(kinds):
        if kind != kinds[0] or not isinstance(labels[i], Hashable):
            raise ValueError(
                f"{name} has {labels[i]!r} in {_row_label(y, i)}, and {labels[0]!r} in "
                "the first. Make every label one piece of text, or every one a number."
            )
    return np.array(labels.tolist()) if kinds[0] == Real | np.bool_ else labels


def _row_label(X: Any, i: int) -> str:
    index = X.index[i : i + 1].tolist()[0] if hasattr(X, "iloc") else i
    return f"row {i}" if str(index) == str(i) else f"row {i} (index {index!r})"


def _check_distinct(names: list[Hashable], name: str) -> None:
    if len(set(names)) < len(names):
        repeated = Counter(names).most_common(1)[0][0]
        raise ValueError(
            f"{name} has more than one column named {repeated!r}. Rename or drop one."
        )


def _pick_columns(X: Any, names: list[Hashable], name: str) -> Any:
    """Return the named columns of a DataFrame or a Series."""
    if X.ndim == 1:
        if all(isinstance(column, str) and column in X.index for column in names):
            X = X.to_frame().T  # one row, as table.iloc[0] gives
        elif isinstance(X.name, str):
            X = X.to_frame()
    if X.ndim == 1 or (present := X.columns.tolist()) == names:
        return X
    if absent := [column for column in names if column not in present]:
        raise ValueError(
            f"{name} lacks the column(s) {absent}. It needs all of {names}, as in "
            "fitting."
        )
    _check_distinct([column for column in present if column in names], name)
    return X.iloc[:, [present.index(column) for column in names]]
