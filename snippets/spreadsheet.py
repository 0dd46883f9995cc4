"""Read a spreadsheet's export as you describe it, or say where it does not fit."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

_TOTAL_WORDS = r"(grand |sub-?)?totals?:?|sum|summe|gesamt|(총 ?)?합 ?계|[총소] ?계"
# Full-width letters and digits become ordinary ones, and invisible spaces go.
_USUAL_LETTERS = {c + 0xFEE0: chr(c) for c in range(33, 127)} | {0x200B: "", 0xFEFF: ""}


def read_spreadsheet(
    file: str | Path | IO[Any],
    *,
    encoding: str = "utf-8",
    title_rows: int = 0,
    sep: str = ",",
    decimal: str = ".",
    thousands: str | None = None,
    missing: Iterable[str] = (),
    drop_rows: Iterable[str] = (),
    dates: Mapping[str, str] | None = None,
    ids: Iterable[str] = (),
    categories: Iterable[str] = (),
    numbers: Iterable[str] = (),
    checked: Iterable[str] = (),
) -> pd.DataFrame:
    """Read every cell as text, then convert each column to what you say it is.

    Nothing is guessed. A column that is not in `dates`, `ids` or `categories` must
    hold numbers, written with the stated marks. Empty rows, letter case and stray
    spaces make no difference, so levels such as "AA" and "Aa" become one.

    Some mistakes leave no trace: day and month swapped where no day is above 12, a
    month such as 2025.11 taken for a decimal, a row of averages, or one old encoding
    taken for another. Look at the result.

    Args:
        file: A CSV file's path, or an open file.
        encoding: How its bytes stand for letters, such as "cp949" or "cp1252".
        title_rows: The number of rows above the column names.
        sep: The character between cells.
        decimal: The mark in 43.2, which is "." or ",".
        thousands: The mark in 1,000,000, if there is one.
        missing: Words that mean "no value". An empty cell always does.
        drop_rows: A row is dropped if its first cell with a letter in it is one of
            these. In a row with no letters, the first filled cell counts.
        dates: Each date column's format, as in `{"day": "%d.%m.%Y"}`.
        ids: Columns to keep as text, such as codes and notes.
        categories: Columns to keep as text, in lower case.
        numbers: Columns of numbers that must be there. Others need not be listed.
        checked: Columns that you have looked at, after a refusal that said they
            could be read two ways or seemed to hold a total.

    Returns:
        Shape (m, n), with numbers as float64. A column that you named is spelled as
        you spelled it. The other names are in lower case.

    Raises:
        ValueError: If the file does not fit the description, seems to hold a total
            row, or has numbers like 258.000 and none that shows what the mark means.

    Examples:
        >>> from io import StringIO
        >>> file = StringIO("Town;Fee\\nJeju ;1.258,5\\n;\\nJEJU;-")
        >>> marks = {"sep": ";", "decimal": ",", "thousands": "."}
        >>> read_spreadsheet(file, **marks, missing=["-"], categories=["town"])
           town     fee
        0  jeju  1258.5
        1  jeju     NaN
    """
    thousands, dates = thousands or "", dates or {}
    _check_file_settings(title_rows, sep, decimal, thousands, dates)
    roles = _column_roles(dates=dates, ids=ids, categories=categories, numbers=numbers)
    text = _read_as_text(file, encoding, title_rows, sep)
    text = _under_header(text, roles)

    captions = _row_captions(text)
    text = text[~captions.str.lower().isin(_match_keys(drop_rows))]
    gaps = _match_keys(missing)
    text = text.apply(lambda cells: cells.mask(cells.str.lower().isin(gaps)))
    text = text.dropna(how="all")
    if text.empty:
        raise ValueError("No rows are left. Check title_rows and drop_rows.")

    table: pd.DataFrame = text.copy()
    faults = []
    for name, cells in text.items():
        role = roles.get(str(name), "numbers")
        if role == "categories":
            table[name] = cells.str.lower()
        elif role == "dates":
            table[name] = pd.to_datetime(cells, format=dates[name], errors="coerce")
        elif role == "numbers":
            table[name] = _parse_numbers(cells, decimal, thousands)
        if len(unread := cells[cells.notna() & table[name].isna()]):
            faults.append((name, unread.iloc[0], role))
    _refuse_unread(faults, dates, decimal, thousands)

    trusted = _match_keys(checked)
    _check_marks_are_clear(text, table, decimal, trusted)
    _check_no_total(text, table, captions, trusted)
    return table.reset_index(drop=True)


def _read_as_text(file: Any, encoding: str, title_rows: int, sep: str) -> pd.DataFrame:
    """Return the file's filled rows and columns, header included, as trimmed text."""
    try:
        text: pd.DataFrame = pd.read_csv(
            file,
            encoding=encoding,
            skiprows=title_rows,
            sep=sep,
            skipinitialspace=True,
            header=None,
            dtype=str,  # so that 00001 keeps its zeros
            na_filter=False,  # so that "None" stays a word
        )
    except UnicodeError:
        raise ValueError(
            f"The file is not text in encoding={encoding!r}. Try 'utf-8', 'cp949' "
            "(Korean Windows), 'cp1252' (Western Windows) or 'utf-16', or save it "
            "again as CSV UTF-8. An .xlsx file must be saved as CSV first."
        ) from None
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        raise ValueError(
            f"With sep={sep!r} and title_rows={title_rows}, the rows do not form a "
            f"table. Check both, and the line if one is named: {str(error).strip()}"
        ) from None
    _check_not_utf8(" ".join(text.to_numpy().ravel()), encoding)
    text = text.map(_one_line)
    text = text.mask(text == "").astype("str")
    text = text.dropna(how="all").dropna(how="all", axis="columns")
    if len(text) < 2 or text.shape[1] < 2:
        raise ValueError(
            f"With sep={sep!r} and title_rows={title_rows}, the file has {len(text)} "
            f"row(s) and {text.shape[1]} column(s), header included. Check both."
        )
    return text


