import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import LabelEncoder, OneHotEncoder

from snippets.datasets import load_adult, load_diamonds
from snippets.encoding import fit_label_encoder, fit_one_hot
from tests.snippets.memory import peak_memory

WEATHER = ["cold", "mild", "hot"]
WORDS = st.text("ab가\0", max_size=3)
LABELS = [WORDS, st.integers(-(2**63), 2**63 - 1), st.floats(-1e150, 1e150)]


@pytest.fixture(scope="module")
def adult(data_folder):
    return load_adult(data_folder / "adult.data.gz").dropna()


@pytest.fixture
def trips():
    columns = {"ride": ["van", "bus", "van"], "km": [3, 8, 5]}
    return pd.DataFrame(columns, index=[9, 4, 4])


def test_codes_match_scikit_learn_on_adult(adult):
    for _, column in adult.items():
        ours, theirs = fit_label_encoder(column), LabelEncoder().fit(column)
        np.testing.assert_array_equal(ours.classes, theirs.classes_)
        np.testing.assert_array_equal(ours.transform(column), theirs.transform(column))


@given(st.one_of([st.lists(kind, min_size=1) for kind in [*LABELS, st.booleans()]]))
def test_codes_are_ranks_and_round_trip(values):
    encoder, levels = fit_label_encoder(values[::-1]), sorted(set(values))
    codes = encoder.transform(values)
    assert codes.tolist() == [levels.index(value) for value in values]
    assert encoder.inverse_transform(codes).tolist() == values


@pytest.mark.parametrize(
    "dtype",
    ["int8", "uint64", "float16", "float32", "Int64", "Float32", object, "category"],
)
def test_a_number_is_the_same_level_in_any_type(dtype):
    column = pd.Series([7, 1, 7], dtype=dtype)
    assert fit_label_encoder(column).transform([1.0, 7.0]).tolist() == [0, 1]
    assert fit_label_encoder([1, 7]).transform(column).tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    "values",
    [
        np.array(["b", "a"]),
        np.array(["b", "a"], dtype="T"),
        np.array([b"b", b"a"]),
        np.array([["b"], ["a"]]),
        np.array([2**63 + 2, 2**63 + 1], dtype="uint64"),
        np.array(["2021", "2020"], dtype="datetime64[ns]"),
        pd.to_datetime(["2021", "2020"], utc=True),
        pd.array([True, False], dtype="boolean"),
        pd.Categorical(["b", "a"], categories=["b", "unused", "a"]),
        pd.cut([9, 1], 2),
        [10**30 + 1, 10**30],
    ],
)
def test_other_kinds_of_label(values):
    encoder = fit_label_encoder(values)
    assert encoder.transform(values).tolist() == [1, 0]
    assert list(encoder.inverse_transform([1, 0])) == list(np.ravel(values))


def test_levels_are_compared_exactly():
    encoder = fit_label_encoder([2**53, 2**53 + 1])
    assert encoder.transform([2.0**53]).tolist() == [0]
    assert fit_label_encoder([True, False]).transform([1, 0]).tolist() == [1, 0]
    assert fit_label_encoder(["1"]).transform([1], unknown=-1).tolist() == [-1]
    days = fit_label_encoder(np.array(["2020"], dtype="datetime64[ns]"))
    assert days.transform([pd.Timestamp("2020")]).tolist() == [0]


@pytest.mark.parametrize("dtype", [int, float, str, "T", object, "datetime64[D]"])
def test_an_unseen_level_is_not_taken_for_its_neighbour(dtype):
    values = np.arange(1, 6).astype(dtype)
    encoder = fit_label_encoder(values[[1, 3]], order=values[[3, 1]])
    assert encoder.transform(values, unknown=-1).tolist() == [-1, 1, -1, 0, -1]


def test_ordered_levels_keep_their_order_even_if_unused():
    ordered = pd.Categorical(["hot", "cold"], WEATHER, ordered=True)
    for values in (ordered, pd.Series(ordered), pd.DataFrame({"day": ordered})):
        assert fit_label_encoder(values).transform(WEATHER).tolist() == [0, 1, 2]
        np.testing.assert_array_equal(fit_one_hot(values).transform(WEATHER), np.eye(3))
    assert fit_label_encoder(ordered, WEATHER[::-1]).classes.tolist() == WEATHER[::-1]


def test_an_encoder_shares_no_memory_with_its_caller():
    order = np.array([5, 3])
    encoder = fit_label_encoder([3, 5], order)
    order[:] = 0
    encoder.inverse_transform([0, 1])[:] = 0
    assert encoder.classes.tolist() == [5, 3]


