import io
import itertools
import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snippets.spreadsheet import read_spreadsheet

EUROPEAN = {"sep": ";", "decimal": ",", "thousands": "."}
MARKS = [(".", ""), (".", ","), (".", " "), (".", "'"), (",", ""), (",", ".")]


def read(text, **settings):
    return read_spreadsheet(io.StringIO(text), **settings)


def written(values, decimal, thousands):
    marks = str.maketrans({".": decimal, ",": thousands})
    return "a;b\n" + "".join(f"{v:,};1\n".translate(marks) for v in values)


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), max_size=4),
    st.sampled_from(MARKS),
)
def test_every_float_comes_back_exactly(values, marks):
    decimal, thousands = marks
    text = written([0.5, *values], decimal, thousands)
    table = read(text, sep=";", decimal=decimal, thousands=thousands)
    assert table["a"].tolist() == [0.5, *values]


@pytest.mark.parametrize(
    "values", [[43.2], [258000], [1.234], [258000, 7], [74000000], [1234.567], [0.258]]
)
def test_no_choice_of_marks_gives_a_wrong_number(values):
    for true, (decimal, thousands) in itertools.product(MARKS, MARKS):
        text = written(values, *true)
        try:
            table = read(text, sep=";", decimal=decimal, thousands=thousands)
        except ValueError as refusal:
            assert "Column 'a'" in str(refusal)
            assert true != (decimal, thousands) or "checked" in str(refusal)
        else:
            assert table["a"].tolist() == values
        if true == (decimal, thousands):
            stated = {"decimal": decimal, "thousands": thousands, "checked": ["a"]}
            assert read(text, sep=";", **stated)["a"].tolist() == values


@pytest.mark.parametrize(
    ("settings", "value", "other"),
    [({"sep": ";"}, 258, 258000), (EUROPEAN, 258000, 258)],
)
def test_a_number_with_two_readings_needs_confirming(settings, value, other):
    text = "rooms;fee\n3;258.000\n2;90"
    with pytest.raises(ValueError, match=f"as {value}, .* rules out {other}\\."):
        read(text, **settings)
    assert read(text, **settings, checked=["Fee"])["fee"].tolist() == [value, 90]


def test_checking_a_column_with_no_marks_settles_nothing():
    with pytest.raises(ValueError, match=r"'fee' holds '258\.000'"):
        read("rooms;fee\n3;258.000\n2;90", sep=";", checked=["rooms"])


def test_another_column_can_settle_the_mark():
    assert read("a;b\n258.000;43.2", sep=";")["a"][0] == 258
    assert read("a;b\n258.000;43,2", **EUROPEAN)["a"][0] == 258000


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("30.11.2025", "add the column to dates"),
        ("2025. 1. 7.", "add the column to dates"),
        ("2025-01-07 10:30", "add the column to dates"),
        ("00001", "ids or categories"),
        ("43.2", "Check both marks"),
        ("0.258", "Check both marks"),
        ("12%", "unit or % sign"),
        ("N/A", "to missing"),
        ("inf", "not a number"),
        ("1e999", "not a number"),
        ("10²", "not a number"),
    ],
)
def test_a_cell_that_is_no_number_is_named(cell, advice):
    with pytest.raises(ValueError, match=advice) as refusal:
        read(f"a;b\n1;2\n3;{cell}", **EUROPEAN)
    assert f"Column 'b' holds {cell!r}" in str(refusal.value)


def test_each_column_becomes_what_it_is_said_to_be():
    table = read(
        "ID;Day;Parking;Fee;Note\n007A;07.01.2025;None;−1,5;\n008B;-;OPEN;N/a;",
        **EUROPEAN,
        missing=["-", "n/a"],
        ids="id",
        dates={"DAY": "%d.%m.%Y"},
        categories=["parking"],
    )
    assert list(table) == ["id", "DAY", "parking", "fee", "note"]
    assert table["id"].tolist() == ["007A", "008B"]
    assert table["DAY"].tolist() == [pd.Timestamp(2025, 1, 7), pd.NaT]
    assert table["parking"].tolist() == ["none", "open"]
    np.testing.assert_array_equal(
        table[["fee", "note"]].T, [[-1.5, np.nan], [np.nan] * 2]
    )


def test_invisible_differences_do_not_count():
    apart = unicodedata.normalize("NFD", "가람 구")
    text = f'\n,,\n 구 ,b,\n{apart}, "1\u202f000",\n\n , ,\n가람\xa0 구\u200b,2,'
    table = read(text, thousands=" ", categories=["구"])
    assert table.to_dict("list") == {"구": ["가람 구"] * 2, "b": [1000, 2]}