def _under_header(text: pd.DataFrame, roles: Mapping[str, str]) -> pd.DataFrame:
    """Turn the first row into the column names, if it can be them."""
    header, spelled = text.iloc[0], {_one_line(name).lower(): name for name in roles}
    blank = {j: f"column {int(j) + 1}" for j in header.index[header.isna()]}
    names = [spelled.get(key, key) for key in header.fillna(blank).str.lower()]
    shown = ", ".join(map(repr, header.dropna()[:40]))
    doubt = f"The row taken as the header is: {shown}. If that is not the header, or "
    doubt += "is garbled, check title_rows, sep and encoding. Otherwise"

    if unnamed := [name for name in blank.values() if name not in spelled]:
        raise ValueError(
            f"There is no name above {unnamed[0]}. {doubt} add {unnamed[0]!r} to ids."
        )
    if absent := [name for name in roles if name not in names]:
        raise ValueError(f"There is no column {absent}. {doubt} correct the names.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two columns are named {twice[0]!r}. {doubt} rename one.")
    if not roles and header.str.fullmatch(r"[-+0-9., ]+").all():
        raise ValueError(f"The names are all numbers. {doubt} list them in numbers.")
    return text.iloc[1:].set_axis(names, axis="columns")


def _row_captions(text: pd.DataFrame) -> "pd.Series[Any]":
    """Return each row's first cell with a letter, or else its first filled cell."""
    words = text.where(text.map(lambda c: any(map(str.isalpha, c)), "ignore").eq(True))
    return pd.concat([words, text], axis="columns").bfill(axis="columns").iloc[:, 0]


def _parse_numbers(
    cells: "pd.Series[Any]", decimal: str, thousands: str
) -> "pd.Series[float]":
    """Convert the cells that are well-formed numbers. Any other becomes NaN."""
    # A thousands mark needs exactly three digits after it, which rules out 43.2 and
    # 30.11.2025. A zero in front, as in 007, is the sign of a code.
    whole = rf"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}({re.escape(thousands)}[0-9]{{3}})+"
    point = re.escape(decimal)
    form = rf"[-+]?(({whole})({point}[0-9]*)?|{point}[0-9]+)([eE][-+]?[0-9]+)?"
    cells = cells.str.replace("−", "-")
    plain = cells.where(cells.str.fullmatch(form))
    plain = plain.str.replace(thousands, "").str.replace(decimal, ".")
    values = plain.map(float).astype(float)
    return values.where(np.isfinite(values))


def _refuse_unread(
    faults: list[tuple[Any, str, str]],
    dates: Mapping[str, str],
    decimal: str,
    thousands: str,
) -> None:
    """Name the first cell of each column that could not be converted."""
    lines = []
    for name, cell, role in faults[:10]:
        if role == "dates":
            advice = f"a date like {dates[name]!r}. Check its format in dates"
        elif re.fullmatch(r"\d{1,4}([-./] ?)\d\d?\1\d{1,4}\b.*", cell):
            advice = "a number. If it is a date, add the column to dates"
        elif re.fullmatch(r"0\d+", cell):
            advice = "a number but a code. Add the column to ids or categories"
        elif re.fullmatch(r"[-+−]?\d[\d.,'’ ]*", cell):
            advice = f"a number with {decimal=} and {thousands=}. Check both marks"
        else:
            advice = (
                "a number. Add the column to categories, ids or dates, or this text "
                "to missing or drop_rows. Remove any unit or % sign from the file"
            )
        lines.append(f"Column {name!r} holds {cell!r}, which is not {advice}.")
    if lines:
        raise ValueError("\n".join(lines))


