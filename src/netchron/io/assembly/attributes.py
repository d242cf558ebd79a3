"""Give an edge, a node or a group the attributes of its rows."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.attributes import JOINER, Attribute


def merge_attributes(
    attributes: Sequence[Attribute], rows: np.ndarray, owners: np.ndarray, count: int
) -> tuple[Attribute, ...]:
    """A value for each of `count` owners, where `rows[i]` belongs to `owners[i]`.

    An owner gets the middle one of its distinct numbers or dates, and all of its distinct texts.
    So neither the rows' dates nor their order count, nor does a row that only adds a date.

    >>> kinds = Attribute("kind", pa.array(["b", "a", None, "b"], pa.large_string()))
    >>> merge_attributes([kinds], np.arange(4), np.array([0, 0, 1, 0]), 2)[0].values.to_pylist()
    ['a; b', None]
    """
    return tuple(
        Attribute(name, _merge(values, rows, owners, count)) for name, values in attributes
    )


def join_attributes(parts: Sequence[tuple[Attribute, ...]]) -> tuple[Attribute, ...]:
    """The rows of several tables, one after the other."""
    joined = []
    for columns in zip(*parts, strict=True):
        arrays = [values for _, values in columns]
        types = {values.type for values in arrays if values.null_count < len(values)}
        if len(types) != 1:
            types = {pa.float64() if types == {pa.int64(), pa.float64()} else pa.large_string()}
        [common] = types
        arrays = [
            values.cast(common)
            if values.null_count < len(values)
            else pa.nulls(len(values), common)
            for values in arrays
        ]
        joined.append(Attribute(columns[0].name, pa.concat_arrays(arrays)))
    return tuple(joined)


def _merge(values: pa.Array, rows: np.ndarray, owners: np.ndarray, count: int) -> pa.Array:
    distinct = values.unique().drop_null().sort()
    codes = np.array(pc.index_in(values, distinct).fill_null(-1))[rows]
    pairs = np.unique((owners.astype(np.int64) * len(distinct) + codes)[codes >= 0])
    owners, codes = np.divmod(pairs, max(len(distinct), 1))
    starts = owners.searchsorted(np.arange(count + 1))
    is_empty = np.diff(starts) == 0
    if not pa.types.is_large_string(values.type):
        middles = np.append(codes, 0)[(starts[:-1] + starts[1:] - 1) // 2]
        return distinct.take(pa.array(middles, mask=is_empty))
    lists = pa.LargeListArray.from_arrays(starts, distinct.take(codes), mask=pa.array(is_empty))
    return pc.binary_join(lists, pa.scalar(JOINER, values.type))
