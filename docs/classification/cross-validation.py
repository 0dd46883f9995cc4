"""Cross-validation."""

# %% one-split
import numpy as np
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def new_model():
    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))


X, y = load_wine(return_X_y=True)
single = []
for seed in range(25):
    X_fit, X_held, y_fit, y_held = train_test_split(
        X, y, test_size=0.3, random_state=seed, stratify=y
    )
    model = new_model().fit(X_fit, y_fit)
    single.append(model.score(X_held, y_held))
print(f"accuracy from {min(single):.3f} to {max(single):.3f}")

# %% check-one-split
wines, held = len(y), len(y_held)
one_wine, worst = 100 / held, 1 - min(single)
assert max(single) == 1 and worst > 0.05

# %% five-folds
import snippets.drawing as draw

ax = draw.canvas(height=2.8, xlim=(0.4, 10.6), ylim=(5.6, 0.4), xlabel="row")
ax.set_xticks(range(1, 11))
ax.set_yticks(range(1, 6), [f"round {i}" for i in range(1, 6)])
ax.spines[:].set_visible(False)
ax.tick_params(length=0)
for turn, fold in np.ndindex(5, 5):
    color, word = (draw.ORANGE, "test") if turn == fold else (draw.BLUE, "train")
    shade = 0.25 if turn == fold else 0.08
    ax.barh(turn + 1, 1.9, 0.8, 2 * fold + 0.55, color=color, alpha=shade)
    weight = "bold" if turn == fold else "normal"
    ax.text(2 * fold + 1.5, turn + 1, word, ha="center", va="center", weight=weight)


# %% by-hand
def accuracy_by_fold(fold):
    """`fold` holds each row's fold number, shape (m,)."""
    scores = []
    for j in np.unique(fold):  # each fold number, once
        test = fold == j  # True in the rows of this fold
        model = new_model().fit(X[~test], y[~test])  # ~ is "not"
        scores.append(model.score(X[test], y[test]))
    return np.array(scores)


dealt = np.arange(len(y)) % 5  # 0, 1, 2, 3, 4, 0, 1, ...
shuffled = np.random.default_rng(0).permutation(dealt)
scores = accuracy_by_fold(shuffled)
print(scores.round(3), f"mean {scores.mean():.3f}")

# %% steadier
from snippets.logistic import fit_logistic


def mean_accuracy(fold):  # the same model, without the pipeline's overhead
    right = []
    for test in fold == np.arange(5)[:, np.newaxis]:
        Z = (X - X[~test].mean(axis=0)) / X[~test].std(axis=0)
        model = fit_logistic(Z[~test], y[~test])
        right.append(np.mean(model.predict(Z[test]) == y[test]))
    return np.mean(right)


shuffles = [np.random.default_rng(seed).permutation(dealt) for seed in range(25)]
repeated = [mean_accuracy(fold) for fold in shuffles]
pair = draw.panels(2, 2.8, xlim=(0.935, 1.007), ylim=(0, 15), xlabel="accuracy")
titles = ["One split", "Mean of five folds"]
for ax, values, title in zip(pair, [single, repeated], titles, strict=True):
    places, counts = np.unique(np.round(np.array(values) / 0.004), return_counts=True)
    for place, count in zip(places, counts, strict=True):
        ax.plot([0.004 * place] * count, range(1, count + 1), "o", c=draw.BLUE, ms=5)
    ax.set(title=title, ylabel="shuffles", yticks=[0, 5, 10, 15])

# %% check-steadier
split_spread, fold_spread = np.std(single), np.std(repeated)
assert fold_spread < split_spread / 2 and counts.max() < 15
assert min(single + repeated) > 0.935 and np.isclose(repeated[0], scores.mean())

# %% sorted-rows
blocks = np.arange(len(y)) * 3 // len(y)  # 0, 0, ..., 1, 1, ..., 2, 2
print(accuracy_by_fold(blocks).round(2))

# %% classes
from snippets.cross_validation import stratified_folds

cut = [y[blocks == j] for j in range(3)]
fair = [y[test] for _, test in stratified_folds(y, k=3)]
pair = draw.panels(2, 2.8, ylabel="wines in the fold", ylim=(0, 62))
titles = ["Cut in order", "Stratified"]
for ax, parts, title in zip(pair, [cut, fair], titles, strict=True):
    table = np.array([np.bincount(part, minlength=3) for part in parts])
    for k, color in enumerate([draw.BLUE, draw.GREEN, draw.PURPLE]):
        below = table[:, :k].sum(axis=1)
        bars = ax.bar(range(3), table[:, k], bottom=below, color=color, alpha=0.25)
        words = [f"class {k}" if count > 8 else "" for count in table[:, k]]
        ax.bar_label(bars, words, label_type="center")
    ax.set_xticks(range(3), ["fold 0", "fold 1", "fold 2"])
    ax.set_title(title)

# %% check-sorted-rows
assert np.all(np.diff(y) >= 0) and np.all(y[blocks != 0] != 0)
assert accuracy_by_fold(blocks)[0] < 0.05 and np.all(y[blocks != 2] != 2)
assert np.ptp(table, axis=0).max() <= 1

# %% snippet
from snippets.cross_validation import cross_validate, stratified_folds
from snippets.metrics import f1_score


def fit(X, y):
    return new_model().fit(X, y)


folds = stratified_folds(y, k=3)
print(cross_validate(fit, f1_score, X, y, folds).round(2))

