"""Lab: your own table."""

# %% settings
# ---------- CHANGE THESE LINES, AND NO OTHERS ----------
# How the file is written
file = "listings-semicolon.csv"
encoding = "utf-8"  # or "cp949", "cp1252", "utf-16"
title_rows = 2  # rows above the column names
sep = ";"  # between cells: ",", ";" or "\t" (tab)
decimal = ","  # the mark in 43,2
thousands = "."  # the mark in 1.000.000, or None
missing = ["-"]  # words that mean "no value"
drop_rows = ["합계"]  # words that mark a total or a footer

# What the columns are. Any not named here hold numbers.
amount = "price"  # the number to predict
label = "sold"  # the class to predict, or None
categories = ["district", "parking"]  # or []
ids = ["id", "memo"]  # IDs, notes, anything to leave out
dates = {"date": "%d.%m.%Y"}  # or {}
checked = []  # leave empty until a message asks
# -------------------------------------------------------

# %% peek
from pathlib import Path

text = Path(file).read_bytes().decode(encoding, errors="replace")
lines = text.lstrip("\ufeff").splitlines()  # drop an invisible mark
for line in [*lines[:5], "...", *lines[-2:]]:
    print(line[:100])

# %% read
from snippets.columns import summarize
from snippets.spreadsheet import read_spreadsheet

assert amount, "amount must name a column of numbers."
table = read_spreadsheet(
    file,
    encoding=encoding,
    title_rows=title_rows,
    sep=sep,
    decimal=decimal,
    thousands=thousands,
    missing=missing,
    drop_rows=drop_rows,
    dates=dates,
    ids=ids,
    categories=[*categories, label] if label else categories,
    numbers=[amount],
    checked=checked,
)
print(len(table), "rows")
summarize(table).drop(columns="group")

# %% check-read
rows = len(table)
assert table["district"].nunique() == 3 and table["id"][0] == "00001"
assert set(table["parking"]) == {"garage", "none", "open"}
assert lines[-1].startswith("합계") and table["area"][0] == 43.2

# %% wrong-mark raises=ValueError
from io import StringIO

tiny = StringIO("area;fee\n43.2;258\n39.1;316")  # text posing as a file
read_spreadsheet(tiny, sep=";", decimal=",", thousands=".")

# %% check-wrong-mark
import pandas as pd

tiny.seek(0)
assert pd.read_csv(tiny, sep=";", decimal=",", thousands=".")["area"][0] == 432

# %% features
import pandas as pd

targets = [amount, label] if label else [amount]
data = table.dropna(subset=targets)
features = data.drop(columns=[*targets, *ids, *dates])
assert not features.empty, "No row has its targets and a feature."

numbers = list(features.select_dtypes("number"))
words = [name for name in features if name not in numbers]
for name in words:
    few = features[name].nunique() <= min(200, len(data) / 2)
    assert few, f"{name!r} has too many values. Move it to ids."
features = features.fillna(dict.fromkeys(words, "unknown"))
X = pd.get_dummies(features, drop_first=True, dtype=float)

print(f"{len(data)} of {len(table)} rows have their targets")
X.head(3)

# %% prepare
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def prepared(model):
    """Fill the gaps, standardize, and then apply the model."""
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    return make_pipeline(fill, StandardScaler(), model)


# %% fonts
import warnings

import matplotlib.pyplot as plt
from matplotlib.font_manager import get_font_names

import snippets.drawing as draw

hangul = ["Malgun Gothic", "AppleGothic", "NanumGothic", "Noto Sans CJK KR"]
installed = [name for name in hangul if name in get_font_names()]
plt.rcParams["font.family"] = ["DejaVu Sans", *installed]
plt.rcParams["svg.fonttype"] = "none"  # in SVG, text stays text
plt.rcParams["text.parse_math"] = False  # a $ is only a $


def canvas(**settings):
    if not installed:  # an SVG will be right all the same
        warnings.filterwarnings("ignore", "Glyph .*HANGUL")
    return draw.canvas(**settings)


