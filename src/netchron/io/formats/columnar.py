"""Read Parquet and Feather files. Columns that cannot be of use are left on the disk."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from netchron.core.errors import InputError
from netchron.io.cells.table import Table
from netchron.io.formats.request import Request
from netchron.io.limits import MAX_COLUMNAR_BYTES, check_shape, check_unpacked

COLUMNAR = {".parquet": "Parquet", ".pq": "Parquet", ".feather": "Feather", ".arrow": "Feather"}
ROWS_PER_BATCH = 2048


class Stored(NamedTuple):
    schema: pa.Schema
    row_count: int
    read: Callable[[list[str]], pa.Table]
    batches: Callable[[list[str]], Iterable[pa.RecordBatch]]


def read_columnar(path: Path, request: Request) -> Table:
    kind = COLUMNAR[path.suffix.lower()]
    try:
        stored = _open_parquet(path) if kind == "Parquet" else _open_feather(path)
        names = stored.schema.names
        check_shape(path, 0, len(names))
        used = [name for place, name in enumerate(names) if request.may_use(place, name)]
        _check_size(path, stored, used)
        # With their own type for integers, long ids beside a gap are not turned into floats.
        exact = {pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}
        read = stored.read(used).to_pandas(types_mapper=exact.get, ignore_metadata=True)
    except MemoryError:  # Arrow's own is an ArrowException too, and no sign of damage
        raise
    except (OSError, KeyError, UnicodeError, pa.ArrowException) as error:
        raise InputError(f"{path}: not a whole {kind} file ({error}); save it again") from error
    unread = pd.Series(False, read.index)
    cells = pd.DataFrame({name: read.get(name, unread) for name in names}, copy=False)
    return Table(cells.set_axis(pd.RangeIndex(1, len(cells) + 1)), str(path), "parquet")


def _open_parquet(path: Path) -> Stored:
    file = pq.ParquetFile(path)
    batches = partial(file.iter_batches, ROWS_PER_BATCH, None)
    return Stored(file.schema_arrow, file.metadata.num_rows, file.read, batches)


def _open_feather(path: Path) -> Stored:
    import pyarrow.dataset

    file = pyarrow.dataset.dataset(path, format="feather")
    batches = partial(file.to_batches, batch_readahead=0)
    return Stored(file.schema, file.count_rows(), file.to_table, batches)


def _check_size(path: Path, stored: Stored, used: list[str]) -> None:
    """A file does not say how long its texts are once unpacked, so they are measured in passing."""
    check_shape(path, stored.row_count, len(used))
    texts = [name for name in used if not pa.types.is_primitive(stored.schema.field(name).type)]
    size = 8 * stored.row_count * (len(used) - len(texts))
    check_unpacked(path, size, MAX_COLUMNAR_BYTES)
    for batch in stored.batches(texts) if texts else ():
        size += sum(map(_unpacked_size, batch.columns))
        check_unpacked(path, size, MAX_COLUMNAR_BYTES)


def _unpacked_size(column: pa.Array) -> int:
    if pa.types.is_dictionary(column.type) and not pa.types.is_primitive(column.type.value_type):
        lengths = pc.binary_length(column.dictionary.cast(pa.large_string()))
        return pc.sum(lengths.take(column.indices), min_count=0).as_py()
    return column.nbytes
