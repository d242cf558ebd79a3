"""Know the rows that were appended from `netchron suggest`, which end in one more field."""

import numpy as np
import pandas as pd

from netchron.io.cells.values import NUMBER
from netchron.io.formats.grid import Grid

RANK = "rank"


def suggested_rows(grid: Grid, body: np.ndarray, cells: pd.DataFrame) -> tuple[pd.Index, pd.Index]:
    """The lines of the `cells` that have a rank after them, and those of their headers.

    A name with a comma makes a long row too. But a suggested row repeats one that has no date.
    """
    width = cells.shape[1]
    is_long = grid.reach[body] == width + 1
    last = grid.column(body[is_long], width).to_pandas().set_axis(cells.index[is_long])
    ranked, headers = last.index[last.str.fullmatch(r"[1-9]\d*")], last.index[last == RANK]
    if len(ranked):
        own, others = (
            rows.set_axis(range(width), axis=1) for rows in (cells.loc[ranked], cells[~is_long])
        )
        for time in range(width):
            undated = others[~others[time].str.fullmatch(NUMBER)]
            # Its other cells are empty, or a weight of 0.
            keys = [place for place in own if place != time and (own[place] != "").any()]
            keys = [place for place in keys if (own[place] != "0").any() or len(keys) == 2]
            if len(keys) > 1 and _rows(own[keys]).isin(_rows(undated[keys])).all():
                return ranked, headers
    return ranked[:0], headers[:0]


def _rows(cells: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(cells)
