"""Time the snippets beside scikit-learn, and measure their peak memory.

Run `python -m benchmarks.speed`; `--help` shows how to pick tasks and sizes. It prints
Markdown. Both sides get the same input and must give the same answer, or the run stops.
"""

import argparse
import os
import platform
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import LabelEncoder, OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from snippets.datasets import load_diamonds
from snippets.encoding import fit_label_encoder, fit_one_hot
from snippets.gradient_descent import fit_gradient_descent
from snippets.kmeans import fit_kmeans
from snippets.least_squares import fit_least_squares
from snippets.logistic import fit_logistic
from snippets.metrics import roc_auc
from snippets.normal_equation import fit_normal_equation
from snippets.pca import fit_pca
from snippets.scaling import fit_scaler

SIZES = (300, 30_000, 500_000)
FORMS = ("array", "DataFrame")
COLUMNS = 10
CLUSTERS = 5
LEVEL_COUNTS = (3, 5, 8, 12)
DESCENT = "gradient-descent"
DIAMONDS = Path(__file__).parents[1] / "docs" / "data" / "diamonds.csv.gz"

Inputs = tuple[Any, ...]
Answer = tuple[Any, ...]


def features(m: int, n: int, rng: np.random.Generator) -> Inputs:
    """Correlated columns, each with its own unit and offset."""
    mixing = np.eye(n) + 0.3
    X = rng.normal(size=(m, n)) @ mixing + np.arange(n)
    return (X * np.geomspace(0.1, 10, n),)


def regression(m: int, n: int, rng: np.random.Generator) -> Inputs:
    """Those columns, and a noisy linear function of them."""
    (X,) = features(m, n, rng)
    weights = np.resize([0.7, -0.5], n) / X.std(axis=0)
    return X, X @ weights + rng.logistic(size=m)


def classification(m: int, n: int, rng: np.random.Generator) -> Inputs:
    """Those columns, and two classes that overlap."""
    X, y = regression(m, n, rng)
    return X, (y > np.median(y)).astype(np.int64)


def scores(m: int, n: int, rng: np.random.Generator) -> Inputs:
    """Two classes, and a score that tells them apart imperfectly."""
    y = rng.integers(2, size=m)
    return y, y + rng.normal(size=m)


def clouds(m: int, n: int, rng: np.random.Generator) -> Inputs:
    """Round clouds whose edges touch."""
    centers = rng.normal(scale=1.5, size=(CLUSTERS, n))
    return (centers[rng.integers(CLUSTERS, size=m)] + rng.normal(size=(m, n)),)


def text_table(m: int, n: int, rng: np.random.Generator) -> Inputs:
    """Columns of text, each with a few levels."""
    names = np.array([f"level {i}" for i in range(max(LEVEL_COUNTS))], dtype=object)
    return (names[rng.integers(LEVEL_COUNTS, size=(m, len(LEVEL_COUNTS)))],)


def text_column(m: int, n: int, rng: np.random.Generator) -> Inputs:
    """The one of those columns with the most levels."""
    return (text_table(m, n, rng)[0][:, -1].copy(),)


def our_line(model: Any) -> Answer:
    return (np.append(model.intercept, model.coef),)


def their_line(model: Any) -> Answer:
    return (np.append(model.intercept_, model.coef_),)


def our_pca(X: Any) -> Answer:
    pca = fit_pca(X)
    return pca.explained_variance, pca.components


def their_pca(X: Any, solver: str) -> Answer:
    pca = PCA(svd_solver=solver).fit(X)
    return pca.explained_variance_, pca.components_


@dataclass(frozen=True)
class Task:
    """One job, done both ways.

    Attributes:
        against: What it is compared with, as printed.
        make: Makes the input arrays, from the rows, the columns and a generator.
        ours: Does the job with a snippet.
        theirs: Does the same job with scikit-learn.
        tolerance: How far the answers may differ, as a share of their largest entry.
        counted: Whether it enters the summary, which takes each job once.
    """

    against: str
    make: Callable[[int, int, np.random.Generator], Inputs]
    ours: Callable[..., Answer]
    theirs: Callable[..., Answer]
    tolerance: float = 1e-9
    counted: bool = True