# %% regression
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_predict

from snippets.cross_validation import shuffled_folds

y = data[amount]
folds = shuffled_folds(len(y), k=5)
regression = prepared(LinearRegression())
predicted = cross_val_predict(regression, X, y, cv=folds)
guessed = cross_val_predict(DummyRegressor(), X, y, cv=folds)


def plain(number):
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:z.4g}"


for name, guess in [("model", predicted), ("baseline", guessed)]:
    miss = plain((y - guess).abs().mean())
    print(f"{name:9} R² {r2_score(y, guess):6.3f}   mean miss {miss}")

# %% check-regression
miss_millions = (y - predicted).abs().mean() / 1e6
base_millions = (y - guessed).abs().mean() / 1e6
assert miss_millions < base_millions / 4 and abs(r2_score(y, guessed)) < 0.05

# %% check-misses
assert data["area"][(y - predicted).abs().nlargest(4).index].isna().all()

# %% held-out
import numpy as np
from matplotlib.ticker import EngFormatter


def short_ticks(ax):
    """Write thousands as k, millions as M and billions as G."""
    ax.locator_params(nbins=5)
    for axis in (ax.xaxis, ax.yaxis):
        if max(abs(axis.get_data_interval())) >= 10_000:
            axis.set_major_formatter(EngFormatter(sep=""))


ax = canvas(xlabel=f"predicted {amount}", ylabel=f"true {amount}")
ax.scatter(predicted, y, s=12, alpha=0.6, lw=0, rasterized=len(y) > 400)
ax.plot([y.min(), y.max()], [y.min(), y.max()], color=draw.ORANGE, lw=1)
short_ticks(ax)

# %% weights
regression.fit(X, y)
scaler, linear = regression[1], regression[2]
weights = pd.Series(linear.coef_ / scaler.scale_, X.columns)
intercept = linear.intercept_ - weights @ scaler.mean_

print("intercept", plain(intercept))
weights.map(plain).to_frame(f"{amount} per unit")

# %% check-weights
import numpy as np

from snippets.least_squares import fit_least_squares

direct = fit_least_squares(X.fillna(X.median()), y)
assert np.allclose(direct.coef, weights) and np.isclose(direct.intercept, intercept)
per_area, per_year = weights["area"] / 1e6, -weights["age"] / 1e6
assert per_area > 0 and per_year > 0
assert "district_가람구" not in X and "parking_garage" not in X

# %% effects
effects = pd.Series(linear.coef_, X.columns)
largest = effects.sort_values(key=abs).tail(8)
ax = canvas(xlabel=f"change in {amount}")
ax.barh(range(len(largest)), largest, color=draw.ORANGE)
ax.axvline(0, color=draw.GREY, lw=1)
short_ticks(ax)
ax.set_yticks(range(len(largest)), [name[:24] for name in largest.index])

# %% check-effects
assert largest.index[-1] == "area" and largest.index[-2].startswith("district")
assert effects.filter(like="parking").abs().max() < effects["area"] / 20

# %% classes
halves = (y > y.median()).map({True: "high", False: "low"})
classes = data[label] if label else halves
counts = classes.value_counts()
common = classes.map(counts) >= 5  # one row for each fold
assert common.mean() > 0.5, f"label {label!r} has too many values."
assert classes[common].nunique() > 1, "Choose a label with two classes."
counts.to_frame("rows")

# %% pca
from sklearn.decomposition import PCA

# With too few columns of numbers to draw, use all that there is.
measured = X[numbers] if len(numbers) > 1 else X.join(y)
pca = prepared(PCA(2, svd_solver="full"))
points = pca.fit_transform(measured)
shares = pca[-1].explained_variance_ratio_

ax = canvas(xlabel=f"PC1 ({shares[0]:.0%})", ylabel=f"PC2 ({shares[1]:.0%})")
for i, name in enumerate(counts.index):
    marker = "o^sxD+v"[i % 7]
    ax.scatter(*points[classes == name].T, s=14, marker=marker, label=name)
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))

