"""A sparse matrix times a table, on all cores."""

import numba
import numpy as np
from scipy.sparse import csr_array

from netchron.core.lines import AHEAD, LINE_BYTES, aligned, load, prefetch, repeat, store
from netchron.core.parallel import for_blocks

ENTRIES_PER_BLOCK = 250_000


def product(matrix: csr_array, values: np.ndarray) -> np.ndarray:
    """`matrix @ values`, for a vector or a table of the matrix's type of float.

    >>> product(csr_array([[1.0, 2.0], [0.0, 3.0]]), np.array([1.0, 10.0]))
    array([21., 30.])
    """
    table = np.ascontiguousarray(values[:, None] if values.ndim == 1 else values)
    sums = aligned(matrix.shape[0], table.shape[1], table.dtype)
    block = 1 + len(sums) * ENTRIES_PER_BLOCK // max(matrix.nnz, 1)

    def fill(rows: slice) -> None:
        sums[rows] = 0
        add_product(matrix, rows, table, sums[rows])

    for_blocks(fill, len(sums), block)
    return sums.reshape(len(sums), *values.shape[1:])


def add_product(matrix: csr_array, rows: slice, table: np.ndarray, sums: np.ndarray) -> None:
    """`sums += matrix[rows] @ table`, on this thread."""
    _add_product(matrix.indptr[rows.start :], matrix.indices, matrix.data, table, sums)


@numba.njit(cache=True, nogil=True)
def _add_product(
    starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    table: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Whole lines of columns at once, and then those that are left over."""
    width, lanes = sums.shape[1], LINE_BYTES // sums.itemsize
    in_lines = width - width % lanes
    for row in range(len(sums) if in_lines else 0):
        for entry in range(starts[row], starts[row + 1]):
            coming = columns[min(entry + AHEAD, len(columns) - 1)] * width
            weight, now = repeat(weights[entry]), columns[entry] * width
            for first in range(0, in_lines, lanes):
                prefetch(table, coming + first)
                place = row * width + first
                store(sums, place, load(sums, place) + weight * load(table, now + first))
    for column in range(in_lines, width):
        for row in range(len(sums)):
            total = sums[row, column]
            for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                total += weights[at] * table[np.uint64(columns[at]), column]
            sums[row, column] = total
