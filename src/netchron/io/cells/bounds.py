"""Read a column of times in which a cell may be a bound such as <2015, a range, or vague."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.ages import mirrored
from netchron.core.network import Dates, named_times
from netchron.io.cells.slots import dates_in
from netchron.io.cells.table import Table
from netchron.io.cells.times import (
    Distinct,
    holds_numbers,
    is_staged,
    number_times,
    parse_counts,
    parse_dates,
    parse_times,
    read_as_told,
)
from netchron.io.cells.vague import read_periods, spell_as_ranges
from netchron.io.cells.values import NUMBER, all_match, present_text

SPELLINGS = {"≤": "<=", "≥": ">=", "…": "..", "\xa0": " ", "^before ": "<", "^after ": ">"}
MARK = r"(?i)[<>≤≥…]|\.\.|before|after"
RANGE = r"\.\.+"
# Which of the two slots a sign sets, and how far from the time's own slot.
SIGNS = {">": (0, 1), ">=": (0, 0), "<=": (1, 0), "<": (1, -1)}
AT, AFTER, FROM, BY, BEFORE = range(5)
"""No sign, and then those of `SIGNS`."""
DAY = r"\d+[-/.]\d+[-/.]\d+(?:[T ][\d:]+(?:\.\d+)?(?:Z|[-+][\d:]+| [AP]M| UTC)?)?"
DATE_LIKE = r"\d[-/]\d|\d\.\d+\.\d|[A-Za-z]{3}.*\d\d"


def parse_bounded_times(table: Table, column: pd.Series, date_format: str | None) -> Dates:
    """The date or the bounds of each row."""
    if column.dtype.kind in "mM" or is_staged(column):
        return parse_times(table, column, date_format)
    distinct = Distinct.of(column)
    text = distinct.text
    if text.empty or all_match(text, DAY) or (date_format is None and all_match(text, NUMBER)):
        return distinct.parse(table, date_format)  # the usual case, which needs none of the rest
    is_told = _is_told(table, text, date_format)
    cells, signs = _split_signs(spell_as_ranges(text).mask(is_told, text))
    sides = pd.DataFrame({"code": cells.index, "sign": signs, "cell": cells.array})
    sides = _read_sides(table, sides.assign(row=distinct.rows[cells.index]), date_format)
    steps, times = number_times(sides["time"])

    codes, signs = sides["code"].to_numpy(), sides["sign"].to_numpy()
    slots = np.repeat([[0], [2 * len(times)]], len(distinct.rows), axis=1)
    slots[:, codes[signs == 0]] = 2 * steps[signs == 0] + 1
    for number, (side, shift) in enumerate(SIGNS.values(), 1):
        slots[side, codes[signs == number]] = 2 * steps[signs == number] + 1 + shift
    if (backwards := slots[0] > slots[1]).any():
        code = backwards.argmax()
        raise table.error(
            f"the range {text[code]!r} runs backwards; put the earlier time first",
            distinct.rows[code],
        )
    return dates_in(slots[:, distinct.codes], times)


def spell_bounds(dates: Dates, has_ages: bool = False) -> pa.Array:
    """Each edge's bound as a cell that reads back the same, or null if it has none."""
    dates = mirrored(dates) if has_ages else dates
    times = dates.times.cast(pa.string())
    sides = []
    for slots, places, signs in zip(
        dates.slots,
        named_times(dates.slots),
        ([">", ">="], ["<", "<="]),
        strict=True,
    ):
        is_open = dates.dated | (places < 0) | (places >= len(times))
        named = times.take(pa.array(places, mask=is_open))
        sides.append(pc.binary_join_element_wise(pa.array(signs).take(slots % 2), named, ""))
    return pc.coalesce(pc.binary_join_element_wise(*sides, ".."), *sides)


