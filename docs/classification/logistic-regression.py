"""Logistic regression."""

# %% students
import numpy as np

import snippets.drawing as draw
from snippets.logistic import fit_logistic

studied, result = np.arange(1, 7), np.array([0, 0, 1, 0, 1, 1])
grid = np.linspace(-0.5, 7.5, 161)
straight = np.polyval(np.polyfit(studied, result, 1), grid)
curved = fit_logistic(studied, result, C=1e10).predict_proba(grid)[:, 1]

pair = draw.panels(2, xlabel="hours of study", ylabel="chance of passing")
for ax, heights in zip(pair, [straight, curved], strict=True):
    ax.set(ylim=(-0.5, 1.5), yticks=[0, 0.5, 1])
    ax.hlines([0, 1], -0.5, 7.5, color=draw.FAINT, lw=1)
    ax.plot(grid, heights, color=draw.ORANGE)
    ax.plot(studied, result, "o", color=draw.BLUE, zorder=3)
    draw.label(ax, "passed", (4, 1.03), "above", draw.BLUE)
    draw.label(ax, "failed", (3, -0.03), "below", draw.BLUE)
impossible = np.where((straight < 0) | (straight > 1), straight, np.nan)
pair[0].plot(grid, impossible, color=draw.RED, lw=4)
pair[0].set_title("A straight line")
pair[1].set_title("A sigmoid")

# %% cost
ax = draw.canvas(xlabel="probability given to what happened", ylabel="log loss")
ax.set(xlim=(0, 1.05), ylim=(0, 5.3))
given = np.geomspace(0.005, 1, 100)
ax.plot(given, -np.log(given), color=draw.RED)
for at, words, side in [
    (0.01, "sure and wrong", "right"),
    (0.5, "undecided", "above"),
    (0.9, "sure and right", "above"),
]:
    ax.plot(at, -np.log(at), "o", color=draw.INK)
    draw.label(ax, words, (at, 0.1 - np.log(at)), side)


# %% newton-picture
def loss_along(slope):
    scores = slope * (studied - 3.5)
    return np.mean(np.logaddexp(0, scores) - result * scores)


slopes = np.linspace(-0.4, 2.4, 80)
tilt = np.mean((0.5 - result) * (studied - 3.5))
bend = np.mean(0.25 * (studied - 3.5) ** 2)
parabola = np.log(2) + tilt * slopes + bend * slopes**2 / 2
jump = -tilt / bend

ax = draw.canvas(xlabel="slope θ₁", ylabel="loss J", ylim=(0.3, 1))
ax.plot(slopes, [loss_along(slope) for slope in slopes], color=draw.BLUE)
ax.plot(slopes, parabola, "--", color=draw.ORANGE)
ax.plot([0, jump], [np.log(2), loss_along(jump)], "o", color=draw.INK)
ax.vlines(jump, loss_along(jump), np.log(2) + tilt * jump / 2, color=draw.INK, lw=1)
draw.label(ax, "start", (0, np.log(2)), "above right")
draw.label(ax, "after one step", (jump, loss_along(jump)), "below left")
lowest = min(np.linspace(1, 1.5, 51), key=loss_along)
ax.plot(lowest, loss_along(lowest), "x", color=draw.INK, ms=8, mew=2)
draw.label(ax, "minimum", (lowest, loss_along(lowest)), "below right")
draw.label(ax, "parabola", (1.85, 0.88), "left", draw.ORANGE)
draw.label(ax, "loss", (2.2, loss_along(2.2)), "above", draw.BLUE)

# %% newton
import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))  # np.exp(z) is e to the power z


def newton(X_b, y, steps):
    theta = np.zeros(X_b.shape[1])
    for _ in range(steps):
        p = sigmoid(X_b @ theta)
        gradient = X_b.T @ (p - y) / len(y)
        bend = p * (1 - p)  # one number for each row
        hessian = (X_b.T * bend) @ X_b / len(y)  # every H_jk at once
        theta = theta - np.linalg.solve(hessian, gradient)
    return theta


hours = np.array([1, 2, 3, 4, 5, 6])
passed = np.array([0, 0, 1, 0, 1, 1])
X_b = np.c_[np.ones(6), hours]

for steps in range(1, 7):
    print(steps, newton(X_b, passed, steps).round(4))

