"""Read a column of times on the user's scale: dates and numbers, ages, or named stages."""

import re
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.ages import mirrored
from netchron.core.network import Dates
from netchron.io.cells.bounds import RANGE, parse_bounded_times
from netchron.io.cells.slots import dates_in
from netchron.io.cells.table import Table
from netchron.io.cells.times import DATE_START, Distinct, is_staged, kind_of
from netchron.io.cells.values import NUMBER, present_text
from netchron.io.options import ReadOptions

NAMED_STAGES = 12
CLEAR_TREND = 10
"""How many times more often a result's times must go one way than the other, since some may have
been edited."""


class Scale(NamedTuple):
    date_format: str | None = None
    has_ages: bool = False
    """Whether a larger number is older. Ages are read as their negatives, so that time rises."""
    stages: tuple[str, ...] = ()
    """Their names, oldest first."""

    @classmethod
    def of(cls, options: ReadOptions) -> Self:
        return cls(options.date_format, options.ages, tuple(options.stage_names))

    @property
    def flag(self) -> str | None:
        """The option that set it."""
        flags = zip(("--date-format", "--ages", "--stages"), self, strict=True)
        return next((flag for flag, value in flags if value), None)

    def as_in(self, table: Table, times: pd.Series) -> Self:
        """netchron's own output is in order, and so tells its scale by itself."""
        if not table.is_result or self.stages or is_staged(times) or times.dtype.kind in "mM":
            return self
        # A time with no interval was typed in later, and need not follow the ranks.
        is_ours = np.zeros(len(table.cells), dtype=bool)
        for _, end in table.cells.filter(["time_low", "time_high"]).items():
            is_ours |= table.cells.index.isin(present_text(end).index)
        ranks = pd.to_numeric(table.cells["rank"][is_ours], errors="coerce").dropna().sort_values()
        cells = present_text(times.reindex(ranks.index))
        distinct = cells.drop_duplicates()
        if distinct.str.contains(rf"^(?:{NUMBER})$|{DATE_START}|\d{{4}}").mean() < 0.5:
            if (cells != cells.shift()).sum() > len(distinct):
                raise table.error("its stages do not follow its ranks; list them with --stages")
            return self._replace(stages=tuple(distinct))
        steps = pd.to_numeric(cells, errors="coerce").dropna().diff()
        rises, falls = (steps > 0).sum(), (steps < 0).sum()
        if self.has_ages and rises > CLEAR_TREND * falls:
            raise table.error("its times rise with its ranks, so they are no ages; drop --ages")
        return self._replace(has_ages=self.has_ages or bool(falls > CLEAR_TREND * rises))

    def parse(self, table: Table, column: pd.Series) -> Dates:
        """The date or the bounds of each row."""
        if self.stages:
            return _parse_stages(table, column, self.stages)
        if self.has_ages:
            return _parse_ages(table, column)
        return parse_bounded_times(table, column, self.date_format)


def _parse_ages(table: Table, column: pd.Series) -> Dates:
    """A sign compares the numbers, and a word the times. A range may start at either end."""
    if column.dtype.kind == "O" and not is_staged(column):
        text = present_text(column.reset_index(drop=True))  # a row may be there twice
        text = text.str.replace("(?i)^before ", ">", regex=True)
        text = text.str.replace("(?i)^after ", "<", regex=True)
        ranges = text[text.str.fullmatch(rf"(?:{NUMBER}) *{RANGE} *(?:{NUMBER})")]
        sides = [sorted(re.split(RANGE, cell), key=_value) for cell in ranges]
        text[ranges.index] = ["..".join(pair) for pair in sides]
        column = text.reindex(range(len(column))).set_axis(column.index)
    dates = parse_bounded_times(table, column, None)
    if kind_of(dates.times) != "numbers":
        raise table.error(f"its times are {kind_of(dates.times)}, and no ages; drop --ages")
    return mirrored(dates)


def _value(number: str) -> float:
    return float(number.replace(",", "."))


def _parse_stages(table: Table, column: pd.Series, stages: tuple[str, ...]) -> Dates:
    distinct, places = Distinct.of(column), {name: place for place, name in enumerate(stages)}
    slots = np.repeat([[0], [2 * len(stages)]], len(distinct.rows), axis=1)
    for code, cell in distinct.text.items():
        try:
            first, last = _stage_range(cell, places)
        except KeyError as error:
            listed = ", ".join(stages[:NAMED_STAGES])
            problem = f"there is no stage {error.args[0]!r}; use {listed}, or add it to --stages"
            raise table.error(problem, distinct.rows[code]) from error
        if first > last:
            raise table.error(f"no stage lies in {cell!r}; mend it", distinct.rows[code])
        slots[:, code] = 2 * first + 1, 2 * last + 1
    return dates_in(slots[:, distinct.codes], pa.array(stages))


def _stage_range(cell: str, places: dict[str, int]) -> tuple[int, int]:
    """The first and the last stage that a name, a bound or a range allows."""
    if cell in places:
        return places[cell], places[cell]
    first, last, sides = 0, len(places) - 1, re.split(RANGE, cell, maxsplit=1)
    for side, usual in zip(sides, (">=", "<="), strict=False):
        name = side.strip().lstrip("<>=").lstrip()
        sign = side.strip().removesuffix(name).rstrip()
        if not name and len(sides) > 1:
            continue
        if (sign or usual).startswith(">"):
            first = places[name] + (sign == ">")
        else:
            last = places[name] - (sign == "<")
    return first, last
