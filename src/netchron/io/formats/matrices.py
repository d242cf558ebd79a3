"""Tables from matrices: SciPy's, and those of Matrix Market files."""

import io
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.names import name_two_modes
from netchron.io.cells.table import Table
from netchron.io.limits import check_shape
from netchron.io.options import ReadOptions

# Network Repository may leave out a %, or put one before the line of sizes.
BANNER = re.compile(r"%+ ?MatrixMarket\b(.*)", re.IGNORECASE)
HIDDEN_SIZES = re.compile(r"\A((?:%.*\n)*)%\s*(\d+ \d+ \d+\s*\n)(?=\s*\d+\s+\d+\s*\n)")


def read_matrix_market(path: Path, text: str, options: ReadOptions) -> Table:
    """Nodes go by the file's numbers, from 1."""
    import scipy.io
    import scipy.sparse

    if banner := BANNER.match(text):
        # Files that declare integers do not always keep to them.
        text = "%%MatrixMarket" + banner[1].replace("integer", "real") + text[banner.end() :]
    if "," in text and (comma := re.search(r"^[^%\n]*,", text, re.MULTILINE)):
        line = text.count("\n", 0, comma.start()) + 1  # SciPy would read 2,5 as 2
        raise InputError(f"{path}, line {line}: a comma; write decimal points, and spaces between")
    data = (HIDDEN_SIZES.sub(r"\1\2", text).replace("\xa0", " ") + "\n").encode()
    try:
        height, width, count, _, field, _ = scipy.io.mminfo(io.BytesIO(data))
        check_shape(path, count)
        matrix = scipy.sparse.coo_array(scipy.io.mmread(io.BytesIO(data), spmatrix=False))
    except InputError:
        raise
    except (ValueError, OverflowError) as error:
        raise InputError(f"{path}: not a whole Matrix Market file ({error}); mend it") from error
    if field == "complex":
        raise InputError(f"{path}: its entries are complex; save their sizes, or the pattern")
    cells = matrix_entries(matrix, options)
    cells[["source", "target"]] += 1
    if height != width:
        cells = name_two_modes(cells)
    if field == "pattern":
        cells = cells.iloc[:, :2]
    return Table(cells, str(path), "matrix")


def matrix_entries(matrix: Any, options: ReadOptions) -> pd.DataFrame:
    """The entries are weights, unless `time` is given: then they are times, and 0 is one too."""
    entries = matrix.tocoo()
    values = entries.data.astype(int) if entries.dtype == bool else entries.data
    is_named = options.time is not None or options.weight == "value" or options.count_rows
    columns = {"source": entries.row.astype(np.int64), "target": entries.col.astype(np.int64)}
    cells = pd.DataFrame(columns | {"value" if is_named else "weight": values})
    kept = (values != 0) | (options.time is not None)
    # A symmetric matrix lists each edge twice, which must not double its weight.
    if not options.directed and _is_symmetric(entries):
        kept &= entries.row <= entries.col
    return cells.set_axis(pd.RangeIndex(1, len(cells) + 1))[kept]


def _is_symmetric(entries: Any) -> bool:
    if entries.shape[0] != entries.shape[1]:
        return False
    # Only the nodes in use, since the ids may be far larger than their number.
    ends, ids = pd.factorize(np.concatenate([entries.row, entries.col]))
    given = entries.data.astype(float), tuple(ends.reshape(2, -1))
    numbers = type(entries)(given, shape=(len(ids) + 1,) * 2).tocsr()
    return (abs(numbers - numbers.T) > 1e-9 * abs(numbers)).nnz == 0
