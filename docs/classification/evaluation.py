"""Evaluating a classifier."""

# %% emails
import numpy as np

import snippets.drawing as draw

junk = np.array([0.95, 0.85, 0.65, 0.35])
wanted = np.array([0.75, 0.55, 0.45, 0.25, 0.15, 0.05])


def draw_scores(negatives, positives, names, spread=0.0):
    ax = draw.canvas(height=2.6, xlim=(0, 1), ylim=(1.6, -0.75), xlabel="score")
    ax.set_yticks([0, 1], names)
    ax.axvline(0.5, color=draw.ORANGE)
    ax.axvspan(0.5, 1, color=draw.ORANGE, alpha=0.08, lw=0)
    draw.label(ax, "flagged", (0.5, -0.55), "right", draw.ORANGE)
    draw.label(ax, "not flagged", (0.5, -0.55), "left", draw.GREY)
    for row, values in enumerate(map(np.array, [negatives, positives])):
        level = row + spread * np.linspace(-1, 1, len(values))
        wrong = (values >= 0.5) != row
        ax.plot(values[~wrong], level[~wrong], "o", color=draw.BLUE)
        ax.plot(values[wrong], level[wrong], "x", color=draw.RED, mew=2)
    return ax


ax = draw_scores(wanted, junk, ["wanted", "spam"])
draw.label(ax, "4 true negatives", (0.25, 0.1), "below", draw.BLUE)
draw.label(ax, "2 false positives", (0.75, 0.1), "below", draw.RED)
draw.label(ax, "1 false negative", (0.25, 1.1), "below", draw.RED)
draw.label(ax, "3 true positives", (0.75, 1.1), "below", draw.BLUE)

# %% counts
import numpy as np

spam = np.array([1, 1, 0, 1, 0, 0, 1, 0, 0, 0], dtype=bool)
score = np.array([95, 85, 75, 65, 55, 45, 35, 25, 15, 5]) / 100
flagged = score >= 0.5

tp = np.sum(spam & flagged)  # & is "and", ~ is "not"
fp = np.sum(~spam & flagged)
fn = np.sum(spam & ~flagged)

print(f"accuracy  {np.mean(spam == flagged):.2f}")
print(f"precision {tp / (tp + fp):.2f}")
print(f"recall    {tp / (tp + fn):.2f}")
print(f"F1        {2 * tp / (2 * tp + fp + fn):.2f}")

# %% check-counts
assert (tp, fp, fn, np.sum(~spam & ~flagged)) == (3, 2, 1, 4)
assert np.array_equal(score[spam], junk) and np.array_equal(score[~spam], wanted)
assert np.isclose(2 / (1 / 0.6 + 1 / 0.75), 6 / 9)
assert round(2 / (1 / 1 + 1 / 0.01), 2) == 0.02

# %% wine
from sklearn import metrics
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def split_and_fit(X, y):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, random_state=42, stratify=y
    )
    classifier = LogisticRegression(max_iter=1000)
    model = make_pipeline(StandardScaler(), classifier)
    model.fit(X_train, y_train)
    train = metrics.accuracy_score(y_train, model.predict(X_train))
    test = metrics.accuracy_score(y_test, model.predict(X_test))
    print(f"accuracy: train {train:.3f}, test {test:.3f}")
    return model, X_test, y_test


X, y = load_wine(return_X_y=True)
wine_model, wines, grape = split_and_fit(X, y)  # model, test X, test y
print(metrics.confusion_matrix(grape, wine_model.predict(wines)))

# %% check-wine
wine_matrix = metrics.confusion_matrix(grape, wine_model.predict(wines))
assert wine_matrix.tolist() == [[18, 0, 0], [1, 20, 0], [0, 0, 15]]
assert wine_model.score(*load_wine(return_X_y=True)) == 177 / 178
test_wines = len(grape)

# %% adult
from snippets.datasets import load_adult

adult = load_adult()
columns = ["age", "education-num", "hours-per-week"]
columns += ["capital-gain", "capital-loss"]
model, people, income = split_and_fit(adult[columns], adult["income"])

print(f"baseline: {np.mean(income == '<=50K'):.3f}")

# %% report
predicted = model.predict(people)
print(metrics.classification_report(income, predicted))

# %% check-report
baseline = np.mean(income == "<=50K")
accuracy = np.mean(income == predicted)
precision = metrics.precision_score(income, predicted, pos_label=">50K")
recall = metrics.recall_score(income, predicted, pos_label=">50K")
assert 0.5 < baseline < accuracy < baseline + 0.1 and recall < 0.5
assert adult["income"].mode()[0] == "<=50K"
assert abs(model.score(adult[columns], adult["income"]) - accuracy) < 0.01

