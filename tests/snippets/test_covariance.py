from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

from snippets.covariance import covariance_matrix, gram_matrix
from tests.snippets.memory import peak_memory

tables = arrays(
    np.int64,
    st.tuples(st.integers(2, 9), st.integers(1, 4)),
    elements=st.integers(-99, 99),
)


def exact_covariance(X):
    exact = np.array([[Fraction(cell) for cell in row] for row in X.tolist()])
    centered = exact - exact.sum(axis=0) / len(X)
    return (centered.T @ centered / (len(X) - 1)).astype(float)


@given(tables, st.sampled_from([0, 1_800_000_000, 10**15]))
def test_equals_exact_fractions_whatever_the_offset_or_row_order(X, offset):
    for rows in (X + offset, X[::-1] + offset):
        assert_allclose(covariance_matrix(rows), exact_covariance(X), atol=1e-10)


@pytest.mark.parametrize("ddof", [0, 1])
def test_equals_numpy_on_diamonds(data_folder, ddof):
    table = pd.read_csv(data_folder / "diamonds.csv.gz").select_dtypes("number")
    C = covariance_matrix(table, ddof)
    assert_allclose(C, np.cov(table, rowvar=False, ddof=ddof), rtol=1e-10)
    assert_array_equal(C, C.T)


def test_units_scale_rows_and_columns_and_input_is_unchanged():
    X, units = np.array([[1, 2], [3, 1], [8, 7]]), np.array([1e150, 1e-150])
    scaled = X * units
    expected = exact_covariance(X) * np.outer(units, units)
    assert_allclose(covariance_matrix(scaled), expected)
    assert_array_equal(scaled, X * units)


def test_constant_column_one_column_and_one_row():
    assert covariance_matrix([[1, 0.3], [3, 0.1 + 0.2]]).tolist() == [[2, 0], [0, 0]]
    assert covariance_matrix([-3, 0, 3], ddof=0).tolist() == [[6]]
    assert covariance_matrix([[5, 6]], ddof=0).tolist() == [[0, 0], [0, 0]]


@pytest.mark.parametrize(
    ("X", "ddof", "message"),
    [
        ([[1, 2]], 1, "1 row"),
        *[([1, 2], ddof, "ddof must") for ddof in (-1, 2, None, "1", np.nan)],
        ([[1, 2], [3, np.nan]], 1, "row 1, column 1"),
        (pd.DataFrame({"a": [1, 2], "b": [0, 1e200]}), 1, "'b'.*too large"),
        (pd.DataFrame({"a": [1, 2], "b": [0, 1e-200]}), 1, "'b'.*too small"),
    ],
)
def test_refusals(X, ddof, message):
    with pytest.raises(ValueError, match=message):
        covariance_matrix(X, ddof)


def test_peak_memory():
    X = np.random.default_rng(0).integers(99, size=(100_000, 2))
    peak = peak_memory(lambda: covariance_matrix(X))
    assert peak < 4 * 8 * X.size


@pytest.mark.parametrize("n", [1, 2, 16, 17])
def test_the_gram_matrix_of_a_long_table_is_exact_on_whole_numbers(n):
    A = np.random.default_rng(0).integers(-9, 10, size=(9000, n))
    assert gram_matrix(A.astype(float)).tolist() == (A.T @ A).tolist()


def test_a_ddof_too_large_for_a_float_is_refused():
    with pytest.raises(ValueError, match="ddof must be"):
        covariance_matrix([1, 2], 10**400)