# %% check-snippet
assert cross_validate(fit, f1_score, X, y, folds).min() > 0.9

# %% library
from sklearn.model_selection import cross_val_score

theirs = cross_val_score(new_model(), X, y, cv=folds, scoring="f1_macro")
assert np.allclose(theirs, cross_validate(fit, f1_score, X, y, folds))


# %% choose
def model_with(C):
    model = new_model()
    classifier = model[-1]  # the pipeline's last step
    if hasattr(classifier, "alpha"):  # scikit-learn 1.10 and later
        classifier.alpha = 1 / C
    else:
        classifier.C = C
    return model


X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, random_state=42, stratify=y
)
by_setting = {}  # the five scores for each C
for C in [0.001, 0.01, 1, 100]:
    f1 = cross_val_score(model_with(C), X_train, y_train, scoring="f1_macro")
    by_setting[C] = f1
    print(f"C = {C:<5}  mean {f1.mean():.5f}  spread {f1.std():.3f}")

# %% final
final = model_with(C=1).fit(X_train, y_train)
print(f"test F1 {f1_score(y_test, final.predict(X_test)):.3f}")

# %% check-choose
tried = list(by_setting.values())
means = np.mean(tried, axis=1)
assert round(means[2], 5) == 0.98341 and means[0] < 0.7
assert np.ptp(means[1:]) < np.std(tried[1:], axis=1).min()

# %% leak
from sklearn.feature_selection import SelectKBest

noise = np.random.default_rng(3).normal(size=(100, 5000))
coin = np.arange(100) % 2  # the labels: 0, 1, 0, 1, ...

chosen = SelectKBest(k=20).fit_transform(noise, coin)  # sees every row
leaky = cross_val_score(LogisticRegression(), chosen, coin).mean()
print(f"accuracy {leaky:.2f}")

# %% sealed
whole = make_pipeline(SelectKBest(k=20), LogisticRegression())
honest = cross_val_score(whole, noise, coin).mean()
print(f"accuracy {honest:.2f}")

# %% check-leak
assert leaky > 0.8 and abs(honest - 0.5) < 0.1

# %% scale-first
Z_train = StandardScaler().fit_transform(X_train)  # sees every fold
early = cross_val_score(LogisticRegression(), Z_train, y_train, scoring="f1_macro")
print(f"mean {early.mean():.5f}")

# %% check-scale-first
assert np.allclose(early, tried[2])

# %% paper-solution
values = np.array([1, 3, 5, 7, 9, 11])
for fold in ([0, 0, 1, 1, 2, 2], [0, 1, 2, 2, 1, 0]):
    tests = [np.array(fold) == j for j in range(3)]
    errors = []
    for test in tests:
        prediction = values[~test].mean()
        errors.append(np.abs(values[test] - prediction).mean())
    print(np.array(errors), f"mean {np.mean(errors):.2f}")

# %% check-paper
from itertools import permutations

assert errors == [5, 3, 1] and all(values[~t].mean() == 6 for t in tests)
thirds = [np.arange(6) // 2 == j for j in range(3)]
assert [values[~t].mean() for t in thirds] == [8, 6, 4]
assert [np.abs(values[t] - values[~t].mean()).mean() for t in thirds] == [6, 1, 6]
pairings = {
    frozenset(frozenset(order[i : i + 2]) for i in (0, 2, 4))
    for order in permutations(values.tolist())
}
results = [
    np.mean([abs(v - (values.sum() - sum(two)) / 4) for two in pairing for v in two])
    for pairing in pairings
]
all_pairings = np.mean(results)
assert len(results) == 15 and np.allclose([min(results), max(results)], [3, 13 / 3])

# %% groups
import numpy as np


def group_folds(patient, k):
    """Return each row's fold number, from 0 to k − 1."""
    return np.arange(len(patient)) % k  # this deals out rows


print(group_folds(np.array([7, 7, 7, 2, 2, 9, 4, 4]), k=2))

# %% groups-solution
import numpy as np


def group_folds(patient, k):
    """Return each row's fold number, from 0 to k − 1."""
    _, number = np.unique(patient, return_inverse=True)
    return number % k


print(group_folds(np.array([7, 7, 7, 2, 2, 9, 4, 4]), k=2))

# %% groups-check
import numpy as np

ids = np.array([30, 12, 30, 6, 12, 90, 6, 33, 33, 60, 30])
answer = np.asarray(group_folds(ids, 3))
assert answer.shape == ids.shape, "Return one fold number for each row."
assert all(len(set(answer[ids == one])) == 1 for one in ids), (
    "Some patient still has rows in two folds."
)
assert set(answer) == {0, 1, 2}, (
    "Use every fold from 0 to k − 1. Number the patients 0, 1, 2, … before dealing."
)
assert all(len(set(ids[answer == j])) == 2 for j in range(3)), (
    "Deal the patients evenly: six patients and three folds make two in each."
)

# %% bug
import warnings

with warnings.catch_warnings(action="ignore"):
    print(cross_val_score(new_model(), X_train, y_train, scoring="f1"))

# %% check-bug
with warnings.catch_warnings(action="ignore"):
    assert np.isnan(cross_val_score(new_model(), X_train, y_train, scoring="f1")).all()

# %% bug-reason raises=ValueError
cross_val_score(new_model(), X_train, y_train, scoring="f1", error_score="raise")

# %% bug-solution
f1 = cross_val_score(new_model(), X_train, y_train, scoring="f1_macro")
print(f1.round(3))
