"""Read a column of times: numbers, or dates in one spelling that the column itself settles."""

import datetime
import logging
import re
from decimal import Decimal
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.network import UNDATED, Dates
from netchron.io.cells.table import Table
from netchron.io.cells.units import refuse_dates_as_numbers, refuse_mixed_units
from netchron.io.cells.values import GROUPED, NUMBER, first_misfit, parse_numbers, present_text

log = logging.getLogger(__name__)

ISO = "ISO8601"
ISO_DAY = r"\d{4}-\d\d-\d\d"
DATE_START = r"\d{4}-\d|\d+[-/.]\d+[-/.]\d"
YEARS = ("%Y", "%y")
DATE_FORMATS = (
    *(mark.join(["%m", "%d", year]) for mark in "/-." for year in YEARS),
    *(mark.join(["%d", "%m", year]) for mark in "/-." for year in YEARS),
    *(mark.join([year, "%m", "%d"]) for mark in "/-." for year in YEARS),
    *("%m/%Y", "%b-%y", "%d-%b-%Y", "%d-%b-%y", "%d%b%Y"),
    *(
        spelling.replace("MONTH", month)
        for spelling in ("%d MONTH %Y", "MONTH %d, %Y", "MONTH %d %Y", "MONTH %Y")
        for month in ("%b", "%B")
    ),
)
CLOCK_FORMATS = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
ZONE = r":\d\d(?:\.\d+)? ?(?:Z|[-+]\d\d(?::?\d\d)?)$"


class Distinct(NamedTuple):
    """A column's different cells. Most times repeat, so each is read once."""

    text: pd.Series
    """Those that hold a value, indexed by their codes."""
    rows: pd.Index
    """The first row of each code."""
    codes: np.ndarray
    """Of each row."""

    @classmethod
    def of(cls, column: pd.Series) -> Self:
        column = column.astype("str") if column.dtype == object else column
        codes = pd.factorize(column, use_na_sentinel=False)[0]
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
        text = present_text(column.iloc[firsts].reset_index(drop=True))
        return cls(text, column.index[firsts], codes)

    def by_row(self, cells: pd.Series) -> pd.Series:
        """Cells that are indexed by code, with the rows that a message would name instead."""
        return cells.set_axis(self.rows[cells.index])

    def parse(self, table: Table, date_format: str | None) -> Dates:
        """The date of each row, where no cell is a bound."""
        text = self.by_row(self.text)
        are_numbers = text.empty or (date_format is None and holds_numbers(text))
        values = parse_counts(table, text) if are_numbers else parse_dates(table, text, date_format)
        steps = np.full(len(self.rows), UNDATED)
        steps[self.text.index], times = number_times(values)
        return Dates(steps[self.codes], times)


def given_times(table: Table, times: pd.Series) -> pd.Series:
    """In netchron's own output, a restored time must not come back as a known one."""
    if table.is_sample:
        log.warning(
            f"{table.label}: its times were sampled by netchron, and are not read as dates. "
            "If they are dates, remove or rename the column sample."
        )
        return times.mask(np.ones(len(times), dtype=bool))
    if not table.is_result:
        return times
    restored = table.cells["dated"].astype("str").str.lower().isin(["false", "0"])
    if "bound" not in table.cells.columns:
        return times.mask(restored)
    return times.astype("str").mask(restored, table.cells["bound"].astype("str"))


def parse_times(table: Table, column: pd.Series, date_format: str | None) -> Dates:
    """The date of each row."""
    if is_staged(column):
        stages = pa.array(column.cat.categories.astype("str").tolist())
        return Dates(column.cat.codes.to_numpy(np.int64), stages)
    if column.dtype.kind not in "mM":
        return Distinct.of(column).parse(table, date_format)
    steps = np.full(len(column), UNDATED)
    steps[column.notna()], times = number_times(column.dropna())
    return Dates(steps, times)


def is_staged(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype) and bool(column.cat.ordered)


def number_times(values: pd.Series) -> tuple[np.ndarray, pa.Array]:
    """Each value's place among the distinct times, and those times, oldest first."""
    steps, times = pd.factorize(values, sort=True)
    return steps, _plainest(times)


def kind_of(times: pa.Array) -> str:
    if pa.types.is_string(times.type):
        return "stages"
    if pa.types.is_duration(times.type):
        return "durations"
    return "dates" if pa.types.is_temporal(times.type) else "numbers"


