"""What all four regression solvers promise."""

import dataclasses

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.linear_model import LinearRegression

from benchmarks.exact import correct_digits, exact_least_squares
from snippets.gradient_descent import fit_gradient_descent
from snippets.least_squares import fit_least_squares
from snippets.normal_equation import fit_normal_equation
from snippets.refinement import fit_refined
from tests.snippets.memory import peak_outside_lapack

pytestmark = pytest.mark.filterwarnings("error")

NEED_FULL_RANK = [fit_normal_equation, fit_gradient_descent, fit_refined]
TABLE = pd.DataFrame({"a": [1, 2, 3, 5], "b": [1.0, 0.0, 4.0, 2.0]})
TARGET = 1 + 2 * TABLE.a + 3 * TABLE.b


@pytest.fixture(params=[*NEED_FULL_RANK, fit_least_squares])
def fit(request):
    return request.param


@pytest.fixture(scope="module")
def real_problems(data_folder):
    diamonds = pd.read_csv(data_folder / "diamonds.csv.gz").select_dtypes("number")
    adult = pd.read_csv(data_folder / "adult.data.gz", header=None, nrows=5000)
    wine = load_wine().data
    return [
        (diamonds.drop(columns="price"), diamonds.price),
        (adult[[0, 2, 4, 10, 11]], adult[12]),
        (wine[:, 1:], wine[:, 0]),
    ]


def test_agrees_with_scikit_learn_on_real_data(fit, real_problems):
    for X, y in real_problems:
        ours, theirs = fit(X, y), LinearRegression(tol=0).fit(X, y)
        assert_allclose(ours.coef, theirs.coef_, rtol=1e-8)
        assert_allclose(ours.intercept, theirs.intercept_, rtol=1e-8)
        assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-6)


@pytest.mark.parametrize("fit", [*NEED_FULL_RANK, fit_least_squares])
@given(
    seed=st.integers(0, 999),
    powers=st.lists(st.integers(-150, 150), min_size=1, max_size=4),
    offset=st.integers(-(10**13), 10**13),
)
def test_units_offsets_and_row_order_change_nothing(fit, seed, powers, offset):
    random = np.random.default_rng(seed)
    X, y = random.integers(-99, 99, (20, len(powers))), random.normal(size=20)
    X_b = np.column_stack([np.ones(20), X])
    theta = np.linalg.lstsq(X_b, y)[0]
    units, order = 16.0 ** np.array(powers), random.permutation(20)
    moved = (X + offset) * units
    model = fit(moved[order], y[order])
    assert_allclose(model.coef * units, theta[1:], atol=1e-11)
    assert_allclose(model.predict(moved), X_b @ theta, atol=1e-9)


@pytest.mark.parametrize("offset", [1_800_000_000, 1_800_000_000 * 10**6])
def test_timestamps(fit, offset):
    x, y = offset + 60 * np.arange(5), [10, 13, 16, 19, 22]
    assert_allclose(fit(x, y).coef, [0.05], rtol=1e-13)
    assert_allclose(fit(x, y).predict(x), y, rtol=1e-13)


def test_mixed_units(fit):
    X = np.array([[3e8, 0], [5e8, 1], [4e8, 1], [9e8, 0], [7e8, 1], [6e8, 0]])
    model = fit(X, 10 + X @ [1e-7, 20])
    assert_allclose([model.intercept, *model.coef], [10, 1e-7, 20], rtol=1e-10)


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e150, 1e-150), (1e-150, 1e150)])
def test_extreme_units(fit, x_unit, y_unit):
    model = fit(TABLE * x_unit, TARGET * y_unit)
    assert_allclose(model.coef * x_unit / y_unit, [2, 3], rtol=1e-10)


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e250, 1e-100), (1e-250, 1e100)])
def test_coefficients_out_of_range_are_refused(fit, x_unit, y_unit):
    with pytest.raises(ValueError, match="beyond float64"):
        fit(TABLE * x_unit, TARGET * y_unit)


def test_constant_columns_get_no_weight(fit):
    model = fit([[7, 1, 0.3], [7, 2, 0.1 + 0.2], [7, 3, 0.3]], [3, 5, 7])
    assert_allclose(model.coef, [0, 2, 0])
    assert model.intercept == pytest.approx(1)


