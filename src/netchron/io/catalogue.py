"""The benchmark networks and the pinned files, as the tables in resources/ list them."""

import csv
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from netchron.core.home import RESOURCES

FULL = ".full"
ROWS = "rows"
"""The format that is read as it comes. `sources` makes a table of each of the others."""
READING: dict[str, dict[str, Any]] = {
    ROWS: {"time": 3},
    "nber": {"group": "paper", "member": "author"},
    "vis": {"member": "authors", "member_separator": "::"},
}


class PinnedFile(NamedTuple):
    file: str
    """Its path in a mirror."""
    licence: str
    checksum: str
    """A SHA-256, or "md5:..." where the publisher gives no other."""
    url: str


@dataclass(frozen=True)
class Benchmark:
    name: str
    set: str
    """papers, wider, or other for a network that counts in neither mean."""
    fold: int
    kind: str
    format: str
    files: tuple[PinnedFile, ...]
    directed: bool
    """Whether its rows have a real direction."""
    weighted: bool
    """Whether the count of an edge's rows or groups is a weight that a user could have."""
    credit: str

    @property
    def is_full(self) -> bool:
        return self.name.endswith(FULL)

    @property
    def licence(self) -> str:
        return "; ".join(dict.fromkeys(file.licence for file in self.files))

    @property
    def reading(self) -> dict[str, Any]:
        """The options that read its table."""
        full = {"directed": self.directed, "count_rows": self.weighted}
        return READING.get(self.format, {}) | (full if self.is_full else {})


def read_pinned(resources: Path = RESOURCES) -> list[PinnedFile]:
    """Every file that the workflow may download."""
    return [PinnedFile(**row) for row in _rows(resources / "files.tsv")]


def read_catalogue(resources: Path = RESOURCES, full: bool = False) -> dict[str, Benchmark]:
    """The networks by name. With `full`, also NAME.full for those with direction or weights."""
    files = read_pinned(resources)
    networks = [
        Benchmark(
            name=row["name"],
            set=row["set"],
            fold=int(row["fold"]),
            kind=row["kind"],
            format=row["format"],
            files=tuple(pinned for pinned in files if fnmatchcase(pinned.file, row["file"])),
            directed=row["directed"] == "yes",
            weighted=row["weighted"] == "yes",
            credit=row["credit"],
        )
        for row in _rows(resources / "networks.tsv")
    ]
    richer = [network for network in networks if full and (network.directed or network.weighted)]
    networks += [replace(network, name=network.name + FULL) for network in richer]
    return {network.name: network for network in networks}


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))
