"""What every reader gives: columns of cells, and a way to point the user to one of them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from netchron.core.errors import InputError


class NoRowsError(InputError):
    """A file holds nothing, which only a snapshot may."""


UNITS = {"text": "line", "folder": "file", "edges": "edge", "nodes": "node"}
UNITS |= {"matrix": "entry", "entries": "entry"}


@dataclass
class Table:
    cells: pd.DataFrame
    """Indexed by line or row number, from 1. Without a header the columns are numbered from 1."""
    label: str
    origin: Literal[
        "text", "sheet", "parquet", "edges", "nodes", "matrix", "entries", "folder", "object"
    ]
    has_header: bool = True
    dropped: Counter[str] = field(default_factory=Counter)
    """Rows that hold no edge, by reason."""
    directed: bool = False
    """Whether a graph says so of itself."""

    @property
    def is_result(self) -> bool:
        """Whether netchron wrote it."""
        return {"rank", "position", "dated"} <= set(self.cells.columns)

    @property
    def is_sample(self) -> bool:
        """Whether `netchron sample` wrote it, so that any of its times may be an estimate."""
        names = {str(name).strip().lower() for name in self.cells.columns}
        return {"sample", "source", "target", "position", "time"} <= names

    @property
    def marks_gaps(self) -> bool:
        """Whether a cell may say in words that it is empty. Other formats have a true null."""
        return self.origin in ("text", "sheet", "entries") and not self.is_result

    def error(self, problem: str, row: object = None) -> InputError:
        unit = UNITS.get(self.origin, "row")
        place = self.label if row is None else f"{self.label}, {unit} {row}"
        return InputError(f"{place}: {problem}")