# %% thresholds
p_high = model.predict_proba(people)[:, 1]  # the column of ">50K"
high = (income == ">50K").to_numpy()

for threshold in [0.8, 0.5, 0.2]:
    flagged = p_high >= threshold
    P = high[flagged].mean()  # of the flagged, the share that earn more
    R = flagged[high].mean()  # of those who earn more, the share flagged
    print(f"threshold {threshold}: precision {P:.2f}, recall {R:.2f}")

# %% check-thresholds
assert model.classes_[1] == ">50K"
assert np.array_equal(p_high >= 0.5, predicted == ">50K")
assert high[p_high >= 0.8].mean() > precision > high[p_high >= 0.2].mean()
assert np.mean(p_high[high] >= 0.2) > 0.75

# %% staircase
ax = draw.canvas(4, 3.8, xlabel="false positive rate", ylabel="true positive rate")
ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.12), aspect="equal")
ax.set_xticks(np.arange(7) / 6, ["0", *[f"{i}/6" for i in range(1, 6)], "1"])
ax.set_yticks(np.arange(5) / 4, ["0", "1/4", "2/4", "3/4", "1"])
ax.grid()
across, up = np.r_[0, np.cumsum(~spam)] / 6, np.r_[0, np.cumsum(spam)] / 4
ax.fill_between(across, up, color=draw.BLUE, alpha=0.15, lw=0)
ax.plot(across, up, "o-", color=draw.BLUE, markersize=4)
ax.plot(across[5], up[5], "s", color=draw.ORANGE, markersize=9)
draw.label(ax, "threshold 0.5", (across[5] - 0.08, up[5]), "above", draw.ORANGE)
draw.label(ax, "20 of 24 boxes", (0.4, 0.37), "right", draw.BLUE)

# %% overlap
overlapping = np.random.default_rng(2)
negatives = overlapping.beta(2, 3.6, size=50).round(2)
positives = overlapping.beta(3.6, 2, size=30).round(2)
draw_scores(negatives, positives, ["negative", "positive"], spread=0.3)

# %% moving-evaluation
{"negatives": negatives.tolist(), "positives": positives.tolist(), "threshold": 0.5}

# %% check-overlap
assert positives.min() < negatives.max()

# %% pairs
# Each spam score, as a column, minus each wanted score, as a row.
gaps = score[spam][:, np.newaxis] - score[~spam]  # shape (4, 6)
print((gaps > 0).astype(int))
print(f"AUC {np.mean(gaps > 0) + np.mean(gaps == 0) / 2:.3f}")

# %% check-pairs
assert np.sum(gaps > 0, axis=1).tolist() == [6, 6, 5, 3]
assert np.isclose(np.trapezoid(up, across), 20 / 24)
assert (across[5], up[5]) == (2 / 6, 3 / 4)

# %% snippet
from snippets.metrics import roc_auc, roc_curve

# The false and the true positive rate at each threshold.
fpr, tpr, thresholds = roc_curve(income, p_high, positive=">50K")
auc = roc_auc(income, p_high, positive=">50K")

assert np.isclose(auc, np.trapezoid(tpr, fpr))  # the curve's area
assert np.isclose(auc, metrics.roc_auc_score(income, p_high))
print(f"AUC {auc:.3f}")

