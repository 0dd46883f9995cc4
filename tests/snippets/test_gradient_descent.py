import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LinearRegression

from snippets.gradient_descent import descend, fit_gradient_descent

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def diamonds(data_folder):
    table = pd.read_csv(data_folder / "diamonds.csv.gz").select_dtypes("number")
    return table.drop(columns="price"), table.price


def test_it_takes_the_steps_of_the_textbook_loop(diamonds):
    X, y = (part.to_numpy()[::50] for part in diamonds)
    model = fit_gradient_descent(X, y, rate=0.2, tolerance=0.01)
    X_b = np.column_stack([np.ones(len(X)), (X - X.mean(axis=0)) / X.std(axis=0)])
    theta, losses = np.array([y.mean(), 0, 0, 0, 0, 0, 0]), []
    for _ in model.loss_history:
        residual = X_b @ theta - y
        losses.append(np.mean(residual**2))
        last, theta = theta, theta - 0.2 * 2 / len(y) * (X_b.T @ residual)
    assert_allclose(model.loss_history, losses, rtol=1e-10)
    assert_allclose(model.coef * X.std(axis=0), last[1:], rtol=1e-8)


def test_the_loss_of_an_exact_fit_falls_to_zero_and_never_below():
    X = np.random.default_rng(0).normal(size=(20, 3))
    losses = fit_gradient_descent(X, X @ [1, 2, 3]).loss_history
    assert (np.diff(losses) < 0).all()
    assert 0 <= losses[-1] < 1e-22


def test_the_largest_stable_rate_is_the_real_edge(diamonds):
    with pytest.raises(ValueError, match=r"largest stable rate .* 0\.254[23]"):
        fit_gradient_descent(*diamonds, rate=0.2544)
    edge = fit_gradient_descent(*diamonds, rate=0.254)
    assert_allclose(edge.coef, fit_gradient_descent(*diamonds).coef, rtol=1e-8)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rate": 0.01, "max_steps": 1000}, "more than max_steps=1,000"),
        ({"rate": 1e-300}, "more than max_steps"),
        *[({"rate": rate}, "rate must be") for rate in (0, -1, np.nan, np.inf, "1")],
        ({"max_steps": 2.5}, "max_steps must be"),
        ({"tolerance": 0}, "tolerance must"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        fit_gradient_descent([1, 2, 3], [1, 2, 4], **options)


def test_a_loss_that_overflows_is_refused():
    with pytest.raises(ValueError, match="mean squared error is beyond"):
        fit_gradient_descent([1, 2, 3], [1e200, 0, 0])


@given(st.floats(0.01, 2), st.integers(0, 30))
def test_descend_follows_the_closed_form_even_uphill(rate, steps):
    start, curvature = np.array([1.0, -2.0]), np.array([1, 3])
    path = descend(lambda theta: curvature * theta, start, rate, steps)
    expected = start * (1 - rate * curvature) ** np.arange(steps + 1)[:, np.newaxis]
    assert_allclose(path, expected, atol=1e-12)
    assert start.tolist() == [1, -2]


@pytest.mark.parametrize("start", [1, np.array(1), [1, 1], [[1], [1]]])
def test_descend_keeps_the_shape_of_its_start(start):
    path = descend(lambda theta: theta, start, 0.5, 2)
    assert path.shape == (3, *np.shape(start))
    assert (path[-1] == 0.25).all()


@pytest.mark.parametrize(
    ("gradient", "start", "steps", "message"),
    [
        (lambda theta: 1e100 * theta, [1], 9, "at step 4: the descent diverged"),
        (lambda theta: theta[:, np.newaxis], [1, 2], 1, r"shape \(2,\), like start"),
        (lambda theta: None, 1, 1, "must return real numbers"),
        (abs, [np.nan], 1, "start has a missing value"),
        (abs, 1, -1, "steps must be"),
    ],
)
def test_descend_refusals(gradient, start, steps, message):
    with pytest.raises(ValueError, match=message):
        descend(gradient, start, 1, steps)


def test_it_arrives_on_strongly_correlated_real_data():
    X, y = load_breast_cancer(return_X_y=True)
    model = fit_gradient_descent(X, y)
    assert model.stride > 1
    assert_allclose(model.coef, LinearRegression(tol=0).fit(X, y).coef_, rtol=1e-7)


def test_joined_steps_land_where_single_steps_do(diamonds):
    short = fit_gradient_descent(*diamonds, rate=0.01, tolerance=0.5)
    long = fit_gradient_descent(*diamonds, rate=0.01)
    assert (short.stride, long.stride) == (1, 2)
    every_other = short.loss_history[::2]
    assert_allclose(long.loss_history[: len(every_other)], every_other, rtol=1e-10)


def test_full_sets_of_dummies_give_the_least_squares_fit(data_folder):
    adult = pd.read_csv(data_folder / "adult.data.gz", header=None, nrows=3000)
    X, y = pd.get_dummies(adult.drop(columns=12)).to_numpy(float), adult[12]
    expected = LinearRegression(tol=1e-13).fit(X, y).predict(X)
    assert_allclose(fit_gradient_descent(X, y).predict(X), expected, rtol=1e-6)


def test_nearly_dependent_columns_are_refused():
    a, b, y = np.random.default_rng(0).normal(size=(3, 30))
    with pytest.raises(ValueError, match="drop nearly dependent columns"):
        fit_gradient_descent(np.c_[a, a + 1e-9 * b], y)


def test_a_rate_too_large_for_a_float_is_refused():
    with pytest.raises(ValueError, match="rate must be"):
        fit_gradient_descent([1, 2], [3, 5], rate=10**400)
