import datetime
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from snippets.arrays import (
    as_labels,
    as_matrix,
    as_vector,
    check_in_step,
    find_classes,
    layout_of,
)
from snippets.centering import center_columns

pytestmark = pytest.mark.filterwarnings("error")

TABLE = pd.DataFrame({"a": [1, 2, 3], "b": [0.5, 1.5, 4.0]})


@pytest.mark.parametrize(
    "dtype",
    [
        *["float16", "float32", "longdouble", "int8", "uint64", "bool", "object"],
        *["Int64", "Float32", "boolean", "category", "Sparse[float]"],
    ],
)
def test_every_numeric_type_becomes_float64(dtype):
    column = pd.Series([1, 0, 1]).astype(dtype)
    for X in (column, column.to_frame(), column.to_numpy(), column.tolist()):
        matrix = as_matrix(X)
        assert matrix.dtype == np.float64
        assert matrix.tolist() == [[1], [0], [1]]


def test_mixed_numeric_cells():
    cells = [[Fraction(1, 2), Decimal("1.5"), np.True_, 10**30]]
    assert as_matrix(cells).tolist() == [[0.5, 1.5, 1, 1e30]]
    assert as_matrix(TABLE.assign(c=True))[0].tolist() == [1, 0.5, 1]
    assert as_matrix(np.ma.array([1, 2], mask=False)).tolist() == [[1], [2]]


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([], "empty"),
        (np.empty((3, 0)), "empty"),
        (TABLE[:0], "empty"),
        (TABLE[[]], "empty"),
        (3, "not a int"),
        (None, "not a NoneType"),
        ({"a": [1]}, "not a dict"),
        (np.ones((2, 2, 2)), r"shape \(2, 2, 2\)"),
        ([[1, 2], [3]], "differ in length"),
        (sparse.eye_array(2), "toarray"),
        (SimpleNamespace(columns=["a"]), "to_pandas"),
        ([[1, 2], [3, np.nan]], "missing value in row 1, column 1"),
        ([[1, None]], "missing value in row 0, column 1"),
        ([1, -np.inf], "infinite value in row 1"),
        (np.array(["1e400"], dtype=object), "is text"),
        ([10**400], "column 0: int too large"),
        (np.ma.array([1, 2], mask=[0, 1]), "missing value in row 1"),
        (TABLE.assign(b=pd.array([1, 2, None])), "row 2, column 'b'"),
        (TABLE.assign(b=[True, pd.NA, False]), "missing value in row 1, column 'b'"),
        (pd.Series([1, None], ["p", "q"], name="s"), r"\(index 'q'\), column 's'"),
        (TABLE.assign(b=["950", "1,200", "3"]), "column 'b': '1,200' in row 1"),
        ([[1, 2], [3, "4"]], "column 1: '4' in row 1 is text"),
        (np.array(["a"]), "'a' in row 0 is text"),
        ([1j], "is complex"),
        (TABLE.assign(b=pd.date_range("2020", periods=3)), "column 'b': dates"),
        (pd.Series(pd.date_range("2020", periods=2, tz="UTC")), "Timestamp"),
        (np.array([1], "m8[ns]"), "durations"),
        (TABLE.assign(b=[[1], [2], [3]]), "is list"),
        (2**60 + np.arange(3), "Subtract the smallest"),
        (TABLE.assign(a=2**60 + np.arange(3)), "column 'a': float64 would blur"),
        ([[2**60, 0.5], [2**60 + 1, 1.5]], "would blur"),
    ],
)
def test_refusals_name_the_cause(X, message):
    with pytest.raises(ValueError, match=message):
        as_matrix(X)


def test_huge_integers_pass_where_rounding_is_not_felt():
    nanoseconds = 1_800_000_000 * 10**9 + (86_400 * 10**9 + 1) * np.arange(5)
    assert as_vector(nanoseconds).tolist() == [float(n) for n in nanoseconds]


@pytest.mark.parametrize("check", [as_matrix, as_vector, as_labels])
def test_the_result_cannot_change_the_input(check):
    values = np.array([[1.0], [2.0]])
    with pytest.raises(ValueError, match="read-only"):
        check(values)[0] = 9
    assert values.flags.writeable


@pytest.mark.parametrize("X", [TABLE, TABLE[["b"]], np.ones(2), np.ones((2, 2))])
def test_a_copy_is_free_to_change(X):
    before = np.array(X)
    center_columns(X).columns[:] = 9
    assert (np.array(X) == before).all()


@pytest.mark.parametrize("check", [as_vector, as_labels])
def test_one_column_only(check):
    assert check(TABLE[["a"]]).tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match=r"not \(1, 3\)"):
        check([[1, 2, 3]])


