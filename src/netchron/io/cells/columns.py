"""Find a table's columns by their roles: from an option, or else by their usual names."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

import pandas as pd

from netchron.io.cells.table import Table
from netchron.io.options import Column

TIME_NAMES = (
    *("time", "timestamp", "date", "datetime", "year", "snapshot", "unixts"),
    *("timeset", "timeinterval"),  # Gephi
)


class Role(NamedTuple):
    """What a column is for, and how to find it."""

    name: str
    usual: tuple[tuple[str, ...], ...] = ()
    """Sets of names, as `name_key` spells them. A set counts only if no earlier one is met."""
    option: str | None = None
    """The option with which the user can name the column, if there is one."""
    given: Column | None = None
    """That option's value."""
    fits: Callable[[pd.Series], bool] = lambda column: True
    """Whether a column with a usual name holds what the name suggests."""

    @property
    def keys(self) -> set[str]:
        """What a header may call the column."""
        if is_name(self.given):
            return {name_key(self.given)}
        return {name for names in self.usual for name in names}


def name_key(name: object) -> str:
    """A column's name without letter case, spaces, separators or a comment mark."""
    return re.sub(r"[\s_.#%-]", "", unicodedata.normalize("NFKC", str(name)).casefold())


def is_name(column: Column | None) -> bool:
    return column is not None and not str(column).isdecimal()


class ColumnChoice:
    """The roles that a table's columns have been given so far. A column has one at most."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.names = [str(name) for name in table.cells.columns]
        self.keys = [name_key(name) for name in self.names]
        self.places: dict[str, int] = {}

    @property
    def free(self) -> list[int]:
        return [place for place in range(len(self.names)) if place not in self.places.values()]

    @property
    def named(self) -> list[int]:
        """pandas writes its index with no name, and calls that "Unnamed: 0" on reading it back."""
        return [
            place for place, key in enumerate(self.keys) if key and not key.startswith("unnamed:")
        ]

    def at(self, place: int) -> pd.Series:
        return self.table.cells.iloc[:, place]

    def columns(self) -> dict[str, pd.Series]:
        return {role: self.at(place) for role, place in self.places.items()}

    def take_given(self, roles: Iterable[Role]) -> None:
        """Give each role the column that its option names."""
        for role in roles:
            if role.given is not None:
                self.places[role.name] = self._locate(role, role.given)

    def take_usual(self, roles: Iterable[Role]) -> None:
        """Give each role that still lacks one the free column with a usual name, if any."""
        for role in roles:
            for usual in role.usual:
                if role.name not in self.places:
                    self._take_only(role, [p for p in self.free if self.keys[p] in usual])

    def _take_only(self, role: Role, places: list[int]) -> None:
        places = [place for place in places if role.fits(self.at(place))]
        if len(places) > 1:
            rivals = " or ".join(self.names[place] for place in places)
            mend = f"name only the right one {role.name}"
            if role.option:
                mend = f"choose one with {role.option}"
            raise self.table.error(f"the {role.name} may be column {rivals}; {mend}")
        if places:
            self.places[role.name] = places[0]

    def _locate(self, role: Role, column: Column) -> int:
        names, error = self.names, self.table.error
        if not is_name(column):
            found = [int(column) - 1] if 1 <= int(column) <= len(names) else []
        else:
            found = [place for place, name in enumerate(names) if name == column]
            found = found or [p for p, key in enumerate(self.keys) if key == name_key(column)]
        if not found:
            shown = ", ".join(names[:12]) + (", ..." if len(names) > 12 else "")
            raise error(f"no column {column!r}; give {role.option} one of the columns: {shown}")
        if len(found) > 1:
            raise error(f"{len(found)} columns are named {column!r}; give {role.option} a number")
        for other, place in self.places.items():
            if place == found[0]:
                raise error(f"column {names[place]} is both --{other} and {role.option}; pick one")
        return found[0]