# %% check-pca
kept_share, measured_columns = shares.sum(), measured.shape[1]
assert counts.index[1] == "계약"
assert measured_columns == 5 and 0.4 < kept_share < 0.5
assert (measured.corr() - np.eye(5)).abs().max().max() < 0.2
centres = pd.DataFrame(points).groupby(classes.to_numpy()).mean()
assert (centres.diff().iloc[1].abs() < points.std(axis=0)).all()

# %% classifier
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from snippets.cross_validation import stratified_folds

rows_X, rows_y = X[common], classes[common]
print((~common).sum(), "rows set aside, in classes too small to test")

even_folds = stratified_folds(rows_y, k=5)
classifier = prepared(LogisticRegression(max_iter=1000))
scores = {}
for name, model in [("model", classifier), ("commonest", DummyClassifier())]:
    f1 = cross_val_score(model, rows_X, rows_y, cv=even_folds, scoring="f1_macro")
    print(f"{name:10} macro F1 {f1.mean():.2f} ± {f1.std():.2f}")
    scores[name] = f1
chance = 1 / rows_y.nunique()
print(f"guessing   macro F1 {chance:.2f}")

# %% check-classifier
assert chance < scores["model"].mean() < chance + 0.1
assert sum(abs(scores["model"] - chance) < 0.03) >= 3
assert scores["commonest"].max() < chance

# %% fold-scores
ax = canvas(height=2.2, xlabel="macro F1", xlim=(0, 1.03), ylim=(1.6, -1))
for row, f1 in enumerate(scores.values()):
    color = draw.GREY if row else draw.ORANGE
    ax.scatter(f1, row + np.linspace(-0.3, 0.3, 5), s=22, color=color)
ax.axvline(chance, color=draw.GREY, lw=1, ls="--", zorder=0)
draw.label(ax, "guessing", (chance, -0.75), "right", draw.GREY)
ax.set_yticks(range(2), list(scores))

# %% total-row
largest_column = X.abs().sum().idxmax()
pair = pd.DataFrame({"x": X[largest_column], "y": y}).dropna()
with_total = pd.concat([pair, pair.sum().to_frame().T])

for name, part in [("without", pair), ("with", with_total)]:
    line = LinearRegression().fit(part[["x"]], part["y"])
    r2 = line.score(part[["x"]], part["y"])
    print(f"{amount} from {largest_column}, {name} a total: R² {r2:.3f}")

# %% check-total-row
assert largest_column == "loan"
assert pair.corr().iloc[0, 1] ** 2 < 0.01 and r2 > 0.99

# %% total-picture
for part in (pair, with_total):
    ax = canvas(width=3.5, height=2.8, xlabel=largest_column, ylabel=amount)
    ax.scatter(pair["x"], pair["y"], s=10, lw=0, rasterized=True)
    line = LinearRegression().fit(part[["x"]].to_numpy(), part["y"])
    ends = [[part["x"].min()], [part["x"].max()]]
    ax.plot(ends, line.predict(ends), color=draw.ORANGE, lw=1.5, zorder=0.9)
    short_ticks(ax)
    ax.locator_params(nbins=4)
ax.plot(*pair.sum(), "s", color=draw.RED)
ax.annotate("total", pair.sum(), (-36, -3), textcoords="offset points", color=draw.RED)
draw.label(ax, "   all the real rows", pair.mean(), "right", draw.BLUE)

# %% id-column
from sklearn.metrics import f1_score

# Number the rows as a sheet that is sorted by class would.
with_id = rows_X.assign(row_number=rows_y.rank(method="first"))
rarest = rows_y.value_counts().idxmin()

for name, columns in [("without", rows_X), ("with", with_id)]:
    named = cross_val_predict(classifier, columns, rows_y, cv=even_folds)
    found = f1_score(rows_y == rarest, named == rarest)
    print(f"F1 of class {rarest}, {name} an ID: {found:.2f}")