@pytest.mark.parametrize(
    ("X", "y"), [([[1, 2]], [5]), ([7, 7], [4, 6]), ([1, 2, 3], [5, 5, 5])]
)
def test_with_nothing_to_learn_it_predicts_the_mean(fit, X, y):
    model = fit(X, y)
    assert model.intercept == 5
    assert not model.coef.any()
    assert model.predict(X).tolist() == [5] * len(y)


def test_narrow_types_and_y_as_a_column(fit):
    model = fit(TABLE.astype({"a": "Int8", "b": "float32"}), TARGET.to_frame())
    assert_array_equal(model.coef, fit(TABLE.to_numpy(), TARGET.tolist()).coef)


def test_predict_matches_columns_by_name(fit):
    model = fit(TABLE, TARGET)
    assert_allclose(model.predict(TABLE[["b", "a"]]), TARGET)
    assert_allclose(model.predict(TABLE.iloc[2]), [19])
    with pytest.raises(ValueError, match="lacks"):
        model.predict(TABLE[["a"]])
    with pytest.raises(ValueError, match="prediction is beyond"):
        model.predict([[1e308, 1e308]])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (TABLE, TARGET[::-1], "different indexes"),
        (TABLE, [1, 2], "4 rows but y has 2"),
        (TABLE, TABLE, "y must be one column"),
        (TABLE, [1, 2, None, 4], "y has a missing value in row 2"),
        (TABLE, TARGET * 1e300, "y has a value beyond"),
        (TABLE.assign(b="1,200"), TARGET, "column 'b': '1,200'"),
    ],
)
def test_bad_input(fit, X, y, message):
    with pytest.raises(ValueError, match=message):
        fit(X, y)


def test_the_model_is_frozen_and_shares_nothing_with_its_input(fit):
    X, y = np.array(TABLE, order="F"), np.array(TARGET)
    model = fit(X, y)
    assert_array_equal(X, TABLE)
    assert_array_equal(y, TARGET)
    X[:], y[:] = 0, 0
    assert_allclose(model.predict(TABLE), TARGET)
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.intercept = 0


@pytest.mark.parametrize("fit", [fit_normal_equation, fit_refined])
@pytest.mark.parametrize("offset", [0, 273.15, 1.8e12])
def test_dependent_columns_are_named(fit, offset):
    a, b, y = np.random.default_rng(0).normal(size=(3, 30))
    X = pd.DataFrame({"flat": 1, "a": a, "b": b, "twin": 1.8 * a + offset})
    with pytest.raises(ValueError, match="In X, column 'a', column 'twin' are"):
        fit(X, y)


@pytest.mark.parametrize("fit", NEED_FULL_RANK)
def test_too_few_rows(fit):
    with pytest.raises(ValueError, match="3 rows, too few for 5"):
        fit(np.random.default_rng(0).normal(size=(3, 5)), [1, 2, 3])


@pytest.mark.parametrize(
    "fit", [fit_normal_equation, fit_least_squares, fit_gradient_descent]
)
@pytest.mark.parametrize("shape", [(50_000, 1), (50_000, 10), (3000, 30), (400, 100)])
def test_peak_memory(fit, shape):
    random = np.random.default_rng(0)
    X, y = random.integers(0, 99, shape), random.normal(size=shape[0])
    peak = peak_outside_lapack(lambda: fit(X, y).predict(X))
    assert peak < 4 * 8 * (X.size + y.size)


@pytest.mark.parametrize("fit", [fit_normal_equation, fit_least_squares])
@pytest.mark.parametrize("m", [40, 9000])
def test_weights_that_are_tiny_beside_y_keep_their_digits(fit, m):
    x = np.linspace(0, 100, m)
    X = x[:, np.newaxis] ** np.arange(1, 7)
    for y in (1 + X.sum(axis=1), X @ [1e-12, 1, 0.5, 0, 0, 0] + 3):
        model = fit(np.c_[np.ones(m), X], y)
        found, exact = [model.intercept, *model.coef[1:]], exact_least_squares(X, y)
        assert correct_digits(found, exact) >= 8