def _split_signs(text: pd.Series) -> tuple[pd.Series, np.ndarray]:
    """Each time in the cells, and the number of its sign. A range has two times."""
    is_marked = text.str.contains(MARK)
    marked = text[is_marked]
    for spelling, plain in SPELLINGS.items():
        marked = marked.str.replace(f"(?i){spelling}", plain, regex=True)
    is_range = marked.str.contains(RANGE) & (marked.str.count(RANGE) == 1)
    ranges = marked[is_range]
    # Each side of a range is a bound, and includes its time unless its own sign says otherwise.
    lows = present_text(ranges.str.replace(f"{RANGE}.*", "", regex=True))
    highs = present_text(ranges.str.replace(f"^.*?{RANGE}", "", regex=True))
    lows = lows.where(lows.str.startswith(">"), ">=" + lows)
    highs = highs.where(highs.str.startswith("<"), "<=" + highs)
    marked = pd.concat([marked[~is_range], lows, highs])
    parts = []
    for number, sign in enumerate(SIGNS, 1):
        has_sign = marked.str.match(f"{sign}[^=]")
        parts.append((number, marked[has_sign].str[len(sign) :].str.strip()))
        marked = marked[~has_sign]
    parts += [(AT, text[~is_marked]), (AT, text.loc[marked.index])]
    cells = pd.concat([part for _, part in parts])
    signs = np.repeat([sign for sign, _ in parts], [len(part) for _, part in parts])
    in_order = np.argsort(cells.index, kind="stable")  # so that an error names the first misfit
    return cells.iloc[in_order], signs[in_order]


def _is_told(table: Table, text: pd.Series, date_format: str | None) -> np.ndarray:
    """Which cells have the user's own spelling, however much they look like something else."""
    if date_format is None:
        return np.zeros(len(text), dtype=bool)
    return read_as_told(table, text, date_format).notna().to_numpy()


def _read_sides(table: Table, sides: pd.DataFrame, date_format: str | None) -> pd.DataFrame:
    """Each side's `time`. The times are numbers, unless some cell is finer than a year."""
    cells = sides["cell"][~_is_told(table, sides["cell"], date_format)]
    is_year = cells.str.fullmatch("[0-9]{4}")
    periods = read_periods(cells[~is_year])
    others = cells[~is_year].drop(periods.index)
    are_numbers = date_format is None and not periods["fineness"].any()
    if are_numbers and (holds_numbers(others) or not others.str.contains(DATE_LIKE).any()):
        first, last = periods["start"].dt.year, periods["stop"].dt.year - 1
        sides["time"] = sides["cell"]
        sides.loc[periods.index, "time"] = first.astype("str")
        sides = _cover(sides, last[periods["is_vague"]].astype("str"), AFTER, BY)
        return sides.assign(time=parse_counts(table, sides["time"].set_axis(sides["row"])).array)
    periods = pd.concat([periods, read_periods(cells[is_year])])
    try:
        return _read_dates(table, sides, periods, date_format)
    except pd.errors.OutOfBoundsDatetime as error:
        raise table.error(
            "beside nanoseconds, dates must lie from 1678 to 2261; round them to microseconds"
        ) from error


def _read_dates(
    table: Table, sides: pd.DataFrame, periods: pd.DataFrame, date_format: str | None
) -> pd.DataFrame:
    """Among finer dates, a year or a month is the whole of it."""
    others = sides.drop(periods.index)
    dates = parse_dates(table, others["cell"].set_axis(others["row"]), date_format)
    dates = dates.set_axis(others.index)
    starts, stops = (periods[end].dt.tz_localize(dates.dt.tz) for end in ("start", "stop"))
    is_coarse = (periods["fineness"] < periods["fineness"].max()) | (len(others) > 0)
    stops = stops[periods["is_vague"] | is_coarse]
    # A day is whole only in a bound, since spreadsheets leave out the clock at midnight.
    closing = others["cell"][others["sign"].isin([AFTER, BY])]
    if len(closing) and date_format is None and (dates != dates.dt.normalize()).any():
        days = closing.index[~closing.str.contains(":")]
        stops = pd.concat([stops, dates[days] + pd.Timedelta(days=1)])
    return _cover(sides.assign(time=pd.concat([dates, starts])), stops, FROM, BEFORE)


def _cover(sides: pd.DataFrame, stops: pd.Series, after: int, by: int) -> pd.DataFrame:
    """Stretch these sides from their `time` to their `stops`.

    `after` and `by` are the signs with which a stop says "after the period" and "by its end".
    """
    if stops.empty:
        return sides
    wide = sides.loc[stops.index].assign(time=stops)
    is_after = wide["sign"] == AFTER
    closing = wide.assign(sign=np.where(is_after, after, by))[wide["sign"].isin([AT, AFTER, BY])]
    sides.loc[wide.index[wide["sign"] == AT], "sign"] = FROM
    return pd.concat([sides.drop(wide.index[wide["sign"].isin([AFTER, BY])]), closing])