TASKS = {
    "scaling": Task(
        "`StandardScaler`",
        features,
        lambda X: (fit_scaler(X).transform(X),),
        lambda X: (StandardScaler().fit_transform(X),),
    ),
    "normal-equation": Task(
        '`Ridge(alpha=0, solver="cholesky")`',
        regression,
        lambda X, y: our_line(fit_normal_equation(X, y)),
        lambda X, y: their_line(Ridge(alpha=0, solver="cholesky").fit(X, y)),
    ),
    "least-squares": Task(
        "`LinearRegression(tol=0)`",
        regression,
        lambda X, y: our_line(fit_least_squares(X, y)),
        lambda X, y: their_line(LinearRegression(tol=0).fit(X, y)),
    ),
    "logistic": Task(
        '`LogisticRegression(solver="newton-cholesky", tol=1e-8)`',
        classification,
        lambda X, y: our_line(fit_logistic(X, y)),
        lambda X, y: their_line(
            LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(X, y)
        ),
        tolerance=1e-6,
    ),
    "auc": Task(
        "`roc_auc_score`",
        scores,
        lambda y, score: (roc_auc(y, score, positive=1),),
        lambda y, score: (roc_auc_score(y, score),),
    ),
    "pca": Task(
        '`PCA(svd_solver="full")`', features, our_pca, lambda X: their_pca(X, "full")
    ),
    "pca-default": Task(
        "`PCA()`, which loses digits under a large offset (not in the summary)",
        features,
        our_pca,
        lambda X: their_pca(X, "auto"),
        tolerance=1e-6,
        counted=False,
    ),
    # The starts are random and the stopping rules differ, so compare what both lower.
    "k-means": Task(
        "`KMeans(n_init=10)`",
        clouds,
        lambda X: (fit_kmeans(X, CLUSTERS, starts=10).inertia,),
        lambda X: (KMeans(CLUSTERS, n_init=10, random_state=0).fit(X).inertia_,),
        tolerance=1e-4,
    ),
    "label-encoding": Task(
        "`LabelEncoder`",
        text_column,
        lambda values: (fit_label_encoder(values).transform(values),),
        lambda values: (LabelEncoder().fit_transform(values),),
        tolerance=0,
    ),
    "one-hot": Task(
        "`OneHotEncoder(sparse_output=False)`",
        text_table,
        lambda table: (fit_one_hot(table).transform(table),),
        lambda table: (OneHotEncoder(sparse_output=False).fit_transform(table),),
        tolerance=0,
    ),
}


@dataclass(frozen=True)
class Result:
    """Each side's best time in seconds, and our peak memory as a multiple."""

    ours: float
    theirs: float
    memory: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def compare(
    ours: Callable[..., Answer],
    theirs: Callable[..., Answer],
    inputs: Inputs,
    tolerance: float,
    seconds: float,
) -> Result:
    """Check that two functions agree, which also warms them up, then measure them."""
    answer = ours(*inputs)
    for mine, reference in zip(answer, theirs(*inputs), strict=True):
        gap = tolerance * np.abs(reference).max()
        np.testing.assert_allclose(mine, reference, rtol=0, atol=gap, strict=True)

    # The sides take turns, so that a slow spell of the machine hits both.
    our_times: list[float] = []
    their_times: list[float] = []
    stop = time.perf_counter() + seconds
    while len(our_times) < 3 or time.perf_counter() < stop:
        for function, times in ((ours, our_times), (theirs, their_times)):
            start = time.perf_counter()
            function(*inputs)
            times.append(time.perf_counter() - start)

    tracemalloc.start()
    ours(*inputs)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    cells = max(sum(map(np.size, inputs)), sum(map(np.size, answer)))
    return Result(min(our_times), min(their_times), peak / (8 * cells))


def run_case(name: str, m: int, n: int, form: str, seconds: float) -> Result:
    """Measure one task on m rows, given as arrays or as pandas objects."""
    print(case_name(name, m, form), file=sys.stderr)
    task = TASKS[name]
    inputs = task.make(m, n, np.random.default_rng(0))
    if form == "DataFrame":
        inputs = tuple(
            pd.DataFrame(a).add_prefix("x") if a.ndim == 2 else pd.Series(a)
            for a in inputs
        )
    return compare(task.ours, task.theirs, inputs, task.tolerance, seconds)


def textbook_descent(X: Any, y: Any, rate: float, steps: int) -> Answer:
    """Standardize, then descend with every step reading all m rows."""
    m, scale = len(X), X.std(axis=0)
    X_b = np.c_[np.ones(m), (X - X.mean(axis=0)) / scale]
    target = y - y.mean()
    theta, residual = np.zeros(X_b.shape[1]), -target
    losses = [residual @ residual / m]
    for _ in range(steps):
        theta -= rate * 2 / m * (X_b.T @ residual)
        residual = X_b @ theta - target
        losses.append(residual @ residual / m)
    return theta[1:] / scale, np.array(losses)


