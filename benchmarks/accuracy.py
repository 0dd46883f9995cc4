"""Correct digits of every regression solver: `python -m benchmarks.accuracy`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from statistics import mean

import numpy as np
from sklearn.linear_model import LinearRegression

from benchmarks.exact import correct_digits, exact_least_squares
from snippets.arrays import Floats
from snippets.gradient_descent import fit_gradient_descent
from snippets.least_squares import fit_least_squares
from snippets.linear_model import LinearModel
from snippets.normal_equation import fit_normal_equation
from snippets.refinement import fit_refined

SNIPPETS: dict[str, Callable[[Floats, Floats], LinearModel]] = {
    "fit_normal_equation": fit_normal_equation,
    "fit_gradient_descent": fit_gradient_descent,
    "fit_least_squares": fit_least_squares,
    "fit_refined": fit_refined,
}
REFERENCE = "LinearRegression(tol=0)"
POLYNOMIALS = {(0, 1): (2, 4, 6, 8, 10), (1, 3): (3, 7, 10), (0, 20): (5, 10)}
RESIDUALS = {"small": 1e-10, "large": 1.0}  # in standard deviations of the signal


@dataclass(frozen=True)
class Case:
    """One regression problem: X has shape (m, n), and y shape (m,)."""

    name: str
    residual: str
    X: Floats
    y: Floats

    @property
    def X_b(self) -> Floats:
        return with_ones(self.X)

    @property
    def condition(self) -> float:
        """The condition number of X_b, with every column scaled to length 1."""
        return float(np.linalg.cond(self.X_b / np.linalg.norm(self.X_b, axis=0)))


def with_ones(X: Floats) -> Floats:
    return np.column_stack([np.ones(len(X)), X])


def designs(m: int, random: np.random.Generator) -> Iterator[tuple[str, Floats]]:
    """Yield named matrices of m rows, from harmless to nearly singular."""
    for (low, high), degrees in POLYNOMIALS.items():
        x = np.linspace(low, high, m)
        for degree in degrees:
            powers = np.vander(x, degree + 1, increasing=True)[:, 1:]
            yield f"Degree {degree} on [{low}, {high}]", powers
    for digits in (2, 4, 7, 10):
        X = random.normal(size=(m, 4))
        X[:, 3] = X[:, 0] + X[:, 1] + 10.0**-digits * X[:, 3]
        yield f"x₃ = x₀ + x₁ ± 1e-{digits}", X


def cases(rows: tuple[int, ...] = (100, 10_000), seed: int = 0) -> Iterator[Case]:
    """Yield every design at every size, with a small and with a large residual."""
    random = np.random.default_rng(seed)
    for m in rows:
        for (name, X), residual in product(designs(m, random), RESIDUALS):
            X_b = with_ones(X)
            signal = X_b @ random.uniform(1, 2, len(X_b.T))
            # Noise perpendicular to the columns is the hard kind: the true θ stays
            # near 1, while a solver's error grows with the squared condition number.
            Q, _ = np.linalg.qr(X_b)
            noise = random.normal(size=m)
            noise -= Q @ (Q.T @ noise)
            y = signal + RESIDUALS[residual] * signal.std() * noise
            yield Case(name, residual, X, y)


def measure(case: Case) -> dict[str, float | None]:
    """Return each solver's correct digits, or None where it refuses."""
    exact = exact_least_squares(case.X, case.y)
    digits: dict[str, float | None] = {}
    for name, fit in SNIPPETS.items():
        try:
            model = fit(case.X, case.y)
        except ValueError:
            digits[name] = None
        else:
            digits[name] = correct_digits([model.intercept, *model.coef], exact)
    library = LinearRegression(tol=0).fit(case.X, case.y)
    digits[REFERENCE] = correct_digits([library.intercept_, *library.coef_], exact)
    return digits


def table(problems: list[Case]) -> str:
    """Return a Markdown table with a row for each case, then a summary."""
    results = [measure(case) for case in problems]
    solvers = [*SNIPPETS, REFERENCE]
    rows = [
        ["Problem", "Rows", "Residual", "Condition", *(f"`{s}`" for s in solvers)],
        ["---", "--:", "---", "--:", *("--:" for _ in solvers)],
    ]
    for case, result in zip(problems, results, strict=True):
        cells = ["refuses" if d is None else f"{d:.1f}" for d in result.values()]
        size, condition = f"{len(case.y):,}", f"{case.condition:.0e}"
        rows.append([case.name, size, case.residual, condition, *cells])
    answered = [[d for r in results if (d := r[s]) is not None] for s in solvers]
    summaries: dict[str, Callable[[list[float]], str]] = {
        "Mean, where it answers": lambda d: f"{mean(d):.1f}" if d else "",
        "Worst, where it answers": lambda d: f"{min(d):.1f}" if d else "",
        "Refusals": lambda d: str(len(results) - len(d)),
    }
    for title, summary in summaries.items():
        rows.append([f"**{title}**", "", "", "", *map(summary, answered)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    print("Correct digits of the worst coefficient, intercept included (16 at most).\n")
    print(table(list(cases())))
