import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression

from snippets.logistic import _newton, fit_logistic
from tests.snippets.memory import peak_outside_lapack


def sample(seed=0, m=60, n=3, K=2):
    rng = np.random.default_rng(seed)
    y = np.arange(m) % K
    return rng.integers(9, size=(m, n)) + y[:, np.newaxis] / 1, y


def assert_equals_scikit_learn(X, y, C=1.0):
    ours = fit_logistic(X, y, C)
    penalty = {"alpha": 1 / C} if hasattr(LogisticRegression(), "alpha") else {"C": C}
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12, **penalty)
    theirs.fit(X, y)
    assert_array_equal(ours.classes, theirs.classes_)
    assert_allclose(ours.coef, theirs.coef_, rtol=1e-6, atol=1e-9)
    assert_allclose(ours.intercept, theirs.intercept_, rtol=1e-6, atol=1e-7)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)
    return ours


@given(
    st.integers(0, 999),
    st.integers(5, 30),
    st.integers(1, 9),
    st.integers(2, 4),
    st.sampled_from([0.01, 1, 30]),
)
def test_equals_scikit_learn_on_tall_and_wide_tables(seed, m, n, K, C):
    X, y = sample(seed, m, n, K)
    assert_equals_scikit_learn(X, y, C)
    assert_array_equal(X, sample(seed, m, n, K)[0])


def test_equals_scikit_learn_on_unscaled_real_data(data_folder):
    assert_equals_scikit_learn(*load_wine(return_X_y=True))
    adult = pd.read_csv(data_folder / "adult.data.gz", header=None)
    model = assert_equals_scikit_learn(adult.select_dtypes("number"), adult[14])
    assert set(model.predict(adult)) == {" <=50K", " >50K"}


@given(st.integers(0, 999), st.integers(2, 3), st.sampled_from([1.8e9, 1e15]))
def test_offset_and_row_order_change_nothing(seed, K, offset):
    X, y = sample(seed, K=K)
    plain, moved = fit_logistic(X, y), fit_logistic(X[::-1] + offset, y[::-1])
    assert_allclose(moved.coef, plain.coef, atol=1e-10)
    assert_allclose(moved.predict_proba(X + offset), plain.predict_proba(X), atol=1e-10)


@pytest.mark.parametrize("unit", [1e-150, 1e-8, 1e8, 1e150])
def test_a_unit_is_the_same_as_a_change_of_C(unit):
    X, y = sample(K=3)
    scaled = fit_logistic(X * unit, y, C=unit**-2)
    assert_allclose(scaled.coef * unit, fit_logistic(X, y).coef)


@pytest.mark.parametrize("unit", [1e8, 1e30, 1e150])
def test_mixed_units_meet_the_condition_for_an_optimum(unit):
    X, y = sample()
    X = (X - 4) * [1 / unit, unit, 1]
    model = fit_logistic(X, y)
    gradient = X.T @ (model.predict_proba(X)[:, 1] - y) + model.coef[0]
    assert np.abs(gradient / X.std(axis=0)).max() < 1e-10


@pytest.mark.parametrize("x", [1, 1000, 1e9, 1e150])
def test_separable_classes_reach_the_true_optimum(x):
    score = brentq(lambda s: 2 * expit(-s) - s / x**2, 0, 800)
    model = fit_logistic([-x, x], ["sold", "unsold"])
    assert_allclose(model.coef * x, [[score]], rtol=1e-9)
    assert model.predict_proba([-1e6 * x, 1e6 * x]).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]])
@pytest.mark.parametrize("unit", [1e3, 1e9])
def test_one_separable_class_leaves_the_others_as_if_alone(order, unit):
    X, y = sample(K=3)
    X[y == 2, 0] += 100
    P = fit_logistic(X * unit, np.take(order, y)).predict_proba(X * unit)[:, order]
    alone = fit_logistic(X[y < 2], y[y < 2], C=2 * unit**2).predict_proba(X[y < 2])
    assert_allclose(P[y < 2, :2], alone, atol=1e-7)
    assert_allclose(P[y == 2, 2], 1)


def test_heavy_tails_where_a_full_newton_step_overshoots():
    for seed in (35, 97, 161):
        rng = np.random.default_rng(seed)
        X, y = rng.standard_cauchy((12, 3)) * 30, np.arange(12) % 3
        model = fit_logistic(X, y)
        residual = model.predict_proba(X) - np.eye(3)[y]
        assert_allclose(residual.T @ X, -model.coef, atol=1e-8)