# %% check-newton
theta = newton(X_b, passed, 10)
slope_found, odds_factor = theta[1], np.exp(theta[1])
assert np.array_equal(newton(X_b, passed, 5).round(4), theta.round(4))
assert np.isclose(-theta[0] / theta[1], 3.5)
assert np.allclose(newton(X_b, passed, 1), [-3.5 * jump, jump])
assert 0.5 < jump / theta[1] < 1 and abs(lowest - theta[1]) < 0.01
assert np.allclose(sigmoid(theta[0] + theta[1] * grid), curved)
assert straight.min() < 0 and straight.max() > 1
assert sigmoid(np.array([-2, 0, 2])).round(2).tolist() == [0.12, 0.5, 0.88]
assert (-np.log([0.9, 0.5, 0.01])).round(2).tolist() == [0.11, 0.69, 4.61]

# %% separable
tidy = np.array([0, 0, 0, 1, 1, 1])
for steps in [3, 6, 9, 12]:
    print(f"{steps:2} steps: slope {newton(X_b, tidy, steps)[1]:.1f}")

# %% check-separable
assert np.all(np.diff([newton(X_b, tidy, s)[1] for s in (3, 6, 9, 12)]) > 5)

# %% penalty
ax = draw.canvas(xlabel="hours of study", ylabel="chance of passing", xlim=(-0.5, 9.7))
for C, style, side in [(0.1, ":", "below"), (1, "--", "below"), (1000, "-", "above")]:
    chances = fit_logistic(hours, tidy, C=C).predict_proba(grid)[:, 1]
    ax.plot(grid, chances, style, color=draw.ORANGE)
    draw.label(ax, f"C = {C}", (7.5, chances[-1] + 0.01), f"{side} right", draw.ORANGE)
ax.plot(hours, tidy, "o", color=draw.BLUE)
ax.set(ylim=(-0.05, 1.17), xticks=[0, 2, 4, 6], yticks=[0, 0.5, 1])

# %% penalised
from snippets.logistic import fit_logistic

for C in [0.1, 1, 1000]:
    coef = fit_logistic(hours, tidy, C).coef  # one score, one feature
    print(f"C = {C}: slope {coef[0, 0]:.2f}")

# %% check-penalised
held = [fit_logistic(hours, tidy, C) for C in (0.1, 1, 1000)]
assert np.all(np.diff([fit.coef[0, 0] for fit in held]) > 0)
pull = hours @ (held[0].predict_proba(hours)[:, 1] - tidy) / 6
assert np.isclose(pull + held[0].coef[0, 0] / (0.1 * 6), 0)
assert (np.exp([2, 1, 0]) / np.exp([2, 1, 0]).sum()).round(2).tolist() == [
    0.67,
    0.24,
    0.09,
]

# %% split
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split

X, y = load_wine(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, random_state=42, stratify=y
)
print("train", np.bincount(y_train), "test", np.bincount(y_test))

# %% wine
from sklearn.preprocessing import StandardScaler

scaler = StandardScaler().fit(X_train)
Z_train, Z_test = scaler.transform(X_train), scaler.transform(X_test)

model = fit_logistic(Z_train, y_train)
print("weights", model.coef.shape)
print("right:", np.sum(model.predict(Z_test) == y_test), "of", len(y_test))

# %% check-wine
wines, measurements = X.shape
assert np.allclose(np.bincount(y_test), 0.3 * np.bincount(y), atol=1)
assert np.sum(model.predict(Z_test) != y_test) == 1

# %% regions
two = X_train[:, [0, 6]]
small = fit_logistic(Z_train[:, [0, 6]], y_train)
across, up = np.meshgrid(np.linspace(10.8, 15.2, 120), np.linspace(0, 5.4, 120))
spots = (np.c_[across.ravel(), up.ravel()] - two.mean(axis=0)) / two.std(axis=0)
logs = np.log(small.predict_proba(spots))

ax = draw.canvas(height=3.6, xlabel="alcohol", ylabel="flavanoids")
looks = [
    (draw.BLUE, "o", (14, 4.7)),
    (draw.GREEN, "^", (10.8, 4.3)),
    (draw.PURPLE, "s", (14.3, 0.3)),
]
for k, (color, marker, at) in enumerate(looks):
    lead = (logs[:, k] - np.delete(logs, k, axis=1).max(axis=1)).reshape(up.shape)
    ax.contourf(across, up, lead, [0, 1000], colors=[color], alpha=0.12)
    ax.contour(across, up, lead, [0], colors=[draw.GREY], linewidths=0.8)
    ax.plot(*two[y_train == k].T, marker, color=color, ms=5, mew=0)
    draw.label(ax, f"class {k}", at, "right", color)