# %% curves
real, flattened = draw.panels(2, 3.4, aspect="equal", xlabel="false positive rate")
corner = roc_curve(income, predicted == ">50K", ">50K")
for ax in (real, flattened):
    ax.set(ylabel="true positive rate", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    ax.plot([0, 1], [0, 1], "--", color=draw.GREY, lw=1)
    ax.plot(corner[0][1], corner[1][1], "s", color=draw.ORANGE, zorder=3)
    draw.label(ax, "chance", (0.55, 0.55), "below right", draw.GREY)
real.plot(fpr, tpr, color=draw.BLUE)
real.set_title(f"Scores: AUC {auc:.3f}")
flattened.plot(fpr, tpr, color=draw.FAINT)
flattened.plot(*corner[:2], color=draw.RED)
flattened.set_title(f"Labels: AUC {np.trapezoid(corner[1], corner[0]):.3f}")

# %% labels-as-scores
wrong = metrics.roc_auc_score(income, predicted == ">50K")
right = metrics.roc_auc_score(income, p_high)
print(f"from labels {wrong:.3f}, from scores {right:.3f}")

# %% check-labels-as-scores
assert wrong < right - 0.1 and len(corner[0]) == 3
assert np.all(tpr >= fpr)

# %% column-one
proba = wine_model.predict_proba(wines)
fpr, tpr, _ = metrics.roc_curve(grape, proba[:, 1], pos_label=1)
print(f"AUC {metrics.auc(fpr, tpr):.5f}")

# %% one-vs-rest
each = [roc_auc(grape, proba[:, k], positive=k) for k in range(3)]
overall = metrics.roc_auc_score(grape, proba, multi_class="ovr")

assert np.isclose(overall, np.mean(each))
print(np.round(each, 5), f"mean {overall:.5f}")

# %% check-one-vs-rest
assert np.isclose(metrics.auc(fpr, tpr), each[1]) and round(overall, 5) == 0.99952
assert each[0] == each[2] == 1 > each[1]

# %% library
from snippets.metrics import confusion_matrix, f1_score

assert np.array_equal(
    confusion_matrix(income, predicted),
    metrics.confusion_matrix(income, predicted),
)
assert np.isclose(
    f1_score(income, predicted, positive=">50K"),
    metrics.f1_score(income, predicted, pos_label=">50K"),
)
print(confusion_matrix(income, predicted))

# %% paper-solution
ill = np.repeat([True, True, False, False], [9, 1, 81, 909])
alarm = np.repeat([True, False, True, False], [9, 1, 81, 909])
print(metrics.classification_report(ill, alarm, digits=3))

# %% check-paper
assert (len(ill), ill.sum(), alarm.sum()) == (1000, 10, 90)
assert np.allclose([np.mean(ill == alarm), np.mean(~ill)], [0.918, 0.99])
assert np.allclose([ill[alarm].mean(), alarm[ill].mean()], [0.1, 0.9])
assert np.isclose(f1_score(ill, alarm, True), 0.18)

# %% ties
import numpy as np


def area(positive, score):
    """Return the AUC. `positive` holds True or False for each row."""
    order = np.argsort(-score, kind="stable")  # highest score first
    ranked = positive[order]
    tpr = np.cumsum(ranked) / ranked.sum()  # cumsum is a running total
    return tpr[~ranked].mean()  # the mean height of the steps right


same = np.full(4, 0.5)
print(area(np.array([True, True, False, False]), same))
print(area(np.array([False, False, True, True]), same))

# %% check-ties
assert area(np.arange(4) < 2, same) == 1 and area(np.arange(4) >= 2, same) == 0
assert np.isclose(area(spam, score), 20 / 24)

# %% ties-solution
import numpy as np


def area(positive, score):
    """Return the AUC. `positive` holds True or False for each row."""
    gaps = score[positive][:, np.newaxis] - score[~positive]
    return np.mean(gaps > 0) + np.mean(gaps == 0) / 2


same = np.full(4, 0.5)
print(area(np.array([True, True, False, False]), same))
print(area(np.array([False, False, True, True]), same))

# %% ties-check
import numpy as np

truth = np.array([True, False, True, False, False])
untied = area(truth, np.array([0.9, 0.7, 0.6, 0.3, 0.1]))
tied = area(truth, np.array([0.9, 0.6, 0.6, 0.3, 0.1]))
turned = area(truth[::-1], np.array([0.1, 0.3, 0.6, 0.6, 0.9]))
assert not np.isclose(untied, 1 / 6), "A pair is won when the positive scores higher."
assert np.isclose(untied, 5 / 6), "With no ties, return the share of pairs won."
assert np.isclose(tied, turned), "The answer still depends on the order of the rows."
assert np.isclose(tied, 11 / 12), "A tied pair should count as half a win."

# %% bug
first = model.predict_proba(people)[:, 0]
print(f"AUC {metrics.roc_auc_score(income, first):.3f}")

# %% check-bug
assert np.isclose(metrics.roc_auc_score(income, first), 1 - auc) and auc > 0.5

# %% bug-solution
column = list(model.classes_).index(">50K")
chosen = model.predict_proba(people)[:, column]
print(model.classes_, f"AUC {roc_auc(income, chosen, '>50K'):.3f}")

# %% flattering
codes, names = income.factorize(sort=True)
target = codes == 0
guess = predicted == names[0]
print(f"F1 {metrics.f1_score(target, guess):.2f}")

# %% flattering-solution
for name in names:
    print(f"{name:>5}: F1 {f1_score(income, predicted, name):.2f}")

# %% check-flattering
assert names[0] == "<=50K"
assert np.isclose(metrics.f1_score(target, guess), f1_score(income, predicted, "<=50K"))
assert metrics.f1_score(target, guess) > f1_score(income, predicted, ">50K") + 0.3
