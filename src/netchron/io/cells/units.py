"""Refuse numbers that cannot be times on one scale, such as a year among Unix times."""

import re
from functools import partial

import numpy as np
import pandas as pd

from netchron.io.cells.table import Table
from netchron.io.cells.values import all_match

YEAR, MONTH = r"(?:19|20)\d\d", r"(?:0?[1-9]|1[0-2])"
COMPACT_MONTH = rf"{YEAR}(?:0[1-9]|1[0-2])"
COMPACT_DAY = rf"{COMPACT_MONTH}[0-3]\d"
UNIX = r"(?:[5-9]\d{7}|\d{9}|[1-4]\d{9})"
UNITS = {
    "a year": rf"1[5-9]\d\d|{YEAR}",
    "a spreadsheet's number of a day": r"[34]\d{4}",
    "a year and a month": COMPACT_MONTH,
    "a year, a month and a day": COMPACT_DAY,
    "a Unix time in seconds": UNIX,
    "a Unix time in milliseconds": UNIX + r"\d{3}",
    "a Unix time in microseconds": UNIX + r"\d{6}",
    "a Unix time in nanoseconds": UNIX + r"\d{9}",
}
LEAP = 15
"""Times on one scale run on from one size to the next. Between two units they leap this far."""


def refuse_mixed_units(table: Table, numbers: pd.Series) -> None:
    """`numbers` are indexed by their rows. The row that is named has the rarer unit."""
    rising = np.sort(numbers[numbers > 0].to_numpy())
    for place in np.flatnonzero(rising[1:] / LEAP > rising[:-1]):
        odd, usual = rising[place : place + 2][:: 1 if 2 * (place + 1) <= len(rising) else -1]
        if _unit(odd) and _unit(usual) and _unit(odd) != _unit(usual):
            raise table.error(
                f"{int(odd)} seems to be {_unit(odd)}, but {int(usual)} {_unit(usual)}; write all "
                "times in one unit, or as dates like 2020, 2020-01 and 2020-01-31",
                numbers.index[numbers == odd][0],
            )


def _unit(number: float) -> str | None:
    digits = str(int(number))
    return next((unit for unit, pattern in UNITS.items() if re.fullmatch(pattern, digits)), None)


def refuse_dates_as_numbers(table: Table, text: pd.Series) -> None:
    """Some spellings of dates are also numbers, whose order is not that of the dates."""
    all_like = partial(all_match, text)
    if (
        all_like(rf"{MONTH}\.{YEAR}")
        or (all_like(rf"[0-3]?\d[0-3]\d{YEAR}") and not all_like(COMPACT_DAY))
        or (all_like(MONTH + YEAR) and not _years_rise(text.astype(int)))
        or (all_like(f"{YEAR}|{COMPACT_DAY}") and text.str.len().nunique() > 1)
        or (all_like(rf"{YEAR}\.{MONTH}") and text.str.len().nunique() > 1)
    ):
        raise table.error(
            f"times like {text.iloc[0]!r} seem to be dates, which as numbers would be out of "
            "order; write them like 2020-01-31, or add --date-format",
            text.index[0],
        )


def _years_rise(numbers: pd.Series) -> bool:
    return (numbers.sort_values() % 10_000).is_monotonic_increasing
