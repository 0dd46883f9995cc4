"""Read a spreadsheet's export as you describe it, or say where it does not fit."""

import codecs
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_Cells = NDArray[Any]  # trimmed text, with "" for an empty cell

_TOTAL_WORDS = r"(grand |sub-?)?totals?:?|sum|summe|gesamt|(총 ?)?합 ?계|[총소] ?계"
_TOTAL = re.compile(_TOTAL_WORDS, re.IGNORECASE)
_SUMMARY = re.compile(
    rf"(?i)\b({_TOTAL_WORDS}|averages?|avg|mean|median|(min|max)(imum)?|count|std"
    r"|mittelwert|durchschnitt|평 ?균|최[대소]값?)\b"
)
_ID_NAME = re.compile(r"(?i)(^|[ _.-])(id|index|key|no\.?|nr\.?)$|^unnamed|번호$")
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
    month such as 2025.11 taken for a decimal, a code taken for an amount, an average
    in the middle under an unusual name, or one old encoding taken for another.
    Look at the result.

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
        checked: Columns that you have looked at, after a refusal that asked you to.

    Returns:
        Shape (m, n), with numbers as float64. A column that you named is spelled as
        you spelled it. The other names are in lower case.

    Raises:
        ValueError: If the file does not fit the description, seems to hold a row of
            totals or averages, a footer or an ID that you did not list, or has
            numbers like 258.000 and none that shows what the mark means.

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
    names, text = _column_names(text[0], roles), text[1:]

    captions = _row_captions(text)
    text = np.where(_is_one_of(missing, text), "", text)
    kept = (text != "").any(axis=1) & ~_is_one_of(drop_rows, captions)
    text, captions = text[kept], captions[kept]
    if not len(text):
        raise ValueError("No rows are left. Check title_rows and drop_rows.")

    columns: dict[str, Any] = {}
    faults = []
    for name, cells in zip(names, text.T, strict=True):
        role, filled = roles.get(name, "numbers"), cells != ""
        if role == "numbers":
            columns[name] = _parse_numbers(cells, decimal, thousands)
        elif role == "dates":
            columns[name] = pd.to_datetime(cells, format=dates[name], errors="coerce")
        else:
            words = _each(str.lower, cells) if role == "categories" else cells
            columns[name] = pd.array(np.where(filled, words, np.nan), dtype="str")
        if len(unread := cells[filled & pd.isna(columns[name])]):
            faults.append((name, unread[0], role))
    _refuse_unread(faults, dates, decimal, thousands)

    tidy = np.array([_one_line(name) for name in names], object)
    trusted = set(compress(names, _is_one_of(checked, tidy)))
    amounts = {n: columns[n] for n in names if roles.get(n, "numbers") == "numbers"}
    written = dict(zip(names, text.T, strict=True))
    _check_marks_are_clear(written, amounts, decimal, trusted)
    _check_no_summary(written, amounts, captions, trusted)
    _check_no_id({n: v for n, v in amounts.items() if n not in {*roles, *trusted}})
    return pd.DataFrame(columns)


def _each(convert: Callable[[str], Any], cells: _Cells, dtype: type = object) -> Any:
    """Convert every cell. Tables repeat themselves, so do each distinct text once."""
    codes, distinct = pd.factorize(cells.ravel())
    converted: NDArray[Any] = np.array([convert(cell) for cell in distinct], dtype)
    return converted[codes].reshape(cells.shape)