def join_times(*axes: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """`number_times` for several arrays of one kind, such as days and times of day."""
    parts = [times.to_pandas(date_as_object=False) for times in axes if len(times)]
    if len({part.dt.tz for part in parts if part.dtype.kind == "M"}) > 1:
        parts = [pd.to_datetime(part, utc=True) for part in parts]
    return number_times(pd.concat(parts))


def holds_numbers(text: pd.Series) -> bool:
    """A word among numbers is a mistake, but numbers among dates are years."""
    is_number = text.str.fullmatch(f"{NUMBER}|{GROUPED}")
    return bool(is_number.mean() >= 0.5 and not text[~is_number].str.match(DATE_START).any())


def parse_counts(table: Table, text: pd.Series) -> pd.Series:
    """Times that are numbers, such as years or seconds."""
    refuse_dates_as_numbers(table, text)
    numbers = parse_numbers(table, text, "time")
    refuse_mixed_units(table, numbers)
    if numbers.dtype.kind == "f" and not numbers.is_unique:
        tied = (numbers.duplicated(keep=False) & text.str.fullmatch(r"-?\d+\.?\d*")).to_numpy()
        if len(set(map(Decimal, text[tied]))) > numbers[tied].nunique():
            log.warning(
                f"{table.label}: some times differ only after their 15th digit, and count as one. "
                "Write them as dates, or as whole numbers such as nanoseconds."
            )
    return numbers


def parse_dates(table: Table, text: pd.Series, date_format: str | None) -> pd.Series:
    """The dates that cells spell, all in one way."""
    # The edges and the node times share the option, and only one of them may need it.
    is_iso = date_format and not date_format.startswith("%Y-") and text.str.match(ISO_DAY).all()
    date_format = None if is_iso else date_format
    # Newer spreadsheets put a narrow space before AM and PM.
    spaced = text.str.replace("[ \xa0\u202f]+", " ", regex=True)
    spaced = spaced if date_format else spaced.str.replace(" (UTC|GMT)$", "Z", regex=True)
    dates = _settle_spelling(table, spaced, date_format)
    zoned = "%z" in date_format if date_format else spaced.str.contains(ZONE).any()
    return dates if zoned else dates.dt.tz_localize(None)


def read_as_told(table: Table, text: pd.Series, date_format: str) -> pd.Series:
    """The dates in the user's spelling, and NaT for the other cells."""
    try:
        return _read_as(text, date_format)
    except (ValueError, re.error) as error:
        raise table.error(f"--date-format {date_format!r} is not valid ({error})") from error


def _settle_spelling(table: Table, text: pd.Series, date_format: str | None) -> pd.Series:
    if date_format is not None:
        readings = {date_format: read_as_told(table, text, date_format)}
    else:
        readings = {ISO: _read_as(text.where(text.str.match(r"\d{4}(?:-\d|$)")), ISO)}
        if readings[ISO].isna().any():
            is_year = text.str.isdecimal().to_numpy()  # which goes with any spelling
            readings |= {
                spelling: _read_with_any_clock(text, spelling).mask(is_year, readings[ISO])
                for spelling in DATE_FORMATS
                if _read_with_any_clock(text[~is_year].iloc[:1], spelling).notna().any()
            }
    # Two digits are read as 1969 to 2068. A year to come is then a sign of the wrong spelling,
    # or of the wrong century, which would put 1965 after 1999.
    is_past = {
        spelling: ~(dates.dt.year > datetime.date.today().year) | ("%y" not in spelling)
        for spelling, dates in readings.items()
    }
    best = max(readings, key=lambda spelling: (readings[spelling].count(), is_past[spelling].all()))
    dates = readings[best]
    if dates.isna().any():
        row, cell = first_misfit(text, dates.notna())
        raise table.error(
            f"cannot read the date {cell!r}; mend it, leave it empty, "
            "or give the spelling with --date-format, such as '%d/%m/%Y'",
            row,
        )
    for spelling, rival in readings.items():
        if rival.notna().all() and is_past[spelling].all() and (rival != dates).any():
            row, cell = first_misfit(text, rival == dates)
            raise table.error(
                f"{cell!r} can be read in two ways; add --date-format "
                f"'{_with_clock(cell, best)}' or --date-format '{_with_clock(cell, spelling)}'",
                row,
            )
    if not is_past[best].all():
        row, cell = first_misfit(text, is_past[best])
        raise table.error(f"the century of {cell!r} is unclear; write the year in full", row)
    return dates


def _read_as(text: pd.Series, spelling: str) -> pd.Series:
    # Whatever the format, pandas reads "now" and "today" as the present moment.
    dates = text.where(text.str.contains(r"\d"))
    dates = pd.to_datetime(dates, format=spelling, errors="coerce", utc=True)
    # Nanoseconds reach only from 1677 to 2262, so they are kept only where a cell has them.
    return dates if dates.dt.unit == "ns" else dates.dt.as_unit("us")


def _read_with_any_clock(text: pd.Series, spelling: str) -> pd.Series:
    """Spreadsheets leave out the clock at midnight, so each cell may have its own."""
    dates = pd.Series(pd.NaT, text.index, "datetime64[us, UTC]")
    clocks = text.str.count(":")
    for clock in CLOCK_FORMATS:
        unread = dates.isna() & (clocks == clock.count(":"))
        if unread.any():
            read = _read_as(text[unread], spelling + clock)
            dates = dates.dt.as_unit("ns") if read.dt.unit == "ns" else dates
            dates[unread] = read.array
    return dates


def _with_clock(cell: str, spelling: str) -> str:
    whole = [spelling + clock for clock in CLOCK_FORMATS]
    return max(whole, key=lambda option: _read_as(pd.Series([cell]), option).count())


def _plainest(times: pd.Index) -> pa.Array:
    """Whole numbers, whole days and whole seconds are written without their zeros."""
    array = pa.array(times.to_numpy()) if times.dtype.kind in "iuf" else pa.array(times)
    if times.dtype.kind == "f" and ((times % 1 == 0) & (abs(times) < 2**53)).all():
        return array.cast(pa.int64())
    if isinstance(times, pd.DatetimeIndex):
        if times.tz is None and times.is_normalized:
            return array.cast(pa.date32())
        if not times.microsecond.any() and not times.nanosecond.any():
            return array.cast(pa.timestamp("s", array.type.tz))
    return array