def test_an_unnamed_column_can_be_listed():
    with pytest.raises(ValueError, match="add 'column 1' to ids"):
        read(",a\n0,5")
    assert read(",a\n0,5", ids=["column 1"]).to_numpy().tolist() == [["0", 5]]


ROWS = "".join(f"r{i},{i}\n" for i in range(1, 9))


@pytest.mark.parametrize(
    ("rows", "start"),
    [
        (ROWS + "All,36", "All"),
        ("All,36\n" + ROWS, "All"),
        (ROWS + ",36", "36"),
        (ROWS + "Grand Total,35", "Grand Total"),
        (ROWS + "소계,36\nr9,9", "소계"),
    ],
)
def test_a_total_is_refused_until_it_is_dropped_or_vouched_for(rows, start):
    text = "id,a\n" + rows
    with pytest.raises(ValueError, match=f"Add '{start}' to drop_rows"):
        read(text, ids=["id"])
    kept = read(text, ids=["id"], drop_rows=[start.upper()])
    assert kept["a"].tolist()[:8] == list(range(1, 9))
    assert len(read(text, ids=["id"], checked=["id", "a"])) == len(kept) + 1


def test_a_total_is_found_wherever_its_word_stands():
    text = "a,id\n1,x\n2,y\n9,Total"
    with pytest.raises(ValueError, match="Add 'Total' to drop_rows"):
        read(text, ids=["id"])
    assert read(text, ids=["id"], drop_rows=["total"])["a"].tolist() == [1, 2]


RANDOM = np.random.default_rng(0)
PARCELS = pd.DataFrame(
    {
        "code": [f"p{i}" for i in range(60)],
        "shop": RANDOM.choice(["north", "south"], 60),
        "kg": RANDOM.gamma(3, 2, 60).round(1),
        "cost": RANDOM.integers(100, 900, 60),
    }
)
MEANS = f"{PARCELS['kg'].mean():.1f},{PARCELS['cost'].mean():.0f}"


def read_parcels(footer="", table=PARCELS, ids=(), **settings):
    text = table.to_csv(index=False) + footer
    return read(text, ids=["code", *ids], categories=["shop"], **settings)


@pytest.mark.parametrize(
    ("footer", "caption", "column"),
    [
        (f"Average,,{MEANS}", "Average", "code"),
        (f"Moyenne,all,{MEANS}", "Moyenne", "kg"),
        (f",,{MEANS}", MEANS.split(",")[0], "kg"),
        (",평균,,500", "평균", "shop"),
        ("Median cost,,,500", "Median cost", "code"),
        ("North total,,170,15000", "North total", "code"),
        ("Source: the till,,,", "Source: the till", "code"),
        (",Printed on Monday", "Printed on Monday", "shop"),
    ],
)
def test_a_footer_is_refused_until_dropped_or_vouched_for(footer, caption, column):
    with pytest.raises(ValueError, match=f"'{caption}' to drop_rows.*'{column}' to"):
        read_parcels(footer)
    assert read_parcels(footer, drop_rows=[caption]).equals(read_parcels())
    assert len(read_parcels(footer, checked=[column, "kg"])) == 61


def test_a_total_is_found_with_other_rows_below_it():
    total = f"Somme,all,,{PARCELS['cost'].sum()}\n"
    for below in [f"Moyenne,all,{MEANS}", "q1,south,2.5,120\nq2,south,3.5,480"]:
        with pytest.raises(ValueError, match="Add 'Somme' to drop_rows"):
            read_parcels(total + below)


def test_drop_rows_is_not_advised_where_it_would_take_real_rows():
    text = PARCELS.drop(columns="code").to_csv(index=False) + f"north,{MEANS}"
    with pytest.raises(ValueError, match="Delete it from the file"):
        read(text, categories=["shop"])


@pytest.mark.parametrize(
    "row", ["Max,north,2.5,120", "Total Recall,south,2.5,120", "p60,,2.5,"]
)
def test_an_ordinary_last_row_is_kept(row):
    assert len(read_parcels(row)) == 61


def test_average_can_be_a_grade():
    text = "grade,a,b\ngood,1,2\naverage,3,5\ngood,4,4\naverage,,7"
    assert len(read(text, categories=["grade"])) == 4


