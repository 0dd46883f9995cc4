import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from snippets.least_squares import fit_least_squares
from tests.snippets.memory import peak_outside_lapack

pytestmark = pytest.mark.filterwarnings("error")


def test_dependent_columns_fit_exactly():
    X, y = [[1, 2], [2, 4], [3, 6], [4, 8]], [6, 11, 16, 21]
    model = fit_least_squares(X, y)
    assert model.rank == 1
    assert_allclose(model.coef, [2.5, 1.25])
    assert_allclose(model.predict(X), y)


@given(st.integers(2, 30), st.integers(1, 8), st.integers(1, 8), st.integers(0, 999))
def test_least_norm_for_the_standardized_columns(m, n, inner, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(m, inner)) @ random.normal(size=(inner, n))
    X *= 10.0 ** random.integers(-9, 9, n)
    y = random.normal(size=m)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    expected = np.linalg.pinv(Z, rtol=1e-10) @ (y - y.mean())
    model = fit_least_squares(X, y)
    assert model.rank == min(m - 1, n, inner)
    assert_allclose(model.coef * X.std(axis=0), expected, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("m", [30, 100_000])
def test_a_full_set_of_dummies_predicts_the_group_means(m):
    random = np.random.default_rng(0)
    group, y = np.sort(random.integers(0, 4, m)), random.normal(size=m)
    model = fit_least_squares(np.eye(4)[group], y)
    assert model.rank == 3
    assert_allclose(model.predict(np.eye(4)), [y[group == g].mean() for g in range(4)])


@pytest.mark.parametrize("offset", [273.15, 1e6, 1.8e9])
def test_a_shifted_copy_of_a_column_adds_no_rank(offset):
    x, y = np.random.default_rng(0).normal(size=(2, 50))
    model = fit_least_squares(np.column_stack([x, x + offset]), y)
    assert model.rank == 1
    assert_allclose(model.coef, np.polyfit(x, y, 1)[0] / 2, rtol=1e-5)


@pytest.mark.parametrize("shape", [(200, 200), (205, 200), (410, 200), (20, 5000)])
def test_peak_memory_on_square_and_wide_tables(shape):
    X = np.random.default_rng(0).normal(size=shape)
    peak = peak_outside_lapack(lambda: fit_least_squares(X, X[:, 0]))
    assert peak < 4 * X.nbytes


@pytest.mark.parametrize("gap", [1, 1e-2, 1e-3, 1e-6, 0])
def test_a_long_table_is_as_accurate_by_either_route(gap):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 3))
    X[:, 2] = X[:, 0] + gap * X[:, 2]
    y = 5 + X @ [1, 2, 3] + rng.normal(size=3000)
    X_b = np.c_[np.ones(3000), X]
    theta, _, rank, _ = np.linalg.lstsq(X_b, y)
    model = fit_least_squares(X, y)
    assert model.rank == rank - 1
    np.testing.assert_allclose(model.coef, theta[1:], rtol=1e-13 / (gap or 1))


def test_a_long_table_with_a_constant_target():
    X = np.random.default_rng(0).normal(size=(3000, 2))
    model = fit_least_squares(X, np.full(3000, 7))
    assert (model.intercept, model.coef.tolist(), model.rank) == (7, [0, 0], 2)