@pytest.mark.parametrize(
    "labels",
    [["b", "a"], [True, False], [2**60, 2**60 + 1], [datetime.date(2020, 1, 1)]],
)
@pytest.mark.parametrize(
    "wrap", [list, np.array, pd.Series, pd.Categorical, lambda v: np.array(v, object)]
)
def test_labels_keep_their_values(labels, wrap):
    assert as_labels(wrap(labels)).tolist() == labels


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([], "empty"),
        (["tea", None, 3], "missing or infinite label in row 1"),
        (["tea", np.nan], "label in row 1"),
        (pd.Series(["tea", None], dtype="string"), "label in row 1"),
        ([1.0, np.inf], "label in row 1"),
        (np.array(["2020", "NaT"], "M8[Y]"), "label in row 1"),
        (["tea", 3], "3 in row 1"),
        (pd.Series([[1], [2]]), r"\[1\] in row 0"),
    ],
)
def test_bad_labels(labels, message):
    with pytest.raises(ValueError, match=message):
        as_labels(labels)


def test_rows_out_of_step():
    with pytest.raises(ValueError, match="3 rows but y has 2"):
        check_in_step(TABLE, [1, 2])
    with pytest.raises(ValueError, match="different indexes"):
        check_in_step(TABLE, TABLE.a[::-1])


def test_layout_picks_columns_by_name():
    layout = layout_of(TABLE)
    for X in (TABLE, TABLE[["b", "a"]], TABLE.assign(c="text"), TABLE.to_numpy()):
        assert layout.select(X).tolist() == TABLE.to_numpy().tolist()
    assert layout.select(TABLE.assign(c="text").iloc[1]).tolist() == [[2, 1.5]]
    for X in (TABLE.a, TABLE.a.rename(None)):
        assert layout_of(TABLE[["a"]]).select(X).tolist() == [[1], [2], [3]]


@pytest.mark.parametrize(
    ("fitted", "new", "message"),
    [
        (TABLE, TABLE[["a"]], r"lacks the column\(s\) \['b'\]"),
        (TABLE[["a"]], TABLE.b, "lacks"),
        (TABLE, TABLE[["a", "b", "a"]], "more than one column named 'a'"),
        (TABLE[["a", "a"]], TABLE, "more than one column named 'a'"),
        (TABLE.to_numpy(), [1, 2], "write one row as"),
        (pd.DataFrame(np.eye(2)), pd.Series([1, 2, 3]), "needs 2"),
    ],
)
def test_layout_refusals(fitted, new, message):
    with pytest.raises(ValueError, match=message):
        layout_of(fitted).select(new)


@pytest.mark.parametrize("unit", ["D", "ns"])
def test_a_duration_among_numbers_is_not_a_number(unit):
    with pytest.raises(ValueError, match="row 0 is timedelta64"):
        as_matrix([np.timedelta64(1, unit), 1.5])


@pytest.mark.parametrize("labels", [[2**63, -1, 2**63 + 1], [2**60 + 1, 2**60, 0.5]])
def test_long_integer_labels_stay_apart(labels):
    assert as_labels(labels).tolist() == labels


@pytest.mark.parametrize("wrap", [lambda row: row, list, tuple])
@pytest.mark.parametrize("dtype", [int, float])
def test_a_list_of_masked_rows_keeps_its_masks(wrap, dtype):
    rows = np.ma.array([[1, 2], [3, -999]], dtype, mask=[[0, 0], [0, 1]])
    with pytest.raises(ValueError, match="missing value in row 1, column 1"):
        as_matrix([[1, 2], wrap(rows[1])])
    with pytest.raises(ValueError, match="missing value in row 1"):
        as_vector(list(rows[1]))
    with pytest.raises(ValueError, match="missing or infinite label in row 1"):
        as_labels(list(rows[1]))
    assert as_matrix([rows[0], rows[0]]).tolist() == [[1, 2], [1, 2]]


def test_a_list_of_series_is_not_read_by_position():
    rows = [pd.Series({"a": 1, "b": 2}), pd.Series({"b": 4, "a": 3})]
    for check in (as_matrix, layout_of(TABLE).select):
        with pytest.raises(ValueError, match=r"Pass pd.DataFrame\(X\)"):
            check(rows)
    assert as_matrix(pd.DataFrame(rows)).tolist() == [[1, 2], [3, 4]]


@given(
    st.lists(st.sampled_from([-1, 0, 1, 7, 127, 255, 256]), min_size=1),
    st.sampled_from([np.int16, np.int64, str]),
)
def test_classes_are_numbered_as_numpy_numbers_them(values, dtype):
    labels = np.repeat(values, 100).astype(dtype)
    expected = np.unique(labels, return_inverse=True)
    for ours, theirs in zip(find_classes(labels), expected, strict=True):
        np.testing.assert_array_equal(ours, theirs, strict=True)
