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
