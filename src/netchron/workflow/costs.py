"""What a job asks of a cluster, from the size of its input. A retry asks for twice as much."""

import math
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from netchron.dating.models import BASELINES

# A job on a small network needs under 1 GB and 2 minutes. The rest is for a slow, shared node.
LEAST_MB, LEAST_MINUTES = 2000, 15
# For a million edges. A pass is one restoration or fit, which takes up to a minute.
MB, MB_PER_PASS, MINUTES_PER_PASS = 2000, 40, 3
BYTES_PER_ROW = dict.fromkeys([".feather", ".arrow", ".netchron"], 40)
BYTES_PER_ROW |= dict.fromkeys([".gz", ".bz2", ".xz", ".zip"], 6)
BYTES_PER_TEXT_ROW = 12


def memory_mb(edges: int, passes: int, attempt: int) -> int:
    """
    >>> memory_mb(2_700_000, passes=1, attempt=1), memory_mb(2_700_000, passes=1, attempt=2)
    (7508, 15016)
    """
    return math.ceil(LEAST_MB + edges * (MB + MB_PER_PASS * passes) / 1e6) * 2 ** (attempt - 1)


def minutes(edges: int, passes: int, attempt: int, more: int = 0) -> int:
    work = edges * passes * MINUTES_PER_PASS / 1e6
    return math.ceil(LEAST_MINUTES + more + work) * 2 ** (attempt - 1)


def is_small(edges: int) -> bool:
    """The jobs of a small network are short, and gain nothing from a second thread."""
    return edges <= 100_000


def threads(edges: int) -> int:
    return 1 if is_small(edges) else 4


def passes(model: str, runs: int) -> int:
    """What so many runs of a model cost, in fits of GTR."""
    return 1 + runs // 10 if model in BASELINES else runs * (10 if model == "cpnn" else 1)


def edge_count(files: Iterable[str]) -> int:
    """The edges of the parsed networks among these files, or else about how many rows all have."""
    paths = [path for path in map(Path, files) if path.is_file()]
    return sum(map(_rows, [path for path in paths if path.name == "topology.parquet"] or paths))


def _rows(path: Path) -> int:
    size = path.stat().st_size
    # Opening a small one would cost an import and change nothing.
    if path.suffix == ".parquet" and size > 100_000:
        import pyarrow as pa
        import pyarrow.parquet as pq

        with suppress(pa.ArrowException):  # the job will say what is wrong with it
            footer = pq.read_metadata(path)
            groups = map(footer.row_group, range(footer.num_row_groups))
            # Not its rows, since the dates are stored as lists.
            columns = range(footer.num_columns)
            return sum(max(group.column(n).num_values for n in columns) for group in groups)
    return size // BYTES_PER_ROW.get(path.suffix.lower(), BYTES_PER_TEXT_ROW)