def descent_report(seconds: float) -> str:
    """Compare gradient descent with the textbook loop, for the same rate and steps."""
    print(DESCENT, file=sys.stderr)
    diamonds = load_diamonds(DIAMONDS)
    X = diamonds[["carat", "depth", "table", "x", "y", "z"]].to_numpy()
    y = diamonds["price"].to_numpy(dtype=float)
    plan = fit_gradient_descent(X, y)
    steps = len(plan.loss_history) - 1

    def ours(X: Any, y: Any) -> Answer:
        model = fit_gradient_descent(X, y)
        return model.coef, model.loss_history

    def theirs(X: Any, y: Any) -> Answer:
        return textbook_descent(X, y, plan.rate, steps)

    result = compare(ours, theirs, (X, y), 1e-9, seconds)
    cells = {
        "Gradient descent": f"diamonds, {len(X):,} × {X.shape[1]}",
        "Steps": f"{steps:,}",
        "Snippet": milliseconds(result.ours),
        "Textbook loop": milliseconds(result.theirs),
        "Ratio": f"{result.ratio:.0f}x",
        "Peak memory": f"{result.memory:.1f}x",
    }
    return markdown_table(list(cells), [list(cells.values())])


def library_report(
    names: Sequence[str], sizes: Sequence[int], n: int, seconds: float
) -> str:
    """Compare the named tasks with scikit-learn, at each size and in both forms."""
    cases = [(m, form) for m in sizes for form in FORMS]
    results = {
        (name, m, form): run_case(name, m, n, form, seconds)
        for name in names
        for m, form in cases
    }
    ratios, costs = [], []
    for name in names:
        row = [results[name, m, form] for m, form in cases]
        ratios.append([name, TASKS[name].against, *(f"{r.ratio:.2f}x" for r in row)])
        costs.append([name, *(f"{milliseconds(r.ours)}, {r.memory:.1f}x" for r in row)])
    headings = [f"{m:,} {form}" for m, form in cases]
    parts = [
        "scikit-learn's time divided by the snippet's, by rows and form of input. "
        f"Above 1x the snippet is faster. Tables of numbers have {n} columns.",
        markdown_table(["Task", "Against", *headings], ratios),
    ]
    if counted := {key: r.ratio for key, r in results.items() if TASKS[key[0]].counted}:
        worst = min(counted, key=counted.__getitem__)
        parts.append(
            f"Geometric mean of {len(counted)} cases: "
            f"**{geometric_mean(counted.values()):.2f}x**. "
            f"Worst: **{counted[worst]:.2f}x** ({case_name(*worst)})."
        )
    if {"pca", "pca-default"} <= set(names):
        stricter = [r.ratio for key, r in results.items() if key[0] != "pca"]
        parts.append(
            "With `PCA()` in place of the full SVD, the mean is "
            f"{geometric_mean(stricter):.2f}x, and the worst {min(stricter):.2f}x."
        )
    hungriest = max(results, key=lambda key: results[key].memory)
    parts += [
        "The snippet's time, and its peak memory (by `tracemalloc`) as a multiple of "
        "the float64 input or output, whichever is larger.",
        markdown_table(["Task", *headings], costs),
        f"Most memory: **{results[hungriest].memory:.1f}x** ({case_name(*hungriest)}).",
    ]
    return "\n\n".join(parts)


def case_name(name: str, m: int, form: str) -> str:
    return f"{name}, {m:,} rows, {form}"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    names = [*TASKS, DESCENT]
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("--tasks", nargs="+", choices=names, default=names, help="default: all")
    add("--sizes", nargs="+", type=int, default=SIZES, help="rows: %(default)s")
    add("--columns", type=int, default=COLUMNS, help="of numbers: %(default)s")
    add("--threads", type=int, default=1, help="for BLAS and OpenMP: %(default)s")
    add("--seconds", type=float, default=1, help="to repeat a case for: %(default)s")
    options = parser.parse_args(arguments)
    if min(options.columns, options.threads) < 1:
        parser.error("--columns and --threads must be 1 or more")
    if min(options.sizes) < max(100, options.columns + 2):
        parser.error("--sizes must be 100 or more, and exceed --columns by 2")
    return options


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse_options(arguments)
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, pandas "
        f"{pd.__version__}, scikit-learn {sklearn.__version__}; {platform.system()} "
        f"{platform.machine()}, {os.cpu_count()} cores, {options.threads} thread(s) on "
        "each side. Each time is the best of three or more runs, after a warm-up."
    )
    with threadpool_limits(options.threads):
        if names := [name for name in TASKS if name in options.tasks]:
            shapes = options.sizes, options.columns
            print("\n" + library_report(names, *shapes, options.seconds))
        if DESCENT in options.tasks:
            print("\n" + descent_report(options.seconds))


if __name__ == "__main__":
    main()
