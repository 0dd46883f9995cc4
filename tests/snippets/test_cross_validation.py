import tracemalloc
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from snippets.cross_validation import cross_validate, shuffled_folds, stratified_folds
from snippets.logistic import fit_logistic
from snippets.metrics import f1_score

HALVES = [([0, 1], [2, 3]), ([2, 3], [0, 1])]


def fit_zero(X, y):
    return SimpleNamespace(predict=lambda rows: np.zeros(len(rows)))


def total_error(y, predicted):
    return np.abs(y - predicted).sum()


def assert_even_partition(folds, m):
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(m))
    assert np.ptp([len(test) for _, test in folds]) <= 1
    for train, test in folds:
        assert sorted([*train, *test]) == list(range(m))


@given(st.lists(st.integers(0, 20), min_size=1, max_size=5), st.integers(2, 6))
def test_folds_share_out_rows_and_classes_evenly(extra, k):
    y = np.repeat(list("abcde")[: len(extra)], np.add(extra, k))
    folds = stratified_folds(y, k)
    assert len(folds) == len(shuffled_folds(len(y), k)) == k
    assert_even_partition(folds, len(y))
    assert_even_partition(shuffled_folds(len(y), k), len(y))
    for label in set(y):
        assert np.ptp([np.sum(y[test] == label) for _, test in folds]) <= 1


@pytest.mark.parametrize(
    ("make", "rows"), [(shuffled_folds, 100), (stratified_folds, [0] * 50 + [1] * 50)]
)
def test_the_seed_decides_the_shuffle(make, rows):
    first, again, other = (make(rows, seed=seed)[0][1].tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("as_frame", [False, True])
def test_equals_scikit_learn_on_wine(as_frame):
    X, y = load_wine(return_X_y=True, as_frame=as_frame)
    X, y = X[::-1], y[::-1]  # a reversed index tells positions from labels
    folds = stratified_folds(y)
    model = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    expected = cross_val_score(model, X, y, cv=folds, scoring="f1_macro")
    assert_allclose(cross_validate(fit_logistic, f1_score, X, y, iter(folds)), expected)


@pytest.mark.parametrize("form", [list, pd.Series, pd.DataFrame, np.vstack])
def test_y_as_a_column_does_not_broadcast(form):
    scores = cross_validate(fit_zero, total_error, range(4), form([1, 2, 3, 4]), HALVES)
    assert_array_equal(scores, [7, 3])


def test_fit_sees_only_training_rows_with_their_cells_unchanged():
    seen = []

    def fit(X, y):
        seen.append(X.tolist())
        return fit_zero(X, y)

    rows = [["a", 1], ["b", 2], ["c", 3], ["d", 4]]
    masked = np.ma.array([1, 2, 3, 4], mask=[0, 1, 0, 0])
    for X in (rows, masked, [5, 6, 7, 8]):
        cross_validate(fit, total_error, X, range(4), HALVES[:1])
    assert seen == [rows[:2], [1, None], [5, 6]]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (stratified_folds, (["a"] * 9 + ["b"] * 2,), "'b' has 2 row"),
        (stratified_folds, (["a", None, "a"], 2), "missing"),
        *[(shuffled_folds, (4, k), "from 2 to 4") for k in (1, 5, 2.0)],
        (shuffled_folds, ([1, 2, 3],), "number of rows"),
        (shuffled_folds, (9, 3, -1), "seed"),
        (shuffled_folds, (50_000, 50_000), "Lower k"),
    ],
)
def test_bad_fold_requests(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize(
    ("folds", "message"),
    [
        (5, "pairs of train and test"),
        (HALVES[0], "Fold 0 must list"),
        ([], "in no fold"),
        ([([0, 1], [2])], "Row 3 of 4 is in no fold"),
        ([([0, 1, 2], [2, 3])], "tests row 2"),
        *[([([0, 1], test)], "from 0 to 3") for test in ([], [4], [-1], [True])],
    ],
)
def test_bad_folds(folds, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(fit_zero, total_error, range(4), range(4), folds)


def test_rows_out_of_step_and_missing_scores_are_refused():
    y = pd.Series(range(4))
    with pytest.raises(ValueError, match="different indexes"):
        cross_validate(fit_zero, total_error, y.to_frame(), y[::-1], HALVES)
    with pytest.raises(ValueError, match="scores has a missing value"):
        cross_validate(fit_zero, lambda y, predicted: np.nan, y, y, HALVES)


def test_peak_memory():
    y = np.arange(100_000) % 3
    tracemalloc.start()
    folds = stratified_folds(y, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * sum(train.nbytes + test.nbytes for train, test in folds)
