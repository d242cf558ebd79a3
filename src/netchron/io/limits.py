"""How large an input may be. The readers ask before they hold it in memory."""

from netchron.core.errors import InputError

MAX_ROWS = 100_000_000  # the model numbers 16 entries a link in 32 bits
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
MAX_TEXT_BYTES = 2_000_000_000  # below the 2 GiB of one Arrow string
MAX_COLUMNAR_BYTES = 4_000_000_000
MAX_WORKBOOK_BYTES = 1_000_000_000
MAX_SHEET_CELLS = 50_000_000


def check_shape(label: object, rows: int, columns: int = 1) -> None:
    for count, limit, unit, mend in (
        (rows, MAX_ROWS, "rows", "list each edge once, or take a part of the network"),
        (columns, MAX_COLUMNS, "columns", "give each edge a row of its own"),
        (rows * columns, MAX_CELLS, "cells", "leave out the columns that are not needed"),
    ):
        if count > limit:
            raise InputError(f"{label}: over the limit of {limit:,} {unit}; {mend}")


def check_unpacked(label: object, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"{label}: over the limit of {limit / 1e9:g} GB unpacked; "
            "keep only the columns that are needed, and save them as Parquet"
        )
