import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import hadamard
from scipy.linalg.lapack import dgejsv
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA

from snippets.pca import fit_pca
from tests.snippets.memory import peak_outside_lapack


def assert_equals_scikit_learn(X, k):
    ours, theirs = fit_pca(X, k), PCA(k, svd_solver="full").fit(X)
    assert_allclose(ours.components, theirs.components_, atol=1e-9)
    assert_allclose(ours.explained_variance, theirs.explained_variance_, rtol=1e-9)
    assert_allclose(ours.explained_variance_ratio, theirs.explained_variance_ratio_)
    assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-7)


@pytest.mark.parametrize("k", [1, 2, None])
def test_equals_scikit_learn_on_real_data(data_folder, k):
    wine = load_wine().data
    diamonds = pd.read_csv(data_folder / "diamonds.csv.gz").select_dtypes("number")
    for X in (wine, wine / wine.std(axis=0), diamonds):
        assert_equals_scikit_learn(X, k)


@given(st.integers(0, 999), st.integers(2, 12), st.integers(1, 8))
def test_round_trip_orthogonality_and_total_variance(seed, m, n):
    X = np.random.default_rng(seed).normal(size=(m, n))
    before = X.copy()
    pca = fit_pca(X)
    assert_allclose(pca.inverse_transform(pca.transform(X)), X, atol=1e-12)
    assert_allclose(pca.components @ pca.components.T, np.eye(min(m, n)), atol=1e-12)
    assert_allclose(pca.explained_variance.sum(), X.var(axis=0, ddof=1).sum())
    assert np.count_nonzero(pca.explained_variance > 0) == min(m - 1, n)
    assert pca.explained_variance.min() >= 0
    assert_array_equal(X, before)


@given(st.integers(0, 999), st.sampled_from([1.8e9, -1e15]), st.integers(-145, 145))
def test_offset_unit_and_row_order_change_nothing(seed, offset, power):
    X = np.random.default_rng(seed).integers(99, size=(11, 3))
    Z, unit = fit_pca(X).transform(X), 10.0**power
    assert_allclose(fit_pca(X + offset).transform(X + offset), Z, atol=1e-9)
    assert_allclose(fit_pca(X * unit).transform(X * unit) / unit, Z, atol=1e-9)
    assert_allclose(fit_pca(X[::-1]).transform(X), Z, atol=1e-9)


@pytest.mark.parametrize("unit", [1e4, 1e9, 1e20, 1e100])
def test_small_variances_survive_mixed_units(unit):
    # With units this far apart, each variance is what the larger columns leave over.
    a, b, c = hadamard(8)[:, 1:4].T
    X = np.c_[(a + b + 3 * c) / unit, a * unit, a + 2 * b]
    expected = np.array([unit**2, 4, 9 / unit**2]) * 8 / 7
    assert_allclose(fit_pca(X).explained_variance, expected, rtol=1e-6)


@pytest.mark.parametrize("shape", [(200, 5), (200, 40), (5000, 40), (30, 60)])
@pytest.mark.parametrize("unit", [1e10, 1e18, 1e100])
def test_one_huge_column_leaves_the_pca_of_what_it_cannot_explain(shape, unit):
    X = np.random.default_rng(0).normal(size=shape)
    X -= X.mean(axis=0)
    huge, rest = X[:, 2], np.delete(X, 2, axis=1)
    rest -= np.outer(huge, huge @ rest) / (huge @ huge)
    k = min(shape) - 2
    expected = PCA(k, svd_solver="full").fit(rest)
    X[:, 2] *= unit
    pca = fit_pca(X, k + 1)
    assert_allclose(pca.explained_variance[1:], expected.explained_variance_, rtol=1e-9)
    assert_allclose(
        np.abs(pca.transform(X)[:, 1:]), np.abs(expected.transform(rest)), atol=1e-8
    )


@given(st.integers(0, 999), st.integers(2, 40), st.sampled_from([3, 10, 30, 140]))
def test_a_unit_for_every_column_against_jacobi_svd(seed, n, power):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(80, n)) * 10 ** rng.uniform(-power, power, n)
    singular, _, _, scale, *_ = dgejsv(X - X.mean(axis=0), joba=0, jobr=0)
    expected = (singular * scale[0] / scale[1]) ** 2 / 79
    assert_allclose(fit_pca(X).explained_variance, expected, rtol=1e-9)


def test_a_negligible_column_in_a_wide_table():
    X = [[1, 0, 0, 1e-20], [0, 1, 0, 0], [0, 0, 1, 0]]
    assert_allclose(fit_pca(X).explained_variance, [0.5, 0.5, 0])


def test_constant_and_dependent_columns_explain_nothing():
    pca = fit_pca([[1, 2, 7], [2, 4, 7], [3, 6, 7], [4, 8, 7]])
    assert_allclose(pca.explained_variance_ratio, [1, 0, 0], atol=1e-30)
    assert_allclose(pca.components[0], np.array([1, 2, 0]) / 5**0.5)


def test_new_rows_are_checked():
    table = pd.DataFrame({"a": [1, 2, 4], "b": [0, 5, 3]})
    pca = fit_pca(table, 1)
    assert_array_equal(pca.transform(table[["b", "a"]]), pca.transform(table))
    with pytest.raises(ValueError, match="'b'"):
        pca.transform(table[["a"]])
    with pytest.raises(ValueError, match="Z has 2 column"):
        pca.inverse_transform([[1, 2]])
    with pytest.raises(ValueError, match="A projection"):
        pca.transform([[0, 0], [1.7e308, 1.7e308]])


@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        ([[1, 2]], None, "two different rows"),
        ([[0.3], [0.1 + 0.2], [0.3]], None, "two different rows"),
        *[([[1, 2], [3, 5]], k, "from 1 to 2") for k in (0, 3, 0.95, True, "mle")],
        ([0, 1e200], None, "too large"),
    ],
)
def test_refusals(X, k, message):
    with pytest.raises(ValueError, match=message):
        fit_pca(X, k)


@pytest.mark.parametrize("shape", [(100_000, 1), (30_000, 5), (30, 5000), (300, 290)])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_peak_memory(shape, dtype):
    X = np.random.default_rng(0).normal(size=shape).astype(dtype)
    X[:, 0] *= 1e6
    peak = peak_outside_lapack(lambda: fit_pca(X))
    assert peak < 4 * 8 * X.size


@pytest.mark.parametrize("gap", [1, 1e-5])
def test_small_variances_of_a_long_table_in_mixed_units(gap):
    X = np.random.default_rng(0).normal(size=(3000, 3))
    X[:, 2] = X[:, 1] + gap * X[:, 2]
    X *= [1e5, 10, 1]
    singular = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    variance = fit_pca(X[:, ::-1]).explained_variance
    np.testing.assert_allclose(variance, singular**2 / 2999, rtol=1e-9)
