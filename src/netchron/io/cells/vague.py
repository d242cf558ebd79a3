"""Read vague dates as archivists and historians write them: EDTF, `1990s` and `c. 1995`.

The `edtf` package needs about 20 ms for a cell, closes an open interval after ten years, and
keeps only one year of `1990-1995`.
"""

import calendar
import re
from typing import NamedTuple

import numpy as np
import pandas as pd

YEAR = "[0-9X]{4}"
DOUBT = "[?~%]"
ABOUT = r"(?:circa|ca?\.?|about|around|approx\.?) ?"
NO_DATE = r"\[?(?:n\.? ?d\.?|s\. ?d\.|o\. ?D\.|no date|undated|XXXX(?:-[0-9X]{2}){0,2})\]?"
SIDE = rf"(?:{ABOUT})?{DOUBT}?{YEAR}(?:s|{DOUBT}?-[^/]+)?{DOUBT}?"
OPEN_SIDE = rf"{SIDE}|\.\.|\?|"
MAY_BE_RANGE = (
    r"(?i)^[\[{/nsoux.?]|[\u2013\u2014]| to | - |/(?:$|\D)|[0-9X?~%s]{4}[-/][0-9X]{4}|-.*/"
)
RANGES = (
    rf"({OPEN_SIDE})/({OPEN_SIDE})",
    r"([^\u2013\u2014]*[0-9X?~s]) ?[\u2013\u2014] ?([^\u2013\u2014]*)",
    r"(.+) (?:to|-) (.+)",
    rf"((?:{ABOUT})?{YEAR}[?~s]?)-({YEAR}[?~s]?)",
)
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
NAMED_MONTH = rf"((?:{'|'.join(MONTHS)})[a-z]*)\.? ([0-9]{{4}})"
NUMBERED_MONTH = "([0-9]{1,2})/([0-9]{4})"
PART = rf"{DOUBT}?[0-9X]{{1,2}}{DOUBT}?"
PERIOD = (
    rf"(?i)(?:{ABOUT})?(?:{DOUBT}?{YEAR}(?:'?s)?{DOUBT}?(?:-{PART}){{0,2}}"
    rf"|(?:{NAMED_MONTH}|{NUMBERED_MONTH}){DOUBT}?)"
)
PLAIN_DAY = "[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}"
UNITS = (("M", 12), ("M", 1), ("D", 1))
"""A year, a month and a day, as multiples of NumPy's units."""
SPRING, WINTER = 21, 24


class Period(NamedTuple):
    start: np.datetime64
    stop: np.datetime64
    """The first day after it."""
    fineness: int
    """Its place in `UNITS`."""
    is_vague: bool
    """Whether it is more than one year, month or day."""


def spell_as_ranges(text: pd.Series) -> pd.Series:
    """The cells, with each interval, set or lack of a date spelled as a range with `..`."""
    chosen = text.str.contains(MAY_BE_RANGE)
    return text.mask(chosen, text[chosen].map(_as_range)) if chosen.any() else text


def _as_range(cell: str) -> str:
    """
    >>> [_as_range(cell) for cell in ("1547-03/", "[1548, 1547]", "1990-1995", "n.d.", "1/2/03")]
    ['1547-03..', '1547..1548', '1990..1995', '..', '1/2/03']
    """
    if re.fullmatch(NO_DATE, cell, re.IGNORECASE):
        return ".."
    if cell[0] + cell[-1] in ("[]", "{}") and re.search(YEAR, cell):
        members = [member.strip() for member in re.split(r",|\.\.", cell[1:-1])]
        named = sorted(filter(None, members))
        last = max(named, key=lambda member: member + "~")  # a year ends after its months
        return f"{members[0] and named[0]}..{members[-1] and last}"
    for pattern in RANGES:
        if found := re.fullmatch(pattern, cell, re.IGNORECASE):
            low, high = (side.replace("..", "") for side in found.groups())
            is_short = re.fullmatch("[0-9]{4} [0-9]{2}", f"{low} {high}")
            return f"{low}..{low[:2] if is_short else ''}{high}"
    return cell


def read_periods(cells: pd.Series) -> pd.DataFrame:
    """A row of `Period` for each cell that is a year, a month or a vague date, by its index."""
    cells = cells[~cells.str.fullmatch(PLAIN_DAY)]
    found = {code: _period(cell) for code, cell in cells[cells.str.fullmatch(PERIOD)].items()}
    periods = {code: period for code, period in found.items() if period}
    frame = pd.DataFrame(periods.values(), pd.Index(periods, dtype=int), Period._fields)
    return frame.astype({"start": "M8[us]", "stop": "M8[us]", "fineness": int, "is_vague": bool})


def _period(cell: str) -> Period | None:
    """None if there is no such date."""
    parts = _as_edtf(cell).split("-")
    doubted = [place for place, part in enumerate(parts) if re.search(DOUBT, part)]
    parts = [re.sub(DOUBT, "", part) for part in parts]
    while set(parts[-1]) == {"X"} and len(parts) > 1:
        parts.pop()
    try:
        start, stop = _span(parts)
    except ValueError:
        return None
    fineness = len(parts) - 1
    if doubted:  # "about" reaches one more year, month or day to either side
        unit = min(doubted[0], fineness)
        start, stop = _shift(start, -1, unit), _shift(stop, 1, unit)
    if start < np.datetime64("0001") or stop > np.datetime64("9999-12-31"):
        return None
    return Period(start, stop, fineness, bool(_shift(start, 1, fineness) != stop))


def _as_edtf(cell: str) -> str:
    """
    >>> [_as_edtf(cell) for cell in ("c. 1995", "1990s", "1800s", "2000s", "March 2020")]
    ['1995~', '199X', '18XX', '200X', '2020-3']
    """
    cell = re.sub(f"^{ABOUT}(.*)", r"\1~", cell.lower())
    cell = re.sub(r"(1\d)00'?s", r"\1xx", cell)
    cell = re.sub(r"(\d{3})0'?s", r"\1x", cell)
    cell = re.sub(NAMED_MONTH, lambda found: f"{found[2]}-{MONTHS.index(found[1][:3]) + 1}", cell)
    return re.sub(NUMBERED_MONTH, r"\2-\1", cell).upper()


def _span(parts: list[str]) -> tuple[np.datetime64, np.datetime64]:
    """The first day that a year, month and day may mean, and the day after the last."""
    low = [int(part.replace("X", "0")) or int("X" in part) for part in parts]
    high = [int(part.replace("X", "9")) for part in parts]
    # 2020-21 is as likely to be two years as the spring of the first.
    if len(parts) == 2 and SPRING <= low[1] == high[1] <= WINTER and low[1] != low[0] % 100 + 1:
        month = 3 * (low[1] - SPRING + 1)
        return _day([low[0], month]), _shift(_day([high[0], month]), 3, 1)
    if len(parts) > 1:
        high[1] = min(high[1], 12)
    if len(parts) > 2:
        high[2] = min(high[2], calendar.monthrange(high[0], high[1])[1])
    return _day(low), _shift(_day(high), 1, len(parts) - 1)


def _day(numbers: list[int]) -> np.datetime64:
    return np.datetime64("{:04}-{:02}-{:02}".format(*numbers, 1, 1))


def _shift(day: np.datetime64, count: int, fineness: int) -> np.datetime64:
    """The day that is `count` years, months or days later."""
    unit, size = UNITS[fineness]
    whole = day.astype(f"M8[{unit}]")
    return (whole + np.array(count * size, f"m8[{unit}]")).astype("M8[D]") + (day - whole)