SCATTERED = RANDOM.choice(50_000, 60, replace=False)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("row", np.arange(60)),
        ("ticket", RANDOM.permutation(60) + 1001),
        ("ticket", np.sort(SCATTERED)),
        ("ticket", np.sort(SCATTERED)[::-1]),
        ("row", np.arange(60.0) % 30),
        ("unnamed: 0", SCATTERED),
        ("customer_id", np.tile(SCATTERED[:30], 2)),
        ("주문번호", SCATTERED),
    ],
)
def test_an_id_of_plain_numbers_must_be_listed(name, values):
    table = PARCELS.assign(**{name: values})
    with pytest.raises(ValueError, match=f"Add '{name}' to ids"):
        read_parcels(table=table)
    assert read_parcels(table=table, ids=[name])[name].dtype == "str"
    for way in ["checked", "numbers"]:
        found = read_parcels(table=table, **{way: [name.upper()]})
        np.testing.assert_array_equal(found.iloc[:, -1], values)


def test_whole_amounts_are_not_ids():
    table = PARCELS.assign(paid=SCATTERED, month=np.arange(60) % 12 + 1)
    assert read_parcels(table=table)["paid"].tolist() == SCATTERED.tolist()


def test_real_tables_are_read_as_pandas_reads_them(data_folder):
    file, words = data_folder / "diamonds.csv.gz", ["cut", "color", "clarity"]
    expected = pd.read_csv(file)
    expected[words] = expected[words].apply(lambda column: column.str.lower())
    found = read_spreadsheet(file, categories=words)
    pd.testing.assert_frame_equal(found, expected, check_dtype=False)


def test_full_width_text_and_a_row_of_missing_words():
    table = read("a,b\n-,-\n４３．２,Ｏpen", missing=["-"], categories=["b"])
    assert table.to_numpy().tolist() == [[43.2, "open"]]


def test_chance_sums_are_not_totals():
    assert len(read("a,b\n1,1\n2,2\n3,3")) == 3
    assert len(read("a,b\n" + "1,0\n" * 20 + "1,1\n" * 7 + "1,7")) == 28


def test_total_can_be_a_category():
    assert len(read("a,b\nx,total\ny,partial", categories=["a", "b"])) == 2
    first_word = "a,b\n1,total\n2,partial"  # this is also how a total row looks
    with pytest.raises(ValueError, match="add 'b' to checked"):
        read(first_word, categories=["b"])
    assert len(read(first_word, categories=["b"], checked=["b"])) == 2


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("stated", ["utf-8", "cp949", "utf-16"])
def test_an_encoding_is_right_or_refused(saved, stated):
    file = io.BytesIO("a,b\n1,가람구\n".encode(saved))
    if saved.startswith(stated):
        assert (
            read_spreadsheet(file, encoding=stated, categories="b")["b"][0] == "가람구"
        )
    else:
        with pytest.raises(ValueError, match="encoding="):
            read_spreadsheet(file, encoding=stated, categories="b")


@pytest.mark.parametrize("stated", ["latin-1", "cp1252", "cp949"])
def test_utf8_is_not_garbled_in_silence(stated):
    file = io.BytesIO("a,b\n1,café\n".encode())
    with pytest.raises(ValueError, match="reads as UTF-8"):
        read_spreadsheet(file, encoding=stated, categories="b")


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("", {}, "do not form a table"),
        ("Title\na,b\n1,2", {}, "title_rows=0.* line 2"),
        ("Title,\na,b\n1,2", {}, "no name above column 2.*title_rows"),
        ("a;b\n1;2", {}, "sep=',' .* 1 column"),
        ("a,b", {}, "1 row"),
        ("a,b\n1,2\n3,4", {"title_rows": 1}, "all numbers.*title_rows"),
        ("a,b\n1,2", {"numbers": ["c"]}, r"no column \['c'\].*'a', 'b'"),
        ("a,A \n1,2", {}, "Two columns are named 'a'"),
        ("a,b\nx,2", {"drop_rows": ["x"]}, "No rows are left"),
        ("a,b\n30.11.25,2", {"dates": {"a": "%m.%d.%y"}}, "'30.11.25'.* format"),
        ("a,b\n1,2", {"dates": ["a"]}, "each format"),
        ("a,b\n1,2", {"dates": {"a": "mixed"}}, "each format"),
        ("a,b\n1,2", {"title_rows": -1}, "title_rows must"),
        ("a,b\n1,2", {"sep": None}, "one character"),
        ("a,b\n1,2", {"thousands": "."}, "will not do"),
        ("a,b\n1,2", {"ids": [0]}, "in quotes"),
        ("a,b\n1,2", {"ids": ["a"], "numbers": ["A"]}, "Name it once"),
    ],
)
def test_refusals_name_their_cause(text, settings, message):
    with pytest.raises(ValueError, match=message):
        read(text, **settings)
