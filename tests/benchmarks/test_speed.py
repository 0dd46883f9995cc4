import numpy as np
import pytest

from benchmarks.speed import TASKS, compare, main, textbook_descent


def test_every_task_agrees_with_scikit_learn_and_is_reported(capsys):
    main(["--tasks", *TASKS, "--sizes", "300", "--columns", "12", "--seconds", "0"])
    report = capsys.readouterr().out
    assert all(report.count(f"| {name} |") == 2 for name in TASKS)
    assert "have 12 columns" in report
    assert "Geometric mean of 18 cases" in report
    assert "With `PCA()` in place of the full SVD" in report


def test_sides_that_disagree_stop_the_run():
    with pytest.raises(AssertionError):
        compare(lambda x: (x,), lambda x: (x + 1e-6,), (np.ones(3),), 1e-9, 0)


def test_memory_is_a_multiple_of_the_input():
    def three_copies(x):
        return (np.tile(x, 3).sum(),)

    result = compare(three_copies, three_copies, (np.ones(100_000),), 0, 0)
    assert result.memory == pytest.approx(3, abs=0.1)


def test_the_textbook_loop_finds_the_line():
    X = np.array([[1.0], [2.0], [3.0]])
    coef, losses = textbook_descent(X, 1 + 2 * X[:, 0], rate=0.25, steps=60)
    assert coef == pytest.approx([2])
    assert losses[:2] == pytest.approx([8 / 3, 2 / 3])