def _check_marks_are_clear(
    text: pd.DataFrame, table: pd.DataFrame, decimal: str, trusted: set[str]
) -> None:
    """Refuse 258.000 unless some other number, such as 43.2, shows what "." means."""
    example = None
    for name, values in table.select_dtypes("float").items():
        marked = text[name][text[name].str.contains("[.,]")]
        swapped = _parse_numbers(marked, "," if decimal == "." else ".", decimal)
        if swapped.isna().any() or _match_keys(str(name)) & trusted:
            return  # the other reading is impossible, or has been ruled out
        if len(marked) and example is None:
            example = name, marked.iloc[0], values[marked.index[0]], swapped.iloc[0]
    if example:
        name, cell, value, other = example
        raise ValueError(
            f"Column {name!r} holds {cell!r}, which your settings read as {value:.15g}"
            f", but nothing in the file rules out {other:.15g}. If {value:.15g} is "
            f"right, add {name!r} to checked. If not, change decimal and thousands."
        )


def _check_no_total(
    text: pd.DataFrame,
    table: pd.DataFrame,
    captions: "pd.Series[Any]",
    trusted: set[str],
) -> None:
    """Refuse a row that is called a total, or that is the sum of all the others."""
    for name, cells in text.items():
        suspect = cells.str.lower().str.fullmatch(_TOTAL_WORDS)
        suspect &= cells == captions[cells.index]
        values = table[name]
        # Among a few values, or mostly zeros, one can be the sum by chance.
        if values.dtype == float and (values.abs() > 0).sum() > max(5, len(text) / 2):
            largest = values.abs() == values.abs().max()
            suspect |= largest & np.isclose(values.sum() - values, values, 1e-3, 0)
        if suspect.any() and not _match_keys(str(name)) & trusted:
            row = cells.index[suspect][0]
            raise ValueError(
                f"The row marked {captions[row]!r} looks like a total, going "
                f"by {cells[row]!r} in column {name!r}. Add {captions[row]!r} to "
                f"drop_rows or, if it is an ordinary row, add {name!r} to checked."
            )


def _check_not_utf8(letters: str, encoding: str) -> None:
    """Refuse UTF-8 read in an older encoding, which can garble it with no error."""
    if letters.isascii() or codecs.lookup(encoding).name.startswith("utf"):
        return
    try:
        letters.encode(encoding).decode("utf-8")
    except UnicodeError:
        return
    raise ValueError(
        f"The file reads as UTF-8, which encoding={encoding!r} would garble. Use "
        "encoding='utf-8'. If that garbles it, save it again as CSV UTF-8."
    )


def _check_file_settings(
    title_rows: Any, sep: Any, decimal: Any, thousands: Any, dates: Any
) -> None:
    if not isinstance(title_rows, int | np.integer) or title_rows < 0:
        raise ValueError(f"title_rows must be 0, 1, 2 or more, not {title_rows!r}.")
    if not isinstance(sep, str) or len(sep) != 1:
        raise ValueError(f"sep must be one character, such as ';', not {sep!r}.")
    if decimal not in (".", ",") or thousands not in set(".,'’ ") - {decimal} | {""}:
        raise ValueError(
            f"{decimal=} and {thousands=} will not do. decimal is '.' or ','. "
            "thousands is the other one, a space, an apostrophe or None."
        )
    if not isinstance(dates, Mapping) or any("%" not in str(f) for f in dates.values()):
        raise ValueError("dates must give each format, as in {'day': '%d.%m.%Y'}.")


def _column_roles(**lists: Iterable[str]) -> dict[str, str]:
    """Map each named column to the one list that it is in."""
    roles, seen = {}, dict[str, tuple[str, str]]()
    for role, names in lists.items():
        for name in [names] if isinstance(names, str) else names:
            if not isinstance(name, str):
                raise ValueError(f"{role} needs names in quotes, not {name!r}.")
            first = seen.setdefault(_one_line(name).lower(), (name, role))
            if first != (name, role):
                raise ValueError(
                    f"Column {name!r} is in {role}, and {first[0]!r} is in {first[1]}. "
                    "Name it once."
                )
            roles[name] = role
    return roles


def _match_keys(words: Iterable[Any]) -> set[str]:
    """Return one word, or several, in the form in which they are compared."""
    listed = [words] if isinstance(words, str) else words
    return {_one_line(str(word)).lower() for word in listed}


def _one_line(cell: str) -> str:
    """Drop stray spaces, and store each letter in its usual way."""
    usual = unicodedata.normalize("NFC", cell.translate(_USUAL_LETTERS))
    return " ".join(usual.split())