@pytest.mark.parametrize("unit", [1, 1e9, 1e100])
def test_dependent_columns_share_the_weight_as_the_penalty_demands(unit):
    X, y = sample(n=1)
    single = fit_logistic(X * unit * 5, y).coef
    assert_allclose(fit_logistic(X * unit * [3, 4], y).coef, single * [0.6, 0.8])


def test_scores_too_small_to_move_a_probability_still_decide():
    assert fit_logistic([-1e-50, 1e-50], [0, 1]).predict([-1, 1]).tolist() == [0, 1]


def test_constant_columns_get_no_weight():
    X, y = sample()
    constant = np.where(y, 0.3, 0.1 + 0.2)
    assert fit_logistic(np.c_[X, constant], y).coef[0, -1] == 0
    model = fit_logistic([7, 7, 7, 7], [0, 1, 1, 1])
    assert_allclose(model.predict_proba([1e9]), [[0.25, 0.75]])


def test_a_fit_that_has_not_settled_is_refused():
    X, y = sample()
    with pytest.raises(ValueError, match="did not settle"):
        _newton(X, y, np.eye(3), np.zeros(3), max_steps=1)


def test_new_rows_are_checked():
    X, y = sample(n=2)
    table = pd.DataFrame(X / 100, columns=["a", "b"])
    model = fit_logistic(table, y[:, np.newaxis] == 1, C=1e6)
    assert_array_equal(model.predict(table[["b", "a"]]), model.predict(table))
    assert model.predict(table).dtype == bool
    with pytest.raises(ValueError, match="'b'"):
        model.predict(table[["a"]])
    with pytest.raises(ValueError, match="A score"):
        model.predict([[1e308, 1e308]])


@pytest.mark.parametrize(
    ("X", "y", "C", "message"),
    [
        ([1, 2], ["a", "a"], 1, "only one class, 'a'"),
        *[([1, 2], [0, 1], C, "C must be") for C in (0, -1, np.inf, np.nan, "1")],
        (range(101), range(101), 1, "limit is 100"),
        (np.eye(100), range(100), 1, "limit is 3,000"),
        ([1, 2], [0, None], 1, "missing"),
        (pd.DataFrame([1, 2]), pd.Series([0, 1])[::-1], 1, "different indexes"),
        ([-1e150, 1e150], [0, 1], 1e100, "separable"),
    ],
)
def test_refusals(X, y, C, message):
    with pytest.raises(ValueError, match=message):
        fit_logistic(X, y, C)


@pytest.mark.parametrize(
    ("m", "n", "K"),
    [(300, 10, 2), (1000, 3, 3), (100_000, 1, 2), (20_000, 8, 5), (40, 4000, 2)],
)
def test_peak_memory(m, n, K):
    X, y = sample(0, m, n, K)
    fit_logistic(X, y)  # so that NumPy has loaded all that it needs
    peak = peak_outside_lapack(lambda: fit_logistic(X, y))
    assert peak < 4 * 8 * (X.size + y.size)


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1], [1, 2, 0]])
@pytest.mark.parametrize("unit", [1e3, 1e7, 1e9])
def test_a_separable_class_gets_its_true_weights(order, unit):
    X, y = sample(K=3, n=1)
    X[y == 2] += 30
    model = fit_logistic(X * unit, np.take(order, y))
    # At the optimum, the class's tiny errors balance the penalty on its weight.
    P = model.predict_proba(X * unit)[:, order]
    errors = np.where(y == 2, -P[:, :2].sum(axis=1), P[:, 2])
    assert_allclose(errors @ X * unit, -model.coef[order[2]], rtol=1e-6)


@pytest.mark.parametrize("K", [2, 3])
def test_a_long_table_whose_sample_lacks_a_class(K):
    X, y = sample(m=5000, n=1, K=K)
    y[(y == 1) & (np.arange(5000) > 12)] = 0
    assert_equals_scikit_learn(X, y)


@pytest.mark.parametrize(
    ("y", "message"),
    [([0.5, 1.7, 2.1, 9.3], "like a quantity"), (["a", "b", "B ", "a"], "two ways")],
)
def test_labels_that_are_not_classes(y, message):
    with pytest.raises(ValueError, match=message):
        fit_logistic([1, 2, 3, 4], y)


def test_a_penalty_too_large_for_a_float_is_refused():
    with pytest.raises(ValueError, match="C must be"):
        fit_logistic([1, 2], [0, 1], C=10**400)