def _read_as_text(file: Any, encoding: str, title_rows: int, sep: str) -> _Cells:
    """Return the file's filled rows and columns, header included, as trimmed text."""
    try:
        frame = pd.read_csv(
            file,
            encoding=encoding,
            skiprows=title_rows,
            sep=sep,
            skipinitialspace=True,
            header=None,
            dtype=object,  # so that 00001 keeps its zeros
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
    _check_not_utf8(" ".join(frame.to_numpy().ravel()), encoding)
    text: _Cells = _each(_one_line, frame.to_numpy())
    filled = text != ""
    rows, columns = filled.any(axis=1), filled.any(axis=0)
    if rows.sum() < 2 or columns.sum() < 2:
        raise ValueError(
            f"With sep={sep!r} and title_rows={title_rows}, the file has {rows.sum()} "
            f"row(s) and {columns.sum()} column(s), header included. Check both."
        )
    return text.compress(rows, axis=0).compress(columns, axis=1)


def _column_names(header: _Cells, roles: Mapping[str, str]) -> list[str]:
    """Turn the first row into the column names, if it can be them."""
    spelled = {_one_line(name).lower(): name for name in roles}
    keys = [cell.lower() or f"column {j + 1}" for j, cell in enumerate(header)]
    names = [spelled.get(key, key) for key in keys]
    shown = ", ".join(map(repr, header[header != ""][:40]))
    doubt = f"The row taken as the header is: {shown}. If that is not the header, or "
    doubt += "is garbled, check title_rows, sep and encoding."

    for key, cell in zip(keys, header, strict=True):
        if not cell and key not in spelled:
            raise ValueError(
                f"There is no name above {key}. If it holds row numbers or notes, "
                f"add {key!r} to ids. {doubt}"
            )
    doubt += " Otherwise"
    if absent := [name for name in roles if name not in names]:
        raise ValueError(f"There is no column {absent}. {doubt} correct the names.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two columns are named {twice[0]!r}. {doubt} rename one.")
    if not roles and re.fullmatch(r"[-+0-9., ]+", "".join(header)):
        raise ValueError(f"The names are all numbers. {doubt} list them in numbers.")
    return names


def _row_captions(text: _Cells) -> _Cells:
    """Return each row's first cell with a letter, or else its first filled cell."""
    letter = re.compile(r"[^\W\d_]")
    rank = _each(lambda cell: bool(cell) + bool(letter.search(cell)), text, int)
    captions: _Cells = text[np.arange(len(text)), rank.argmax(axis=1)]
    return captions


def _parse_numbers(cells: _Cells, decimal: str, thousands: str) -> Any:
    """Convert the cells that are well-formed numbers. Any other becomes NaN."""
    # A thousands mark needs exactly three digits after it, which rules out 43.2 and
    # 30.11.2025. A zero in front, as in 007, is the sign of a code.
    whole = rf"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}({re.escape(thousands)}[0-9]{{3}})+"
    point = re.escape(decimal)
    form = re.compile(
        rf"[-+]?(({whole})({point}[0-9]*)?|{point}[0-9]+)([eE][-+]?[0-9]+)?"
    )

    def parse(cell: str) -> float:
        if not form.fullmatch(cell := cell.replace("−", "-")):
            return math.nan
        value = float(cell.replace(thousands, "").replace(decimal, "."))
        return value if math.isfinite(value) else math.nan

    return _each(parse, cells, float)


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
    written: dict[str, _Cells], amounts: dict[str, Any], decimal: str, trusted: set[str]
) -> None:
    """Refuse 258.000 unless some other number, such as 43.2, shows what "." means."""
    example = None
    for name, values in amounts.items():
        marked = _each(lambda cell: "." in cell or "," in cell, written[name], bool)
        if not marked.any():
            continue
        cells = written[name][marked]
        swapped = _parse_numbers(cells, "," if decimal == "." else ".", decimal)
        if np.isnan(swapped).any() or name in trusted:
            return  # the other reading is impossible, or has been ruled out
        example = example or (name, cells[0], values[marked][0], swapped[0])
    if example:
        name, cell, value, other = example
        raise ValueError(
            f"Column {name!r} holds {cell!r}, which your settings read as {value:.15g}"
            f", but nothing in the file rules out {other:.15g}. If {value:.15g} is "
            f"right, add {name!r} to checked. If not, change decimal and thousands."
        )


