from fractions import Fraction

import pytest

from benchmarks.exact import correct_digits, exact_least_squares


def test_a_line_worked_by_hand():
    assert exact_least_squares([0.5, 1, 1.5], [1, 2, 4]) == [Fraction(-2, 3), 3]


def test_dependent_columns():
    with pytest.raises(ValueError, match="dependent"):
        exact_least_squares([[1, 2], [2, 4], [3, 6]], [1, 2, 4])


@pytest.mark.parametrize(
    ("computed", "digits"), [([1, 2, 9], 16), ([1.001, 2.00002, 0], 3), ([50, 2, 0], 0)]
)
def test_the_worst_nonzero_coefficient_counts(computed, digits):
    exact = [Fraction(1), Fraction(2), Fraction(0)]
    assert correct_digits(computed, exact) == pytest.approx(digits)