# %% check-regions
assert [load_wine().feature_names[j] for j in (0, 6)] == ["alcohol", "flavanoids"]
assert np.mean(small.predict(Z_train[:, [0, 6]]) == y_train) > 0.85

# %% library
from sklearn.linear_model import LogisticRegression

library = LogisticRegression(max_iter=1000).fit(Z_train, y_train)
assert np.allclose(library.coef_, model.coef, atol=0.01)

wine = Z_test[:1]  # one row, still as a table
print("decision_function", library.decision_function(wine).round(1))
print("predict_proba    ", library.predict_proba(wine).round(3))
print("predict          ", library.predict(wine))

# %% check-library
exact = LogisticRegression(tol=1e-12, solver="newton-cg").fit(Z_train, y_train)
assert np.allclose(exact.coef_, model.coef, atol=1e-6)
raised = np.exp(library.decision_function(wine))
assert np.allclose(raised / raised.sum(), library.predict_proba(wine))

# %% unscaled warns=ConvergenceWarning
raw = LogisticRegression(max_iter=1000).fit(X_train, y_train)

# %% scaled
print("steps after scaling:", library.n_iter_[0])

# %% check-scaled
spread_ratio = X_train.std(axis=0).max() / X_train.std(axis=0).min()
assert library.n_iter_[0] < 30 and raw.n_iter_[0] == 1000

# %% paper-solution
p = sigmoid(X_b @ np.zeros(2))
print("gradient", (X_b.T @ (p - passed) / 6).round(3))

# %% check-paper
assert np.allclose(X_b.T @ (p - passed), [0, -3.5])
assert np.isclose(loss_along(0), np.log(2))

# %% softmax
import numpy as np


def softmax(scores):
    """Turn each row of scores, shape (m, K), into probabilities."""
    raised = np.exp(scores)
    return raised / raised.sum(axis=1, keepdims=True)


with np.errstate(all="ignore"):  # hide the overflow warnings
    print(softmax(np.array([[2.0, 1, 0], [1002, 1001, 1000]])).round(2))

# %% softmax-solution
import numpy as np


def softmax(scores):
    """Turn each row of scores, shape (m, K), into probabilities."""
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)


print(softmax(np.array([[2.0, 1, 0], [1002, 1001, 1000]])).round(2))

# %% softmax-check
import numpy as np

modest = np.log([[1.0, 3], [4, 1], [1, 1]])
shares = [[0.25, 0.75], [0.8, 0.2], [0.5, 0.5]]
with np.errstate(all="ignore"):
    plain, huge = softmax(modest), softmax(modest + 5000)
    mixed = softmax(modest + np.array([[5000], [0], [-5000]]))
    wide = softmax(np.array([[0.0, 5000]]))
assert np.shape(plain) == (3, 2), "The result should have the shape of the scores."
assert np.allclose(plain, shares), "Small scores should give the same answer as before."
assert np.allclose(huge, shares), "Large scores still fail. Subtract before np.exp."
assert np.allclose(mixed, shares), "Each row needs its own shift. Use axis=1."
assert np.allclose(wide, [[0, 1]]), "Subtract the largest score, so none is above 0."

# %% bug warns=RuntimeWarning
z = np.array([-2.0, 3.0, 40.0])
truth = np.array([0, 1, 1])

p = sigmoid(z)
losses = -truth * np.log(p) - (1 - truth) * np.log(1 - p)  # np.log is ln
print(losses.mean())

# %% check-bug
assert p[2] == 1 and np.array_equal(z > 0, truth) and np.isnan(losses.mean())

# %% bug-solution
losses = np.logaddexp(0, z) - truth * z
print(f"{losses.mean():.4f}")

# %% check-bug-solution
assert np.allclose(losses, -np.log([1 - p[0], p[1], p[2]]))

# %% forgot
print("right:", np.sum(library.predict(X_test) == y_test), "of", len(y_test))

# %% check-forgot
assert library.score(X_test, y_test) < 0.5

# %% forgot-solution
from sklearn.pipeline import make_pipeline

both = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
both.fit(X_train, y_train)
print("right:", np.sum(both.predict(X_test) == y_test), "of", len(y_test))

# %% check-forgot-solution
assert np.array_equal(both.predict(X_test), model.predict(Z_test))