def _check_no_summary(
    written: dict[str, _Cells],
    amounts: dict[str, Any],
    captions: _Cells,
    trusted: set[str],
) -> None:
    """Refuse a row that is about the other rows: a total, an average or a footer."""
    filled = np.sum([cells != "" for cells in written.values()], axis=0)
    usual = np.median(filled)
    named = _each(_TOTAL.fullmatch, captions, bool)
    # "Max" may be a name and "average" a grade, so these words need more evidence.
    odd = (filled < usual) & ~pd.Index(captions).duplicated(keep=False)
    named[odd] |= _each(_SUMMARY.search, captions[odd], bool)
    named[-1] |= filled[-1] == 1 and usual > 2  # a note below the table

    ending = [name for name, values in amounts.items() if not np.isnan(values[-1])]
    means = [name for name in ending if _ends_on_its_mean(amounts[name])]
    for name, cells in written.items():
        suspect = named & (cells == captions)
        if name in amounts:
            suspect |= _is_sum_of_others(amounts[name])
        # In one column, or in a few of many, the last value can be the mean by chance.
        suspect[-1] |= means[:1] == [name] and len(means) >= max(2, len(ending) / 2)
        if suspect.any() and name not in trusted:
            cell, caption = cells[suspect][0], captions[suspect][0]
            way_out = f"Add {caption!r} to drop_rows"
            if (_is_one_of(caption, captions) & ~suspect).any():
                way_out = "Delete it from the file"  # drop_rows would take others too
            raise ValueError(
                f"The row marked {caption!r} looks like a total, an average or a note, "
                f"going by {cell!r} in column {name!r}. {way_out} or, if it is an "
                f"ordinary row, add {name!r} to checked."
            )


def _is_sum_of_others(values: Any) -> Any:
    """Mark a value that is the sum of the rest of its column, or of all above it."""
    values = np.nan_to_num(values)
    # Among a few values, or mostly zeros, one can be the sum by chance.
    enough = np.count_nonzero(values) > max(5, len(values) / 2)
    values = values / (np.abs(values).max() or 1)
    largest = np.abs(values) == 1
    of_rest = largest & (np.abs(values.sum() - 2 * values) <= 1e-3)
    of_above = np.abs(values.cumsum() - 2 * values) <= 1e-3 * values
    of_above &= ((values > 0).cumsum() > 10) & (values >= 0).all()
    return enough & (of_rest | of_above)


def _ends_on_its_mean(values: Any) -> bool:
    """Tell whether the last value is the mean of the others, give or take rounding."""
    values = values[~np.isnan(values)]
    if len(values) < 10:
        return False
    values = values / (np.abs(values).max() or 1)
    distances = np.abs(values - values[:-1].mean())
    return bool(distances[-1] < 0.03 * distances.mean())


def _check_no_id(amounts: dict[str, Any]) -> None:
    """Refuse whole numbers that seem to name the rows, and not to measure them."""
    for name, values in amounts.items():
        values = values[~np.isnan(values)]
        if (values % 1).any() or (distinct := len(np.unique(values))) < 20:
            continue
        steps = np.diff(values)
        in_order = (steps > 0).all() or (steps < 0).all() or (steps == 1).mean() > 0.9
        few_gaps = distinct == len(values) and np.ptp(values) < 2 * distinct
        if in_order or few_gaps or _ID_NAME.search(name):
            start = ", ".join(f"{value:.0f}" for value in values[:3])
            raise ValueError(
                f"Column {name!r} ({start}, …) looks like an ID or a row number, which "
                f"can give a model the answer. Add {name!r} to ids or, if it measures "
                "something, to checked."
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


def _is_one_of(words: Iterable[Any], cells: _Cells) -> Any:
    """Mark the cells that match a word, whatever its case and spacing."""
    listed = [words] if isinstance(words, str) else words
    keys = {_one_line(str(word)).lower() for word in listed}
    return _each(lambda cell: cell.lower() in keys, cells, bool)


def _one_line(cell: str) -> str:
    """Drop stray spaces, and store each letter in its usual way."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_USUAL_LETTERS))
    return " ".join(cell.split())