@pytest.mark.parametrize(
    "twins",
    [
        ["Seoul", "seoul "],
        ["New York", "New\xa0 York"],
        ["서울", unicodedata.normalize("NFD", "서울")],
        ["\ufeffA1", "Ａ１"],
    ],
)
def test_one_level_typed_two_ways_is_refused_unless_stated(twins):
    for fit in (fit_label_encoder, fit_one_hot):
        for values in (twins, pd.Series(twins, dtype="category")):
            with pytest.raises(ValueError, match="two ways") as refusal:
                fit(values)
            assert all(repr(twin) in str(refusal.value) for twin in twins)
    assert fit_label_encoder(twins, order=twins).transform(twins).tolist() == [0, 1]
    encoder = fit_one_hot(twins, levels={0: twins})
    np.testing.assert_array_equal(encoder.transform(twins), np.eye(2))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["tea", None, 3], "row 1"),
        (["tea", "tea", 3], "row 2"),
        (pd.Series(["tea", pd.NA], dtype="string"), "row 1"),
        (pd.Series(["tea", None], dtype="category"), "row 1"),
        (np.ma.array(["tea", "tea"], mask=[False, True]), "row 1"),
        ([], "empty"),
    ],
)
def test_missing_or_mixed_levels_are_refused_everywhere(values, message):
    labels, one_hot = fit_label_encoder(["tea"]), fit_one_hot(["tea"])
    for call in (
        fit_label_encoder,
        fit_one_hot,
        lambda values: labels.transform(values, unknown=-1),
        lambda values: one_hot.transform(values, unknown="zeros"),
    ):
        with pytest.raises(ValueError, match=message):
            call(values)


@pytest.mark.parametrize(
    ("values", "order", "message"),
    [
        (WEATHER, ["cold", "hot"], "'mild' in row 1.*add it to order"),
        (WEATHER, [*WEATHER, "hot"], "repeats 'hot'"),
        (WEATHER, set(WEATHER), "not a set"),
        ([[1, 2], [3, 4]], None, "one column"),
        ([object(), object()], None, "cannot be sorted"),
    ],
)
def test_levels_that_cannot_be_ordered_are_refused(values, order, message):
    with pytest.raises(ValueError, match=message):
        fit_label_encoder(values, order)


def test_an_unseen_level_is_refused_unless_the_caller_says_what_to_do(trips):
    new = pd.DataFrame({"ride": ["bus", "tram"], "km": [1, 2]})
    labels, one_hot = fit_label_encoder(trips["ride"]), fit_one_hot(trips)
    for encoder, rows in ((labels, new[["ride"]]), (one_hot, new)):
        with pytest.raises(ValueError, match="'ride' has 'tram' in row 1"):
            encoder.transform(rows)
        with pytest.raises(ValueError, match="unknown must be"):
            encoder.transform(rows, unknown="ignore")
    assert labels.transform(new["ride"], unknown=2).tolist() == [0, 2]
    zeros = one_hot.transform(new, unknown="zeros")
    assert zeros.to_numpy().tolist() == [[1, 1, 0], [2, 0, 0]]


@pytest.mark.parametrize("code", [-1, 2, 0.5, 1e300, np.nan, "van"])
def test_a_wrong_code_is_never_decoded(code):
    with pytest.raises(ValueError, match="row 1"):
        fit_label_encoder(["bus", "van"]).inverse_transform([0, code])


@pytest.mark.parametrize("drop_first", [False, True])
def test_one_hot_matches_pandas_on_the_real_tables(adult, data_folder, drop_first):
    for table in (adult, load_diamonds(data_folder / "diamonds.csv.gz")):
        expected = pd.get_dummies(table, drop_first=drop_first).astype(float)
        assert fit_one_hot(table, drop_first).transform(table).equals(expected)


@given(st.lists(st.tuples(*[st.sampled_from(WEATHER)] * 2), min_size=1), st.booleans())
def test_one_hot_matches_scikit_learn_in_any_row_order(rows, drop_first):
    theirs = OneHotEncoder(drop="first" if drop_first else None, sparse_output=False)
    ours = fit_one_hot(rows[::-1], drop_first).transform(rows)
    np.testing.assert_array_equal(ours, theirs.fit_transform(rows))


def test_one_new_row_gets_the_training_columns_however_it_comes(trips):
    encoder = fit_one_hot(trips)
    reordered = pd.DataFrame({"km": [3], "note": [None], "ride": ["van"]})
    for row in (trips[:1], trips.iloc[0], reordered, [["van", 3]]):
        encoded = encoder.transform(row)
        assert encoded.to_dict("list") == {"km": [3], "ride_bus": [0], "ride_van": [1]}


def test_the_index_is_kept_and_the_table_is_unchanged(trips):
    before = trips.copy()
    encoded = fit_one_hot(trips).transform(trips)
    assert encoded.index.tolist() == [9, 4, 4]
    encoded.iloc[:, :] = -1.0
    pd.testing.assert_frame_equal(trips, before)


def test_flags_categories_and_stated_numbers_are_encoded():
    table = pd.DataFrame({"lift": [True, False], "floor": [2, 1], "zip": ["07", "12"]})
    table["size"] = pd.Categorical(["1.6", "2.0"])
    encoded = fit_one_hot(table, True, levels={"floor": [1, 2, 3]}).transform(table)
    assert list(encoded) == ["lift_True", "floor_2", "floor_3", "zip_12", "size_2.0"]
    assert encoded.to_numpy().tolist() == [[1, 1, 0, 0, 0], [0, 0, 0, 1, 1]]


