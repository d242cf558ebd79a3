"""Read a column of numbers, as people write them."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netchron.io.cells.table import Table

MISSING = (
    "",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "nat",
    "<na>",
    "null",
    "none",
    "unknown",
    "?",
    "-",
    "\\n",
)
# \d would also match the digits of other scripts, which Arrow cannot convert.
NUMBER = "[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
THOUSANDS = ((",", r"\."), (r"\.", ","), ("[ '\xa0\u202f]", "[.,]"))
"""What may part the thousands, and the decimal mark that goes with it."""
GROUPED = "[-+]?[1-9][0-9]{0,2}(?:[,. '\xa0\u202f][0-9]{3})+(?:[.,][0-9]+)?"


def present_text(column: pd.Series) -> pd.Series:
    """The cells that hold a value, as trimmed text."""
    text = column.dropna().astype("str").str.strip().str.replace("\N{MINUS SIGN}", "-")
    return text[~text.str.lower().isin(MISSING)]


def matches(text: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(text, pattern).to_numpy(zero_copy_only=False)


def all_match(text: pd.Series, pattern: str) -> bool:
    """Whether there are cells, and all are like this. Most columns fail at their first."""
    return bool(text.iloc[:1].str.fullmatch(pattern).any() and text.str.fullmatch(pattern).all())


def first_misfit(text: pd.Series, fits: pd.Series) -> tuple[int, str]:
    """The row and the text of the first cell that does not fit."""
    misfits = text[~fits]
    return misfits.index[0], misfits.iloc[0][:80]


def parse_numbers(table: Table, text: pd.Series, role: str) -> pd.Series:
    """Whole numbers stay whole. A comma is a decimal mark where the column shows that it is."""
    if text.str.fullmatch("-?[0-9]{1,18}|-?[1-8][0-9]{18}").all():
        return pd.Series(pc.cast(pa.array(text), pa.int64()).to_numpy(), text.index)
    text = _without_thousands(table, text)
    is_number = text.str.fullmatch(NUMBER)
    if not is_number.all():
        row, cell = first_misfit(text, is_number)
        raise table.error(f"cannot read the {role} {cell!r}; write a number like 1234.5", row)
    has_comma = text.str.contains(",", regex=False)
    if has_comma.any():
        may_be_thousands = text[has_comma].str.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}").all()
        if may_be_thousands or text.str.contains(".", regex=False).any():
            row, cell = first_misfit(text, ~has_comma)
            raise table.error(
                f"the comma in the {role} {cell!r} may mark thousands or decimals; "
                "write numbers like 1234.5",
                row,
            )
        text = text.str.replace(",", ".", regex=False)
    numbers = pd.Series(pc.cast(pa.array(text), pa.float64()).to_numpy(), text.index)
    if not np.isfinite(numbers).all():
        row, cell = first_misfit(text, np.isfinite(numbers))
        raise table.error(f"the {role} {cell!r} is too large; write a smaller number", row)
    return numbers


def _without_thousands(table: Table, text: pd.Series) -> pd.Series:
    """Remove the marks between thousands, where a cell like 1,200.5 shows which they are."""
    if _points_mark_thousands(table, text):
        return text.str.replace(".", "").str.replace(",", ".")
    if not all_match(text, NUMBER):
        for mark, decimal in THOUSANDS:
            if all_match(text, _grouped(mark, decimal)):
                return text.str.replace(mark, "", regex=True).str.replace(",", ".")
    return text


def _points_mark_thousands(table: Table, text: pd.Series) -> bool:
    """Whether a column's 1.200 is whole, since another column has decimal commas."""
    if table.origin != "text" or not all_match(text, _grouped(r"\.", ",")):
        return False
    tops = (present_text(column) for _, column in table.cells.iloc[:1000].items())
    return bool(text.str.contains(r"\.").any()) and any(
        all_match(top, f"{NUMBER}|{GROUPED}") and top.str.contains(r",(?:\d\d?|\d{4,})$").any()
        for top in tops
    )


def _grouped(mark: str, decimal: str) -> str:
    return rf"[-+]?(?:[1-9]\d{{0,2}}(?:{mark}\d{{3}})+|\d+)(?:{decimal}\d+)?"


def parse_weights(table: Table, column: pd.Series, needs_all: bool) -> np.ndarray:
    """Each row's weight, or NaN."""
    given = column.dropna()
    if given.dtype in (np.int64, np.float64, pd.Int64Dtype()) and np.isfinite(given).all():
        weights = given.astype(float).reindex(column.index)
    else:  # most weights repeat, so each is read once, at its first row
        text = column.astype("str")
        codes = pd.factorize(text, use_na_sentinel=False)[0]
        distinct = text[~pd.Index(codes).duplicated()]
        numbers = parse_numbers(table, present_text(distinct), "weight")
        weights = numbers.astype(float).reindex(distinct.index).iloc[codes].set_axis(column.index)
    if needs_all and weights.isna().any():
        raise table.error(
            "no weight, which --min-weight needs; fill it in", weights.isna().idxmax()
        )
    return weights.to_numpy()
