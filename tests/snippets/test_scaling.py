import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.preprocessing import StandardScaler

from snippets.scaling import fit_scaler
from tests.snippets.memory import peak_memory

pytestmark = pytest.mark.filterwarnings("error")

tables = arrays(
    np.int64, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-99, 99)
)


def test_agrees_with_scikit_learn_on_real_data(data_folder):
    diamonds = pd.read_csv(data_folder / "diamonds.csv.gz").select_dtypes("number")
    for X in (diamonds, load_wine().data):
        ours, theirs = fit_scaler(X[::2]), StandardScaler().fit(X[::2])
        assert_allclose(ours.mean, theirs.mean_, rtol=1e-12)
        assert_allclose(ours.scale, theirs.scale_, rtol=1e-12)
        assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-10)


@given(
    tables, st.sampled_from([1e-250, 1e-160, 1, 1e160, 1e250]), st.integers(0, 10**4)
)
def test_units_offsets_and_row_order_change_nothing(X, unit, offset):
    moved = (X + offset) * float(unit)
    expected = StandardScaler().fit_transform(X)
    assert_allclose(fit_scaler(moved[::-1]).transform(moved), expected, atol=1e-9)


@given(tables)
def test_round_trip_leaves_its_inputs_alone(X):
    given_X = X.astype(float)
    scaler = fit_scaler(given_X)
    Z = scaler.transform(given_X)
    before = Z.copy()
    assert_allclose(scaler.inverse_transform(Z), X, atol=1e-12)
    assert_array_equal(given_X, X)
    assert_array_equal(Z, before)


def test_constant_up_to_rounding():
    assert fit_scaler([0.1] * 3).transform([0.2]).item() == pytest.approx(0.1)
    column = 1e20 * np.array([0.1 + 0.2, 0.3, 0.3])
    assert np.ptp(column) > 0
    assert not fit_scaler(column).transform(column).any()


def test_a_large_offset_keeps_the_spread():
    assert fit_scaler(1e15 + np.arange(5)).scale == pytest.approx([2**0.5], rel=1e-15)


def test_columns_are_matched_by_name():
    table = pd.DataFrame({"a": [0, 2], "b": [10, 30]})
    scaler = fit_scaler(table)
    assert scaler.transform(table[["b", "a"]]).tolist() == [[-1, -1], [1, 1]]
    Z = pd.DataFrame({"b": [1], "a": [-1]})
    assert scaler.inverse_transform(Z).tolist() == [[0, 30]]
    with pytest.raises(ValueError, match="Z has 1 column"):
        scaler.inverse_transform([1, 2])


def test_overflow_is_refused():
    with pytest.raises(ValueError, match="z-score is beyond"):
        fit_scaler([0, 1e-200]).transform([1e200])
    with pytest.raises(ValueError, match="value is beyond"):
        fit_scaler([0, 1e200]).inverse_transform([1e200])


@pytest.mark.parametrize("n", [1, 10])
def test_peak_memory(n):
    X = np.random.default_rng(0).integers(0, 99, (50_000, n))
    peak = peak_memory(lambda: fit_scaler(X).transform(X))
    assert peak < 4 * 8 * X.size


@pytest.mark.parametrize("offset", [1.8e9, 1e15, -8e15])
def test_a_mean_that_no_float_can_hold(offset):
    x = np.array([0.0, 1, 3])
    scaler = fit_scaler(x + offset)
    z = scaler.transform(x + offset)
    assert z.ravel() == pytest.approx((x - x.mean()) / x.std(), abs=1e-14)
    assert scaler.inverse_transform(z).ravel().tolist() == (x + offset).tolist()
