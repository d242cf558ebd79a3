"""The workflow's Parquet cache. A topology and its dates are stored apart, so that a job can be
given one without the other."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from netchron.core.errors import InputError
from netchron.core.network import Dates, Topology
from netchron.core.provenance import get_provenance
from netchron.io.files import atomic_output

if TYPE_CHECKING:
    import pandas as pd

PARQUET_FORMAT = 2
DATE_SHAPES = {"steps": (-1,), "bounds": (2, -1), "births": (-1,), "birth_bounds": (2, -1)}


def write_parquet(table: pa.Table, path: str | Path) -> None:
    """Write a table whole or not at all, with its format and provenance in its metadata."""
    metadata = {"netchron": json.dumps({"format": PARQUET_FORMAT, **get_provenance()})}
    with atomic_output(Path(path)) as temporary:
        pq.write_table(table.replace_schema_metadata(metadata), temporary)


def read_parquet(path: str | Path) -> pa.Table:
    table = pq.ParquetFile(path).read()
    if json.loads(table.schema.metadata[b"netchron"])["format"] > PARQUET_FORMAT:
        raise InputError(f"{path}: written by a newer netchron; upgrade, or delete it")
    return table


def write_columns(columns: Mapping[str, np.ndarray], path: str | Path) -> None:
    write_parquet(pa.table(dict(columns)), path)


def read_columns(path: str | Path) -> dict[str, np.ndarray]:
    table = read_parquet(path)
    return {name: np.array(table[name]) for name in table.column_names}


def write_topology(topology: Topology, path: str | Path) -> None:
    columns = {"source": topology.sources, "target": topology.targets}
    if topology.directed:
        columns["directed"] = np.ones(topology.edge_count, dtype=bool)
    if topology.weights is not None:
        columns["weight"] = topology.weights
    write_columns(columns, path)


def read_topology(path: str | Path) -> Topology:
    columns = read_columns(path)
    directed = "directed" in columns
    return Topology(columns["source"], columns["target"], directed, columns.get("weight"))


def write_frame(frame: pd.DataFrame, path: str | Path) -> None:
    write_parquet(pa.Table.from_pandas(frame, preserve_index=False), path)


def read_frames(paths: Iterable[str | Path]) -> pd.DataFrame:
    """The rows of several files as one frame."""
    tables = [read_parquet(path) for path in paths]
    return pa.concat_tables(tables, promote_options="permissive").to_pandas()


def write_runs(runs: Sequence[np.ndarray] | np.ndarray, path: str | Path) -> None:
    """A row for each edge, and a column for each run."""
    write_columns({f"run_{run}": values for run, values in enumerate(runs)}, path)


def read_runs(path: str | Path) -> np.ndarray:
    return np.stack(list(read_columns(path).values()))


def write_vectors(vectors: np.ndarray, path: str | Path) -> None:
    """A row for each node, and a column for each dimension."""
    write_columns({str(axis): values for axis, values in enumerate(vectors.T)}, path)


def read_vectors(path: str | Path) -> np.ndarray:
    return np.column_stack(list(read_columns(path).values())).astype(np.float32)


def write_dates(runs: Sequence[Dates], path: str | Path) -> None:
    """A row for each run. Of the times only the order is stored: rankers and scores use no more."""
    lists = pa.large_list(pa.int64())
    columns = {"time_count": pa.array([len(dates.times) for dates in runs])}
    for name in DATE_SHAPES:
        arrays = (getattr(dates, name) for dates in runs)
        columns[name] = pa.array([each if each is None else each.ravel() for each in arrays], lists)
    write_parquet(pa.table(columns), path)


def read_dates(path: str | Path) -> list[Dates]:
    table = read_parquet(path)
    return [
        Dates(
            times=pa.array(np.arange(time_count)),
            **{
                name: np.array(table[name][run].values).reshape(DATE_SHAPES[name])
                for name in table.column_names[1:]
                if table[name][run].is_valid
            },
        )
        for run, time_count in enumerate(table["time_count"].to_pylist())
    ]


def read_truth(path: str | Path) -> Dates:
    """A network's own dates, which are stored as one run."""
    [truth] = read_dates(path)
    return truth


def read_dated(
    topologies: Iterable[str], dates: Iterable[str], kinds: Iterable[str]
) -> list[tuple[Topology, Dates, str]]:
    """Several networks, each with its true dates and its kind."""
    files = zip(topologies, dates, kinds, strict=True)
    return [(read_topology(edges), read_truth(times), kind) for edges, times, kind in files]
