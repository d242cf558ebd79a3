"""Address the rows of a text file by row and column."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.io.formats.text import Rows


@dataclass
class Grid:
    """Rows of uneven width, with their fields trimmed."""

    rows: Rows
    fields: pa.Array
    starts: np.ndarray
    widths: np.ndarray
    filled: np.ndarray
    """Each row's count of fields that are not empty."""
    reach: np.ndarray
    """Each row's width without its empty fields at the end."""

    @classmethod
    def of(cls, rows: Rows) -> Grid:
        pa.default_memory_pool().release_unused()  # Arrow would keep the room of the lines
        fields = rows.fields.flatten()
        fields = fields if rows.is_trimmed else pc.utf8_trim_whitespace(fields)
        offsets = rows.fields.offsets.to_numpy()
        starts = offsets[:-1]
        has_text = pc.binary_length(fields).to_numpy() > 0
        filled = np.add.reduceat(has_text, starts, dtype=np.int32)
        last = np.maximum.reduceat(has_text * np.arange(len(fields), dtype=np.int32), starts)
        rows = rows._replace(fields=None)  # one copy of them is enough
        return cls(rows, fields, starts, np.diff(offsets), filled, last + 1 - starts)

    @property
    def unit(self) -> str:
        return "line" if self.rows.separator else "row"

    @property
    def body(self) -> np.ndarray:
        """The rows that are neither empty nor comments."""
        return np.flatnonzero((self.filled > 0) & ~self.rows.is_comment)

    def row(self, row: int) -> list[str]:
        return self.fields.slice(self.starts[row], self.widths[row]).to_pylist()

    def column(self, rows: np.ndarray, place: int | np.ndarray) -> pa.Array:
        places = pa.array(self.starts[rows] + place, mask=self.widths[rows] <= place)
        cells = self.fields.take(places)
        return cells.fill_null("") if cells.null_count else cells
