"""Read a folder of snapshots: a file for each, with its time in its name."""

import logging
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.core.network import Dates
from netchron.io.assembly.attributes import join_attributes
from netchron.io.assembly.events import Events
from netchron.io.assembly.groups import MAX_PAIRS
from netchron.io.cells.slots import standing
from netchron.io.cells.table import NoRowsError, Table
from netchron.io.cells.times import parse_times
from netchron.io.cells.units import COMPACT_DAY, COMPACT_MONTH
from netchron.io.files import snapshot_files
from netchron.io.formats.unpacking import unpacked_name
from netchron.io.limits import check_shape

log = logging.getLogger(__name__)


def read_snapshots(
    folder: Path, read_file: Callable[[Path], Events], date_format: str | None
) -> Events:
    """The rows of all snapshots, each with the time of its file."""
    files = snapshot_files(folder)
    times = _file_times(folder, files, date_format)
    parts, counts = [], np.zeros(len(files), dtype=np.int64)
    for place, path in enumerate(files):
        try:
            parts.append(part := read_file(path))
        except NoRowsError:
            log.warning(f"{path}: this snapshot is empty.")
            continue
        counts[place] = len(part.sources)
        check_shape(folder, int(counts.sum()))
        if part.grouped_rows and counts.sum() > MAX_PAIRS:
            raise InputError(
                f"{path}: with this snapshot the groups make over the limit of {MAX_PAIRS:,} "
                "pairs; leave out the largest groups"
            )
        if len(part.dates.times):
            raise InputError(
                f"{path}: a snapshot takes its time from its name, but this has a time column; "
                "remove the column, or join the files into one"
            )
    if not parts:
        raise InputError(f"{folder}: no edges, since every snapshot is empty; fill them in")
    in_order = [files[place].name for place in np.argsort(times.steps)]
    shown = in_order if len(files) <= 8 else [*in_order[:4], "...", *in_order[-4:]]
    log.info(f"Snapshots, oldest first: {', '.join(shown)}.")
    # A row ends between its own snapshot and the next, unless that has the edge too.
    ended = np.stack([times.slots[0], times.slots[0] + 2])
    ended[:, times.steps.argmax()] = standing(times)
    return Events(
        pd.concat([part.sources for part in parts]),
        pd.concat([part.targets for part in parts]),
        Dates(np.repeat(times.steps, counts), times.times),
        np.concatenate([part.weights for part in parts]),
        sum((part.dropped for part in parts), Counter()),
        list(dict.fromkeys(name for part in parts for name in part.unused_columns)),
        sum((part.grouped_rows for part in parts), Counter()),
        are_snapshots=True,
        directed=all(part.directed for part in parts),
        endings=np.repeat(ended, counts, axis=1),
        attributes=join_attributes(
            [
                part.groups.attributes_of_pairs() if part.groups else part.attributes
                for part in parts
            ]
        ),
    )


def _file_times(folder: Path, files: list[Path], date_format: str | None) -> Dates:
    """The time of each file: the one number or date in which the names differ."""
    stems = [re.sub(r"(?i)\.[a-z]\w*$", "", unpacked_name(path).name) for path in files]
    if date_format is None:
        stems = _varying_parts(files, stems)
    names = pd.Series(stems, [path.name for path in files])
    table = Table(names.to_frame(), str(folder), "folder")
    times = parse_times(table, names, date_format)
    by_time = names.iloc[np.argsort(times.steps)]
    if len(times.times) < len(files):
        twin = names.index[pd.Series(times.steps).duplicated() | ~times.dated][0]
        raise table.error("its name gives no time of its own; rename it", twin)
    if date_format is None and names.str.fullmatch(r"\d+\.\d+").all():
        as_versions = [[int(part) for part in name.split(".")] for name in by_time]
        if as_versions != sorted(as_versions):
            raise table.error("the names may be decimals or versions; pad them, as in 0.09, 0.10")
    return times


def _varying_parts(files: list[Path], stems: list[str]) -> list[str]:
    if all(re.match(r"part[-.]\d", stem) for stem in stems):
        raise InputError(f"{files[0]}: this is part of one table, not a snapshot; join the parts")
    date = re.compile(r"(?<!\d)\d{4}_(0\d|1[0-2])(_\d\d)?(?!\d)")
    if all(map(date.search, stems)):
        stems = [date.sub(lambda found: found[0].replace("_", "-"), stem) for stem in stems]
    # Pieces alternate between words and numbers, where a date such as 2020-01-31 is one number.
    pieces = [re.split(r"(\d+(?:[-.]\d+)*)", stem.casefold()) for stem in stems]
    usual_words = Counter(tuple(piece[::2]) for piece in pieces).most_common(1)[0][0]
    columns = list(zip(*(piece[1::2] for piece in pieces), strict=False))
    varying = [column for column in columns if len(set(column)) > 1] or columns[-1:]
    odd = [
        path for path, piece in zip(files, pieces, strict=True) if tuple(piece[::2]) != usual_words
    ]
    if odd or len(varying) != 1:
        raise InputError(
            f"{(odd or files)[0]}: the snapshots' names must differ in one number or date, as in "
            "stage_1.csv and stage_2.csv; rename it, move it out, or add --date-format"
        )
    # As numbers, 20191231 and 20200101 would have thousands of times between them.
    if all(re.fullmatch(COMPACT_DAY, number) for number in varying[0]):
        return [f"{day[:4]}-{day[4:6]}-{day[6:]}" for day in varying[0]]
    if all(re.fullmatch(COMPACT_MONTH, number) for number in varying[0]):
        return [f"{month[:4]}-{month[4:]}" for month in varying[0]]
    return list(varying[0])