# %% check-id-column
assert np.array_equal(with_id["row_number"], data["id"].astype(int))
assert rarest == "계약" and found > 0.99

# %% paper-solution
flat = pd.DataFrame({"x": [1, 2, 3, 6], "y": [2, 5, 2, 9]})
print(f"three rows:     R² {flat[:3].corr().loc['x', 'y'] ** 2:.2f}")
print(f"with the total: R² {flat.corr().loc['x', 'y'] ** 2:.2f}")

# %% check-paper
assert np.allclose(np.polyfit(flat["x"][:3], flat["y"][:3], 1), [0, 3])
assert np.isclose(np.polyfit(flat["x"], flat["y"], 1)[0], 18 / 14)

# %% gaps
import numpy as np


def fill_gaps(train, test):
    """Fill each NaN in test with its column's training median."""
    medians = np.nanmedian(test)  # two things are wrong here
    return np.where(np.isnan(test), medians, test)


train = np.array([[30, 1], [50, 2], [100, np.nan]])
print(fill_gaps(train, np.array([[np.nan, 9], [70, np.nan]])))

# %% gaps-solution
import numpy as np


def fill_gaps(train, test):
    """Fill each NaN in test with its column's training median."""
    medians = np.nanmedian(train, axis=0)
    return np.where(np.isnan(test), medians, test)


train = np.array([[30, 1], [50, 2], [100, np.nan]])
print(fill_gaps(train, np.array([[np.nan, 9], [70, np.nan]])))

# %% gaps-check
import numpy as np

seen = np.array([[1, 10], [2, np.nan], [9, 30], [np.nan, 80]])
filled = fill_gaps(seen, np.array([[np.nan, 500], [40, np.nan]]))
assert np.shape(filled) == (2, 2), "Return an array of the same shape as test."
assert not np.isnan(filled).any(), "A gap is left. np.nanmedian skips NaN."
assert filled[0, 0] != filled[1, 1], "Each column needs its own median: use axis=0."
assert np.allclose(filled, [[2, 500], [40, 30]]), (
    "Take the medians from train, and change only the gaps in test."
)

# %% bug-dropna
as_pandas_reads_it = table.mask(table.isin(["none"]))
print(len(as_pandas_reads_it.dropna()), "of", len(table), "rows are left")

# %% check-bug-dropna
by_pandas = pd.read_csv(file, sep=";", skiprows=2, na_values="-")
left = len(as_pandas_reads_it.dropna())
assert len(by_pandas.dropna()) == left < 10
no_memo, no_parking = int(table["memo"].isna().sum()), sum(table["parking"] == "none")

# %% bug-dropna-solution
print(table.isna().sum().loc[lambda gaps: gaps > 0].to_string())
print(len(table.dropna(subset=targets)), "rows have their targets")

# %% bug-read
export = """\
day;town;parking;fee
30.11.2025;Jeju;None;1.258.000
07.01.2025;Jeju ;Open;316.000
"""
quick = pd.read_csv(StringIO(export), sep=";", decimal=",", thousands=".")
print(quick.to_string())
print("towns:", quick["town"].nunique())

# %% check-bug-read
assert quick["day"].tolist() == [30112025, 7012025] and quick["town"].nunique() == 2
assert quick["parking"].isna()[0]

# %% bug-read-solution
careful = pd.read_csv(
    StringIO(export),
    sep=";",
    decimal=",",
    thousands=".",
    dtype={"day": str},
    keep_default_na=False,
    na_values=[""],
)
careful["day"] = pd.to_datetime(careful["day"], format="%d.%m.%Y")
careful["town"] = careful["town"].str.strip()
print(careful.to_string())
print("towns:", careful["town"].nunique())

# %% check-bug-read-solution
assert careful["town"].nunique() == 1 and careful["parking"][0] == "None"
assert careful["day"][1] == pd.Timestamp(2025, 1, 7)
