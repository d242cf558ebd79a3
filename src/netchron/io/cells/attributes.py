"""Find the columns to learn from, and read each as numbers, dates or text."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.attributes import JOINER, Attribute
from netchron.core.errors import InputError
from netchron.io.cells.columns import TIME_NAMES, ColumnChoice, Role, name_key
from netchron.io.cells.names import as_text
from netchron.io.cells.spreadsheet import EXACT_DIGITS
from netchron.io.cells.table import Table
from netchron.io.cells.times import parse_dates
from netchron.io.cells.values import GROUPED, NUMBER, all_match, parse_numbers, present_text
from netchron.io.options import Column

CODE = rf"-?(?:0\d+|\d{{{EXACT_DIGITS + 1},}})"
"""Digits that are no number: a postcode, or a long id."""
DAY = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:[ T].*)?|(?:\d\d?[ -])?[A-Za-z]{3,9}[ -](?:\d\d?,? )?\d{4}"
RESULT_KEYS = {
    *("rank", "position", "positionlow", "positionhigh", "dated", "time", "timelow", "timehigh"),
    *("doubt", "apparenttime", "bound", "endlow", "endhigh"),
}
TAKEN_KEYS = {
    *RESULT_KEYS,
    *TIME_NAMES,
    *("source", "target", "node", "group", "weight", "probability"),
    *("id", "name", "label", "start", "end"),  # in graph files
}
FORMULA_STARTS = ("=", "+", "-", "@")
PREFIX = "attribute_"


def carried_name(name: str) -> str:
    """What a result calls the column, so that it is never taken for one of netchron's own,
    nor for a formula.

    >>> carried_name("title"), carried_name("Rank"), carried_name("attribute_rank")
    ('title', 'attribute_Rank', 'attribute_attribute_rank')
    """
    return PREFIX + name if _is_taken(name) else name


def given_name(table: Table, name: str) -> str:
    """The reverse, in a table that netchron wrote."""
    return name.removeprefix(PREFIX) if table.is_result and _is_taken(name) else name


def is_restored(table: Table, name: str) -> bool:
    """Whether netchron worked this column out from the dates, which it would thus give away."""
    return table.is_result and name_key(name) in RESULT_KEYS


def attribute_places(table: Table, columns: list[Column]) -> list[int]:
    """Where the columns of `--attributes` are."""
    places = []
    for column in columns:
        choice = ColumnChoice(table)
        if table.is_result and carried_name(str(column)) in choice.names:
            column = carried_name(str(column))
        choice.take_given([Role("attributes", option="--attributes", given=column)])
        places.append(place := choice.places["attributes"])
        if is_restored(table, choice.names[place]):
            raise table.error(
                f"column {choice.names[place]} is netchron's own result, and would give the dates "
                "away; leave it out of --attributes"
            )
    return list(dict.fromkeys(places))


def parse_attributes(table: Table, columns: list[pd.Series]) -> tuple[Attribute, ...]:
    """Each column with a value for each of its rows."""
    names = [
        given_name(table, str(column.name)) if table.has_header else f"column {column.name}"
        for column in columns
    ]
    for name in names:
        if names.count(name) > 1:
            raise table.error(f"{names.count(name)} columns are named {name!r}; rename one")
    return tuple(map(Attribute, names, (_parse(table, column) for column in columns), strict=True))


def _is_taken(name: str) -> bool:
    while name.startswith(PREFIX):
        name = name.removeprefix(PREFIX)
    return name_key(name) in TAKEN_KEYS or name.lstrip().startswith(FORMULA_STARTS)


def _parse(table: Table, column: pd.Series) -> pa.Array:
    if column.dtype.kind == "f":
        return pa.array(column.astype(float).replace([np.inf, -np.inf], np.nan))
    if column.dtype.kind in "mM":
        return pa.array(column)
    if column.dtype == object:
        column = column.map(_spell, na_action="ignore")
    # Most values repeat, so each is read once.
    codes, cells = pd.factorize(column.astype("str"))
    cells = as_text(pd.Series(cells), unescape=table.origin == "text")
    present = present_text(cells)
    values = _as_quantities(table, present)
    if values is None:
        values = cells[present.index] if table.marks_gaps else cells[cells != ""]
    places = np.full(len(cells) + 1, -1)
    places[values.index] = np.arange(len(values))
    array = pa.array(values.to_numpy(), pa.large_string() if values.dtype == "str" else None)
    return array.take(pa.array(places[codes], mask=places[codes] < 0))


def _spell(cell: object) -> str:
    if isinstance(cell, list | tuple | set | frozenset | np.ndarray):
        return JOINER.join(sorted(map(str, cell)))
    return str(cell)


def _as_quantities(table: Table, text: pd.Series) -> pd.Series | None:
    """Numbers or dates, if every cell is clearly one. Whatever is not stays text, as it stands."""
    with suppress(InputError):
        if all_match(text, f"{NUMBER}|{GROUPED}") and not text.str.fullmatch(CODE).any():
            return parse_numbers(table, text, "attribute")
        if all_match(text, DAY):
            return parse_dates(table, text, None)
    return None