def test_true_and_false_as_column_names_are_not_a_mask():
    table = pd.DataFrame({True: [5], False: ["a"]})
    encoded = fit_one_hot(table).transform(table)
    assert encoded.to_dict("list") == {True: [5], "False_a": [1]}


def test_a_table_of_numbers_passes_through():
    X = np.array([[1e150, 1e-150]])
    np.testing.assert_array_equal(fit_one_hot(X).transform(X), X)


@pytest.mark.parametrize("form", ["A{}", "{},000"])
def test_too_many_levels_are_refused_until_the_limit_is_raised(form):
    table = pd.DataFrame({"id": [form.format(i) for i in range(101)]})
    with pytest.raises(ValueError, match=r"'id' has 101 levels.*100.*max_levels"):
        fit_one_hot(table)
    assert fit_one_hot(table, max_levels=101).transform(table).shape == (101, 101)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"price": ["950", "1,200"]}, {}, "'price' holds numbers as text: '1,200'"),
        ({"price": ["9", "n/a", "1.5"]}, {}, "'price' holds numbers as text: '1.5'"),
        ({"on": pd.date_range("2020", periods=2)}, {}, "'on' holds neither"),
        ({"z": [1j, 2j]}, {}, "'z' holds neither"),
        ({"km": [1, np.nan]}, {}, "row 1, column 'km'"),
        ({"a": ["b_c"], "a_b": ["c"]}, {}, "named 'a_b_c'"),
        ({"a": ["b"], "a_b": [1]}, {}, "named 'a_b'"),
        ({"a": ["b"]}, {"drop_first": "no"}, "True or False"),
        ({"a": ["b"]}, {"max_levels": 0}, "max_levels must"),
        ({"a": ["b"]}, {"levels": ["b"]}, "must be a dict"),
        ({"a": ["b"]}, {"levels": {"c": ["b"]}}, r"names \['c'\]"),
    ],
)
def test_one_hot_refuses_to_fit(columns, options, message):
    with pytest.raises(ValueError, match=message):
        fit_one_hot(pd.DataFrame(columns), **options)


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (pd.DataFrame({"ride": ["bus"]}), r"lacks.*'km'"),
        (pd.DataFrame({"ride": ["bus"], "km": ["1,200"]}), "'km'.*'1,200'"),
        (pd.DataFrame({"ride": ["bus"], "km": [np.inf]}), "infinite.*'km'"),
        (pd.DataFrame([["bus", 1, 2]], columns=["ride", "km", "km"]), "named 'km'"),
        (["bus", 3], "needs 2"),
    ],
)
def test_one_hot_refuses_to_transform(trips, new, message):
    with pytest.raises(ValueError, match=message):
        fit_one_hot(trips).transform(new)


@pytest.mark.parametrize("levels", [["bus", "van"], [3, 5], [0.5, 1.5]])
def test_peak_memory_is_within_four_times_the_output(levels):
    column = pd.Series(levels * 25_000)
    for encode in (
        lambda: fit_label_encoder(column).transform(column),
        lambda: fit_one_hot(column, True, levels={0: levels}).transform(column),
    ):
        peak = peak_memory(encode)
        assert peak <= 4 * 8 * len(column)


@pytest.mark.parametrize("amount", [".5", "1 200", "950 €", "3e4", "−7", "1,200원"])
def test_other_ways_to_write_an_amount(amount):
    with pytest.raises(ValueError, match="numbers as text"):
        fit_one_hot(pd.DataFrame({"price": [amount, "30"]}))


@pytest.mark.parametrize("m", [3, 6000])
@pytest.mark.parametrize(
    ("cell", "message"),
    [(None, "missing"), (pd.NA, "missing"), (3, "3 in row"), (["bus"], "in row")],
)
def test_short_and_long_columns_are_checked_alike(m, cell, message):
    encoder, values = fit_label_encoder(["bus", "van"]), np.full(m, "van", object)
    assert encoder.transform(values).tolist() == [1] * m
    values[-1] = cell
    with pytest.raises(ValueError, match=message):
        encoder.transform(values, unknown=-1)
    with pytest.raises(ValueError, match=message):
        fit_label_encoder(values)


@pytest.mark.parametrize("k", [255, 256, 257])
def test_codes_on_either_side_of_one_byte(k):
    values = [f"v{i:03}" for i in range(k)]
    codes = fit_label_encoder(values).transform(values, unknown=-1)
    np.testing.assert_array_equal(codes, np.arange(k), strict=True)
    table = pd.DataFrame({"v": values})
    dummies = fit_one_hot(table, True, max_levels=k).transform(table)
    np.testing.assert_array_equal(dummies, np.eye(k)[:, 1:])
